"""Backends that make or transcribe speech."""
