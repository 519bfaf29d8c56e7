"""The layout that CUE-Mem publishes."""
