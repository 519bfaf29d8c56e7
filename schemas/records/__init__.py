"""The typed records of splits, runs, studies and catalogs."""
