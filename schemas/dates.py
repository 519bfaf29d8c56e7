"""Parsing of hand-written dates. The order of day and month in a date like 03/04/2024 is never guessed."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from contextlib import suppress
from datetime import date, datetime, time
from functools import cached_property
from typing import NamedTuple

from cueforge.schemas.errors import InputError

_CLOCK = re.compile(
    r"(?:(?<=[0-9])t|(?<![0-9:]))([0-9]{1,2}:[0-9]{2})(:[0-9]{2})?(?:\.[0-9]+)?"
    r"(?:z|[+-][0-9]{2}:?[0-9]{2})? ?(?:([ap])\.?m\b\.?)?"
)
_FILLER = re.compile(
    r"\b(?:on|at|of|(?:mon|tues?|wed(?:nes)?|thu(?:rs)?|fri|sat(?:ur)?|sun)(?:day)?)\b|(?<=[0-9])(?:st|nd|rd|th)\b"
    r"|(?<=\bsep)t\b|(?:星期|周)[一二三四五六日天]|[年月日]"
)
_COMPACT = re.compile(r"\A((?:19|20)[0-9]{2})([0-9]{2})([0-9]{2})\Z")
# Unambiguous formats.
_PLAIN = ("%Y %m %d", "%d %B %Y", "%d %b %Y", "%B %d %Y", "%b %d %Y")
MONTH_FIRST, DAY_FIRST = "month", "day"
_YEAR_LAST = {MONTH_FIRST: "%m %d %Y", DAY_FIRST: "%d %m %Y"}
_SLASHED = re.compile(r"[0-9]/[0-9]+/[0-9]")
_LONGEST = 100
_FIX = "write it as YYYY-MM-DD"


class Moment(NamedTuple):
    day: date
    clock: time | None


def _readings(value: object) -> dict[str | None, Moment]:
    """Return the possible readings of a date, keyed by the field that comes first, or by None if unambiguous."""
    found: dict[str | None, Moment] = {}
    text = unicodedata.normalize("NFKC", str(value)).strip().lower()
    if len(text) > _LONGEST:
        return found
    with suppress(ValueError):
        clock = None
        if match := _CLOCK.search(text):
            normalised = f"{match[1]}{match[2] or ':00'}{match[3] + 'm' if match[3] else ''}"
            clock = datetime.strptime(normalised, "%I:%M:%S%p" if match[3] else "%H:%M:%S").time()
        words = " ".join(re.findall(r"[^\s,./()-]+", _FILLER.sub(" ", _CLOCK.sub(" ", text, 1))))
        for form in _PLAIN:
            with suppress(ValueError):
                return {None: Moment(datetime.strptime(_COMPACT.sub(r"\1 \2 \3", words), form).date(), clock)}
        for first, form in _YEAR_LAST.items():
            with suppress(ValueError):
                found[first] = Moment(datetime.strptime(words, form).date(), clock)
    return found


class Calendar:
    """A parser for the dates of one file."""

    def __init__(self, written: Callable[[], Iterable[object]] = tuple, slashed: str | None = None) -> None:
        """Create a parser that resolves an ambiguous date from the file's other dates.

        `written` returns all the file's dates, and is called only if a date is ambiguous. `slashed` is the field that
        the file's format puts first in a date with slashes. The file's own dates take priority over `slashed`.
        """
        self._written, self._slashed = written, slashed
        self.note: str | None = None
        """A warning that says how ambiguous dates were read, if other dates in the file decided the order."""

    @cached_property
    def _unambiguous(self) -> dict[str | None, object]:
        """For each order of day and month, a date in the file that is valid only in that order."""
        found: dict[str | None, object] = {}
        for value in self._written():
            if len(readings := _readings(value)) == 1 and None not in readings:
                found.setdefault(next(iter(readings)), value)
        return found

    def read(self, value: object) -> Moment:
        if not (readings := _readings(value)):
            raise InputError(
                f"{str(value)[:_LONGEST]!r} is not a date with a day, a month and a four-digit year; {_FIX}"
            )
        if len(moments := set(readings.values())) == 1:
            return moments.pop()
        if len(self._unambiguous) == 1:
            [(first, example)] = self._unambiguous.items()
            if first != self._slashed:
                self.note = self.note or f"dates like {value!r} are read with the {first} first, as in {example!r}"
            return readings[first]
        if self._unambiguous:
            why = f"the file has both {' and '.join(map(repr, self._unambiguous.values()))}"
        elif self._slashed and _SLASHED.search(str(value)):
            return readings[self._slashed]
        else:
            why = "no other date of the file shows their order"
        raise InputError(f"{value!r} has an ambiguous day and month, and {why}; {_FIX}")
