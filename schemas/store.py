"""A folder or an fsspec URL, used only in ways that an object store allows: no append, no rename."""

import os
import uuid
from collections.abc import Iterable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path

import fsspec
from fsspec.implementations.local import LocalFileSystem

from cueforge.schemas.errors import UsageError
from cueforge.schemas.limits import too_large
from cueforge.schemas.proxies import exempt_loopback_from_proxy

Location = str | os.PathLike[str]
PARTIAL = ".partial-"
READERS = 8
"""Threads that wait for storage at once."""


def read_local(path: Path, most: int) -> bytes:
    """Refuses a file of more bytes than `most`, and a pipe as soon as it has given more."""
    with path.open("rb") as file:
        if (size := os.fstat(file.fileno()).st_size) > most or len(data := file.read(size or most + 1)) > most:
            raise too_large(most)
    return data


class Store:
    def __init__(self, location: Location) -> None:
        text = os.fspath(location)
        if not text:
            raise UsageError("A folder's name is empty. Give a path or a URL.")
        if "://" in text:
            exempt_loopback_from_proxy()
            try:
                self._fs, root = fsspec.core.url_to_fs(text)
            except (ImportError, ValueError) as error:
                lacks_s3 = isinstance(error, ImportError) and text.startswith("s3")
                mend = "it needs the s3 extra. In Cueforge's folder, run: pip install '.[s3]'" if lacks_s3 else error
                raise UsageError(f"{text} cannot be opened: {mend}") from error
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

    @contextmanager
    def _reaching(self, name: str) -> Iterator[str]:
        """Gives the file's path. Whatever goes wrong is an OSError that names it."""
        try:
            yield self._path(name)
        except OSError as error:
            if error.errno is None:  # with a file name, its text would be lost
                raise type(error)(f"{self.locate(name)}: {error}") from error
            error.filename = self.locate(name)
            raise
        except Exception as error:  # the clients of object stores have classes of their own
            if self.local:
                raise
            raise OSError(f"{self.locate(name)}: {type(error).__name__}: {error}") from error

    def exists(self, name: str = "") -> bool:
        self._fs.invalidate_cache()
        with self._reaching(name) as path:
            return bool(self._fs.exists(path))

    def is_file(self, name: str = "") -> bool:
        with self._reaching(name) as path:
            return bool(self._fs.isfile(path))

    def read(self, name: str = "") -> bytes:
        with self._reaching(name) as path:
            return Path(path).read_bytes() if self.local else bytes(self._fs.cat_file(path))

    def read_within(self, name: str, most: int) -> bytes:
        """Refuses a file of more bytes than `most`, without reading it."""
        self._fs.invalidate_cache()
        with self._reaching(name) as path:
            size = Path(path).stat().st_size if self.local else self._fs.size(path)
        if size and size > most:
            raise too_large(most)
        return self.read(name)

    def read_all(self, names: Iterable[str]) -> Iterator[bytes]:
        if self.local:
            yield from map(self.read, names)
            return
        names = list(names)
        with ThreadPoolExecutor(READERS) as readers:
            for first in range(0, len(names), 4 * READERS):  # few are held at once
                yield from readers.map(self.read, names[first : first + 4 * READERS])

    def write(self, name: str, data: bytes) -> None:
        """The file appears whole or not at all: an object store's put does that, and a disk's rename."""
        with self._reaching(name) as path:
            if "s3" not in self._fs.protocol:  # there it costs a request, and would make a mistyped bucket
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

    def write_all(self, files: Mapping[str, bytes]) -> None:
        with ThreadPoolExecutor(READERS) as writers:
            list(writers.map(self.write, files, files.values()))

    def delete(self, name: str) -> None:
        with suppress(FileNotFoundError), self._reaching(name) as path:
            self._fs.rm_file(path)

    def files(self, folder: str = "") -> list[str]:
        """All files under a folder, relative to the store, in order."""
        self._fs.invalidate_cache()
        with self._reaching(folder) as top:
            return sorted(path[len(self._root) + 1 :] for path in self._fs.find(top) if path != top)

    def names(self) -> list[str]:
        """What lies directly in the store."""
        if not self.exists():
            return []
        with self._reaching("") as root:
            return sorted(path.rstrip("/").rpartition("/")[2] for path in self._fs.ls(root, detail=False))
