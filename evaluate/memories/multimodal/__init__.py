"""Mem-Gallery's memories, which keep the photos themselves."""
