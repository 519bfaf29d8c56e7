"""The private half of a split: what is true, and where the evidence lies."""

from typing import Annotated, Literal

from pydantic import Field

from cueforge.schemas.base import Count, Date, Importable, Record, Sha256, Share, Slug, TaskName, Text

Explicitness = Literal["explicit", "implicit"]
ENTITY_RECALL = "entity_recall"
LONG_PATTERN = "long_pattern"
RECOMMENDATION = "personalized_recommendation"
REFUSAL = "answer_refusal"
UPDATE = "knowledge_update"
CONFLICT = "conflict_detection"
TEMPORAL = "temporal_reasoning"
COUNTING = "multi_session_counting"
PHOTO_SEARCH = "photo_search"
LABEL_LEARNING = "label_learning"
PICTURED_ENTITY = "pictured_entity"
THREAD_TASKS = (UPDATE, CONFLICT, TEMPORAL, COUNTING, PHOTO_SEARCH, LABEL_LEARNING, PICTURED_ENTITY)
Rule = Literal["latest", "earliest", "date", "count", "conflict", "photo", "label", "entity", "home"]
Subtype = Literal[
    "person_owner_swap",
    "attribute_slot_swap",
    "category_type_swap",
    "lexical_concept_swap",
    "polarity_flip",
    "false_presupposition",
    "event_context_swap",
    "implicit_overclaim",
]
Seconds = Annotated[float, Field(ge=0)]


class Profile(Importable):
    """Who a user is. It is drawn apart from the values of their traits."""

    name: Text
    age: Count | None = None
    gender: Text | None = None
    occupation: Text | None = None
    temperament: Text | None = None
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
    padding: bool = False
    """The session only makes the history longer. No question rests on it."""


class Fact(Record):
    """A user's value for one trait."""

    trait: Slug
    """The id of one of the catalog's traits, of one of its asides, or of a thread."""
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
    decibels: float | None = None
    """A sound's level against the speech."""
    decoy: bool = False
    """It belongs to a wrong option. Outside a thread, it occurs less often than the right one's cue."""
    elsewhere: Text | None = None
    """The other person in whose home the dialogue places this photo."""
    verified: bool
    """Whether a perception model picked it, in the finished medium, from among its rivals."""


class Track(Record):
    """A clip's background sound with no speech over it."""

    path: str = Field(pattern=r"^tracks/[0-9a-f]{64}\.wav$")
    """Relative to the split's gold folder."""
    sha256: Sha256


class MediumTruth(Importable):
    medium: Text
    round: Text | None
    """Null for a picture in a question."""
    description: str
    """What the photo shows, or what is heard behind the speech."""
    speech: Text | None = None
    track: Track | None = None
    cues: tuple[Cue, ...] = ()
    attempts: Count = 0


class Portrait(Record):
    """A person, a pet or a possession on its own: the reference for every photo that it is in."""

    trait: Slug
    name: Text | None = None
    description: Text
    path: str = Field(pattern=r"^portraits/[0-9a-f]{64}\.jpg$")
    """Relative to the split's gold folder."""
    sha256: Sha256
    verified: bool


class Key(Importable):
    """The right answer to one question."""

    question: Text
    task: TaskName
    explicitness: Explicitness | None
    answer: Text
    """An option's letter, or free text if the question has no options."""
    unanswerable: bool = False
    """The right answer is to refuse. The evidence is then that of a lure."""
    group: Text | None = None
    """Joins a refusal question to its answerable companions."""
    subtype: Subtype | None = None
    """Of its refusal group."""
    trait: Slug | None = None
    evidence: tuple[Text, ...] = ()
    """Ids of rounds."""
    evidence_media: tuple[Text, ...] = ()
    evidence_sessions: tuple[Text, ...] = ()
    """Ids of all the sessions that a source benchmark names as evidence, some of which may hold no evidence round."""


class Remark(Record):
    """A statement that a question rests on, or that is there to mislead."""

    round: Text
    text: Text
    """The user's message has these words, in this order."""
    claim: Text | None = None
    """What it asserts: a value, a statement, a label or a person's name. Null if uncounted, or of the user's home."""
    days_ago: Count = 0


class Thread(Record):
    """Remarks in different sessions, and the rule by which an answer follows from them."""

    trait: Slug
    rule: Rule
    remarks: tuple[Remark, ...]


class Drop(Record):
    """Something that was planned and is not in the split."""

    what: Literal["session", "question", "bio"]
    trait: Slug | None
    reason: Slug
    detail: str = ""
    task: Slug | None = None
    """Of a question."""
    pictured: bool = False
    """The question's options were pictures."""


class Gold(Importable):
    """Everything about one user that a system under test must not see."""

    keys: tuple[Key, ...]
    facts: tuple[Fact, ...] = ()
    media: tuple[MediumTruth, ...] = ()
    portraits: tuple[Portrait, ...] = ()
    threads: tuple[Thread, ...] = ()
    drops: tuple[Drop, ...] = ()
