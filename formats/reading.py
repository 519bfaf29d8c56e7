"""What the reader of a foreign format fills: users as records, the media to copy, and faults with their places."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Self, TypeVar

from pydantic import BaseModel, ValidationError
from pydantic_core import to_jsonable_python

from cueforge.schemas.base import fingerprint
from cueforge.schemas.documents import Fault, InvalidData, pointer
from cueforge.schemas.gold import Event, Gold, Profile
from cueforge.schemas.history import Medium, Modality, Question, Session
from cueforge.schemas.manifest import ModelCard
from cueforge.schemas.split import UserFiles
from cueforge.schemas.store import Store

Model = TypeVar("Model", bound=BaseModel)
_MENDS = {
    "missing": "is missing; add it",
    "model_type": "must be an object",
    "dict_type": "must be an object",
    "list_type": "must be a list",
    "string_type": "must be text in quotes",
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


@dataclass(frozen=True)
class Place:
    """A value in a foreign file."""

    reading: "Reading"
    file: str
    steps: tuple[str | int, ...] = ()

    def __truediv__(self, step: str | int) -> Self:
        return replace(self, steps=(*self.steps, step))

    def fault(self, message: str, *steps: str | int) -> Fault:
        return Fault(file=self.file, pointer=pointer(*self.steps, *steps), message=message)

    def error(self, message: str) -> None:
        self.reading.errors.append(self.fault(message))

    def warn(self, message: str) -> None:
        self.reading.warnings.append(self.fault(message))

    def parse(self, model: type[Model], value: object) -> Model:
        try:
            return model.model_validate(value)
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


@dataclass
class Reading:
    source: str
    """The benchmark's name."""
    users: list[tuple[Place, User]] = field(default_factory=list)
    originals: dict[str, Original] = field(default_factory=dict)
    """By their path in the split."""
    language: str = "en"
    models: Mapping[str, ModelCard] = field(default_factory=dict)
    errors: list[Fault] = field(default_factory=list)
    warnings: list[Fault] = field(default_factory=list)
