"""Putting a user's text, media and answer keys together as files."""
