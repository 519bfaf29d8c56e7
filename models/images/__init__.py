"""Backends that make photos."""
