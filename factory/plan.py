"""A user's plan. It holds no implicit value, so nothing that is handed only the plan can leak one."""

from dataclasses import dataclass
from datetime import date

from cueforge.factory.catalogs import all_words
from cueforge.factory.words import Words
from cueforge.schemas.catalog import Place, Thing, Trait, Value


@dataclass(frozen=True)
class Person:
    name: str
    age: int
    gender: str
    occupation: str
    temperament: str
    voice: str

    @property
    def first_name(self) -> str:
        return self.name.split()[0]


@dataclass(frozen=True)
class Topic:
    """One of a user's traits."""

    trait: Trait
    explicit: bool
    options: tuple[Value, ...]
    stated: Value | None
    """An explicit trait's value."""
    group: str | None = None
    """Set if it serves only a refusal question or one of that question's companions."""
    absent: bool = False
    """The history says and shows nothing of it."""
    other: str = ""
    """The name of the person that it is about."""

    @property
    def fact(self) -> str:
        assert self.stated, "only an explicit trait's fact may be put into words"
        return self.stated.fact.replace("{other}", self.other)


@dataclass(frozen=True)
class SessionPlan:
    id: str
    date: date
    place: Place
    occasion: str
    topic: Topic
    rounds: int
    edge: Topic | None
    """The trait at the edge of the photo that opens the session, if there is one."""
    clutter: tuple[Thing, ...]
    sounds: dict[int, Topic]
    """By round: the trait behind that round's voice message."""

    def round_id(self, index: int) -> str:
        return f"{self.id}:{index + 1}"


@dataclass(frozen=True)
class QuestionPlan:
    id: str
    topic: Topic
    task: str
    stem: str
    options: tuple[tuple[str | None, str], ...]
    """Each is a value's id, or None for the refusal, and its text."""


@dataclass(frozen=True)
class Plan:
    user: str
    seed: int
    person: Person
    topics: tuple[Topic, ...]
    sessions: tuple[SessionPlan, ...]
    questions: tuple[QuestionPlan, ...]

    def forbidden(self, about: Topic | None = None) -> Words:
        """What a text may not say: anything of the user's traits, but for the value that it is about."""
        words: list[str] = []
        for topic in self.topics:
            words += topic.trait.rival_words
            if topic is about:
                rivals = [value for value in topic.trait.values if value != topic.stated]
                words += [word for value in rivals for word in (*value.words, value.label)]
            elif topic.stated:
                words += [word for value in topic.trait.values for word in value.words]
            else:
                words += all_words(topic.trait)
        return Words(words)
