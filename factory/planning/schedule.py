"""A user's sessions: their dates, places and subjects, and the rounds that hold photos, voice messages and asides."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from datetime import timedelta
from itertools import cycle, islice
from random import Random

from cueforge.configs.model import Generate
from cueforge.factory.planning.places import NeutralPlaces
from cueforge.factory.planning.plan import CueSlot, SessionPlan, Topic
from cueforge.schemas.records.catalog import Place, Sound, Trait


def cue_slots(topic: Topic, settings: Generate, neutral: Mapping[str, Sound]) -> list[CueSlot]:
    """Return the slots of an implicit topic's cues and decoys. Each goes into a session of its own.

    An absent trait keeps its slots, for a neutral thing or sound, so that the media do not reveal it.
    """
    trait = topic.trait
    empty = CueSlot(like=trait) if trait.seen else CueSlot(neutral=neutral.get(trait.id))
    decoys = 0 if topic.group else settings.decoy_objects if trait.seen else settings.decoy_sounds
    return [
        *[empty if topic.absent else CueSlot(topic)] * settings.recurrences,
        *(CueSlot(topic, n) for n in range(decoys)),
    ]


class Schedule:
    """The layout of one user's sessions. Each keeps `remark_rounds` rounds free for remarks.

    The checks of the config have already ensured that everything fits. A photo's cue decides its session's place. The
    session's subject, and then its sounds, narrow the choice of place if they can. `neutral` has a sound for each
    heard trait that is absent.
    """

    def __init__(
        self,
        settings: Generate,
        topics: Sequence[Topic],
        places: NeutralPlaces,
        neutral: Mapping[str, Sound],
        remark_rounds: int,
        rng: Random,
    ) -> None:
        self._settings = settings
        self._places = places
        self._neutral = neutral
        self._rng = rng
        self._numbers = range(settings.sessions)
        extra = settings.extra_rounds
        self._rounds = [settings.rounds + (extra and rng.randint(0, extra)) for _ in self._numbers]
        self._free = [rng.sample(range(rounds), rounds) for rounds in self._rounds]
        self._kept = [[index for index in free if index][:remark_rounds] for free in self._free]
        self._free = [[i for i in free if i not in kept] for free, kept in zip(self._free, self._kept, strict=True)]
        self._photos: dict[int, CueSlot] = {}
        self._voices: list[dict[int, CueSlot]] = [{} for _ in self._numbers]
        self._asides: list[dict[int, Topic]] = [{} for _ in self._numbers]
        self._possible = [places.all for _ in self._numbers]
        """The places that each session may still have."""
        implicit = [topic for topic in topics if not topic.explicit]
        for topic in (topic for topic in implicit if topic.trait.seen):
            self._place_photos(topic)
        self._place_plain_photos([topic.trait for topic in implicit if topic.trait.seen])
        self._about = self._subjects([topic for topic in topics if topic.stated and not topic.in_passing])
        for number, topic in enumerate(self._about):
            self._narrow(number, topic.trait)
        for topic in sorted((topic for topic in topics if topic.in_passing), key=lambda topic: not topic.trait.entity):
            self._place_aside(topic)
        for topic in (topic for topic in implicit if topic.trait.heard):
            self._place_sounds(topic)
        spare = [(number, index) for number in self._numbers for index in self._free[number]]
        for number, index in rng.sample(spare, settings.plain_voice_messages):
            self._voices[number][index] = CueSlot()

    def spare(self) -> list[list[int]]:
        """Return each session's rounds that are free for remarks."""
        return [
            [index for index in (*self._kept[n], *self._free[n]) if index and index not in self._voices[n]]
            for n in self._numbers
        ]

    def _shared_places(self, number: int, trait: Trait) -> list[Place]:
        return [place for place in self._places.of(trait) if place in self._possible[number]]

    def _narrow(self, number: int, trait: Trait) -> None:
        self._possible[number] = self._shared_places(number, trait) or self._possible[number]

    def _subjects(self, topics: Sequence[Topic]) -> list[Topic]:
        """Return each session's subject. All get about as many sessions, and each goes where it fits best."""
        subjects = list(islice(cycle(self._rng.sample(topics, len(topics))), len(self._numbers)))

        def misfit(number: int, subject: Trait) -> float:
            if not (slot := self._photos.get(number)):
                return 0
            if not (subject.seen and self._shared_places(number, subject)):
                return 1
            # Beside another item, an item's colour would suggest a rival value.
            return 2 if slot.topic and subject.kind == slot.topic.trait.kind == "item" else 0

        from scipy.optimize import linear_sum_assignment  # slow to import, and only planning needs it

        noise = 1 / len(subjects)  # breaks ties, and adds up to less than any misfit
        costs = [[misfit(n, topic.trait) + self._rng.uniform(0, noise) for topic in subjects] for n in self._numbers]
        return [subjects[column] for column in linear_sum_assignment(costs)[1]]

    def _place_aside(self, topic: Topic) -> None:
        number = min(
            self._rng.sample(self._numbers, len(self._numbers)),
            key=lambda n: (len(self._asides[n]), self._about[n].trait.id != topic.trait.entity),
        )
        index = next(index for index in self._free[number] if index)
        self._free[number].remove(index)
        self._asides[number][index] = topic

    def _spread(self, topic: Topic, cost: Callable[[int], int | None]) -> Iterator[tuple[int, CueSlot]]:
        """Yield a different session for each of a topic's slots: the cheapest, spread evenly over the history.

        A session whose cost is None is full.
        """
        slots = cue_slots(topic, self._settings, self._neutral)
        start, used = self._rng.random(), set[int]()
        for turn, slot in enumerate(self._rng.sample(slots, len(slots))):
            aim = (turn + start) / len(slots) * len(self._numbers) - 0.5
            costs = [(c, abs(n - aim), n) for n in self._numbers if n not in used and (c := cost(n)) is not None]
            used.add(number := min(costs)[2])
            yield number, slot

    def _place_photos(self, topic: Topic) -> None:
        for number, slot in self._spread(topic, lambda n: None if n in self._photos else 0):
            self._photos[number] = slot
            self._possible[number] = self._places.of(topic.trait)

    def _place_plain_photos(self, seen: Sequence[Trait]) -> None:
        """A photo with no cue has the place and the scale of a photo with a cue, if the user has any."""
        pairs = [(trait, place) for trait in seen for place in self._places.of(trait)]
        pairs = [(trait, place) for trait, place in pairs if self._places.has_stand_in(place, trait)] or pairs
        unused = [number for number in self._numbers if number not in self._photos]
        for number in self._rng.sample(unused, self._settings.plain_photos):
            self._photos[number] = CueSlot()
            if pairs:
                trait, place = self._rng.choice(pairs)
                self._photos[number], self._possible[number] = CueSlot(like=trait), [place]

    def _place_sounds(self, topic: Topic) -> None:
        def cost(number: int) -> int:
            return 2 * len(self._voices[number]) + (not self._shared_places(number, topic.trait))

        for number, slot in self._spread(topic, cost):
            self._narrow(number, topic.trait)
            for _ in range(self._settings.sound_rounds):
                self._voices[number][self._free[number].pop()] = slot

    def sessions(self, occasions: Sequence[str]) -> Iterator[SessionPlan]:
        rng, settings = self._rng, self._settings
        occasions = rng.sample(occasions, len(occasions))
        for number, day in enumerate(sorted(rng.sample(range(settings.days), settings.sessions))):
            place = rng.choice(self._possible[number])
            yield SessionPlan(
                id=f"S{number + 1:02}",
                date=settings.start + timedelta(days=day),
                place=place,
                occasion=occasions[number % len(occasions)],
                topic=self._about[number],
                rounds=self._rounds[number],
                photo=self._photos.get(number),
                things=self._places.clutter(place, rng),
                voices=dict(sorted(self._voices[number].items())),
                asides=dict(sorted(self._asides[number].items())),
            )
