"""A user's sessions: their dates and subjects, and the rounds that hold photos, voice messages and asides."""

from collections.abc import Callable, Iterator, Sequence
from datetime import timedelta
from itertools import cycle, islice
from random import Random
from typing import get_args

from cueforge.configs.model import Generate
from cueforge.factory.catalog.language import language_pack, named
from cueforge.factory.planning.plan import CueSlot, SessionPlan, Topic
from cueforge.schemas.records.catalog import Catalog, Place, Thing
from cueforge.schemas.words import Words, neutral


def neutral_places(catalog: Catalog, taken: Words) -> list[Place]:
    """Return the places whose names contain none of the `taken` words."""
    return neutral(get_args(Place), taken, "places", language_pack(catalog.language).places.__getitem__)


def neutral_clutter(catalog: Catalog, place: Place, taken: Words) -> list[Thing]:
    """Return a place's background things whose names contain none of the `taken` words."""
    return [thing for thing in catalog.clutter.get(place, ()) if not taken.find(named(thing))]


class Schedule:
    """The layout of one user's sessions. Each keeps `remark_rounds` rounds free for remarks.

    The checks of the config have already ensured that everything fits.
    """

    def __init__(self, settings: Generate, topics: Sequence[Topic], remark_rounds: int, rng: Random) -> None:
        self._settings = settings
        self._rng = rng
        self._numbers = range(settings.sessions)
        subjects = [topic for topic in topics if topic.stated and not topic.in_passing]
        self._about = list(islice(cycle(rng.sample(subjects, len(subjects))), settings.sessions))
        self._free = [rng.sample(range(settings.rounds), settings.rounds) for _ in self._numbers]
        self._kept = [[index for index in free if index][:remark_rounds] for free in self._free]
        self._free = [[i for i in free if i not in kept] for free, kept in zip(self._free, self._kept, strict=True)]
        self._photos: dict[int, CueSlot] = {}
        self._voices: list[dict[int, CueSlot]] = [{} for _ in self._numbers]
        self._asides: list[dict[int, Topic]] = [{} for _ in self._numbers]
        for topic in sorted((topic for topic in topics if topic.in_passing), key=lambda topic: not topic.trait.entity):
            self._place_aside(topic)
        # Items are placed first, so they can avoid photos of other items, whose colours would suggest rival values.
        for topic in sorted(
            (topic for topic in topics if not topic.explicit), key=lambda topic: topic.trait.kind != "item"
        ):
            (self._place_sounds if topic.trait.heard else self._place_photos)(topic)
        unused = [n for n in self._numbers if self._about[n].trait.seen and n not in self._photos]
        self._photos |= dict.fromkeys(rng.sample(unused, settings.plain_photos), CueSlot())
        spare = [(number, index) for number in self._numbers for index in self._free[number]]
        for number, index in rng.sample(spare, settings.plain_voice_messages):
            self._voices[number][index] = CueSlot()

    def spare(self) -> list[list[int]]:
        """Return each session's rounds that are free for remarks."""
        return [
            [index for index in (*self._kept[n], *self._free[n]) if index and index not in self._voices[n]]
            for n in self._numbers
        ]

    def _place_aside(self, topic: Topic) -> None:
        number = min(
            self._rng.sample(self._numbers, len(self._numbers)),
            key=lambda n: (len(self._asides[n]), self._about[n].trait.id != topic.trait.entity),
        )
        index = next(index for index in self._free[number] if index)
        self._free[number].remove(index)
        self._asides[number][index] = topic

    def _spread(self, topic: Topic, decoys: int, cost: Callable[[int], int | None]) -> Iterator[tuple[int, CueSlot]]:
        """Yield a different session for each of a topic's slots: the cheapest, spread evenly over the history.

        A session whose cost is None is full. An absent trait keeps its slots, empty, so that the number of media does
        not reveal which trait is absent.
        """
        slots = [CueSlot(None if topic.absent else topic)] * self._settings.recurrences
        slots += [CueSlot(topic, decoy) for decoy in range(0 if topic.group else decoys)]
        start, used = self._rng.random(), set[int]()
        for turn, slot in enumerate(self._rng.sample(slots, len(slots))):
            aim = (turn + start) / len(slots) * len(self._numbers) - 0.5
            costs = [(c, abs(n - aim), n) for n in self._numbers if n not in used and (c := cost(n)) is not None]
            used.add(number := min(costs)[2])
            yield number, slot

    def _place_photos(self, topic: Topic) -> None:
        def cost(number: int) -> int | None:
            subject = self._about[number].trait
            return subject.kind == topic.trait.kind == "item" if subject.seen and number not in self._photos else None

        for number, slot in self._spread(topic, self._settings.decoy_objects, cost):
            self._photos[number] = slot

    def _place_sounds(self, topic: Topic) -> None:
        for number, slot in self._spread(topic, self._settings.decoy_sounds, lambda n: len(self._voices[n])):
            for _ in range(self._settings.sound_rounds):
                self._voices[number][self._free[number].pop()] = slot

    def sessions(self, catalog: Catalog, taken: Words) -> Iterator[SessionPlan]:
        rng, settings = self._rng, self._settings
        anywhere = neutral_places(catalog, taken)
        occasions = neutral(catalog.occasions, taken, "occasions")
        rng.shuffle(occasions)
        for number, day in enumerate(sorted(rng.sample(range(settings.days), settings.sessions))):
            place = rng.choice([place for place in self._about[number].trait.places if place in anywhere] or anywhere)
            clutter = neutral_clutter(catalog, place, taken)
            yield SessionPlan(
                id=f"S{number + 1:02}",
                date=settings.start + timedelta(days=day),
                place=place,
                occasion=occasions[number % len(occasions)],
                topic=self._about[number],
                rounds=settings.rounds,
                photo=self._photos.get(number),
                clutter=tuple(rng.sample(clutter, min(len(clutter), rng.randint(1, 2)))),
                voices=dict(sorted(self._voices[number].items())),
                asides=dict(sorted(self._asides[number].items())),
            )
