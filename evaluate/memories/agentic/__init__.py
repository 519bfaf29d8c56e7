"""Published memories in which a language model manages what is stored."""
