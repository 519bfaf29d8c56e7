"""Finding a memory by name, and sending a user's own memory to the workers."""
