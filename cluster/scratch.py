"""Folders that last as long as the process. A worker is killed, so it removes them when it is told to."""

from tempfile import TemporaryDirectory

_folders: list[TemporaryDirectory[str]] = []


def scratch(prefix: str) -> str:
    _folders.append(folder := TemporaryDirectory(prefix=prefix, ignore_cleanup_errors=True))
    return folder.name


def remove_scratch() -> None:
    while _folders:
        _folders.pop().cleanup()
