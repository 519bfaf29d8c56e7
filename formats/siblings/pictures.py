"""The images of a sibling benchmark. Each is a file under the root if one exists, and otherwise only a caption."""

import re
from collections.abc import Callable, Iterable

from cueforge.formats.common.reading import Position
from cueforge.formats.common.root import Root
from cueforge.schemas.errors import InputError
from cueforge.schemas.io.store import Store
from cueforge.schemas.records.history import Medium

_URL = re.compile(r"[a-z][a-z0-9+.-]+:|//", re.IGNORECASE)


class Pictures:
    """The images of one data set. Each file is read once, however often the data names it."""

    def __init__(self, root: Store, places: Callable[[str], Iterable[str]] = lambda path: (path,)) -> None:
        """Look for images under `root`. `places` maps a path in the data to its candidate names under the root."""
        self._root, self._places = Root(root), places
        self._taken: dict[str, tuple[str, str]] = {}

    def medium(self, at: Position, name: str, written: str, caption: str) -> Medium:
        path = digest = None
        written, caption = written.strip(), caption.strip()
        try:
            if found := self._file(at, written):
                path, digest = found
            else:
                result = "its caption is used" if caption else "it is blank, with no caption either"
                at.warn_grouped(f"is an image with no local file, so {result}", written[:120])
        except InputError as error:
            at.error(str(error))
        return Medium(id=name, kind="image", path=path, sha256=digest, caption=caption or (None if path else ""))

    def _file(self, at: Position, written: str) -> tuple[str, str] | None:
        if written and written not in self._taken and not _URL.match(written):
            names = map(self._root.relative, self._places(written.replace("\\", "/")))
            if found := self._root.find(names, at):
                self._taken[written] = self._root.take(found[1], "image", at)
        return self._taken.get(written)
