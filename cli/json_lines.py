"""Finding the line of a JSON file that a JSON pointer refers to."""

import json
import re
from contextlib import suppress
from pathlib import Path

from cueforge.schemas.io.syntax import text_of

_LARGEST = 64 << 20  # bytes. A published file can have gigabytes, so a larger file is not read.
_BETWEEN = re.compile(r"[\s,:]*")
_DECODER = json.JSONDecoder()


class JsonLines:
    """The line numbers of the values in one JSON file."""

    def __init__(self, file: Path) -> None:
        self._text = ""
        self._error_line: int | None = None
        self._members: dict[int, dict[str, tuple[int, int]]] = {}
        with suppress(OSError, ValueError, RecursionError):
            if file.suffix.lower() == ".json" and file.is_file() and file.stat().st_size <= _LARGEST:
                text = text_of(file.read_bytes())
                try:
                    json.loads(text)
                    self._text = text
                except json.JSONDecodeError as error:
                    self._error_line = error.lineno

    def line(self, pointer: str) -> int | None:
        """Return the line number of the value at `pointer`, or None if it is unknown.

        A missing value gives the line of its nearest parent. Invalid JSON gives the line of the syntax error.
        """
        if not self._text or not pointer:
            return self._error_line
        start = value = self._skip(0)
        for step in pointer[1:].split("/"):
            if not (member := self._inside(value).get(step.replace("~1", "/").replace("~0", "~"))):
                break
            start, value = member
        return self._text.count("\n", 0, start) + 1

    def _skip(self, at: int) -> int:
        between = _BETWEEN.match(self._text, at)
        return between.end() if between else at

    def _inside(self, container: int) -> dict[str, tuple[int, int]]:
        """Return the offsets at which each member of an object or a list starts, and at which its value starts."""
        if container not in self._members:
            members = self._members[container] = {}
            opening, at = self._text[container], self._skip(container + 1)
            while opening in "{[" and self._text[at] not in "}]":
                key, end = _DECODER.raw_decode(self._text, at) if opening == "{" else (str(len(members)), at)
                members[key] = at, (value := self._skip(end))
                at = self._skip(_DECODER.raw_decode(self._text, value)[1])
        return self._members[container]
