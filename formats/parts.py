"""What the models of foreign files share: lenient types, dates, and the keys that no field reads."""

import re
import unicodedata
from contextlib import suppress
from datetime import date, datetime, time
from typing import Annotated, Any, NamedTuple

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    PlainValidator,
    SkipValidation,
    model_validator,
)

from cueforge.schemas.base import fingerprint

_CLOCK = re.compile(
    r"(?:(?<=[0-9])t|(?<![0-9:]))([0-9]{1,2}:[0-9]{2})(:[0-9]{2})?(?:\.[0-9]+)?"
    r"(?:z|[+-][0-9]{2}:?[0-9]{2})? ?(?:([ap])\.?m\b\.?)?"
)
_FILLER = re.compile(
    r"\b(?:on|at|(?:mon|tues?|wed(?:nes)?|thu(?:rs)?|fri|sat(?:ur)?|sun)(?:day)?)\b|(?<=[0-9])(?:st|nd|rd|th)\b"
)
# None of these can be read in two ways.
_DAYS = ("%Y %m %d", "%d %B %Y", "%d %b %Y", "%B %d %Y", "%b %d %Y")


class Moment(NamedTuple):
    day: date
    clock: time | None


def moment(value: object, *forms: str) -> Moment:
    """`forms` are more spellings of the day, with spaces between their parts."""
    text, clock = label(str(value)), None
    with suppress(ValueError):
        if found := _CLOCK.search(text):
            spelled = f"{found[1]}{found[2] or ':00'}{found[3] + 'm' if found[3] else ''}"
            clock = datetime.strptime(spelled, "%I:%M:%S%p" if found[3] else "%H:%M:%S").time()
        words = " ".join(re.findall(r"[^\s,./()-]+", _FILLER.sub(" ", _CLOCK.sub(" ", text, 1))))
        for form in (*_DAYS, *forms):
            with suppress(ValueError):
                return Moment(datetime.strptime(words, form).date(), clock)
    raise ValueError(
        f"{value!r} is no date, or leaves day and month in doubt; write it as YYYY-MM-DD or YYYY-MM-DD HH:MM"
    )


def listed(value: object) -> object:
    """A lone value stands for a list of one."""
    return ([value] if value else []) if isinstance(value, str | dict) else value


def _spelled(value: object) -> object:
    if isinstance(value, str):
        return value.strip()
    return str(value) if type(value) in (int, float) else value


def _filled(text: str) -> str:
    if not text:
        raise ValueError("is empty; fill it in")
    return text


When = Annotated[Moment, PlainValidator(lambda value: moment(value))]
Words = Annotated[str, BeforeValidator(lambda value: "" if value is None else value)]
Several = Annotated[tuple[Words, ...], BeforeValidator(listed)]
# Text, or a number as its digits.
Spelled = Annotated[str, BeforeValidator(_spelled)]
Filled = Annotated[Spelled, AfterValidator(_filled)]


class Part(BaseModel):
    """An object in a foreign file. Other keys are allowed, and null counts as absent."""

    model_config = ConfigDict(frozen=True, defer_build=True)
    whole: SkipValidation[dict[str, Any]]

    @model_validator(mode="before")
    @classmethod
    def _null_is_absent(cls, part: Any) -> Any:
        if not isinstance(part, dict):
            return part
        return {key: value for key, value in part.items() if value is not None} | {"whole": part}

    def without(self, *keys: str) -> dict[str, Any]:
        return {key: value for key, value in self.whole.items() if key not in keys and value is not None}


def label(typed: str) -> str:
    return unicodedata.normalize("NFKC", typed).strip().removesuffix(".").lower()


def slug(typed: str) -> str:
    return "_".join(re.findall("[a-z0-9]+", label(typed)))[:64] or "other"


def user_id(name: str) -> str:
    """The name itself, if a split allows it as an id."""
    plain = re.sub("[^A-Za-z0-9_-]+", "_", name).lstrip("_-")
    return name if plain == name and len(name) <= 64 else f"{plain[:50] or 'user'}-{fingerprint(name)[:8]}"
