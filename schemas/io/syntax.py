"""Decoding of bytes to text, and parsing of JSON and YAML within the size limits."""

import json
import re
from dataclasses import dataclass
from itertools import islice
from typing import TYPE_CHECKING, Any

import yaml

from cueforge.schemas.errors import Refused
from cueforge.schemas.limits import DOCUMENT, Bounds, too_deep, too_large, too_many

if TYPE_CHECKING or not yaml.__with_libyaml__:
    from yaml import SafeLoader
else:
    from yaml import CSafeLoader as SafeLoader

FENCE = "```"
UNFENCE = "remove the code fence"
_LINE_END = re.compile(r"\r\n?|\n")
_JSON_VALUE = re.compile(r'"(?:[^"\\]++|\\.)*+"?|[\[{]|[^\s,:"\[\]{}]++', re.DOTALL)
# Common mistakes in a line that YAML cannot parse, each with its fix.
_SLIPS = (
    (re.compile(f"^ *{FENCE}"), UNFENCE),
    (re.compile(r"^ *\t"), "indent with spaces, not tabs"),
    (re.compile(r"(?:^ *|[:-])[\xa0\u3000]"), "replace the no-break or full-width space with a plain one"),
    (re.compile(r'"[^"]*\\'), "put a text with backslashes, such as a Windows path, in single quotes"),
)


def text_of(data: bytes) -> str:
    """Decode UTF-8, UTF-16 or UTF-32, with or without a byte-order mark."""
    try:
        return data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as error:
        line = len(lines_of(error.object[: error.start].decode(error.encoding, "replace")))
        raise Refused(f"line {line} is not Unicode text; save it as UTF-8") from error


def lines_of(text: str) -> list[str]:
    return _LINE_END.split(text, DOCUMENT.values)


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(mapping := dict(pairs)) < len(pairs):
        seen = set()
        for key, _ in pairs:
            if key in seen:
                raise ValueError(f"the key {key!r} stands twice in one object")
            seen.add(key)
    return mapping


def _no_constant(name: str) -> None:
    raise ValueError(f"{name} is not a JSON number")


def _deeper_than(levels: int, document: Any) -> bool:
    level = [document] if type(document) in (dict, list) else []
    for _ in range(levels):
        inner = (outer.values() if type(outer) is dict else outer for outer in level)
        if not (level := [one for values in inner for one in values if type(one) in (dict, list)]):
            return False
    return True


def _json_mend(text: str, at: int) -> str:
    if text.startswith(FENCE, at):
        return UNFENCE
    if text.startswith(("//", "/*", "#"), at):
        return "remove the comment"
    if text.startswith(("]", "}"), at) and text[:at].rstrip().endswith(","):
        return "remove the comma before it"
    return "mend or restore the file" if text.strip() else "it is empty, so restore it"


def json_of(text: str, bounds: Bounds) -> Any:
    if len(text) > bounds.size:
        raise too_large(bounds.size)
    # Counting punctuation is fast, and gives an upper bound on the number of values.
    if sum(map(text.count, ",:[{")) >= bounds.values and any(islice(_JSON_VALUE.finditer(text), bounds.values, None)):
        raise too_many(bounds.values)
    try:
        document = json.loads(text, object_pairs_hook=_without_repeats, parse_constant=_no_constant)
    except RecursionError as error:
        raise too_deep(bounds.levels) from error
    except ValueError as error:
        raise Refused(f"is not valid JSON ({error}); {_json_mend(text, getattr(error, 'pos', 0))}") from error
    if text.count("[") + text.count("{") > bounds.levels and _deeper_than(bounds.levels, document):
        raise too_deep(bounds.levels)
    return document


class _Loader(SafeLoader):
    """A YAML loader that keeps dates as text and rejects duplicate keys, where PyYAML silently keeps the last."""

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        seen = set()
        for key, _ in node.value if isinstance(node, yaml.MappingNode) else ():
            if str(key.value) in seen:
                raise yaml.MarkedYAMLError(None, None, f"the key {key.value!r} stands twice", key.start_mark)
            seen.add(str(key.value))
        return {str(key): value for key, value in super().construct_mapping(node, deep).items()}

    def whole_number(self, node: yaml.ScalarNode) -> int | str:
        """Parse an integer as a person reads it. YAML 1.1 would read 010 as 8 and 1:30 as 90."""
        text: str = self.construct_scalar(node)
        if ":" in text:
            return text
        return int(text) if text.lstrip("+-").isdigit() else self.construct_yaml_int(node)


_Loader.add_constructor("tag:yaml.org,2002:timestamp", lambda loader, node: node.value)
_Loader.add_constructor("tag:yaml.org,2002:int", _Loader.whole_number)
# YAML 1.1 reads 1e-3 as text; read it as a float. An unsigned exponent stays text, since 26E9 is a cut-out's code.
_Loader.add_implicit_resolver(
    "tag:yaml.org,2002:float", re.compile(r"[-+]?[0-9]+[eE][-+][0-9]+$"), list("-+0123456789")
)


@dataclass
class _Extent:
    """The size of a YAML value with its aliases expanded."""

    anchor: str | None = None
    size: int = 0
    values: int = 1
    levels: int = 0

    def add(self, inner: "_Extent") -> None:
        self.size += inner.size
        self.values += inner.values
        self.levels = max(self.levels, inner.levels + 1)


def _measure(text: str, bounds: Bounds) -> None:
    """Check the limits before any value is built, since a few lines of aliases can expand to a billion values."""
    opened, anchors, total = [_Extent()], dict[str | None, _Extent](), _Extent(values=0)
    for event in yaml.parse(text, _Loader):
        if isinstance(event, yaml.CollectionEndEvent):
            whole = anchors[opened[-1].anchor] = opened[-1]
            opened.pop()
            opened[-1].add(whole)
        if not isinstance(event, yaml.NodeEvent):
            continue
        alias, line = isinstance(event, yaml.AliasEvent), f"line {event.start_mark.line + 1 if event.start_mark else 1}"
        if alias and any(outer.anchor == event.anchor for outer in opened):
            raise Refused(f"{line}: the alias *{event.anchor} stands inside its own value; remove it")
        if isinstance(event, yaml.ScalarEvent):
            one = anchors[event.anchor] = _Extent(size=len(event.value))
        else:
            one = anchors.get(event.anchor, _Extent()) if alias else _Extent(event.anchor, levels=1)
        total.add(one)
        for over, refusal, most in (
            (total.values > bounds.values, too_many, bounds.values),
            (total.size > bounds.size, too_large, bounds.size),
            (len(opened) - 1 + one.levels > bounds.levels, too_deep, bounds.levels),
        ):
            if over:
                raise Refused(f"{line}: {'with its aliases written out, ' * alias}the file {refusal(most)}")
        if isinstance(event, yaml.CollectionStartEvent):
            opened.append(one)
        else:
            opened[-1].add(one)


def _explained(error: yaml.MarkedYAMLError, text: str) -> str:
    marked = [mark.line for mark in (error.problem_mark, error.context_mark) if mark] or [0]
    lines = lines_of(text)
    # Without a space after its key, a line continues onto the next, so the parser may report the next line.
    for number in (*marked, max(0, marked[0] - 1)):
        for slip, mend in _SLIPS:
            if number < len(lines) and slip.search(lines[number]):
                return f"line {number + 1}: {error.problem}; {mend}"
    return f"line {marked[0] + 1}: {error.problem}; mend the YAML there"


def yaml_of(text: str, bounds: Bounds) -> Any:
    try:
        _measure(text, bounds)
        return yaml.load(text, _Loader)
    except Refused:
        raise
    except yaml.MarkedYAMLError as error:
        raise Refused(_explained(error, text)) from error
    except (yaml.YAMLError, ValueError, LookupError) as error:  # a value may not match its explicit tag
        raise Refused(f"cannot be read ({str(error).splitlines()[0]}); save it as plain YAML in UTF-8") from error
