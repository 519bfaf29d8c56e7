"""One small protocol for each role, and one file for each backend. Nothing here knows of Ray."""
