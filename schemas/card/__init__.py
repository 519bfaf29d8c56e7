"""A split's dataset card. The card is public, so it takes only totals and settings from gold."""
