"""A snapshot of a user's code, which a process can import instead of any other copy."""

import importlib
import sys
import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory
from types import ModuleType

from cueforge.cluster.scratch import scratch
from cueforge.schemas.base import fingerprint, sha256

_PREFIX = "cueforge-source-"
_LOCK = threading.RLock()
_in_use: dict[str, dict[str, bytes]] = {}  # the installed files, by top-level package or module


def in_copy(path: str) -> str | None:
    """Return the path relative to its snapshot's folder, or None if the path is not inside a snapshot."""
    _, found, rest = path.partition(_PREFIX)
    return rest.partition("/")[2] if found else None


@dataclass(frozen=True)
class Snapshot:
    files: Mapping[str, bytes] = field(default_factory=dict, repr=False)
    """The files' contents, by path relative to a folder on sys.path."""

    @property
    def hash(self) -> str:
        return fingerprint({name: sha256(data) for name, data in self.files.items()})

    def install(self) -> None:
        """Make this process import these modules from the snapshot, even if it has imported them before."""
        with _LOCK:
            wanted: dict[str, dict[str, bytes]] = {}
            for name, data in self.files.items():
                wanted.setdefault(self._outermost(name), {})[name] = data
            if any(_in_use.get(outer, files) != files for outer, files in wanted.items()):
                _in_use.clear()  # an unchanged module may hold a reference to a changed module
            # Modules that another memory of this run has installed may be running, so they are not replaced.
            if new := {outer: files for outer, files in wanted.items() if outer not in _in_use}:
                part = Snapshot({name: data for files in new.values() for name, data in files.items()})
                part._put_first(scratch(_PREFIX))
                _in_use.update(new)

    def _outermost(self, name: str) -> str:
        folders = map(str, reversed(PurePosixPath(name).parents))
        return next((folder for folder in folders if f"{folder}/__init__.py" in self.files), name)

    @contextmanager
    def trial(self) -> Iterator[None]:
        """Install the snapshot inside a `with` block, and restore the caller's own imports afterwards."""
        if not self.files:
            yield
            return
        with _LOCK, TemporaryDirectory(prefix=_PREFIX) as folder:
            path, theirs = list(sys.path), self._put_first(folder)
            try:
                yield
            finally:
                self._forget()
                sys.modules.update(theirs)
                sys.path[:] = path

    def _put_first(self, folder: str) -> dict[str, ModuleType]:
        for name, data in self.files.items():
            Path(folder, name).parent.mkdir(parents=True, exist_ok=True)
            Path(folder, name).write_bytes(data)
        sys.path.insert(0, folder)
        importlib.invalidate_caches()
        return self._forget()

    def _forget(self) -> dict[str, ModuleType]:
        tops = {name.split("/")[0].split(".")[0] for name in self.files}
        return {name: sys.modules.pop(name) for name in list(sys.modules) if name.split(".")[0] in tops}
