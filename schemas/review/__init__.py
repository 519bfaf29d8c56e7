"""Reading a review: its file of decisions, the questions as they were generated, and its totals."""
