"""Finding the history files and the media, starting from any level of the published folder."""

import posixpath
import re
from pathlib import Path
from typing import NamedTuple

from cueforge.formats.common.reading import Position
from cueforge.formats.common.root import Root
from cueforge.schemas.io.store import Store

HISTORY = re.compile(r"history_with_qa_p([0-9]{1,9})\.json", re.IGNORECASE)
DIALOG, BASE = "data/dialog", "base"
# A folder of histories is one or two levels under `dialog`.
_LEVELS = re.compile(r"(?P<root>.*?)/(?:data/)?dialog(?P<variant>(?:/(?!dialog(?:/|$))[^/]+){0,2})")


class HistoryFiles(NamedTuple):
    root: Root
    files: list[str]
    """The history files, relative to the root and sorted by number."""
    variant: str
    skipped: list[str]
    """Other folders of histories, and JSON files that are not named as histories."""


def file_name(variant: str, number: int | str) -> str:
    return f"{DIALOG}/{variant}/history_with_qa_p{number}.json"


def _names(folder: Store) -> list[str]:
    try:
        return [] if folder.is_file() else [name for name in folder.names() if not name.startswith(".")]
    except OSError:
        return []


def _histories(folder: Store) -> list[str]:
    numbered = [(int(found[1]), name) for name in _names(folder) if (found := HISTORY.fullmatch(name))]
    return [name for _, name in sorted(numbered)]


def _under(folder: Store, depth: int) -> list[Store]:
    own = [folder] if _histories(folder) else []
    return own + [inner for name in (_names(folder) if depth else ()) for inner in _under(folder / name, depth - 1)]


def history_folders(path: Store) -> list[Store]:
    """Return the folders that hold history files, with the folder of base captions first."""
    if _histories(path):
        return [path]
    found = _under(path / DIALOG, 2) or _under(path / "dialog", 2)
    if not found and _LEVELS.fullmatch(path.url):
        found = _under(path, 2)
    return sorted(found, key=lambda folder: not folder.url.endswith(f"/{BASE}"))


def real(folder: Store) -> Store:
    return Store(Path(folder.url or "/").resolve()) if folder.local else folder


def find(folder: Store, names: list[str] | None, others: list[Store]) -> HistoryFiles:
    """Return the data set's root and the files to read in `folder`: `names` if given, or else every history.

    Outside the published layout, the root is the folder itself.
    """
    levels = _LEVELS.fullmatch(folder.url)
    root = Store(levels["root"] or "/") if levels else folder

    def named(url: str) -> str:
        return url.removeprefix(root.url).lstrip("/")

    chosen = names or _histories(folder)
    other_files = (
        [] if names else [name for name in _names(folder) if name.lower().endswith(".json") and name not in chosen]
    )
    skipped = [*(other.url for other in others), *map(folder.locate, other_files)]
    variant = (levels and levels["variant"].lstrip("/")) or BASE
    return HistoryFiles(Root(root), [named(folder.locate(name)) for name in chosen], variant, list(map(named, skipped)))


def locate(root: Root, at: Position, written: str) -> tuple[str, str | None]:
    """Return a medium's path in an export, and the name of its file under the root, or None if it has no file."""
    path = written.replace("\\", "/")
    if path.startswith(("../image/", "../voice/")):
        place = root.relative(written.replace("..", "data", 1))
        beside = posixpath.normpath(f"{posixpath.dirname(at.file)}/{path}")
        places = [place] if beside.startswith("../") else [place, beside]
    else:
        place = root.relative(written)
        places = [place] if place.startswith("data/") else [f"data/{place}", place]
    # Last, try the path as if the `data` folder had been renamed and were itself the root.
    tried = {path: path for path in places}
    tried.setdefault(places[0].removeprefix("data/"), places[0])
    found = root.find(tried, at)
    return (tried[found[0]], found[1]) if found else (places[0], None)
