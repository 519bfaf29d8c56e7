"""Temporary folders that last as long as the process. Workers get killed, so they are told to clean up first."""

from tempfile import TemporaryDirectory

_folders: list[TemporaryDirectory[str]] = []


def scratch(prefix: str) -> str:
    _folders.append(folder := TemporaryDirectory(prefix=prefix, ignore_cleanup_errors=True))
    return folder.name


def remove_scratch() -> None:
    while _folders:
        _folders.pop().cleanup()
