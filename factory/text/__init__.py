"""Writing text with a model, and checking it."""
