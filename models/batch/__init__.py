"""The `batch` backend: requests and replies as lines of files."""
