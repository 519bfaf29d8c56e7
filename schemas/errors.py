"""Errors whose message is written for the person at the terminal."""


class CueforgeError(Exception):
    """Invalid data or unfinished work."""

    exit_status = 1


class UsageError(CueforgeError):
    """A wrong call or config, found before any work starts."""

    exit_status = 2


class WouldReplace(UsageError):
    """A command would replace finished work, and was not told to."""


class Refused(ValueError):
    """Why an input cannot be used, and the mend. Whoever catches it adds the file and the place."""
