"""JSON and YAML documents, and their check against the published JSON Schemas."""

import difflib
import json
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache
from importlib.resources import files
from typing import TYPE_CHECKING, Any

import jsonschema_rs
import yaml
from pydantic import TypeAdapter
from pydantic import ValidationError as RecordError
from pydantic_core import to_jsonable_python

from cueforge.schemas.audit import Audit
from cueforge.schemas.base import Record
from cueforge.schemas.catalog import Catalog
from cueforge.schemas.errors import CueforgeError
from cueforge.schemas.gold import Event, Gold, Profile
from cueforge.schemas.history import Medium, Question, Session
from cueforge.schemas.manifest import Manifest
from cueforge.schemas.persona import Persona
from cueforge.schemas.result import Answer, Result

if TYPE_CHECKING:
    from jsonschema import ValidationError

# Each schema describes a whole file. The config's type lives in `configs`, which this package cannot import.
TYPES: dict[str, Any] = {
    "answer": Answer,
    "audit": Audit,
    "catalog": Catalog,
    "dialogue": tuple[Session, ...],
    "event": tuple[Event, ...],
    "gold": Gold,
    "manifest": Manifest,
    "medium": tuple[Medium, ...],
    "personas": tuple[Persona, ...],
    "profile": Profile,
    "question": tuple[Question, ...],
    "result": Result,
}


class Fault(Record):
    file: str
    pointer: str
    message: str

    def __str__(self) -> str:
        return f"{self.file}{' at ' + self.pointer if self.pointer else ''}: {self.message}"


class InvalidData(CueforgeError):
    def __init__(self, faults: Iterable[Fault]) -> None:
        self.faults = tuple(faults)
        super().__init__(self.faults)

    def __str__(self) -> str:
        return "\n".join(map(str, self.faults))


def pointer(*path: str | int) -> str:
    return "".join("/" + str(step).replace("~", "~0").replace("/", "~1") for step in path)


def suggest(word: str, known: Iterable[str]) -> str:
    names = sorted(known)
    close = difflib.get_close_matches(word, names, n=1)
    return f"did you mean {close[0]!r}?" if close else f"use one of: {', '.join(names)}"


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    mapping = dict(pairs)
    if len(mapping) < len(pairs):
        keys = [key for key, _ in pairs]
        raise ValueError(f"the key {max(keys, key=keys.count)!r} stands twice in one object")
    return mapping


def _no_constant(name: str) -> None:
    raise ValueError(f"{name} is not a JSON number")


def read_json(data: bytes, file: str) -> Any:
    try:
        return json.loads(data, object_pairs_hook=_without_repeats, parse_constant=_no_constant)
    except (ValueError, RecursionError) as error:
        message = f"is not valid JSON ({error}); mend or restore the file"
        raise InvalidData([Fault(file=file, pointer="", message=message)]) from error


class _Loader(yaml.SafeLoader):
    """Refuses a repeated key, of which PyYAML would keep the last in silence. Dates stay text."""

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        seen = set()
        for key, _ in node.value:
            if str(key.value) in seen:
                raise yaml.MarkedYAMLError(None, None, f"the key {key.value!r} stands twice", key.start_mark)
            seen.add(str(key.value))
        return {str(key): value for key, value in super().construct_mapping(node, deep).items()}


_Loader.add_constructor("tag:yaml.org,2002:timestamp", lambda loader, node: node.value)


def read_yaml(data: bytes | str, file: str) -> Any:
    try:
        return yaml.load(data, _Loader)
    except yaml.MarkedYAMLError as error:
        line = f"line {error.problem_mark.line + 1}: " if error.problem_mark else ""
        message = f"{line}{error.problem}; mend the YAML there"
    except (yaml.YAMLError, ValueError, RecursionError) as error:
        message = f"cannot be read ({str(error).splitlines()[0]}); save it as YAML in UTF-8"
    raise InvalidData([Fault(file=file, pointer="", message=message)])


@cache
def _schema(name: str) -> Any:
    return json.loads((files("cueforge.schemas") / "json" / f"{name}.schema.json").read_bytes())


@cache
def _quick_validator(schema: str) -> jsonschema_rs.Draft202012Validator:
    return jsonschema_rs.Draft202012Validator(_schema(schema), validate_formats=True)


def _errors(schema: str, document: Any) -> Iterable["ValidationError"]:
    """A compiled validator passes sound documents. The slow one says more about a fault, and has the last word."""
    with suppress(ValueError):  # YAML has values that JSON has not
        if _quick_validator(schema).is_valid(document):
            return ()
    from jsonschema import Draft202012Validator as Validator

    return Validator(_schema(schema), format_checker=Validator.FORMAT_CHECKER).iter_errors(document)


def _explain(error: "ValidationError") -> Iterator[tuple[str, str]]:
    path = tuple(error.absolute_path)
    instance: Any = error.instance
    schema: Any = error.schema
    if error.validator == "anyOf" and schema["anyOf"][1:] == [{"type": "null"}]:
        for inner in error.context:  # an optional field: only the faults of its real type say anything
            if inner.relative_schema_path[0] == 0:
                yield from _explain(inner)
    elif error.validator == "additionalProperties":
        for key in instance.keys() - schema["properties"].keys():
            yield pointer(*path, key), f"unknown key {key!r}; {suggest(key, schema['properties'])}"
    elif error.validator == "required":
        for key in set(schema["required"]) - instance.keys():
            yield pointer(*path, key), f"the key {key!r} is missing; add it"
    elif error.validator in ("format", "pattern") and schema.get("format") == "date":
        yield pointer(*path), f"{instance!r} is not a date; write it as YYYY-MM-DD"
    else:
        shown = repr(instance)
        message = error.message.replace(shown, shown[:60] + "...") if len(shown) > 80 else error.message
        if error.validator == "minItems":
            message = f"has {len(instance)} entries; give at least {error.validator_value}"
        yield pointer(*path), message


def schema_faults(schema: str, document: Any, file: str) -> list[Fault]:
    found = {pair for error in _errors(schema, document) for pair in _explain(error)}
    return [Fault(file=file, pointer=where, message=message) for where, message in sorted(found)]


@cache
def _adapter(record: Any) -> TypeAdapter[Any]:
    return TypeAdapter(record)


def parse(schema: str, document: Any, file: str, record: Any = None) -> Any:
    """The typed form of a document that passes its schema."""
    if faults := schema_faults(schema, document, file):
        raise InvalidData(faults)
    try:
        return _adapter(record or TYPES[schema]).validate_python(document)
    except RecordError as error:
        raise InvalidData(
            Fault(file=file, pointer=pointer(*fault["loc"]), message=fault["msg"].removeprefix("Value error, "))
            for fault in error.errors()
        ) from error


def dump(schema: str, records: Any, file: str, *, indent: int | None = 2) -> bytes:
    """Records as JSON. Nothing is written that its schema would refuse."""
    document = to_jsonable_python(records)
    if faults := schema_faults(schema, document, file):
        raise InvalidData(faults)
    return (json.dumps(document, indent=indent, ensure_ascii=False) + "\n").encode()
