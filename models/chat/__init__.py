"""Chat and vision models that run in this process."""
