"""objects://PATH: a folder that, like an object store, can neither append nor rename.

A process with OBJECTS_UNDER set reads other files under the same names.
"""

import os
from pathlib import Path

from fsspec import AbstractFileSystem


class ObjectStore(AbstractFileSystem):
    protocol = "objects"
    root_marker = "/"

    def info(self, path, **kwargs):
        file = Path(self._strip_protocol(path))
        return {
            "name": str(file),
            "size": file.stat().st_size,
            "type": "file" if file.is_file() else "directory",
        }

    def ls(self, path, detail=True, **kwargs):
        names = [str(file) for file in Path(self._strip_protocol(path)).iterdir()]
        return [self.info(name) for name in names] if detail else names

    def cat_file(self, path, **kwargs):
        return Path(os.environ.get("OBJECTS_UNDER", "") + self._strip_protocol(path)).read_bytes()

    def pipe_file(self, path, value, **kwargs):
        file = Path(self._strip_protocol(path))
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(value)

    def rm_file(self, path):
        Path(self._strip_protocol(path)).unlink()

    def _refuse(self, *args, **kwargs):
        raise AssertionError("an object store can only put, get, list and delete whole objects")

    _open = mv = cp_file = touch = _refuse


def install(folder):
    """Makes the protocol known to every process that has `folder` on its path."""
    info = folder / "objectstore-1.dist-info"
    info.mkdir(parents=True)
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: objectstore\nVersion: 1\n")
    (info / "entry_points.txt").write_text("[fsspec.specs]\nobjects = objectstore:ObjectStore\n")
