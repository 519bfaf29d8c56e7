"""What a human baseline stores."""

from typing import Literal

from pydantic import AwareDatetime, Field

from cueforge.schemas.base import Positive, Record, Sha256, Slug, Text
from cueforge.schemas.result import Audio, Captions, Seconds


class Terms(Record):
    """What every participant is shown. They cannot change once a study has begun."""

    history: Literal["full", "oracle"]
    """All of it, or with each question the rounds that hold its evidence."""
    captions: Captions | None
    """Null if photos and clips are shown as they are. So is `audio`."""
    audio: Audio | None
    sample: Positive | None
    seed: int


class Study(Record):
    """A study's study.json."""

    kind: Literal["study"]
    format_version: Literal[1]
    source: Text
    split_hash: Sha256
    terms: Terms
    asked: dict[Slug, tuple[Text, ...]]
    """By user, the ids of questions."""


class Reply(Record):
    text: Text
    """An option's letter, or free text."""
    saved: AwareDatetime
    seconds: Seconds
    """Since the answer before it, or since the page was opened. A change adds its own time."""


class Form(Record):
    """One participant's answers about one user."""

    user: Slug
    replies: dict[Text, Reply] = Field(default_factory=dict)
    """By question."""
    submitted: AwareDatetime | None = None


class Submission(Record):
    """A file in a study's `people` folder."""

    kind: Literal["submission"]
    format_version: Literal[1]
    name: Text
    """It stands in no other file."""
    number: Positive
    forms: tuple[Form, ...]
