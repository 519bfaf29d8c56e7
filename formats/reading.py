"""What the reader of a foreign format fills: users as records, the media to copy, and faults with their places."""

import io
import pickle
import weakref
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from tempfile import TemporaryFile
from typing import Any, NamedTuple, Self, TypeVar, cast

from pydantic import TypeAdapter, ValidationError
from pydantic_core import to_jsonable_python

from cueforge.schemas.base import fingerprint
from cueforge.schemas.dates import Calendar
from cueforge.schemas.documents import Fault, InvalidData, pointer
from cueforge.schemas.gold import Event, Gold, Profile
from cueforge.schemas.history import Medium, Modality, Question, Session
from cueforge.schemas.manifest import ModelCard, UserEntry
from cueforge.schemas.split import IMPORTED, UserFiles, count
from cueforge.schemas.store import Store

Parsed = TypeVar("Parsed")
# A tallied oddity that occurs more often has one warning for all.
_LISTED = 5
# A fault in every value of a huge file must not fill the memory.
MOST_ERRORS = 1000
_adapter: Callable[[Any], TypeAdapter[Any]] = cache(TypeAdapter)
_MENDS = {
    "missing": "is missing; add it",
    "model_type": "must be an object",
    "dict_type": "must be an object",
    "list_type": "must be a list",
    "tuple_type": "must be a list",
    "string_type": "must be text in quotes",
    "int_parsing": "must be a whole number",
    "string_too_short": "is empty; fill it in",
}


@dataclass(frozen=True)
class User:
    id: str
    name: str
    twin_of: str | None
    sessions: tuple[Session, ...]
    media: tuple[Medium, ...]
    questions: tuple[Question, ...]
    profile: Profile
    events: tuple[Event, ...]
    gold: Gold

    @classmethod
    def of(cls, user: UserFiles) -> Self:
        public = user.sessions(), user.media(), user.questions()
        return cls(user.id, user.name, user.twin_of, *public, user.profile(), user.events(), user.gold())

    def documents(self) -> dict[str, Any]:
        """By schema."""
        public = {"dialogue": self.sessions, "medium": self.media, "question": self.questions}
        return public | {"profile": self.profile, "event": self.events, "gold": self.gold}

    def digest(self) -> str:
        """Tells whether the records were edited. Defaults are left out, so a later release's fields change nothing."""
        records = [*self.sessions, *self.media, *self.questions, self.profile, *self.events]
        dumped = [record.model_dump(exclude_defaults=True) for record in records]
        dumped.append(self.gold.model_dump(exclude_defaults=True, exclude={"extra"}))
        return fingerprint(self.id, self.name, self.twin_of, to_jsonable_python(dumped))

    def sealed(self, format_: str) -> Self:
        """Marked as an import. A reader keeps what an export needs in the gold's `extra`, under the format's name."""
        extra = self.gold.extra | {IMPORTED: {"format": format_, "digest": self.digest()}}
        return replace(self, gold=self.gold.model_copy(update={"extra": extra}))


@dataclass
class Parsing:
    """What the validators of one value share."""

    calendar: Calendar
    faulty: int = 0
    """Objects so far."""


@dataclass(frozen=True)
class Place:
    """A value in a foreign file."""

    reading: "Reading"
    file: str
    steps: tuple[str | int, ...] = ()
    calendar: Calendar = field(default_factory=Calendar, compare=False)
    """The whole file's."""

    def __truediv__(self, step: str | int) -> Self:
        return replace(self, steps=(*self.steps, step))

    def fault(self, message: str, *steps: str | int) -> Fault:
        return Fault(file=self.file, pointer=pointer(*self.steps, *steps), message=message)

    def error(self, message: str) -> None:
        self.reading.errors.append(self.fault(message))

    def warn(self, message: str) -> None:
        self.reading.warnings.append(self.fault(message))

    def tally(self, message: str, value: str = "") -> None:
        """Warn of an oddity that a file may have a million times. `value` is what stands here."""
        self.reading.tallies[message] += 1
        if self.reading.tallies[message] <= _LISTED:
            self.reading.examples.setdefault(message, []).append(
                self.fault(f"{value!r} {message}" if value else message)
            )

    def note_dates(self) -> None:
        if self.calendar.note:
            self.warn(self.calendar.note)

    def parse(self, model: type[Parsed], value: object) -> Parsed:
        try:
            return cast(Parsed, _adapter(model).validate_python(value, context=Parsing(self.calendar)))
        except ValidationError as error:
            raise InvalidData(
                self.fault(_MENDS.get(one["type"], one["msg"].removeprefix("Value error, ")), *one["loc"])
                for one in error.errors()
            ) from error


@dataclass(frozen=True)
class Original:
    """A medium's file in the foreign data set."""

    store: Store
    name: str
    kind: Modality
    sha256: str
    named_at: Place


class Spooled(NamedTuple):
    place: Place
    entry: UserEntry
    offset: int


class Users:
    """They lie in a temporary file that has no name, so memory holds one at a time and a killed process leaves none."""

    def __init__(self) -> None:
        self._file = TemporaryFile()  # noqa: SIM115
        self.close = weakref.finalize(self, self._file.close)
        self.listed: list[Spooled] = []

    def spool(self, place: Place, user: User) -> Spooled:
        offset = self._file.seek(0, io.SEEK_END)
        pickle.dump(user, self._file)
        counts = count(user.sessions, user.media, user.questions)
        return Spooled(place, UserEntry(id=user.id, name=user.name, twin_of=user.twin_of, counts=counts), offset)

    def __getitem__(self, index: int) -> tuple[Place, User]:
        self._file.seek(self.listed[index].offset)
        return self.listed[index].place, pickle.load(self._file)

    def __iter__(self) -> Iterator[tuple[Place, User]]:
        return map(self.__getitem__, range(len(self.listed)))


@dataclass(eq=False)
class Reading:
    source: str
    """The benchmark's name."""
    format: str
    """The name that --format takes."""
    users: Users = field(default_factory=Users)
    originals: dict[str, Original] = field(default_factory=dict)
    """By their path in the split."""
    language: str = "en"
    models: Mapping[str, ModelCard] = field(default_factory=dict)
    dropped_sessions: Counter[str] = field(default_factory=Counter)
    """By reason."""
    errors: list[Fault] = field(default_factory=list)
    warnings: list[Fault] = field(default_factory=list)
    tallies: Counter[str] = field(default_factory=Counter)
    examples: dict[str, list[Fault]] = field(default_factory=dict)
    """By message, like the tallies."""

    def add(self, place: Place, user: User) -> None:
        self.users.listed.append(self.users.spool(place, user.sealed(self.format)))

    def tallied(self) -> Iterator[Fault]:
        for message, (first, *others) in self.examples.items():
            if (total := self.tallies[message]) <= _LISTED:
                yield from (first, *others)
            else:
                yield first.model_copy(update={"message": f"{first.message} (the first of {total} such cases)"})
