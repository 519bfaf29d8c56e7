"""Cleaning up what units leave in their process."""

from contextlib import ExitStack
from contextvars import ContextVar
from tempfile import TemporaryDirectory

LOCAL_CLEANUP: ContextVar[ExitStack | None] = ContextVar("local_cleanup", default=None)
"""On the local executor, the callbacks that undo units' changes to the caller's process after the run. None on Ray."""
_folders: list[TemporaryDirectory[str]] = []


def scratch(prefix: str) -> str:
    """Return a new temporary folder that lasts as long as the process."""
    folder = TemporaryDirectory(prefix=prefix, ignore_cleanup_errors=True)
    _folders.append(folder)
    return folder.name


def remove_scratch() -> None:
    """Remove the temporary folders now. A Ray worker is killed, so it cannot remove them when it exits."""
    while _folders:
        _folders.pop().cleanup()
