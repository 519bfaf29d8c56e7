"""Collecting answers from people, for the human baseline."""
