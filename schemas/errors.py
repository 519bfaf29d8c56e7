"""Errors whose message is written for the person at the terminal."""


class CueforgeError(Exception):
    """The base error, raised for invalid data or unfinished work."""

    exit_status = 1


class UsageError(CueforgeError):
    """An invalid command or config, found before any work starts."""

    exit_status = 2


class WouldReplace(UsageError):
    """The error raised when a command would overwrite finished work without being told to."""


class WaitingForReplies(CueforgeError):
    """The job has written requests for a `batch` model, and goes on when it is repeated with their replies."""

    exit_status = 3

    def __init__(self, message: str, requests: tuple[str, ...] = (), replies: str = "") -> None:
        super().__init__(message)
        self.requests = requests
        """The paths or URLs of the files to submit."""
        self.replies = replies
        """The folder for the files of replies."""


class CostLimitReached(CueforgeError):
    """The job has stopped before it passed its spending cap, and goes on when it is repeated."""

    def __init__(self, message: str, spent: float = 0, needed: float = 0) -> None:
        super().__init__(message)
        self.spent = spent
        """What counts as spent by this command."""
        self.needed = needed
        """The most that the next request may cost."""


class InputError(ValueError):
    """A rejected input. The message gives the reason and the fix; the caller adds the file and the location."""
