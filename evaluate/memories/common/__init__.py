"""Parts that several built-in memories share."""
