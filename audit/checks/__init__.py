"""Checks of a split's files, cues and structure."""
