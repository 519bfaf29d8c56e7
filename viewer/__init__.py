"""Pages to browse a split or a run, and to collect the answers of people."""
