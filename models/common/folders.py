"""Folders of the user's own cut-outs and recordings."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from cueforge.schemas.base import fingerprint, sha256
from cueforge.schemas.errors import InputError, UsageError
from cueforge.schemas.io.store import read_local
from cueforge.schemas.limits import MEDIUM_SIZE

_HIDDEN = (".", "__MACOSX")


def entries(name: str | Path, kind: str) -> list[Path]:
    """Return a folder's entries, sorted, without hidden files. `kind` names its contents in the error message."""
    try:
        return sorted(path for path in Path(name).expanduser().iterdir() if not path.name.startswith(_HIDDEN))
    except OSError as error:
        raise UsageError(f"{name} cannot be read as a folder ({error.strerror}); give a folder of {kind}") from error


@contextmanager
def errors_naming(file: object) -> Iterator[None]:
    """Convert an error in reading or decoding this file into a UsageError that names the file and stops the job."""
    try:
        yield
    except OSError as error:
        raise UsageError(f"{file} cannot be read ({error.strerror}); replace or remove it") from error
    except InputError as error:
        raise UsageError(f"{file} {error}") from error


def contents(file: Path) -> bytes:
    with errors_naming(file):
        return read_local(file, MEDIUM_SIZE)


def revision(name: str, files: Iterable[Path]) -> str:
    """Return a hash of these files' contents and relative paths. Moving the folder does not change the hash."""
    folder = Path(name).expanduser()
    return fingerprint({file.relative_to(folder).as_posix(): sha256(contents(file)) for file in files})[:40]


def title(name: str) -> str:
    """Return only the folder's name. Model cards are published, so they must not contain the user's path."""
    return Path(name).expanduser().resolve().name
