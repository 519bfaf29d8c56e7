"""A file of any size, one item at a time."""

import io
import json
import re
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import IO, Any, cast

import fsspec
import ijson
from pydantic_core import to_jsonable_python

from cueforge.formats.reading import Place
from cueforge.schemas.documents import InvalidData
from cueforge.schemas.store import Store

Event = tuple[str, Any]
SUFFIXES = (".json", ".parquet")
_CHUNK = 1 << 16
# More than the largest published item has, so the order of an item's keys does not matter.
_GLANCED_EVENTS = 200_000
_DEEPEST = 12  # steps of a pointer to damage, which endless nesting may be
_PARQUET = b"PAR1"
# An escaped backslash, a surrogate pair, or half of one. ijson would garble a half and the character after it.
_ESCAPES = re.compile(r"\\(?:\\|ud[89ab][0-9a-f]{2}\\ud[c-f][0-9a-f]{2}|(ud[89a-f][0-9a-f]{2}))", re.IGNORECASE)
_PAIR = len(r"\ud83d\ude00")
_UNREADABLE = (ijson.JSONError, ValueError, RecursionError)


def _open(file: Store) -> IO[bytes]:
    if file.local:
        return Path(file.url).open("rb")
    system, path = fsspec.core.url_to_fs(file.url)
    return cast(IO[bytes], system.open(path, "rb"))


def _head(source: IO[bytes]) -> bytes:
    head = source.read(len(_PARQUET))
    source.seek(0)
    return head


def _is_parquet(source: IO[bytes]) -> bool:
    return _head(source) == _PARQUET


def _chunks(source: IO[bytes], top: Place | None) -> Iterator[bytes]:
    """As UTF-8, never cut inside an escape."""

    def whole(escape: re.Match[str]) -> str:
        if escape[1] and top:
            top.tally("holds half a character, which is read as U+FFFD", escape[0])
        return "\ufffd" if escape[1] else escape[0]

    with io.TextIOWrapper(source, json.detect_encoding(_head(source)), newline="") as text:
        while piece := text.read(_CHUNK):
            pieces = [piece]
            while "\\" in pieces[-1][-_PAIR:]:
                pieces.append(text.read(_PAIR))
            yield _ESCAPES.sub(whole, "".join(pieces)).encode()


def _events(source: IO[bytes], top: Place | None = None) -> Iterator[Event]:
    return cast(Iterator[Event], ijson.basic_parse(ijson.from_iter(_chunks(source, top)), use_float=True))


def _rows(source: IO[bytes]) -> Iterator[dict[str, Any]]:
    from pyarrow import parquet

    for batch in parquet.ParquetFile(source, buffer_size=_CHUNK, pre_buffer=False).iter_batches(1, use_threads=False):
        yield from to_jsonable_python(batch.to_pylist(), bytes_mode="base64", inf_nan_mode="null")


def glance(file: Store) -> dict[str, Any]:
    """The keys near the start of a file, at any depth, each with its first value if that is no list or object.

    A damaged file gives the keys before the damage.
    """
    found: dict[str, Any] = {}
    with suppress(OSError, *_UNREADABLE), _open(file) as source:
        if _is_parquet(source):
            return next(_rows(source), found)
        key = None
        for kind, value in islice(_events(source), _GLANCED_EVENTS):
            if key is not None:
                found.setdefault(key, value)
            key = value if kind == "map_key" else None
    return found


class _Document:
    def __init__(self, events: Iterator[Event]) -> None:
        self._events = events
        self.steps: list[str | int] = []
        """Of the value that is being read."""

    def _members(self) -> Iterator[tuple[str, Event]]:
        seen = set()
        while (key := next(self._events)[1]) is not None:
            if key in seen:
                raise ValueError(f"the key {key!r} stands twice in one object")
            seen.add(key)
            self.steps.append(key)
            yield key, next(self._events)
            self.steps.pop()

    def _elements(self) -> Iterator[Any]:
        self.steps.append(index := 0)
        while (event := next(self._events))[0] != "end_array":
            yield self._value(event)
            self.steps[-1] = (index := index + 1)
        self.steps.pop()

    def _value(self, event: Event) -> Any:
        if event[0] == "start_map":
            return {key: self._value(first) for key, first in self._members()}
        return list(self._elements()) if event[0] == "start_array" else event[1]

    def items(self) -> Iterator[Any]:
        if (event := next(self._events))[0] == "start_array":
            yield from self._elements()
        elif event[0] == "start_map":
            members, wrapped = {}, False
            for key, first in self._members():
                if (key, first[0]) == ("data", "start_array"):
                    wrapped = True
                    yield from self._elements()
                else:
                    members[key] = self._value(first)
            yield from () if wrapped else (members,)
        else:
            yield event[1]
        next(self._events, None)  # raises if anything follows


def _reason(error: Exception) -> str:
    said = error.args[0].decode(errors="replace") if isinstance(error.args[0], bytes) else str(error)
    what, near, *_ = (*(" ".join(line.split()) for line in said.splitlines()), "")
    return f"{what.rstrip('.')} near `{near}`" if near else what


@contextmanager
def _naming_damage(top: Place, form: str, steps: Sequence[str | int] = ()) -> Iterator[None]:
    try:
        yield
    except UnicodeError as error:
        raise InvalidData([top.fault(f"is not valid {form} ({error.args[-1]}); save it as UTF-8")]) from error
    except _UNREADABLE as error:
        message = f"is not valid {form} ({_reason(error)}); mend or restore the file"
        raise InvalidData([top.fault(message, *steps[:_DEEPEST])]) from error


def check_start(file: Store, top: Place) -> None:
    """Raises the damage that cut a glance short, if any did."""
    with _open(file) as source, _naming_damage(top, "Parquet" if _is_parquet(source) else "JSON"):
        deque(islice(_rows(source), 1) if _is_parquet(source) else islice(_events(source), _GLANCED_EVENTS), 0)


def items(file: Store, top: Place) -> Iterator[tuple[Place, Any]]:
    """The entries of a list or of `{"data": [...]}`, the rows of a Parquet file, or else the whole document."""
    with _open(file) as source:
        if _is_parquet(source):
            with _naming_damage(top, "Parquet"):
                yield from ((top / index, row) for index, row in enumerate(_rows(source)))
        else:
            document = _Document(_events(source, top))
            with _naming_damage(top, "JSON", document.steps):
                yield from ((replace(top, steps=tuple(document.steps)), item) for item in document.items())
