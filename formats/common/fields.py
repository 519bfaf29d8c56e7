"""Shared parts of the pydantic models of foreign files: lenient types, dates, and access to unknown keys."""

import re
import unicodedata
from collections.abc import Iterator
from typing import Annotated, Any, cast

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    PlainValidator,
    SkipValidation,
    ValidationError,
    ValidationInfo,
    ValidatorFunctionWrapHandler,
    model_validator,
)

from cueforge.formats.common.reading import MOST_ERRORS, ParseContext
from cueforge.schemas.base import fingerprint
from cueforge.schemas.dates import Moment

# The keys that hold a date or a list of dates, in any supported format.
_DATED = re.compile(r"date|question_date|haystack_dates|session_[0-9]+_date_time")
_BETWEEN_WORDS = re.compile(r"""[\s\x00-\x1f\x7f-\x9f_.,:;/'"()\[\]\u2010-\u2015\u3001\u3002-]+""")


def dates_in(document: Any) -> Iterator[object]:
    """Yield every value that is stored under a date key, at any depth of the document."""
    if isinstance(document, dict):
        for key, value in document.items():
            if not _DATED.fullmatch(key):
                yield from dates_in(value)
            elif isinstance(value, list):
                yield from value
            else:
                yield value
    elif isinstance(document, list):
        for value in document:
            yield from dates_in(value)


def as_list(value: object) -> object:
    """Wrap a single string or object in a list. An empty one becomes an empty list."""
    return ([value] if value else []) if isinstance(value, str | dict) else value


def _as_text(value: object) -> object:
    if isinstance(value, str):
        return value.strip()
    if isinstance(value, float) and value.is_integer():  # spreadsheets and pandas save 3 as 3.0
        value = int(value)
    return str(value) if type(value) in (int, float) else value


def _filled(text: str) -> str:
    if not text:
        raise ValueError("is empty; fill it in")
    return text


When = Annotated[Moment, PlainValidator(lambda value, info: info.context.calendar.read(value))]
OptionalText = Annotated[str, BeforeValidator(lambda value: "" if value is None else value)]
TextList = Annotated[tuple[OptionalText, ...], Field(fail_fast=True), BeforeValidator(as_list)]
# A string, or a number converted to a string.
TextOrNumber = Annotated[str, BeforeValidator(_as_text)]
RequiredText = Annotated[TextOrNumber, AfterValidator(_filled)]


class Part(BaseModel):
    """An object in a foreign file. Unknown keys are allowed, and null counts as absent."""

    model_config = ConfigDict(frozen=True, defer_build=True)
    whole: SkipValidation[dict[str, Any]]

    @model_validator(mode="wrap")
    @classmethod
    def _read(cls, part: Any, validate: ValidatorFunctionWrapHandler, info: ValidationInfo) -> Any:
        parsing = cast(ParseContext, info.context)
        if parsing.invalid >= MOST_ERRORS:  # parsing has already failed, and more errors would not be read
            return part
        if isinstance(part, dict):
            part = {key: value for key, value in part.items() if value is not None} | {"whole": part}
        try:
            return validate(part)
        except ValidationError:
            parsing.invalid += 1
            raise

    def without(self, *keys: str) -> dict[str, Any]:
        """Return the original object without the given keys and without null values."""
        return {key: value for key, value in self.whole.items() if key not in keys and value is not None}


def label(typed: str) -> str:
    """Normalise a hand-typed label: NFKC, lower case, and no outer spaces or final full stop."""
    return unicodedata.normalize("NFKC", typed).strip().removesuffix(".").lower()


def letter(typed: str) -> str:
    """Return an option's capital letter, given a form such as `b`, `B.`, `(b)` or a full-width letter."""
    return label(typed).strip("()[] ").upper()


def task_name(typed: str) -> str:
    """Return the name in lower case, with underscores between words. All scripts and symbols such as + are kept."""
    name = _BETWEEN_WORDS.sub("_", label(typed)).strip("_") or "other"
    return name if len(name) <= 64 else f"{name[:55].rstrip('_')}_{fingerprint(name)[:8]}"


def user_id(name: str) -> str:
    """Return the name if it is a valid user id, and otherwise a sanitised form with a hash appended."""
    plain = re.sub("[^A-Za-z0-9_-]+", "_", name).lstrip("_-")
    return name if plain == name and len(name) <= 64 else f"{plain[:50] or 'user'}-{fingerprint(name)[:8]}"
