"""A split's table of contents. It is written last, so a split that has one is finished."""

from typing import Literal

from pydantic import Field

from cueforge.schemas.base import FORMAT_VERSION, Count, Importable, Positive, Record, Slug, Text


class ModelCard(Record):
    """Which model filled a role."""

    backend: Text
    name: Text
    revision: Text | None = None
    precision: Text | None = None
    licence: Text | None = None
    note: Text | None = None
    """A limit that readers of its results must know."""


class Counts(Record):
    sessions: Count
    rounds: Count
    images: Count
    clips: Count
    questions: Count


class UserEntry(Importable):
    id: Slug
    name: Text
    twin_of: Slug | None = None
    """A user with the same words and questions, but other implicit values."""
    counts: Counts
    tokens: Count | None = None
    """The length of their history, as the manifest's `length` counts it."""


class Length(Record):
    """How the histories' tokens were counted. A voice message counts as its words."""

    text: Text
    images: Text
    padded_to: Positive | None = None
    """No history is longer."""


class Manifest(Importable):
    """What a split holds and what made it. The seed is not here: it is gold."""

    kind: Literal["split"]
    format_version: Literal[1]
    source: Text
    """What made the split: a version of Cueforge, or another benchmark."""
    language: Text = "en"
    users: tuple[UserEntry, ...] = Field(min_length=1)
    models: dict[str, ModelCard] = Field(default_factory=dict)
    dropped_sessions: dict[str, Count] = Field(default_factory=dict)
    """By reason."""
    dropped_questions: dict[str, Count] = Field(default_factory=dict)
    """By reason."""
    dropped_bios: dict[str, Count] = Field(default_factory=dict)
    """By reason. No question rests on a profile's bio."""
    remade: dict[str, Count] = Field(default_factory=dict)
    """Texts and media that failed a check and were made again, by reason."""
    ruled_out: tuple[Text, ...] = ()
    """Values, as trait/value, that these models cannot render recognisably, and that no user could draw."""
    length: Length | None = None


def version_fault(document: object) -> str | None:
    """Why a manifest or a result from a later release cannot be read."""
    version = document.get("format_version") if isinstance(document, dict) else None
    if isinstance(version, int) and version > FORMAT_VERSION:
        return f"format version {version} is newer than this release reads; upgrade Cueforge"
    return None
