"""Web pages to browse a split or a run, and to collect answers from people for the human baseline."""
