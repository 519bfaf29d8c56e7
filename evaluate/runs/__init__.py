"""Storing runs, reading them back, and comparing them."""
