"""Running units of work with their models, on Ray or in this process, and resuming them from the journal."""
