"""Model access: one small protocol for each role, and one file for each backend. This package does not use Ray."""
