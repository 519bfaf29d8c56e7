"""Folders of the user's own cut-outs and recordings."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from cueforge.schemas.base import fingerprint, sha256
from cueforge.schemas.errors import Refused, UsageError
from cueforge.schemas.limits import MEDIUM_SIZE
from cueforge.schemas.store import read_local

_HIDDEN = (".", "__MACOSX")


def entries(name: str | Path, holding: str) -> list[Path]:
    """What a folder holds, in order, without its hidden files."""
    try:
        return sorted(path for path in Path(name).expanduser().iterdir() if not path.name.startswith(_HIDDEN))
    except OSError as error:
        raise UsageError(f"{name} cannot be read as a folder ({error.strerror}); give a folder of {holding}") from error


@contextmanager
def naming(file: object) -> Iterator[None]:
    """Whatever is wrong with this file stops the job, with its name."""
    try:
        yield
    except OSError as error:
        raise UsageError(f"{file} cannot be read ({error.strerror}); replace or remove it") from error
    except Refused as refusal:
        raise UsageError(f"{file} {refusal}") from refusal


def contents(file: Path) -> bytes:
    with naming(file):
        return read_local(file, MEDIUM_SIZE)


def revision(name: str, files: Iterable[Path]) -> str:
    """The hash of these files and of their names in the folder. Moving the folder does not change it."""
    folder = Path(name).expanduser()
    return fingerprint({file.relative_to(folder).as_posix(): sha256(contents(file)) for file in files})[:40]


def title(name: str) -> str:
    """For a card, which is published and so must not hold the user's path."""
    return Path(name).expanduser().resolve().name
