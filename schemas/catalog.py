"""The catalog of traits from which users are planned."""

from typing import Annotated, Literal

from pydantic import Field

from cueforge.schemas.base import Language, Record, Slug, Text
from cueforge.schemas.gold import Subtype

Place = Literal["living room", "kitchen", "study", "bedroom", "table", "garden", "park", "street", "beach"]
Word = Annotated[str, Field(pattern=r"[^\s*]")]


class Thing(Record):
    """Something that can be in a photo."""

    name: Text
    """In English and with its article, as in "a red umbrella". It is drawn and verified by this name."""
    local: Text | None = None
    """Its name in the catalog's language, if that is not English."""
    cutout: Slug
    """The collage backend's picture of it: an OpenMoji code, or the name of a file in a folder of cut-outs."""
    tint: str | None = Field(default=None, pattern=r"^#[0-9a-fA-F]{6}$")
    rests_on: Literal["furniture", "ground", "frame"] = "furniture"
    """In a collage. A head and shoulders rest on the lower edge of the frame."""


class Sound(Record):
    id: Slug
    """Its name in the synthesised library, or in a folder of recordings."""
    name: Text
    """In English. It is generated and verified by this name."""
    local: Text | None = None
    """Its name in the catalog's language, if that is not English."""


class Value(Record):
    id: Slug
    label: Text
    """The text of its option."""
    fact: Text
    """As the user would say it, with {other} for the name of a person or a pet."""
    words: tuple[Word, ...] = Field(min_length=1)
    """Each gives this value away. Plurals match too, and a closing * matches any ending."""
    thing: Thing | None = None
    sound: Sound | None = None
    picture: Thing | None = None
    """What stands for it in an image option, if it has no thing."""
    recommendations: tuple[Text, ...] = ()
    gift: Thing | None = None
    """A recommendation that can be an image option."""


class Trait(Record):
    id: Slug
    kind: Literal["habit", "item", "person", "pet"]
    entity: Slug | None = None
    """Makes it a further detail of the person or pet that the trait with this id introduces."""
    domain: Text
    subcategory: Text
    question: Text
    wordings: tuple[Text, ...] = ()
    """Other ways to put the question."""
    recommendation_question: Text | None = None
    """Needed for a habit."""
    words: tuple[Word, ...] = ()
    """Each raises the topic, whatever the value."""
    rival_words: tuple[Word, ...] = ()
    """Each suggests an answer that is none of the values. No text may say them, even of an explicit trait."""
    places: tuple[Place, ...] = ()
    """Where a session about it may be set. Empty means anywhere."""
    values: tuple[Value, ...] = Field(min_length=4)
    """Mutually exclusive. All have a thing, or all a sound, or none has either and the trait can only be said."""

    @property
    def seen(self) -> bool:
        return self.values[0].thing is not None

    @property
    def heard(self) -> bool:
        return self.values[0].sound is not None


class Aside(Record):
    """Small talk that a user makes in passing, for refusal questions to ask about."""

    id: Slug
    noun: Text
    """What the values are, as in "river"."""
    sibling: Text | None = None
    """Another noun that takes the same values, as "juice flavour" does those of "jam flavour"."""
    values: tuple[Word, ...] = Field(min_length=4)


class Frame(Record):
    """The form of a refusal group. Each text may hold {noun}, {sibling} and {other}, a person's name."""

    subtype: Subtype
    question: Text
    """With {name} and {noun}."""
    fact: Text
    """With {value}: what the user says, so that the question has an answer."""
    lure: Text
    """With {value}: what the user says instead, so that it has none."""


class Catalog(Record):
    """Traits, and the neutral material around them."""

    language: Language = "en"
    traits: tuple[Trait, ...] = Field(min_length=1)
    asides: tuple[Aside, ...] = ()
    frames: tuple[Frame, ...] = ()
    clutter: dict[Place, tuple[Thing, ...]] = Field(default_factory=dict)
    """Things that fill a scene and mean nothing."""
    occupations: tuple[Text, ...] = Field(min_length=1)
    temperaments: tuple[Text, ...] = Field(min_length=1)
    occasions: tuple[Text, ...] = Field(min_length=1)
    """Kinds of event."""
    pet_names: tuple[Text, ...] = ()
