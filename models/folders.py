"""Folders of the user's own cut-outs and recordings."""

from collections.abc import Iterable
from pathlib import Path

from cueforge.schemas.base import fingerprint, sha256
from cueforge.schemas.errors import UsageError


def entries(name: str | Path, holding: str) -> list[Path]:
    """What a folder holds, in order, without its hidden files."""
    try:
        return sorted(path for path in Path(name).expanduser().iterdir() if not path.name.startswith("."))
    except OSError as error:
        raise UsageError(f"{name} cannot be read as a folder ({error.strerror}); give a folder of {holding}") from error


def revision(name: str, files: Iterable[Path]) -> str:
    """The hash of these files and of their names in the folder. Moving the folder does not change it."""
    folder = Path(name).expanduser()
    try:
        hashes = {file.relative_to(folder).as_posix(): sha256(file.read_bytes()) for file in files}
    except OSError as error:
        raise UsageError(f"{error.filename} cannot be read ({error.strerror}); replace or remove it") from error
    return fingerprint(hashes)[:40]


def title(name: str) -> str:
    """For a card, which is published and so must not hold the user's path."""
    return Path(name).expanduser().resolve().name
