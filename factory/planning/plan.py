"""A user's plan. It holds no implicit value, so code that gets only the plan cannot leak one."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date

from cueforge.factory.catalog.loading import all_words
from cueforge.factory.common.seeds import seed_for
from cueforge.factory.planning.places import closest_in_size
from cueforge.schemas.base import Language
from cueforge.schemas.records.catalog import Place, Sound, Thing, Trait, Value
from cueforge.schemas.records.gold import Subtype
from cueforge.schemas.words import Words


def fill_names(stem: str, user: str, other: str = "someone") -> str:
    """Return a stem with the user's name, and with that of the person or pet whom it is about."""
    return stem.replace("{other}", other).replace("{name}", user)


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
    manner: str | None = None
    """How the person writes, if whole sessions are written."""


@dataclass(frozen=True)
class Group:
    """A refusal question and its three companions."""

    id: str
    subtype: Subtype


@dataclass(frozen=True, repr=False)
class Topic:
    """One of a user's traits, or an aside that is represented as a trait."""

    trait: Trait
    explicit: bool
    options: tuple[Value, ...]
    stated: Value | None
    """An explicit trait's value."""
    group: Group | None = None
    """The refusal group, if the topic is used only for a refusal question or one of its companions."""
    unanswerable: bool = False
    """Whether the right answer is the refusal. Anything that is said or shown about the topic is then a lure."""
    in_passing: bool = False
    """Whether the topic comes up only in sessions about something else."""
    other: str = ""
    """The name of the person or pet that the topic is about."""
    premise: frozenset[str] = frozenset()
    """For a lure: the content words that would make its question answerable."""
    rule: str | None = None
    """The thread's rule, if the evidence is a thread of remarks."""
    reserved: tuple[str, ...] = ()
    """For a thread: extra words that only its remarks may use."""
    labels: tuple[str, ...] = ()
    """For a thread whose remarks give names to its values: those names, by rank. The answer is then the name of the
    first option."""

    def __repr__(self) -> str:
        shown = vars(self) | {"trait": self.trait.id, "stated": self.stated and self.stated.id}
        return repr(shown | {"options": [value.id for value in self.options], "premise": sorted(self.premise)})

    @property
    def fact(self) -> str:
        assert self.stated, "only an explicit trait's fact may be put into words"
        return self.stated.fact.replace("{other}", self.other)

    def asked(self, name: str) -> str:
        """Return the trait's question about the user with this name."""
        return fill_names(self.trait.question, name, self.other)

    @property
    def made_for_user(self) -> bool:
        """Whether the trait stands for an aside or a thread of words, and is in no catalog."""
        return self.trait.domain == NO_DOMAIN

    @property
    def absent(self) -> bool:
        """Return whether the history neither says nor shows anything about the topic."""
        return self.unanswerable and not self.explicit and bool(self.group and self.group.subtype != OVERCLAIM)


OVERCLAIM: Subtype = "implicit_overclaim"
NO_DOMAIN = "-"


@dataclass(frozen=True)
class CueSlot:
    """A position for a cue in a photo or a voice message."""

    topic: Topic | None = None
    """The cue's topic, or None if the medium has no implicit cue."""
    decoy: int | None = None
    """The index of the decoy that replaces the trait's true cue, or None for the true cue."""
    like: Trait | None = None
    """For a photo with no cue: the trait whose photos it resembles, in its place and in the scale of its spot."""
    neutral: Sound | None = None
    """For a voice message of an absent trait: the sound that stands in for a cue, and is evidence of nothing."""


@dataclass(frozen=True)
class Scene:
    """The background of a thread's photo: everything except the thing that the photo must show."""

    id: str
    place: Place
    clutter: tuple[Thing, ...]
    cue_at_edge: bool = False
    """Whether the thing is at the photo's edge, rather than in the middle."""


@dataclass(frozen=True)
class Remark:
    """One statement of a thread."""

    topic: Topic
    text: str
    claim: str | None = None
    """What the remark asserts, as recorded in gold."""
    decides: bool = False
    """Whether the remark's words are evidence. Whether a photo is evidence depends on the implicit values."""
    days_ago: int = 0
    rank: int = 0
    """The rank of the user's value that the remark's photo shows."""
    scene: Scene | None = None
    """The scene of the remark's photo, or None if there is no photo."""
    elsewhere: str | None = None
    """The name of the other person, if the remark says that its photo was taken in that person's home."""


@dataclass(frozen=True)
class SessionPlan:
    id: str
    date: date
    place: Place
    occasion: str
    topic: Topic
    rounds: int
    photo: CueSlot | None
    """The slot at the edge of the session's opening photo, or None if there is no such photo."""
    things: tuple[Thing, ...]
    """The place's neutral things, shuffled."""
    voices: dict[int, CueSlot]
    """The slot for each voice message's background sound, by round."""
    asides: dict[int, Topic]
    """The topic that the user mentions in passing, by round."""
    remarks: dict[int, tuple[Remark, ...]] = field(default_factory=dict)
    """The remarks, by round. These rounds are written separately, and the other rounds are written without them."""
    padding: bool = False
    purpose: str | None = None
    """What the user wants from the assistant. This and the next two are planned only if whole sessions are written."""
    topic_round: int = 0
    """The round in which the user states the session's topic."""
    foils: dict[str, tuple[Value, ...]] = field(default_factory=dict)
    """The wrong options that come up too, so that a mention alone does not give the answer, by trait."""

    @property
    def facts(self) -> dict[int, Topic]:
        """The topics that the user states, by round."""
        return dict(sorted({self.topic_round: self.topic, **self.asides}.items()))

    @property
    def all_foils(self) -> list[Value]:
        return [foil for foils in self.foils.values() for foil in foils]

    @property
    def subject(self) -> Thing | None:
        """The thing in the middle of the opening photo: that of the session's topic, if it belongs in the place."""
        trait, stated = self.topic.trait, self.topic.stated
        return stated.thing if stated and (not trait.places or self.place.id in trait.places) else None

    @property
    def neutral(self) -> Thing | None:
        """The thing that is added to the opening photo in the place of a cue, or None if the photo has a cue."""
        if not self.photo or self.photo.topic:
            return None
        return closest_in_size(self.things, self.photo.like) if self.photo.like else self.things[0]

    @property
    def clutter(self) -> tuple[Thing, ...]:
        """The things that fill the opening photo's scene."""
        return tuple(thing for thing in self.things if thing != self.neutral)[:2]

    @property
    def talk(self) -> list[int]:
        """Return the indexes of the rounds that have no remark."""
        return [index for index in range(self.rounds) if index not in self.remarks]

    def remarked(self) -> list[tuple[str, Remark]]:
        """Return each remark as a pair of its round's id and the remark."""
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
    """The options, not yet in their final order."""
    seat: str
    """The key for balancing answers: questions with the same seat rotate the right letter from user to user."""
    scene: Scene | None = None
    """The scene of the question's pictures, or None for a white background."""
    shown: Thing | None = None
    """The thing that the picture in the stem shows."""

    @property
    def things(self) -> list[Thing]:
        return [choice.shown for choice in self.choices if isinstance(choice.shown, Thing)]


@dataclass(frozen=True)
class Fillers:
    """The material that padding sessions are made from."""

    topics: tuple[Topic, ...]
    """Extra habits of the user, which overlap nothing that a question asks about."""
    clutter: dict[Place, tuple[Thing, ...]]
    """The places that reveal no trait, each with its neutral things."""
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
    spares: tuple[Trait, ...] = ()
    """Traits that the user does not have and that no text mentions, so that a re-roll may make them implicit."""

    @property
    def secrets(self) -> list[Trait]:
        """The traits that no text may name or hint at."""
        return [*(topic.trait for topic in self.topics if not topic.explicit), *self.spares]

    def seed_at(self, *path: str | int) -> int:
        return seed_for(self.seed, self.user, *path)

    def hidden_in_photos(self) -> list[Trait]:
        """Return the implicit traits that have things. No scene may show a value of one."""
        return [topic.trait for topic in self.topics if topic.trait.seen and not topic.explicit]

    def forbidden(self, *about: Topic) -> Words:
        """Return the words that a text may not use: those of the user's traits, except the stated values of `about`."""
        return Words(*self.forbidden_words(about).values())

    def forbidden_words(self, about: Sequence[Topic], foils: Sequence[Value] = ()) -> dict[str, list[str]]:
        """Return the words of `forbidden` by trait, without those of the `foils`."""
        groups = {trait.id: [*all_words(trait), *trait.rival_words] for trait in self.spares}
        for topic in self.topics:
            trait = topic.trait
            if topic.rule:
                words = [*topic.reserved, *(() if topic.stated and topic.reserved else all_words(trait))]
            elif any(topic is other for other in about):
                rivals = [value for value in trait.values if value != topic.stated and value not in foils]
                words = [word for value in rivals for word in (*value.words, value.label)]
            else:
                words = [word for value in trait.values for word in value.words] if topic.stated else all_words(trait)
            groups[trait.id] = [*words, *trait.rival_words]
        return groups
