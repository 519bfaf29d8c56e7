"""Reading the chosen option or the verdict from a model's reply."""
