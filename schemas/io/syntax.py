"""Decoding of bytes to text, and parsing of JSON and YAML within the size limits."""

import io
import json
import re
from dataclasses import dataclass, field
from itertools import islice
from typing import IO, TYPE_CHECKING, Any

import yaml

from cueforge.schemas.errors import InputError
from cueforge.schemas.limits import DOCUMENT, Bounds, too_deep, too_large, too_many

if TYPE_CHECKING or not yaml.__with_libyaml__:
    from yaml import SafeLoader
else:
    from yaml import CSafeLoader as SafeLoader

NOT_UNICODE = "is not Unicode, perhaps Windows-1252; save it as UTF-8"
_LINE_END = re.compile(r"\r\n?|\n")
_JSON_VALUE = re.compile(r'"(?:[^"\\]++|\\.)*+"?|[\[{]|[^\s,:"\[\]{}]++', re.DOTALL)


def open_text(file: IO[bytes]) -> io.TextIOWrapper:
    """Wrap a file that is UTF-8, UTF-16 or UTF-32, with or without a byte-order mark."""
    encoding = json.detect_encoding(file.read(4))
    file.seek(0)
    return io.TextIOWrapper(file, encoding, newline="")


def text_of(data: bytes) -> str:
    """Decode a whole file. If it is not Unicode, the error gives the line."""
    try:
        return open_text(io.BytesIO(data)).read()
    except UnicodeDecodeError as error:
        line = len(split_lines(error.object[: error.start].decode(error.encoding, "replace")))
        raise InputError(f"line {line} {NOT_UNICODE}") from error


def split_lines(text: str) -> list[str]:
    return _LINE_END.split(text, DOCUMENT.values)


def _unique_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    mapping = {}
    for key, value in pairs:
        if key in mapping:
            raise ValueError(f"duplicate key {key!r}")
        mapping[key] = value
    return mapping


def _reject_constant(name: str) -> None:
    raise ValueError(f"{name} is not a JSON number")


def _deeper_than(levels: int, document: Any) -> bool:
    containers = [document] if type(document) in (dict, list) else []
    for _ in range(levels):
        members = (outer.values() if type(outer) is dict else outer for outer in containers)
        containers = [value for values in members for value in values if type(value) in (dict, list)]
        if not containers:
            return False
    return True


def parse_json(text: str, bounds: Bounds) -> Any:
    """Parse JSON. Duplicate keys, NaN and a document beyond `bounds` are rejected."""
    if len(text) > bounds.size:
        raise too_large(bounds.size)
    # Counting punctuation is fast, and gives an upper bound on the number of values.
    if sum(map(text.count, ",:[{")) >= bounds.values and any(islice(_JSON_VALUE.finditer(text), bounds.values, None)):
        raise too_many(bounds.values)
    try:
        document = json.loads(text, object_pairs_hook=_unique_keys, parse_constant=_reject_constant)
    except RecursionError as error:
        raise too_deep(bounds.levels) from error
    except ValueError as error:
        raise InputError(f"is not valid JSON ({error})") from error
    if text.count("[") + text.count("{") > bounds.levels and _deeper_than(bounds.levels, document):
        raise too_deep(bounds.levels)
    return document


class _Loader(SafeLoader):
    """A YAML loader that keeps keys and dates as text, as JSON has them, and reads numbers as people do.

    ruamel.yaml would need fewer changes. But it loads a catalog ten times slower, and its optional C parser rejects
    lists such as `[module:Class]`.
    """

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        return {str(key): value for key, value in super().construct_mapping(node, deep).items()}

    def construct_integer(self, node: yaml.ScalarNode) -> int | str:
        """Read 010 as ten and 1:30 as text. YAML 1.1 would read them as 8 and 90."""
        text: str = self.construct_scalar(node)
        if ":" in text:
            return text
        return int(text) if text.lstrip("+-").isdigit() else self.construct_yaml_int(node)


_Loader.add_constructor("tag:yaml.org,2002:timestamp", lambda loader, node: node.value)
_Loader.add_constructor("tag:yaml.org,2002:int", _Loader.construct_integer)
# YAML 1.1 reads 1e-3 as text; read it as a float. An unsigned exponent stays text, since 26E9 is a cut-out's code.
_Loader.add_implicit_resolver(
    "tag:yaml.org,2002:float", re.compile(r"[-+]?[0-9]+[eE][-+][0-9]+$"), list("-+0123456789")
)


@dataclass
class _Node:
    """The size of a YAML value with its aliases expanded."""

    anchor: str | None = None
    size: int = 0
    values: int = 1
    levels: int = 0
    is_mapping: bool = False
    children: int = 0
    keys: set[str] = field(default_factory=set)

    def add(self, child: "_Node") -> None:
        self.children += 1
        self.size += child.size
        self.values += child.values
        self.levels = max(self.levels, child.levels + 1)


class _YamlChecker:
    """Checks the parser's events before any value is built, since a few aliases can expand to a billion values."""

    def __init__(self, bounds: Bounds) -> None:
        self._bounds = bounds
        self._open = [_Node()]  # the document, then each collection that has not ended yet
        self._anchors: dict[str | None, _Node] = {}
        self._total = _Node(values=0)

    def check(self, event: yaml.Event) -> None:
        if isinstance(event, yaml.ScalarEvent):
            self._check_key(event.value)
            node = self._anchors[event.anchor] = _Node(size=len(event.value))
            self._count(node)
            self._open[-1].add(node)
        elif isinstance(event, yaml.CollectionStartEvent):
            node = _Node(event.anchor, levels=1, is_mapping=isinstance(event, yaml.MappingStartEvent))
            self._count(node)
            self._open.append(node)
        elif isinstance(event, yaml.CollectionEndEvent):
            node = self._open.pop()
            self._anchors[node.anchor] = node
            self._open[-1].add(node)
        elif isinstance(event, yaml.AliasEvent):
            if any(outer.anchor == event.anchor for outer in self._open):
                raise InputError(f"the alias *{event.anchor} is inside its own value; remove it")
            node = self._anchors.get(event.anchor, _Node())
            self._count(node, "with its aliases expanded, the file")
            self._open[-1].add(node)

    def _check_key(self, scalar: str) -> None:
        """Reject a duplicate key. PyYAML would silently keep the last value."""
        parent = self._open[-1]
        if parent.is_mapping and parent.children % 2 == 0:
            if scalar in parent.keys:
                raise InputError(f"duplicate key {scalar!r}")
            parent.keys.add(scalar)

    def _count(self, node: _Node, subject: str = "the file") -> None:
        bounds = self._bounds
        self._total.add(node)
        if self._total.values > bounds.values:
            raise InputError(f"{subject} {too_many(bounds.values)}")
        if self._total.size > bounds.size:
            raise InputError(f"{subject} {too_large(bounds.size)}")
        if len(self._open) - 1 + node.levels > bounds.levels:
            raise InputError(f"{subject} {too_deep(bounds.levels)}")


def item_lines(text: str) -> list[int]:
    """Return the line on which each item starts, in YAML that `parse_yaml` has read as a list."""
    document: Any = yaml.compose(text, _Loader)
    return [node.start_mark.line + 1 for node in document.value]


def parse_yaml(text: str, bounds: Bounds) -> Any:
    """Parse YAML. Duplicate keys and a document beyond `bounds` are rejected."""
    checker = _YamlChecker(bounds)
    try:
        for event in yaml.parse(text, _Loader):
            checker.check(event)
        return yaml.load(text, _Loader)
    except InputError as error:
        line = event.start_mark.line + 1 if event.start_mark else 1
        raise InputError(f"line {line}: {error}") from error
    except yaml.MarkedYAMLError as error:  # str(error) may quote the line, which may hold a secret
        parts = (error.context, error.context_mark), (error.problem, error.problem_mark)
        lines = (f"line {mark.line + 1}, column {mark.column + 1}: {part}" for part, mark in parts if part and mark)
        raise InputError(f"is not valid YAML ({'; '.join(lines)})") from error
    except (yaml.YAMLError, ValueError, LookupError) as error:  # a value may not match its explicit tag
        raise InputError(f"is not valid YAML ({' '.join(str(error).split())})") from error
