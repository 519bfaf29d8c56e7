"""Predictions: making them on a sealed split, and scoring them against its gold."""
