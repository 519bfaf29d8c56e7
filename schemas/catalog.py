"""The catalog of traits from which users are planned."""

from typing import Annotated, Literal

from pydantic import Field

from cueforge.schemas.base import Record, Slug, Text

Place = Literal["living room", "kitchen", "study", "bedroom", "table", "garden", "park", "street", "beach"]
Word = Annotated[str, Field(pattern=r"[^\s*]")]


class Thing(Record):
    """Something that can be in a photo."""

    name: Text
    """With its article, as in "a red umbrella"."""
    cutout: Slug
    """The collage backend's picture of it: an OpenMoji code."""
    tint: str | None = Field(default=None, pattern=r"^#[0-9a-fA-F]{6}$")
    rests_on: Literal["furniture", "ground", "frame"] = "furniture"
    """In a collage. A head and shoulders rest on the lower edge of the frame."""


class Sound(Record):
    id: Slug
    """Its name in the sound library."""
    name: Text


class Value(Record):
    id: Slug
    label: Text
    """The text of its option."""
    fact: Text
    """As the user would say it, with {other} for the name of a person."""
    words: tuple[Word, ...] = Field(min_length=1)
    """Each gives this value away. Plurals match too, and a closing * matches any ending."""
    thing: Thing | None = None
    sound: Sound | None = None
    recommendations: tuple[Text, ...] = ()


class Trait(Record):
    id: Slug
    kind: Literal["habit", "item", "person"]
    domain: Text
    subcategory: Text
    question: Text
    recommendation_question: Text | None = None
    """Needed for a habit."""
    words: tuple[Word, ...] = ()
    """Each raises the topic, whatever the value."""
    rival_words: tuple[Word, ...] = ()
    """Each suggests an answer that is none of the values. No text may say them, even of an explicit trait."""
    places: tuple[Place, ...] = ()
    """Where a session about it may be set. Empty means anywhere."""
    values: tuple[Value, ...] = Field(min_length=4)
    """Mutually exclusive. Either all have a thing, or all have a sound."""

    @property
    def heard(self) -> bool:
        return self.values[0].sound is not None


class Catalog(Record):
    """Traits, and the neutral material around them."""

    traits: tuple[Trait, ...] = Field(min_length=1)
    clutter: dict[Place, tuple[Thing, ...]] = Field(default_factory=dict)
    """Things that fill a scene and mean nothing."""
    occupations: tuple[Text, ...] = Field(min_length=1)
    temperaments: tuple[Text, ...] = Field(min_length=1)
    occasions: tuple[Text, ...] = Field(min_length=1)
    """Kinds of event."""
