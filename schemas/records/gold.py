"""The private half of a split: the ground truth, and the location of the evidence."""

import operator
from collections.abc import Iterable
from typing import Annotated, Literal

from pydantic import Field

from cueforge.schemas.base import Count, Date, Importable, Record, Sha256, Share, Slug, TaskName, Text

Explicitness = Literal["explicit", "implicit"]
CueType = Literal["direct", "inferred"]
ENTITY_RECALL = "entity_recall"
LONG_PATTERN = "long_pattern"
RECOMMENDATION = "personalized_recommendation"
REFUSAL = "answer_refusal"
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
    """A user's personal details. They are sampled independently of the user's trait values."""

    name: Text
    age: Count | None = None
    gender: Text | None = None
    occupation: Text | None = None
    temperament: Text | None = None
    bio: Text | None = None
    voice: Text | None = None


class Event(Importable):
    """The topic of one session."""

    session: Text
    date: Date
    place: Text
    trait: Slug | None
    """The explicit trait that the user talks about."""
    text: Text
    padding: bool = False
    """Whether the session only makes the history longer. No question depends on such a session."""


class Fact(Record):
    """A user's value for one trait."""

    trait: Slug
    """The id of a trait or an aside in the catalog, or of a thread."""
    explicitness: Explicitness
    options: tuple[Slug, ...]
    value: Slug | None
    """The id of the user's value. Null if the history says nothing about this trait."""


class Box(Record):
    """A rectangle in a picture, in fractions of the picture's width and height."""

    left: Share
    top: Share
    right: Share
    bottom: Share


class Span(Record):
    """A time range in a clip, in seconds."""

    start: Seconds
    end: Seconds


class Cue(Record):
    """An object in a photo, or a sound in a clip, that shows a value of a trait."""

    trait: Slug
    role: Literal["subject", "edge", "background"]
    description: Text
    box: Box | None = None
    """Where the object is. If it has a `size`, it was put there by an edit that changed no pixel outside this box."""
    size: float | None = Field(default=None, ge=0, exclude_if=operator.not_)
    """The measured length of the object's longer side, as a fraction of the photo's height."""
    span: Span | None = None
    decibels: float | None = None
    """The sound's level relative to the speech."""
    decoy: bool = False
    """Whether the cue supports a wrong option. Outside a thread, a decoy occurs less often than the right option's
    cue."""
    elsewhere: Text | None = None
    """The name of the other person, if the dialogue says that the photo was taken in that person's home."""
    verified: bool
    """Whether a perception model identified the cue in the finished medium, from among the alternatives."""


class Track(Record):
    """A clip's background sound with no speech over it."""

    path: str = Field(pattern=r"^tracks/[0-9a-f]{64}\.wav$")
    """The file's path, relative to the split's gold folder."""
    sha256: Sha256


class SceneFile(Record):
    """A photo as it was before an edit added its cue."""

    path: str = Field(pattern=r"^scenes/[0-9a-f]{64}\.jpg$")
    """The file's path, relative to the split's gold folder."""
    sha256: Sha256


class Credit(Record):
    """The origin of a photograph or a recording that a medium was made from."""

    source: Text
    """The work's address, or its file name if it has none."""
    licence: Text
    author: Text | None = None


def in_order(credits: Iterable[Credit]) -> tuple[Credit, ...]:
    """Return each credit once, sorted, so that the list does not say which medium was made from which work."""
    return tuple(sorted(set(credits), key=lambda credit: (credit.source, credit.licence, credit.author or "")))


class MediumTruth(Importable):
    """The ground truth about one photo or clip."""

    medium: Text
    round: Text | None
    """The id of the round in which the medium is sent. Null for a picture in a question."""
    description: str
    """What the photo shows, or what is heard behind the speech."""
    speech: Text | None = None
    track: Track | None = None
    cues: tuple[Cue, ...] = ()
    attempts: Count = 0
    credits: tuple[Credit, ...] = Field(default=(), exclude_if=operator.not_)
    edited: Box | None = Field(default=None, exclude_if=operator.not_)
    """The box in which an edit added a cue, or a neutral thing, to the photo's scene."""
    scene: SceneFile | None = Field(default=None, exclude_if=operator.not_)


class Portrait(Record):
    """A picture of one person, pet or possession alone, used as the reference for every photo that shows it."""

    trait: Slug
    name: Text | None = None
    description: Text
    path: str = Field(pattern=r"^portraits/[0-9a-f]{64}\.jpg$")
    """The file's path, relative to the split's gold folder."""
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
    """Whether the right answer is a refusal. If so, the evidence fields point to the lure (the misleading evidence)."""
    group: Text | None = None
    """The id of the refusal group, which links an unanswerable question to its answerable companions."""
    subtype: Subtype | None = None
    """The subtype of the question's refusal group."""
    trait: Slug | None = None
    cue_type: CueType | None = Field(default=None, exclude_if=operator.not_)
    """For a question that rests on cues: whether they name the answer, or it takes a step to infer it."""
    evidence: tuple[Text, ...] = ()
    """The ids of the rounds that hold the evidence."""
    evidence_media: tuple[Text, ...] = ()
    evidence_sessions: tuple[Text, ...] = ()
    """The ids of all sessions that a source benchmark names as evidence. Some may contain no evidence round."""


class Remark(Record):
    """A statement by the user that is either evidence for a question or a distractor."""

    round: Text
    text: Text
    """The remark's words, or the whole message if the writer put the remark in other words. The user's message contains
    them in this order."""
    claim: Text | None = None
    """What the remark asserts: a value, a statement, a label or a person's name. Null for an event that does not count
    in a counting question, and for a photo of the user's own home."""
    days_ago: Count = 0


class Thread(Record):
    """Remarks in different sessions, and the rule by which an answer follows from them."""

    trait: Slug
    rule: Slug
    """The name of a question type's rule, such as latest, earliest, date, count, conflict, photo, label, entity or
    home. The audit rejects a name that it does not know."""
    remarks: tuple[Remark, ...]


class Drop(Record):
    """Something that was planned but is not in the split."""

    what: Literal["session", "question", "bio"]
    trait: Slug | None
    reason: Slug
    detail: str = ""
    task: TaskName | None = None
    """The task of a dropped question."""
    pictured: bool = False
    """Whether the dropped question's options were pictures."""


class Gold(Importable):
    """Everything about one user that a system under test must not see."""

    keys: tuple[Key, ...]
    facts: tuple[Fact, ...] = ()
    media: tuple[MediumTruth, ...] = ()
    portraits: tuple[Portrait, ...] = ()
    threads: tuple[Thread, ...] = ()
    drops: tuple[Drop, ...] = ()
