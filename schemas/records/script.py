"""A user's script: their plan and words, with no implicit value, medium or seed. Re-rolls are made from it."""

import operator
from typing import Annotated, TypeVar

from pydantic import Field

from cueforge.schemas.base import Count, Date, Record, Slug, TaskName, Text
from cueforge.schemas.records.catalog import Trait
from cueforge.schemas.records.gold import Profile, Subtype

T = TypeVar("T")
IfSet = Annotated[T, Field(exclude_if=operator.not_)]


class ScriptTopic(Record):
    """One of the user's traits, asides or threads."""

    trait: Slug | Trait
    """The id of a trait in the catalog, or a trait that was made for this user."""
    explicit: IfSet[bool] = False
    options: IfSet[tuple[Slug, ...]] = ()
    """The ids of the values that questions offer. Empty if a re-roll draws them."""
    stated: IfSet[Slug | None] = None
    group: IfSet[Text | None] = None
    subtype: IfSet[Subtype | None] = None
    unanswerable: IfSet[bool] = False
    """Whether the words make a refusal the right answer."""
    in_passing: IfSet[bool] = False
    other: IfSet[str] = ""
    """The name of the person or pet that the topic is about."""
    rule: IfSet[Slug | None] = None
    """This and the next two are for a thread: its rule, its reserved words, and the names that it gives to things."""
    reserved: IfSet[tuple[Text, ...]] = ()
    labels: IfSet[tuple[Text, ...]] = ()

    @property
    def id(self) -> str:
        return self.trait if isinstance(self.trait, str) else self.trait.id


class ScriptScene(Record):
    """The setting of a thread's photo."""

    id: Text
    place: Text
    cue_at_edge: IfSet[bool] = False


class ScriptRemark(Record):
    """What a round says for a thread."""

    topic: Slug
    text: Text
    claim: IfSet[Text | None] = None
    decides: IfSet[bool] = False
    days_ago: IfSet[Count] = 0
    rank: IfSet[Count] = 0
    """The rank of the user's value that the photo shows."""
    scene: IfSet[ScriptScene | None] = None
    elsewhere: IfSet[Text | None] = None


class ScriptRound(Record):
    user: Text
    assistant: Text
    spoken: IfSet[bool] = False
    """Whether the user's message is a voice message."""
    evidence_for: IfSet[tuple[Slug, ...]] = ()
    """The topics whose facts this round states."""
    remarks: IfSet[tuple[ScriptRemark, ...]] = ()


class ScriptSession(Record):
    id: Text
    date: Date
    place: Text
    topic: Slug
    event: Text
    photo: IfSet[bool] = False
    """Whether the first message has a photo of the place."""
    padding: IfSet[bool] = False
    rounds: tuple[ScriptRound, ...] = Field(min_length=1)


class ScriptChoice(Record):
    value: Text | None
    """A value's id or a label. Null for the refusal."""
    text: IfSet[Text | None] = None
    """The option's text. Null if the option is a picture of the value's thing."""


class ScriptQuestion(Record):
    id: Text
    topic: Slug
    task: TaskName
    text: Text
    choices: IfSet[tuple[ScriptChoice, ...]] = ()
    """The options, in no order. Empty if a re-roll draws them."""
    scene: IfSet[ScriptScene | None] = None
    shown: IfSet[Slug | None] = None
    """The value whose thing the stem's picture shows."""


class Script(Record):
    """One user's plan and words. It holds the explicit answers, so it is part of gold."""

    profile: Profile
    called: Text
    """The name that questions use."""
    topics: tuple[ScriptTopic, ...]
    fillers: IfSet[tuple[ScriptTopic, ...]] = ()
    """The habits that padding is about."""
    spares: IfSet[tuple[Slug, ...]] = ()
    """The ids of further traits that the words were checked against, as they were against the implicit ones."""
    sessions: tuple[ScriptSession, ...]
    questions: tuple[ScriptQuestion, ...]
