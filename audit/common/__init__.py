"""The split as the checks see it, the significance tests and the verdicts."""
