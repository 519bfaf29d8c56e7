"""Threads whose evidence is in photos. A remark holds only the rank of the implicit value that its photo shows."""

from dataclasses import replace
from itertools import product
from random import Random

from cueforge.factory.catalog.language import named, tongue
from cueforge.factory.media.verification import things_of
from cueforge.factory.planning.people import Names
from cueforge.factory.planning.plan import Choice, QuestionPlan, Remark, Scene, Topic
from cueforge.factory.planning.remarks import Spots
from cueforge.factory.planning.schedule import neutral_clutter, neutral_places
from cueforge.schemas.errors import UsageError
from cueforge.schemas.records.catalog import Catalog, Place, Trait
from cueforge.schemas.records.gold import LABEL_LEARNING, PHOTO_SEARCH, PICTURED_ENTITY, Rule
from cueforge.schemas.words import Words

_ROOMS: tuple[Place, ...] = ("living room", "kitchen", "study", "bedroom")


class ShownThreads:
    def __init__(self, catalog: Catalog, name: str, names: Names, taken: Words, spots: Spots, rng: Random) -> None:
        self._catalog = catalog
        self._frames = tongue(catalog.language).frames
        self._name = name
        self._names = names
        self._taken = taken
        self._spots = spots
        self._rng = rng
        self._labels: set[str] = set()
        self._scenes = 0

    def _topic(self, trait: Trait, rule: Rule) -> Topic:
        return Topic(trait, False, tuple(self._rng.sample(trait.values, 4)), None, in_passing=True, rule=rule)

    def _scene_in(self, place: Place) -> Scene:
        self._scenes += 1
        clutter = neutral_clutter(self._catalog, place, self._taken)
        return Scene(f"scene-{self._scenes}", place, tuple(self._rng.sample(clutter, min(len(clutter), 2))))

    def _scene(self, trait: Trait) -> Scene:
        anywhere = neutral_places(self._catalog, self._taken)
        return self._scene_in(self._rng.choice([place for place in trait.places if place in anywhere] or anywhere))

    def photo(self, trait: Trait) -> QuestionPlan:
        """Plan a photo search question.

        The options show one scene with four subjects, and the user sends one of them.
        """
        topic, scene = self._topic(trait, "photo"), self._scene(trait)
        self._spots.put([Remark(topic, self._rng.choice(self._frames.photos), rank=0, scene=scene)])
        choices = tuple(Choice(value.id, value.thing) for value in topic.options if value.thing)
        stem = self._frames.which_photo.format(name=self._name)
        return QuestionPlan("", topic, PHOTO_SEARCH, stem, choices, PHOTO_SEARCH, scene)

    def label(self, trait: Trait) -> QuestionPlan:
        """Plan a label learning question.

        Each of four made-up words is taught with a photo. The stem shows a new photo of the topic's first value.
        """
        frames, topic = self._frames, self._topic(trait, "label")
        made_up = map("".join, product(*frames.syllables))
        free = [word for word in made_up if word not in self._labels and not self._taken.find(word)]
        self._labels.update(labels := tuple(self._rng.sample(free, 4)))
        topic = replace(topic, reserved=labels)
        self._spots.put(
            [
                Remark(topic, frames.label.format(label=label), label, rank=rank, scene=self._scene(trait))
                for rank, label in enumerate(labels)
            ]
        )
        choices, stem = tuple(map(Choice, labels, labels)), frames.which_label.format(name=self._name)
        shown = topic.options[0].thing
        return QuestionPlan("", topic, LABEL_LEARNING, stem, choices, LABEL_LEARNING, self._scene(trait), shown)

    def entity(self, trait: Trait) -> QuestionPlan:
        """Plan a pictured entity question.

        The user says the same thing about two people, with a photo each, so the photos alone leave two options.
        """
        people, (form, stem) = (self._names.person(), self._names.person()), self._rng.choice(self._frames.entities)
        topic = replace(self._topic(trait, "entity"), other=people[0])
        remarks = [
            Remark(topic, form.format(other=other), other, rank=rank, scene=self._scene(trait))
            for rank, other in enumerate(people)
        ]
        self._spots.put(self._rng.sample(remarks, 2))
        things = things_of(trait.model_copy(update={"values": topic.options}))
        choices = tuple(Choice(value.id, named(thing)) for value, thing in zip(topic.options, things, strict=True))
        stem = stem.format(name=self._name, other=topic.other)
        return QuestionPlan("", topic, PICTURED_ENTITY, stem, choices, PICTURED_ENTITY)

    def home(self, trait: Trait, recurrences: int) -> Topic:
        """Plan a thread that shows the true cue at the user's home, and a rival cue at a friend's home.

        Both appear equally often, in photos that are made in the same way.
        """
        topic, host = self._topic(trait, "home"), self._names.person()
        places = neutral_places(self._catalog, self._taken)
        rooms = [room for room in _ROOMS if room in places and neutral_clutter(self._catalog, room, self._taken)]
        if not rooms:
            raise UsageError(
                f"generate.tasks.other_homes needs neutral clutter for one of: {', '.join(_ROOMS)}. Add some to the "
                "catalog, or set it to 0."
            )
        sides = ((self._frames.at_home, None), (self._frames.away.format(other=host), host))
        remarks = [
            Remark(topic, text, whose, rank=rank, scene=self._scene_in(self._rng.choice(rooms)))
            for rank, (text, whose) in enumerate(sides)
            for _ in range(recurrences)
        ]
        self._spots.put(self._rng.sample(remarks, len(remarks)))
        return topic
