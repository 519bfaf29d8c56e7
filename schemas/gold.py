"""The private half of a split: what is true, and where the evidence lies."""

from typing import Annotated, Literal

from pydantic import Field

from cueforge.schemas.base import Count, Date, Importable, Record, Share, Slug, Text

Explicitness = Literal["explicit", "implicit"]
ENTITY_RECALL = "entity_recall"
LONG_PATTERN = "long_pattern"
RECOMMENDATION = "personalized_recommendation"
REFUSAL = "answer_refusal"
Seconds = Annotated[float, Field(ge=0)]


class Profile(Importable):
    """Who a user is. It is drawn apart from the values of their traits."""

    name: Text
    age: Count | None = None
    gender: Text | None = None
    occupation: Text | None = None
    bio: Text | None = None
    voice: Text | None = None


class Event(Importable):
    """What one session is about."""

    session: Text
    date: Date
    place: Text
    trait: Slug | None
    """The explicit trait that the user talks about."""
    text: Text


class Fact(Record):
    """A user's value for one trait."""

    trait: Slug
    explicitness: Explicitness
    options: tuple[Slug, ...]
    value: Slug | None
    """Null if the history says nothing about this trait."""


class Box(Record):
    """Part of a picture, in shares of its width and height."""

    left: Share
    top: Share
    right: Share
    bottom: Share


class Span(Record):
    start: Seconds
    end: Seconds


class Cue(Record):
    trait: Slug
    role: Literal["subject", "edge", "background"]
    description: Text
    box: Box | None = None
    span: Span | None = None
    verified: bool
    """Whether a perception model picked it, in the finished medium, from among its rivals."""


class MediumTruth(Importable):
    medium: Text
    round: Text
    description: str
    """What the photo shows, or what is heard behind the speech."""
    speech: Text | None = None
    cues: tuple[Cue, ...] = ()
    attempts: Count = 0


class Key(Importable):
    """The right answer to one question."""

    question: Text
    task: Slug
    explicitness: Explicitness | None
    answer: Text
    """An option's letter, or free text if the question has no options."""
    unanswerable: bool = False
    """The right answer is to refuse. The evidence is then that of a lure."""
    group: Text | None = None
    """Joins a refusal question to its answerable companions."""
    trait: Slug | None = None
    evidence: tuple[Text, ...] = ()
    """Ids of rounds."""
    evidence_media: tuple[Text, ...] = ()


class Drop(Record):
    """Something that was planned and is not in the split."""

    what: Literal["session", "question"]
    trait: Slug | None
    reason: Slug
    detail: str = ""


class Gold(Importable):
    """Everything about one user that a system under test must not see."""

    keys: tuple[Key, ...]
    facts: tuple[Fact, ...] = ()
    media: tuple[MediumTruth, ...] = ()
    drops: tuple[Drop, ...] = ()
