"""Storage, and decoding of text, JSON, YAML and media within the size limits."""
