"""The catalog of traits from which users are planned."""

import operator
from statistics import geometric_mean
from typing import Annotated, Literal

from pydantic import Field

from cueforge.schemas.base import Language, Record, Slug, Text
from cueforge.schemas.records.gold import CueType, Subtype

Word = Annotated[str, Field(pattern=r"[^\s*]")]
Support = Literal["furniture", "ground", "frame"]
Backdrop = Literal[
    "room",
    "living room",
    "kitchen",
    "study",
    "bedroom",
    "bathroom",
    "hallway",
    "table",
    "field",
    "garden",
    "park",
    "street",
    "beach",
]


class Place(Record):
    """A place where sessions are set and photos are taken."""

    id: Text
    phrase: Text
    """The place in English with its preposition, as in "in a kitchen". Used to draw the place."""
    local: Text | None = None
    """The phrase in the catalog's language, if that is not English."""
    backdrop: Backdrop = "room"
    """The scenery that the collage backend draws."""
    labels: tuple[Text, ...] = ()
    """The object classes that mark this place in a labelled photo, such as "oven" for a kitchen."""


class Thing(Record):
    """An object that can appear in a photo."""

    name: Text
    """The object's English name with its article, as in "a red umbrella". Used to draw and to verify the object."""
    local: Text | None = None
    """The object's name in the catalog's language, if that is not English."""
    cutout: Slug | None = None
    """The object's picture for the collage backend: an OpenMoji code, or a file name in a folder of cut-outs."""
    tint: str | None = Field(default=None, pattern=r"^#[0-9a-fA-F]{6}$")
    rests_on: Support = "furniture"
    """What the object stands on. `frame` is the photo's lower edge, for a head and shoulders."""
    size: float | None = Field(default=None, gt=0, exclude_if=operator.not_)
    """The length of the real object's longer side, in centimetres."""
    labels: tuple[Text, ...] = Field(default=(), exclude_if=operator.not_)
    """The object's class in labelled photos, such as COCO's "cell phone". Needed by the photos backend."""

    @property
    def id(self) -> str:
        """The id by which a backend says that it cannot draw the object."""
        return self.cutout or self.name


class Sound(Record):
    """A sound that can be heard behind a voice message."""

    id: Slug
    """The sound's name in the library of synthesised sounds, or in a folder of recordings."""
    name: Text
    """The sound's English name. Used to generate and to verify the sound."""
    local: Text | None = None
    """The sound's name in the catalog's language, if that is not English."""
    labels: tuple[Text, ...] = Field(default=(), exclude_if=operator.not_)
    """Other names that a folder of recordings may have for the sound, such as ESC-50's "chirping_birds"."""


class Value(Record):
    """One possible value of a trait."""

    id: Slug
    label: Text
    """The text of the answer option for this value."""
    fact: Text
    """The value as the user would state it. {other} stands for the name of a person or a pet."""
    words: tuple[Word, ...] = Field(min_length=1)
    """Words that reveal this value. Plurals match too, and a trailing * matches any ending."""
    thing: Thing | None = None
    sound: Sound | None = None
    picture: Thing | None = None
    """The object that represents this value in an image option, if the value has no `thing`."""
    recommendations: tuple[Text, ...] = ()
    gift: Thing | None = None
    """A recommendation that can be shown as an image option."""


class Trait(Record):
    """A property of a user, with its possible values and the questions about it."""

    id: Slug
    kind: Literal["habit", "item", "person", "pet"]
    entity: Slug | None = None
    """The id of the trait that introduces a person or a pet, if this trait is a further detail about them."""
    domain: Text
    subcategory: Text
    question: Text
    wordings: tuple[Text, ...] = ()
    """Other wordings of the question."""
    recommendation_question: Text | None = None
    """The text of the Personalized Recommendation question. Required for a habit."""
    words: tuple[Word, ...] = ()
    """Words that mention the trait's topic, whatever its value."""
    rival_words: tuple[Word, ...] = ()
    """Words that suggest an answer outside `values`. No text may contain them, even if the trait is explicit."""
    places: tuple[Text, ...] = ()
    """The ids of the places where the cue of every value would be ordinary. Empty means any place."""
    cue_type: CueType | None = Field(default=None, exclude_if=operator.not_)
    """`direct` if a cue names its value, and `inferred` if it takes a step to get from the cue to the value."""
    values: tuple[Value, ...] = Field(min_length=4)
    """The mutually exclusive values. Either all have a `thing`, or all have a `sound`, or none has either. In the last
    case, the trait can only be stated in words."""

    @property
    def seen(self) -> bool:
        return self.values[0].thing is not None

    @property
    def heard(self) -> bool:
        return self.values[0].sound is not None

    @property
    def things(self) -> list[Thing]:
        return [value.thing for value in self.values if value.thing]

    @property
    def size(self) -> float | None:
        """The typical real size of the trait's things, or None if the catalog gives none."""
        sizes = [thing.size for thing in self.things if thing.size]
        return round(geometric_mean(sizes), 1) if sizes else None


class Frame(Record):
    """The templates of a question in a refusal group, and of what the user says about it.

    Each text may contain {noun} and {sibling}. In a catalog's `frames` it may also contain {other}, a person's name.
    """

    subtype: Subtype
    question: Text
    """The question's template, with {name}. In a catalog's `frames` it also needs {noun}."""
    fact: Text
    """The template, with {value}, for the user's statement that makes the question answerable."""
    lure: Text
    """The template, with {value}, for the misleading statement that replaces `fact` and leaves no answer."""


class Arrangement(Record):
    """The templates of a plan that can change from one value to another. Questions on conflicts ask about it."""

    fact: Text
    """The plan in the user's words, with {value}."""
    claim: Text
    """The plan as an option, with {name} and {value}."""


class Errand(Record):
    """The templates of something that a user does once for each value. Questions on time and counts ask about it."""

    done: Text
    """The user's statement, with {value}, that it was done. It must read well after "Two days ago"."""
    dropped: Text
    """The user's statement, with {value}, that it was not done and will not be."""
    how_many: Text
    """The question, with {name}, of how often it was done."""
    which: Text
    """The question, with {name} and {order}, of which value came first or last. {order} is "first" or "last"."""
    when: Text
    """The question, with {name} and {value}, of the date on which it was done."""
    words: tuple[Word, ...] = Field(min_length=1)
    """Words that raise the errand, whatever the value. No other text may use them."""


class Aside(Record):
    """A small matter that a user mentions in passing. Refusal groups and threads ask about such matters."""

    id: Slug
    noun: Text
    """The category of the values, such as "city"."""
    sibling: Text | None = None
    """Another noun that takes the same values, such as "juice flavour" for "jam flavour"."""
    values: tuple[Word, ...] = Field(min_length=4)
    frame: Frame | None = Field(default=None, exclude_if=operator.not_)
    """The aside's own question, for refusal groups of that subtype."""
    arrangement: Arrangement | None = Field(default=None, exclude_if=operator.not_)
    errand: Errand | None = Field(default=None, exclude_if=operator.not_)

    @property
    def plain(self) -> bool:
        """Whether the aside has no sentences of its own, and so takes general ones such as the catalog's `frames`."""
        return not (self.frame or self.arrangement or self.errand)


class Catalog(Record):
    """The traits from which users are planned, and neutral material that reveals no trait."""

    language: Language = "en"
    traits: tuple[Trait, ...] = Field(min_length=1)
    asides: tuple[Aside, ...] = ()
    frames: tuple[Frame, ...] = ()
    """The frames for asides that have no sentences of their own."""
    places: tuple[Place, ...] = Field(default=(), exclude_if=operator.not_)
    """The places of this catalog. They add to the nine standard places, or replace one with the same id."""
    clutter: dict[Text, tuple[Thing, ...]] = Field(default_factory=dict)
    """Objects that fill a scene and are evidence for nothing, by place."""
    occupations: tuple[Text, ...] = Field(min_length=1)
    temperaments: tuple[Text, ...] = Field(min_length=1)
    occasions: tuple[Text, ...] = Field(min_length=1)
    """The kinds of event that a session can be about."""
    pet_names: tuple[Text, ...] = ()
