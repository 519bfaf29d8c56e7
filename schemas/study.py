"""What a human baseline stores."""

from typing import Literal

from pydantic import AwareDatetime, Field

from cueforge.schemas.base import Positive, Record, Sha256, Slug, Text
from cueforge.schemas.manifest import ModelCard
from cueforge.schemas.result import Audio, Captions, Seconds


class Terms(Record):
    """What every participant is shown. They cannot change once a study has begun."""

    history: Literal["full", "oracle"]
    """All of it, or with each question the rounds that hold its evidence."""
    captions: Captions | None
    """Null if photos and clips are shown as they are. So is `audio`."""
    audio: Audio | None
    models: dict[str, ModelCard] = Field(default_factory=dict)
    """Those that put the media into words."""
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
    whole_sessions: bool = False
    """The oracle shows them for every question, since some name no round, and would stand out."""


class Reply(Record):
    text: str
    """An option's letter, or free text. Empty if it was taken back."""
    saved: AwareDatetime
    seconds: Seconds
    """Since the answer before it, or since the page was opened. A change adds its own time."""


class Form(Record):
    """One participant's answers about one user."""

    user: Slug
    provisional: bool = False
    """It has not been opened yet, so `user` may still change to their twin."""
    replies: dict[Text, Reply] = Field(default_factory=dict)
    """By question."""
    submitted: AwareDatetime | None = None

    @property
    def answers(self) -> dict[str, str]:
        return {question: reply.text for question, reply in self.replies.items() if reply.text}


class Submission(Record):
    """A file in a study's `people` folder."""

    kind: Literal["submission"]
    format_version: Literal[1]
    name: Text
    """It stands in no other file."""
    number: Positive
    forms: tuple[Form, ...]
