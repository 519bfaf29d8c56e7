"""Backends that embed or rank text, photos and clips."""
