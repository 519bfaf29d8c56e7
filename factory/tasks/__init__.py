"""The question types."""
