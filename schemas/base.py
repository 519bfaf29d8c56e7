"""Base classes, field types and hashing that all records share."""

import hashlib
import json
import os
from collections.abc import Iterable
from datetime import date
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated, Any, Final, Literal

from pydantic import BaseModel, ConfigDict, Field, JsonValue

FORMAT_VERSION: Final = 1

Text = Annotated[str, Field(min_length=1)]
Slug = Annotated[str, Field(pattern=r"^[A-Za-z0-9][A-Za-z0-9_-]*$", max_length=64)]
# A task name may be in any script, without spaces or control characters. It is only displayed, never used in a path.
TaskName = Annotated[str, Field(pattern=r"^[^\u0000-\u0020\u007f-\u009f]+$", max_length=64)]
Sha256 = Annotated[str, Field(pattern=r"^[0-9a-f]{64}$")]
Count = Annotated[int, Field(ge=0)]
Positive = Annotated[int, Field(ge=1)]
Share = Annotated[float, Field(ge=0, le=1)]
Language = Literal["en", "zh"]
Part = Literal["all", "dev", "test"]
# Validators may ignore `format`, so the pattern repeats the constraint.
Date = Annotated[date, Field(json_schema_extra={"pattern": r"^[0-9]{4}-[0-9]{2}-[0-9]{2}$"})]
# Reading the fields' docstrings takes a seventh of the time to import Cueforge, and only `make schemas` needs them.
_DESCRIBE_FIELDS = "CUEFORGE_DESCRIBE_FIELDS" in os.environ


class Record(BaseModel):
    model_config = ConfigDict(
        frozen=True, extra="forbid", use_attribute_docstrings=_DESCRIBE_FIELDS, defer_build=True, allow_inf_nan=False
    )


class Importable(Record):
    extra: dict[str, JsonValue] = Field(default_factory=dict)
    """Fields of a source benchmark that this format does not define. They are never shown to a memory."""


def is_none(value: object) -> bool:
    """The test for leaving out a field whose 0 must be kept."""
    return value is None


def release() -> str:
    """Return the package's name and version."""
    return f"cueforge {version('cueforge')}"


def source_hash(packages: Iterable[str], *patterns: str) -> str:
    """Return a hash of the files that match these patterns in these packages of Cueforge, without importing them."""
    specs = (find_spec(f"cueforge.{package}") for package in packages)
    folders = (Path(spec.origin).parent for spec in specs if spec and spec.origin)
    found = (file for folder in folders for pattern in patterns for file in folder.rglob(pattern))
    files = (file for file in found if file.parent.name != "__pycache__" and file.is_file())
    return fingerprint(sorted(sha256(file.read_bytes()) for file in files))


def is_guessable(seed: int) -> bool:
    """Return whether the seed is small enough to be found by brute force."""
    return seed.bit_length() < 64


def sha256(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def fingerprint(*parts: Any) -> str:
    """Return a hash of records and JSON values that is the same in every process."""
    text = json.dumps(parts, sort_keys=True, default=lambda record: record.model_dump(mode="json"))
    return sha256(text.encode())
