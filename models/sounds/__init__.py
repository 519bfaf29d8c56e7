"""Backends that make or recognise background sounds."""
