"""A user's plan. It holds no implicit value, so nothing that is handed only the plan can leak one."""

from dataclasses import dataclass, field
from datetime import date

from cueforge.factory.catalogs import all_words
from cueforge.factory.seeds import seed_for
from cueforge.schemas.base import Language
from cueforge.schemas.catalog import Place, Thing, Trait, Value
from cueforge.schemas.gold import Rule, Subtype
from cueforge.schemas.words import Words


@dataclass(frozen=True)
class Person:
    name: str
    called: str
    """The name that questions use."""
    age: int | None
    gender: str
    occupation: str | None
    temperament: str | None
    voice: str
    description: str | None = None


@dataclass(frozen=True)
class Group:
    """A refusal question and its three companions."""

    id: str
    subtype: Subtype


@dataclass(frozen=True, repr=False)
class Topic:
    """One of a user's traits, or an aside in the form of one."""

    trait: Trait
    explicit: bool
    options: tuple[Value, ...]
    stated: Value | None
    """An explicit trait's value."""
    group: Group | None = None
    """Set if it serves only a refusal question or one of that question's companions."""
    unanswerable: bool = False
    """What is said or shown of it, if anything, is a lure."""
    in_passing: bool = False
    """It is said in a session about something else."""
    other: str = ""
    """The name of the person or pet that it is about."""
    premise: frozenset[str] = frozenset()
    """Of a lure: the content words that would make its question answerable."""
    rule: Rule | None = None
    """Set if its evidence is a thread of remarks."""
    reserved: tuple[str, ...] = ()
    """Of a thread: more words that only its remarks may say. A label thread's are its labels, by rank."""

    def __repr__(self) -> str:
        shown = vars(self) | {"trait": self.trait.id, "stated": self.stated and self.stated.id}
        return repr(shown | {"options": [value.id for value in self.options], "premise": sorted(self.premise)})

    @property
    def fact(self) -> str:
        assert self.stated, "only an explicit trait's fact may be put into words"
        return self.stated.fact.replace("{other}", self.other)

    @property
    def absent(self) -> bool:
        """The history says and shows nothing of it."""
        return self.unanswerable and not self.explicit and bool(self.group and self.group.subtype != OVERCLAIM)


OVERCLAIM: Subtype = "implicit_overclaim"


@dataclass(frozen=True)
class Slot:
    """Room for a cue in a medium."""

    topic: Topic | None = None
    """Null in a medium that has no implicit cue."""
    decoy: int | None = None
    """Which of the trait's decoys stands here in place of its cue."""


@dataclass(frozen=True)
class Scene:
    """A thread's photo, less the thing that it is there to show."""

    id: str
    place: Place
    clutter: tuple[Thing, ...]


@dataclass(frozen=True)
class Remark:
    """One statement of a thread."""

    topic: Topic
    text: str
    claim: str | None = None
    """What it asserts, for gold."""
    decides: bool = False
    """It is evidence in words. Whether a photo is evidence depends on the implicit values."""
    days_ago: int = 0
    rank: int = 0
    """Which of the user's ranked values its photo shows."""
    scene: Scene | None = None
    """Null if it has no photo."""


@dataclass(frozen=True)
class SessionPlan:
    id: str
    date: date
    place: Place
    occasion: str
    topic: Topic
    rounds: int
    photo: Slot | None
    """The edge of the photo that opens the session, if there is one."""
    clutter: tuple[Thing, ...]
    voices: dict[int, Slot]
    """By round: what is behind that round's voice message."""
    asides: dict[int, Topic]
    """By round: what the user says in passing."""
    remarks: dict[int, tuple[Remark, ...]] = field(default_factory=dict)
    """By round. These rounds are written apart, and the rest of the session knows nothing of them."""
    padding: bool = False

    @property
    def talk(self) -> list[int]:
        """The other rounds."""
        return [index for index in range(self.rounds) if index not in self.remarks]

    def remarked(self) -> list[tuple[str, Remark]]:
        """Each remark, after its round's id."""
        return [(self.round_id(index), remark) for index, remarks in self.remarks.items() for remark in remarks]

    @property
    def photos(self) -> int:
        return (self.photo is not None) + sum(remark.scene is not None for _, remark in self.remarked())

    def round_id(self, index: int) -> str:
        return f"{self.id}:{index + 1}"


@dataclass(frozen=True)
class Choice:
    value: str | None
    """A value's id, or None for the refusal."""
    shown: str | Thing


@dataclass(frozen=True)
class QuestionPlan:
    id: str
    topic: Topic
    task: str
    stem: str
    choices: tuple[Choice, ...]
    """In no order yet."""
    seat: str
    """Questions in the same seat take turns with the right letter, from user to user."""
    scene: Scene | None = None
    """Where its pictures are set, if not on white."""
    shown: Thing | None = None
    """What the picture in its stem shows."""

    @property
    def things(self) -> list[Thing]:
        return [choice.shown for choice in self.choices if isinstance(choice.shown, Thing)]


@dataclass(frozen=True)
class Fillers:
    """What padding is made from."""

    topics: tuple[Topic, ...]
    """More habits of the user's, which overlap nothing that a question asks."""
    clutter: dict[Place, tuple[Thing, ...]]
    """For each place that gives nothing away."""
    occasions: tuple[str, ...]


@dataclass(frozen=True)
class Plan:
    user: str
    index: int
    seed: int
    language: Language
    person: Person
    topics: tuple[Topic, ...]
    sessions: tuple[SessionPlan, ...]
    questions: tuple[QuestionPlan, ...]
    fillers: Fillers | None = None

    def seed_at(self, *path: str | int) -> int:
        return seed_for(self.seed, self.user, *path)

    def unshown(self, own: Topic | None) -> list[Trait]:
        """The traits of which a photo for this topic may show no cue."""
        return [one.trait for one in self.topics if one.trait.seen and not (one.explicit or one is own)]

    def forbidden(self, *about: Topic) -> Words:
        """What a text may not say: anything of the user's traits, but for the values that it is about."""
        groups = []
        for topic in self.topics:
            trait = topic.trait
            if topic.rule:
                words = [*topic.reserved, *(() if topic.stated and topic.reserved else all_words(trait))]
            elif any(topic is one for one in about):
                rivals = [value for value in trait.values if value != topic.stated]
                words = [word for value in rivals for word in (*value.words, value.label)]
            else:
                words = [word for value in trait.values for word in value.words] if topic.stated else all_words(trait)
            groups.append([*words, *trait.rival_words])
        return Words(*groups)
