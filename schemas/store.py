"""A folder or an fsspec URL, used only in ways that an object store allows: no append, no rename."""

import os
import uuid
from contextlib import suppress
from pathlib import Path

import fsspec
from fsspec.implementations.local import LocalFileSystem

from cueforge.schemas.errors import UsageError

Location = str | os.PathLike[str]
PARTIAL = ".partial-"


class Store:
    def __init__(self, location: Location) -> None:
        text = os.fspath(location)
        if not text:
            raise UsageError("A folder's name is empty. Give a path or a URL.")
        if "://" in text:
            try:
                self._fs, root = fsspec.core.url_to_fs(text)
            except (ImportError, ValueError) as error:
                raise UsageError(f"{text} cannot be opened: {error}") from error
        else:  # not through fsspec's URL parser, to which "::" in a name means a chain
            self._fs, root = LocalFileSystem(), Path(text).expanduser().absolute().as_posix()
        self.local = isinstance(self._fs, LocalFileSystem)
        self._root: str = root.rstrip("/")
        self.url: str = self._root if self.local else text.rstrip("/")

    def __reduce__(self) -> tuple[type["Store"], tuple[str]]:
        return Store, (self.url,)

    def __truediv__(self, name: str) -> "Store":
        return Store(self.locate(name))

    def locate(self, name: str) -> str:
        return f"{self.url}/{name}"

    def _path(self, name: str) -> str:
        return f"{self._root}/{name}" if name else self._root

    def exists(self, name: str = "") -> bool:
        self._fs.invalidate_cache()
        return bool(self._fs.exists(self._path(name)))

    def is_file(self, name: str = "") -> bool:
        return bool(self._fs.isfile(self._path(name)))

    def read(self, name: str = "") -> bytes:
        return bytes(self._fs.cat_file(self._path(name)))

    def write(self, name: str, data: bytes) -> None:
        """The file appears whole or not at all: an object store's put does that, and a disk's rename."""
        path = self._path(name)
        self._fs.makedirs(path.rpartition("/")[0], exist_ok=True)
        if not self.local:
            self._fs.pipe_file(path, data)
            return
        partial = Path(path).with_name(PARTIAL + uuid.uuid4().hex)
        try:
            with partial.open("wb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            partial.replace(path)
        finally:
            partial.unlink(missing_ok=True)

    def delete(self, name: str) -> None:
        with suppress(FileNotFoundError):
            self._fs.rm_file(self._path(name))

    def files(self, folder: str = "") -> list[str]:
        """All files under a folder, relative to the store, in order."""
        self._fs.invalidate_cache()
        found = self._fs.find(self._path(folder))
        return sorted(path[len(self._root) + 1 :] for path in found if path != self._path(folder))

    def names(self) -> list[str]:
        """What lies directly in the store."""
        if not self.exists():
            return []
        return sorted(path.rstrip("/").rpartition("/")[2] for path in self._fs.ls(self._root, detail=False))
