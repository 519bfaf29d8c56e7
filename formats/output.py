"""Writing an output folder completely or not at all, without overwriting other files."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path

from cueforge.schemas.base import sha256
from cueforge.schemas.errors import CueforgeError, UsageError
from cueforge.schemas.io.store import PARTIAL, Store

# A function that yields the same file names and contents on every call. The file that makes the folder readable, such
# as the manifest, comes last.
Files = Callable[[], Iterable[tuple[str, bytes]]]
_IGNORED = (".DS_Store", "Thumbs.db", "lost+found", PARTIAL)


def _other_entry(store: Store, files: Files) -> str | None:
    """Return the name of an entry in the folder that differs from `files` or is not among them, or None."""
    tops = {name for name in store.names() if not name.startswith(_IGNORED)}
    if not tops:
        return None
    own = set()
    for name, data in files():
        own.add(name)
        if store.exists(name) and not (store.is_file(name) and store.read(name) == data):
            return name
    others = tops - {name.partition("/")[0] for name in own}
    others = others or {name for name in store.files() if not name.rpartition("/")[2].startswith(_IGNORED)} - own
    return min(others, default=None)


def publish(store: Store, files: Files) -> None:
    """Write the files to the folder, and remove what was written if an error occurs.

    The folder must be empty, or hold only some or all of these same files. In that case it is completed, so a killed
    command can be repeated.
    """
    if store.is_file():
        raise UsageError(f"{store.url} is a file. Give a new or empty folder.")
    if other := _other_entry(store, files):
        raise UsageError(
            f"{store.url} holds something else (such as {other}). Nothing was changed. Give a new or empty folder."
        )
    seen: dict[str, str] = {}
    written: list[str] = []
    folders: set[Path] = set()
    try:
        for name, data in files():
            if "\\" in name or "\0" in name or {"", ".", ".."} & set(name.split("/")):
                raise CueforgeError(f"{name!r} would lie outside {store.url}. Import the split again.")
            if seen.setdefault(name, digest := sha256(data)) != digest:
                raise CueforgeError(f"Two different files would both be {name!r}. Import the split again.")
            if not store.exists(name):
                written.append(name)
                if store.local:
                    folders.update(parent for parent in Path(store.locate(name)).parents if not parent.exists())
                store.write(name, data)
    except BaseException:
        for name in reversed(written):
            with suppress(OSError):
                store.delete(name)
        for folder in sorted(folders, reverse=True):
            with suppress(OSError):
                folder.rmdir()
        raise
