"""A snapshot of a user's code, which a process imports instead of any other copy.

Ray's `py_modules` cannot do this. It uploads only at `ray.init`, so a later run on an open connection gets old code,
and a stale file in a worker's working folder silently takes priority over the upload.
"""

import importlib
import sys
import threading
from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from importlib.machinery import ModuleSpec, SourceFileLoader
from importlib.util import spec_from_file_location
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory
from types import CodeType, ModuleType

from cueforge.cluster.scratch import LOCAL_CLEANUP, scratch
from cueforge.schemas.base import fingerprint, sha256

_PREFIX = "cueforge-source-"
_LOCK = threading.RLock()
_installed: dict[str, "Snapshot"] = {}  # by outermost package or module


def name_in_snapshot(path: str) -> str | None:
    """Return a file's name in the snapshot that it was imported from, or None if it is from no snapshot."""
    if _PREFIX in path:
        return path.partition(_PREFIX)[2].partition("/")[2]
    names = (name for part in _installed.values() for name, original in part.originals.items() if original == path)
    return next(names, None)


class _Loader(SourceFileLoader):
    """Runs the given source under a file's path. The file itself, or its cached bytecode, may be another version."""

    def __init__(self, module: str, path: str, source: bytes) -> None:
        super().__init__(module, path)
        self._source = source

    def get_code(self, fullname: str) -> CodeType:
        return self.source_to_code(self._source, self.path)


@dataclass(frozen=True)
class Snapshot:
    files: Mapping[str, bytes] = field(default_factory=dict, repr=False)
    """The files' contents, by name. A name is a path relative to a folder on sys.path."""
    originals: Mapping[str, str] = field(default_factory=dict, repr=False)
    """The files' absolute paths on the driver, by name."""

    @property
    def hash(self) -> str:
        return fingerprint({name: sha256(data) for name, data in self.files.items()})

    def install(self) -> None:
        """Make this process import these modules from the snapshot, even if it has imported them before.

        A Ray worker imports a temporary copy. The local executor imports each module under the path of its original,
        so that breakpoints work, and restores the caller's imports when the run ends.
        """
        with _LOCK:
            parts = self._by_package()
            if any(_installed.get(package, part) != part for package, part in parts.items()):
                _installed.clear()  # an unchanged module may hold a reference to a changed module
            # Modules that another memory of this run has installed may be running, so they are not replaced.
            new = self._only([name for name in self.files if self._package_of(name) not in _installed])
            if not new.files:
                return
            if cleanup := LOCAL_CLEANUP.get():
                cleanup.enter_context(new._replacing_imports())
                sys.meta_path.insert(0, new)
                cleanup.callback(sys.meta_path.remove, new)
                cleanup.callback(_installed.clear)
            else:
                new._unload()
                new._add_copy_to_path(scratch(_PREFIX))
            _installed.update(parts)

    @contextmanager
    def trial(self) -> Iterator[None]:
        """Import from a temporary copy inside a `with` block, as a Ray worker would."""
        if not self.files:
            yield
            return
        with _LOCK, TemporaryDirectory(prefix=_PREFIX) as folder, self._replacing_imports():
            self._add_copy_to_path(folder)
            yield

    def find_spec(self, fullname: str, path: object = None, target: object = None) -> ModuleSpec | None:
        """Find a module in the snapshot. Python calls this method while the snapshot is on `sys.meta_path`."""
        stem = fullname.replace(".", "/")
        for name in (f"{stem}/__init__.py", f"{stem}.py"):
            if name in self.files:
                original = self.originals[name]
                return spec_from_file_location(fullname, original, loader=_Loader(fullname, original, self.files[name]))
        return None

    def _package_of(self, name: str) -> str:
        """Return the folder of a file's outermost package, or the file's own name if it is in no package."""
        folders = map(str, reversed(PurePosixPath(name).parents))
        return next((folder for folder in folders if f"{folder}/__init__.py" in self.files), name)

    def _by_package(self) -> dict[str, "Snapshot"]:
        names = defaultdict(list)
        for name in self.files:
            names[self._package_of(name)].append(name)
        return {package: self._only(own) for package, own in names.items()}

    def _only(self, names: list[str]) -> "Snapshot":
        return Snapshot({name: self.files[name] for name in names}, {name: self.originals[name] for name in names})

    @contextmanager
    def _replacing_imports(self) -> Iterator[None]:
        """Unload the caller's versions of these modules, and restore them and sys.path after the `with` block."""
        path, modules = list(sys.path), self._unload()
        try:
            yield
        finally:
            self._unload()
            sys.modules.update(modules)
            sys.path[:] = path

    def _add_copy_to_path(self, folder: str) -> None:
        for name, data in self.files.items():
            Path(folder, name).parent.mkdir(parents=True, exist_ok=True)
            Path(folder, name).write_bytes(data)
        sys.path.insert(0, folder)
        importlib.invalidate_caches()

    def _unload(self) -> dict[str, ModuleType]:
        """Remove these modules from sys.modules, and return them."""
        tops = {name.split("/")[0].split(".")[0] for name in self.files}
        return {name: sys.modules.pop(name) for name in list(sys.modules) if name.split(".")[0] in tops}
