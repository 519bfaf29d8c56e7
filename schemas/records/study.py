"""The records that a human baseline study stores."""

import operator
from typing import Annotated, Literal

from pydantic import AwareDatetime, Field

from cueforge.schemas.base import Positive, Record, Sha256, Slug, Text
from cueforge.schemas.records.answer import Seconds
from cueforge.schemas.records.manifest import ModelCard
from cueforge.schemas.records.result import Audio, Captions


class Terms(Record):
    """The settings that decide what every participant sees. They cannot change once a study has begun."""

    history: Literal["full", "oracle"]
    """`full` shows the whole history. `oracle` shows, with each question, the rounds that hold its evidence."""
    captions: Captions | None
    """How photos are captioned. Null if photos and clips are shown directly; `audio` is then null too."""
    audio: Audio | None
    models: dict[str, ModelCard] = Field(default_factory=dict)
    """The models that captioned and transcribed the media, by role."""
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
    """The ids of the questions to ask, by user."""
    whole_sessions: bool = False
    """Whether the oracle shows whole sessions for every question. Set if some questions name sessions but no rounds as
    evidence, because those questions would otherwise stand out."""


class Reply(Record):
    text: str
    """An option's letter, or free text. Empty if the participant withdrew the answer."""
    saved: AwareDatetime
    seconds: Seconds
    """The time since the previous answer, or since the page was opened. The time taken to change the answer is
    added."""
    pages: dict[Text, Seconds] = Field(default_factory=dict, exclude_if=operator.not_)
    """The part of `seconds` from each loading of the form, by a random id, with the latest last. By this, a request
    that is repeated or arrives late changes nothing."""


class Form(Record):
    """One participant's answers about one user."""

    user: Slug
    provisional: bool = False
    """True until the form is first opened. Until then, `user` may still change to that user's twin."""
    replies: dict[Text, Reply] = Field(default_factory=dict)
    """The replies, by question id."""
    submitted: AwareDatetime | None = None

    @property
    def answers(self) -> dict[str, str]:
        return {question: reply.text for question, reply in self.replies.items() if reply.text}


class Submission(Record):
    """A file in a study's `people` folder."""

    kind: Literal["submission"]
    format_version: Literal[1]
    name: Text
    """The participant's name. Outside this file, only an invitation contains it."""
    number: Positive
    forms: tuple[Form, ...]


class Invitation(Record):
    name: Text
    """The name under which the link's holder is enrolled."""
    token: Annotated[str, Field(pattern=r"^[0-9a-f]{32}$")] | None
    """The secret in the link. Null if the link is revoked."""


class Invitations(Record):
    """A study's invitations/invitations.json. Only a study with personal links has one."""

    kind: Literal["invitations"]
    format_version: Literal[1]
    invited: tuple[Invitation, ...]
