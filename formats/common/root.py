"""A foreign data set's root folder. Nothing outside it is ever read."""

import posixpath
import re
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from cueforge.formats.common.reading import Position, SourceMedium
from cueforge.schemas.base import sha256
from cueforge.schemas.errors import InputError
from cueforge.schemas.io.media import suffix
from cueforge.schemas.io.store import Store
from cueforge.schemas.limits import MEDIUM_SIZE
from cueforge.schemas.records.history import Modality

# A URL, a Windows drive, a network share or a home folder.
_ELSEWHERE = re.compile(r"[A-Za-z][A-Za-z0-9+.-]*:|//|~")


def _resolved(path: str) -> Path:
    try:
        return Path(posixpath.realpath(path))
    except UnicodeError as error:
        raise InputError(f"{path!r} cannot be a file's name in this locale; set PYTHONUTF8=1") from error


def _folded(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()


class Root:
    def __init__(self, store: Store) -> None:
        self.store = store
        self._real = Path(store.url or "/").resolve() if store.local else None
        self._listings: dict[str, dict[str, list[str]]] = {}

    def relative(self, written: str) -> str:
        """Convert a path from a data file to a normalised name under the root. Reject a path outside the root."""
        path = written.replace("\\", "/")
        outside = InputError(f"{written!r} leaves the data set's root; put the file under it, and give a relative path")
        if "\0" in path or _ELSEWHERE.match(path):
            raise outside
        if path.startswith("/"):
            real = _resolved(path)
            if not self._real or not real.is_relative_to(self._real):
                raise outside
            path = real.relative_to(self._real).as_posix()
        path = posixpath.normpath(path)
        if path.partition("/")[0] == "..":
            raise outside
        return path

    def has(self, name: str) -> bool:
        if self._real and not _resolved(f"{self._real}/{name}").is_relative_to(self._real):
            raise InputError(f"{name!r} is a link that leaves the data set's root; copy the set with `cp -rL`")
        return self.store.is_file(name)

    def find(self, names: Iterable[str], at: Position) -> tuple[str, str] | None:
        """Return the first name that is a file, paired with its spelling on disk, or None.

        If no name matches exactly, ignore case and Unicode normalisation, as Windows and macOS do.
        """
        names = list(names)
        if name := next(filter(self.has, names), None):
            return name, name
        for name in names:
            if (own := self._name_on_disk(name)) and self.has(own):
                at.warn_grouped("is found under a name that differs in case or accents", name)
                return name, own
        return None

    def _name_on_disk(self, name: str) -> str | None:
        found = ""
        for step in name.split("/"):
            if found not in self._listings:
                self._listings[found] = listing = dict[str, list[str]]()
                with suppress(OSError):
                    for entry in (self.store / found).names():
                        listing.setdefault(_folded(entry), []).append(entry)
            matches = self._listings[found].get(_folded(step), [])
            if step not in matches and len(matches) != 1:
                return None
            found = posixpath.join(found, step if step in matches else matches[0])
        return found

    def read(self, name: str, most: int) -> bytes:
        try:
            return self.store.read_within(name, most)
        except OSError as error:
            raise InputError(f"cannot be read ({type(error).__name__}); restore it, or allow reading") from error

    def take(self, name: str, kind: Modality, named_at: Position) -> tuple[str, str]:
        """Register a media file for copying, and return its path in the split and its hash."""
        try:
            digest = sha256(data := self.read(name, MEDIUM_SIZE))
            path = f"media/{digest}.{suffix(data, kind)}"
        except InputError as error:
            raise InputError(f"{name!r} {error}") from error
        named_at.reading.originals.setdefault(path, SourceMedium(self.store, name, kind, digest, named_at))
        return path, digest
