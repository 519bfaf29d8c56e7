"""Choosing a user's traits, so that evidence of one can never be taken for evidence of another."""

import math
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from random import Random
from typing import NamedTuple

from cueforge.configs.model import Generate
from cueforge.factory.catalog.assets import asset_ids, cue_ids
from cueforge.factory.catalog.language import named, phrased, places_of
from cueforge.factory.catalog.loading import all_words
from cueforge.factory.common.seeds import seed_for
from cueforge.factory.planning.plan import OVERCLAIM, Group, Topic
from cueforge.schemas.documents import suggest
from cueforge.schemas.errors import UsageError
from cueforge.schemas.records.catalog import Catalog, Sound, Trait
from cueforge.schemas.words import Words

_TRIES = 100


@dataclass(frozen=True)
class Assignment:
    """A trait as it is assigned to one user."""

    trait: Trait
    explicit: bool
    group: Group | None = None
    question_type: str | None = None
    """The name of the question type, if the trait is used for one of its threads."""


class ThreadHabit(NamedTuple):
    """A request for a habit that only one thread uses."""

    question_type: str
    seen: bool
    """Whether the habit is shown in photos, rather than stated in words."""
    places: Collection[str] = ()
    """The ids of the places where its photos may be taken. Empty means any."""


@lru_cache(maxsize=2**15)  # the same traits and asides are compared for every user
def _occur(words: frozenset[str], text: str) -> bool:
    return bool(Words(words).find(text))


@dataclass(frozen=True)
class ReservedWords:
    """The words and cues that are reserved for one trait or topic."""

    words: frozenset[str]
    text: str
    """All of the topic's text, which is searched for the reserved words of other topics."""
    cues: frozenset[str]

    @classmethod
    def of(cls, trait: Trait) -> "ReservedWords":
        cues = [cue for value in trait.values for cue in (value.thing, value.sound) if cue]
        text = [*all_words(trait), *(value.fact for value in trait.values), *map(named, cues)]
        return cls(frozenset(all_words(trait)), " ; ".join(text), cue_ids(trait))

    @classmethod
    def of_options(cls, trait: Trait) -> "ReservedWords":
        """Return what is reserved for a trait's other question options: its recommendations, pictures and gifts."""
        things = [thing for value in trait.values for thing in (value.picture, value.gift) if thing]
        text = [*(gift for value in trait.values for gift in value.recommendations), *map(named, things)]
        return cls(frozenset(), " ; ".join(text), frozenset(id for thing in things for id in asset_ids(thing)))

    def overlaps(self, other: "ReservedWords") -> bool:
        """Return whether evidence for either topic could be mistaken for the other's, whatever their values."""
        return bool(self.cues & other.cues or _occur(self.words, other.text) or _occur(other.words, self.text))


def _without(trait: Trait, ruled_out: Collection[str], anywhere: Iterable[str]) -> Trait | None:
    """Return the trait without its ruled-out values and places, or None if fewer than four values or no place remain.

    The words of a ruled-out value stay reserved for the trait, because they would still suggest a wrong answer.
    """
    values = tuple(value for value in trait.values if f"{trait.id}/{value.id}" not in ruled_out)
    words = tuple(word for value in trait.values if value not in values for word in value.words)
    places = tuple(place for place in trait.places or anywhere if f"{trait.id}@{place}" not in ruled_out)
    if len(values) < 4 or not places:
        return None
    return trait.model_copy(update={"values": values, "rival_words": trait.rival_words + words, "places": places})


def _only_in(trait: Trait, places: Collection[str]) -> Trait:
    return trait.model_copy(update={"places": tuple(place for place in trait.places if place in places)})


def _kind(trait: Trait) -> str:
    if trait.entity:
        return "detail"
    if trait.kind == "habit":
        if trait.seen:
            return "seen habit"
        return "heard habit" if trait.heard else "said habit"
    return trait.kind if trait.seen else f"said {trait.kind}"


def _of_kind(traits: Iterable[Trait], *kinds: str) -> list[Trait]:
    return [trait for trait in traits if _kind(trait) in kinds]


class TraitSelector:
    """Selects users' traits. Ruling out a value changes only the users who would have had its trait."""

    def __init__(self, catalog: Catalog, settings: Generate, ruled_out: Collection[str]) -> None:
        self._settings = settings
        self._places = {id: phrased(place) for id, place in places_of(catalog).items()}
        self._reserved = {trait.id: ReservedWords.of(trait) for trait in catalog.traits}
        for key in ("prefer_traits", "spare_traits"):
            for name in getattr(settings, key):
                if name not in self._reserved:
                    raise UsageError(
                        f"generate.{key}: the catalog (part {settings.part}) has no trait {name!r}; "
                        + suggest(name, self._reserved)
                    )
        self._spares = [trait for trait in catalog.traits if trait.id in settings.spare_traits]
        self.usable = {trait.id: _without(trait, ruled_out, self._places) for trait in catalog.traits}
        """What can be rendered of each trait, or None if that is too little."""
        self._revealing_places = {
            name: {place for place, phrase in self._places.items() if _occur(reserved.words, phrase)}
            for name, reserved in self._reserved.items()
        }
        """The places whose names contain a word of each trait. A user with the trait has no session there."""
        self._overlaps: dict[tuple[str, str], bool] = {}

    def overlap(self, trait: Trait, others: Iterable[Trait]) -> bool:
        """Return whether evidence for a trait of the catalog could be mistaken for that of one of the others."""
        for other in others:
            pair = trait.id, other.id
            if pair not in self._overlaps:
                self._overlaps[pair] = self._reserved[trait.id].overlaps(self._reserved[other.id])
            if self._overlaps[pair]:
                return True
        return False

    def _fits(self, trait: Trait, chosen: Sequence[Assignment]) -> bool:
        if self.overlap(trait, (other.trait for other in chosen)):
            return False
        traits = [trait, *(other.trait for other in chosen)]
        unusable = frozenset[str]().union(*(self._revealing_places[one.id] for one in traits))
        return not any(one.seen and unusable.issuperset(one.places) for one in traits)

    def _first_fitting(self, candidates: Iterable[Trait], chosen: Sequence[Assignment]) -> Trait | None:
        return next((trait for trait in candidates if self._fits(trait, chosen)), None)

    def _shuffled(self, rng: Random) -> list[Trait]:
        return [trait for trait in rng.sample(list(self.usable.values()), len(self.usable)) if trait]

    def _wanted(self, groups: Sequence[Group]) -> list[tuple[str, bool, Group | None]]:
        """Return the kind, the explicitness and the refusal group of each trait that a user needs."""
        said, shown = self._settings.explicit, self._settings.implicit
        wanted: list[tuple[str, bool, Group | None]] = []
        for kind, explicit, count in (
            ("pet", True, said.pets),
            ("person", True, said.people),
            ("heard habit", False, shown.heard),
            ("seen habit", False, shown.seen),
            ("item", False, shown.items),
            ("item", True, said.items),
        ):
            wanted += [(kind, explicit, None)] * count
        for group in groups:
            kinds = ("seen habit",) * 4 if group.subtype == OVERCLAIM else ("seen habit", "heard habit") * 2
            wanted += [(kind, False, group) for kind in kinds]
        return wanted + [("habit", True, None)] * said.habits

    def select(
        self, groups: Sequence[Group], for_threads: Sequence[ThreadHabit], fixed_text: str, rng: Random
    ) -> list[Assignment]:
        """Choose one user's traits, so that no two overlap.

        `groups` are the implicit refusal groups. `fixed_text` is text that the history will contain, so no chosen
        trait's words may occur in it.
        """
        wanted = self._wanted(groups)
        excluded = {name for name, reserved in self._reserved.items() if _occur(reserved.words, fixed_text)}
        for _ in range(_TRIES):
            pool = [trait for trait in self._shuffled(rng) if trait.id not in excluded]
            pool.sort(key=lambda trait: trait.id not in self._settings.prefer_traits)
            chosen: list[Assignment] = []
            without_photos = self._room_without_photos(groups)
            for kind, explicit, group in wanted:
                candidates = (
                    self._subjects(kind, pool, chosen, without_photos > 0) if explicit else _of_kind(pool, kind)
                )
                trait = self._first_fitting(candidates, chosen)
                if trait is None:
                    break
                if explicit and not trait.seen:
                    without_photos -= 1
                chosen.append(Assignment(trait, explicit, group))
            else:
                self._add_details(chosen, pool)
                self._add_thread_habits(chosen, pool, for_threads)
                return chosen
        raise UsageError(
            f"Each user needs {sum(want[0] == kind for want in wanted)} traits of the kind '{kind}', and the catalog "
            "has too few that can be rendered and overlap neither each other nor the user's persona. Add some, or "
            "lower the counts under generate.explicit and generate.implicit."
        )

    def _subjects(
        self, kind: str, pool: Sequence[Trait], chosen: Sequence[Assignment], may_lack_photos: bool
    ) -> list[Trait]:
        """Return the candidates for an explicit trait. Those that suit the user's photos come first."""
        photo_places = {place for one in chosen if one.trait.seen and not one.explicit for place in one.trait.places}

        def suits(trait: Trait) -> bool:
            return not photo_places or not photo_places.isdisjoint(trait.places) if trait.seen else may_lack_photos

        candidates = _of_kind(pool, kind, f"seen {kind}", f"said {kind}", f"heard {kind}")
        candidates = [trait for trait in candidates if not self.overlap(trait, self._spares)]
        preferred = self._settings.prefer_traits
        return sorted(candidates, key=lambda trait: (trait.id not in preferred, not suits(trait)))

    def spares(self, chosen: Sequence[Assignment], fixed_text: str) -> list[Trait]:
        """Return the spare traits that a user lacks, and whose words none of their texts or places needs."""
        worded = [one.trait for one in chosen if one.explicit or one.group or one.question_type]
        return [
            trait
            for trait in self._spares
            if all(trait.id != one.trait.id for one in chosen)
            and not (self.overlap(trait, worded) or self._revealing_places[trait.id])
            and not _occur(self._reserved[trait.id].words, fixed_text)
        ]

    def fillers(self, taken: Sequence[ReservedWords], rng: Random) -> list[Trait]:
        """Return seen habits for padding: as many as overlap neither `taken` nor each other."""
        chosen: list[Assignment] = []
        for trait in self._shuffled(rng):
            free = _kind(trait) == "seen habit" and not any(map(self._reserved[trait.id].overlaps, taken))
            if free and self._fits(trait, chosen):
                chosen.append(Assignment(trait, explicit=True))
        if not chosen:
            raise UsageError(
                "generate.history_tokens: padding needs a seen habit that overlaps none of the user's traits, and the "
                "catalog has none left. Add some, or lower the counts under generate.explicit, implicit and tasks."
            )
        return [assignment.trait for assignment in chosen]

    def neutral_sounds(self, topics: Sequence[Topic], taken: Sequence[ReservedWords], seed: int) -> dict[str, Sound]:
        """Return a sound for each absent heard trait, which could not be taken for evidence of any `taken` topic.

        Without one, counting the backgrounds would reveal the trait.
        """
        if not (absent := [topic.trait.id for topic in topics if topic.absent and topic.trait.heard]):
            return {}
        sounds = [value.sound for trait in filter(None, self.usable.values()) for value in trait.values if value.sound]
        sounds = [
            sound
            for sound in sounds
            if not any(map(ReservedWords(frozenset(), named(sound), frozenset(asset_ids(sound))).overlaps, taken))
        ]
        if not sounds:
            raise UsageError(
                "generate.implicit.refusals: a group needs a sound that suggests none of the user's traits, and the "
                "catalog has none left that can be rendered. Add some, or lower the counts under generate.implicit."
            )
        return {trait: min(sounds, key=lambda sound: seed_for(seed, trait, sound.id)) for trait in absent}

    def _room_without_photos(self, groups: Sequence[Group]) -> int:
        """Return how many explicit traits may have no object to show, and so no photo in their sessions."""
        settings = self._settings
        overclaims = sum(group.subtype == OVERCLAIM for group in groups)
        photos = settings.opening_photos(overclaims, len(groups) - overclaims)
        sessions_per_trait = math.ceil(settings.sessions / settings.explicit.subjects)
        return (settings.sessions - photos) // sessions_per_trait

    def _add_details(self, chosen: list[Assignment], pool: Sequence[Trait]) -> None:
        for entity in [assignment.trait.id for assignment in chosen]:
            for _ in range(self._settings.explicit.details):
                if trait := self._first_fitting((trait for trait in pool if trait.entity == entity), chosen):
                    chosen.append(Assignment(trait, explicit=True))

    def _add_thread_habits(
        self, chosen: list[Assignment], pool: Sequence[Trait], requests: Sequence[ThreadHabit]
    ) -> None:
        for name, seen, places in requests:
            habits = [trait for trait in pool if trait.kind == "habit" and (trait.seen or not seen)]
            if places:
                habits = [_only_in(trait, places) for trait in habits if not set(places).isdisjoint(trait.places)]
            if not (habit := self._first_fitting(habits, chosen)):
                raise UsageError(
                    f"generate.tasks.{name}: each needs a {'seen ' if seen else ''}habit of its own, and the "
                    "catalog has too few that can be rendered and overlap none of the user's other traits. Add "
                    "some, or lower the counts under generate.tasks, generate.explicit and generate.implicit."
                )
            chosen.append(Assignment(habit, explicit=not seen, question_type=name))
