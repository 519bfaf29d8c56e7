"""Pages that show a split or a run, with its ground truth."""
