"""A foreign data set's root folder. Nothing outside it is ever read."""

import io
import posixpath
import re
from pathlib import Path

from cueforge.formats.reading import Original, Place
from cueforge.schemas.base import sha256
from cueforge.schemas.history import Modality
from cueforge.schemas.store import Store

# A URL, a Windows drive, a network share or a home folder.
_ELSEWHERE = re.compile(r"[A-Za-z][A-Za-z0-9+.-]*:|//|~")
_SUFFIXES = {"jpeg": "jpg", "mpo": "jpg", "wavex": "wav"}


class Refused(ValueError):
    """Why a path or its file cannot be used, and the mend."""


def undecodable(name: str, kind: Modality) -> str:
    return f"{name!r} does not decode as {kind}; fetch it again (with Git LFS, if it is a pointer), or delete it"


def _resolved(path: str) -> Path:
    try:
        return Path(posixpath.realpath(path))
    except UnicodeError as error:
        raise Refused(f"{path!r} cannot be a file's name in this locale; set PYTHONUTF8=1") from error


def _suffix(data: bytes, kind: Modality) -> str:
    """By content, so that nothing of a file's name is left."""
    if kind == "image":
        from PIL import Image

        with Image.open(io.BytesIO(data)) as image:
            name = str(image.format).lower()
    else:
        import soundfile

        name = soundfile.info(io.BytesIO(data)).format.lower()
    return _SUFFIXES.get(name, name)


class Root:
    def __init__(self, store: Store) -> None:
        self.store = store
        self._real = Path(store.url or "/").resolve() if store.local else None

    def relative(self, written: str) -> str:
        """A path as a file has it, as a plain name under the root."""
        path = written.replace("\\", "/")
        outside = Refused(f"{written!r} leaves the data set's root; put the file under it, and give a relative path")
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
            raise Refused(f"{name!r} is a link that leaves the data set's root; copy the set with `cp -rL`")
        return self.store.is_file(name)

    def read(self, name: str) -> bytes:
        try:
            return self.store.read(name)
        except OSError as error:
            raise Refused(f"{name!r} cannot be read ({type(error).__name__}); restore it, or allow reading") from error

    def take(self, name: str, kind: Modality, named_at: Place) -> tuple[str, str]:
        """Note a file for copying. Gives its path in the split, and its hash."""
        data = self.read(name)
        digest = sha256(data)
        try:
            path = f"media/{digest}.{_suffix(data, kind)}"
        except Exception as error:  # decoders raise nearly anything on damaged input
            raise Refused(undecodable(name, kind)) from error
        named_at.reading.originals.setdefault(path, Original(self.store, name, kind, digest, named_at))
        return path, digest
