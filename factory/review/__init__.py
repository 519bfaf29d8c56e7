"""Applying a review to a split: drops, rewordings, and media that are made again."""
