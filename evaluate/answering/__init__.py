"""Building one memory for one user, and answering their questions from it."""
