"""`evaluate --dry-run`: the calls, tokens and cost of an evaluation, with no model."""
