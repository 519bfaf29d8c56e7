"""Planning padding: an endless, seeded sequence of sessions about habits that no question asks about.

The sequence does not depend on the target length, so a longer history contains all the padding of a shorter one.
"""

from collections.abc import Iterator, Sequence
from datetime import date, timedelta
from itertools import count, cycle
from random import Random

from cueforge.configs.model import Generate
from cueforge.factory.catalog.language import language_pack
from cueforge.factory.common.seeds import stream
from cueforge.factory.planning.places import NeutralPlaces
from cueforge.factory.planning.plan import CueSlot, Fillers, Plan, Remark, Scene, SessionPlan, Topic
from cueforge.schemas.records.catalog import Catalog, Place, Thing, Trait
from cueforge.schemas.words import Words, neutral


def plan_fillers(traits: Sequence[Trait], catalog: Catalog, taken: Words, rng: Random) -> Fillers:
    places = NeutralPlaces(catalog, taken)
    return Fillers(
        topics=tuple(Topic(trait, True, trait.values, rng.choice(trait.values)) for trait in traits),
        clutter={place: places.clutter(place, rng) for place in places.all},
        occasions=tuple(neutral(catalog.occasions, taken, "occasions")),
    )


def filler_sessions(plan: Plan, settings: Generate) -> Iterator[SessionPlan]:
    """Yield padding sessions without end.

    Each copies the layout of a planned session. All free days are used before any day gets a second session.
    """
    rng = stream(plan.seed, plan.user, "padding")
    every = [settings.start + timedelta(days=day) for day in range(settings.days)]
    free = sorted(set(every) - {session.date for session in plan.sessions})
    days = rng.sample(free, len(free))
    layouts = cycle(rng.sample(plan.sessions, len(plan.sessions)))
    for number in count(1):
        days = days or rng.sample(every, len(every))
        name = f"P{number}"
        yield _Filler(plan, name, stream(plan.seed, plan.user, "padding", number)).session(next(layouts), days.pop())


class _Filler:
    def __init__(self, plan: Plan, name: str, rng: Random) -> None:
        assert plan.fillers
        self._fillers = plan.fillers
        self._photo_remarks = language_pack(plan.language).photo_remarks
        self._name = name
        self._rng = rng

    def _setting(self, topic: Topic) -> tuple[Place, tuple[Thing, ...]]:
        """Return one of the topic's places, and its neutral things."""
        rng, clutter = self._rng, self._fillers.clutter
        place = rng.choice([place for place in clutter if place.id in topic.trait.places] or list(clutter))
        return place, tuple(rng.sample(clutter[place], len(clutter[place])))

    def _remark(self, index: int, with_photo: bool) -> Remark:
        topic = self._rng.choice(self._fillers.topics)
        if not with_photo:
            return Remark(topic, topic.fact)
        place, things = self._setting(topic)
        scene = Scene(f"{self._name}/{index}", place, things[:2])
        return Remark(topic, self._rng.choice(self._photo_remarks), scene=scene)

    def session(self, like: SessionPlan, day: date) -> SessionPlan:
        topic = self._rng.choice(self._fillers.topics)
        place, things = self._setting(topic)
        pictured = {index: [bool(remark.scene) for remark in held] for index, held in like.remarks.items()}
        pictured |= {index: [False] for index in like.asides}
        return SessionPlan(
            id=self._name,
            date=day,
            place=place,
            occasion=self._rng.choice(self._fillers.occasions),
            topic=topic,
            rounds=like.rounds,
            photo=like.photo and CueSlot(),
            things=things,
            voices=dict.fromkeys(like.voices, CueSlot()),
            asides={},
            remarks={
                index: tuple(self._remark(index, with_photo) for with_photo in pictured[index])
                for index in sorted(pictured)
            },
            padding=True,
            purpose=like.purpose,
            topic_round=like.topic_round,
        )
