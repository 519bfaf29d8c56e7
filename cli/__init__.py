"""The command line: a thin front on the Python API."""
