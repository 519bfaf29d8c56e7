"""The days, months and years that a question names."""

import calendar
import datetime
import re
from collections.abc import Iterator
from contextlib import suppress

Period = tuple[datetime.date, datetime.date]
"""The first and the last day of a period."""

_MONTHS = (
    "Jan(?:uary)? Feb(?:ruary)? Mar(?:ch)? Apr(?:il)? May June? July? Aug(?:ust)? Sep(?:t|tember)? Oct(?:ober)? "
    "Nov(?:ember)? Dec(?:ember)?"
)
_NAMES = [name[:3].lower() for name in _MONTHS.split()]
_MONTH = rf"\b(?P<month>{'|'.join(_MONTHS.split())})\b\.?"
_DAY = r"(?<!\d)(?P<day>\d\d?)(?:st|nd|rd|th)?\b"
_YEAR = r"(?<!\d)(?P<year>(?:19|20)\d\d)(?!\d)"
# The most exact forms come first. A month's name alone must be capitalised and follow a word such as "in",
# since "May I ask" is not a date.
_PATTERNS = [
    re.compile(pattern)
    for pattern in (
        rf"{_YEAR}[-/.\u2010-\u2013年](?P<month>\d\d?)(?!\d)(?:[-/.\u2010-\u2013月](?P<day>\d\d?)(?!\d))?",
        rf"(?i){_DAY}(?: of)? {_MONTH}(?:,? ?{_YEAR})?",
        rf"(?i){_MONTH} {_DAY}(?:,? ?{_YEAR})?",
        rf"(?i){_MONTH}(?:,| of)? {_YEAR}",
        rf"(?:\b(?:[Ii]n|of|[Dd]uring|last|early|late|mid)[ -]){_MONTH}",
        r"(?<!\d)(?P<month>\d\d?)月(?:(?P<day>\d\d?)[日号])?",
        _YEAR,
    )
]


def _period(year: int, month: str | None, day: str | None) -> Period:
    if month is None:
        return datetime.date(year, 1, 1), datetime.date(year, 12, 31)
    number = int(month) if month.isdigit() else _NAMES.index(month[:3].lower()) + 1
    first = datetime.date(year, number, int(day or 1))
    return first, first if day else first.replace(day=calendar.monthrange(year, number)[1])


def periods(text: str, years: range) -> Iterator[Period]:
    """Yield the periods that a text names. A date with no year stands for that day or month in each of `years`."""
    for pattern in _PATTERNS:
        for match in pattern.finditer(text):
            parts = match.groupdict()
            for year in [int(parts["year"])] if parts.get("year") else years:
                with suppress(ValueError):  # skip an invalid date, such as the 31st of June
                    yield _period(year, parts.get("month"), parts.get("day"))
        text = pattern.sub(" ", text)
