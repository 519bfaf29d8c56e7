"""Choosing the settings to run and the questions to ask."""
