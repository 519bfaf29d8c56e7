"""Portraits, photos and the pictures of options. Each is verified, and drawn again if it fails."""

import asyncio
from collections import Counter
from collections.abc import Sequence

from cueforge.cluster.units import together
from cueforge.configs.model import Generate
from cueforge.factory.language import named, tongue
from cueforge.factory.made import Made
from cueforge.factory.plan import Plan, QuestionPlan, SessionPlan, Topic
from cueforge.factory.verification import find_edge, find_subject, strays, things_of
from cueforge.models.protocols import DrawRequest, Media, Models
from cueforge.schemas.base import sha256
from cueforge.schemas.catalog import Place, Thing, Value
from cueforge.schemas.gold import Box, Cue, MediumTruth, Portrait


class Painter:
    """Draws for a user and their twin, who share every picture that holds no implicit value."""

    def __init__(self, models: Models, plan: Plan, settings: Generate, remade: Counter[str]) -> None:
        self._models = models
        self._plan = plan
        self._settings = settings
        self._remade = remade
        self._portraits: dict[tuple[str, str], asyncio.Future[tuple[Portrait, bytes]]] = {}

    async def _alone(
        self, thing: Thing, among: Sequence[Thing], place: Place | None, what: str, at: str
    ) -> tuple[bytes, Box | None, int]:
        """A picture of one thing, where it was found, and how many attempts it took."""
        for attempt in range(1, self._settings.attempts + 1):
            picture = await self._models.draw(
                DrawRequest(place=place, subject=thing, seed=self._plan.seed_at(what, at, attempt))
            )
            if box := await find_subject(self._models, picture, thing, among):
                break
            self._remade[f"{what}_not_seen"] += 1
        return picture.jpeg, box, attempt

    def portrait(self, topic: Topic, value: Value) -> asyncio.Future[tuple[Portrait, bytes]]:
        """It is drawn once, however often it is asked for."""

        async def draw(thing: Thing) -> tuple[Portrait, bytes]:
            jpeg, box, _ = await self._alone(thing, things_of(topic.trait), None, "portrait", topic.trait.id)
            portrait = Portrait(
                trait=topic.trait.id,
                name=topic.other or None,
                description=named(thing),
                path=f"portraits/{sha256(jpeg)}.jpg",
                sha256=sha256(jpeg),
                verified=box is not None,
            )
            return portrait, jpeg

        assert value.thing
        if (key := (topic.trait.id, value.id)) not in self._portraits:
            self._portraits[key] = asyncio.ensure_future(draw(value.thing))
        return self._portraits[key]

    async def _reference(self, topic: Topic, value: Value) -> Media | None:
        """A portrait that failed its check would mislead the generator."""
        portrait, jpeg = await self.portrait(topic, value)
        return Media.of(jpeg) if portrait.verified else None

    async def photo(self, session: SessionPlan, edge: Value | None) -> Made:
        topic, subject, slot = session.topic, session.topic.stated, session.photo
        assert subject and subject.thing and slot
        request = DrawRequest(
            place=session.place,
            subject=subject.thing,
            edge=edge and edge.thing,
            edge_size=self._settings.cue_size,
            clutter=session.clutter,
            subject_portrait=await self._reference(topic, subject),
            edge_portrait=await self._reference(slot.topic, edge)
            if slot.topic and edge and slot.decoy is None
            else None,
            seed=0,
        )
        for attempt in range(1, self._settings.attempts + 1):
            picture = await self._models.draw(
                request.model_copy(update={"seed": self._plan.seed_at("photo", session.id, attempt)})
            )
            box = await find_subject(self._models, picture, subject.thing, things_of(topic.trait))
            cues = [_cue(topic, subject.thing, box)]
            if slot.topic and request.edge:
                box = await find_edge(self._models, picture, request.edge, slot.topic.trait)
                cue = _cue(slot.topic, request.edge, box)
                cues.append(cue.model_copy(update={"role": "edge", "decoy": slot.decoy is not None}))
            unasked = await strays(self._models, picture, self._plan.unshown(slot.topic))
            if all(cue.verified for cue in cues) and not unasked:
                break
            self._remade["stray_cue" if unasked else "cue_not_seen"] += 1
        words = tongue(self._plan.language)
        description = (words.photo_with_edge if request.edge else words.photo).format(
            subject=cues[0].description, place=words.places[session.place], edge=cues[-1].description
        )
        round_ = session.round_id(0)
        truth = MediumTruth(
            medium=f"{round_}:image", round=round_, description=description, cues=tuple(cues), attempts=attempt
        )
        return Made("image", truth, picture.jpeg, strays=unasked)

    async def options(self, question: QuestionPlan, letters: Sequence[Thing]) -> list[Made]:
        """All four are drawn alike and from their names alone: a reference would mark the right one."""

        async def option(letter: str, thing: Thing) -> Made:
            jpeg, box, attempts = await self._alone(thing, question.things, None, "option", question.id)
            truth = MediumTruth(
                medium=f"{question.id}:{letter}",
                round=None,
                description=named(thing),
                cues=(_cue(question.topic, thing, box),),
                attempts=attempts,
            )
            return Made("image", truth, jpeg)

        return await together(map(option, "ABCD", letters))


def _cue(topic: Topic, thing: Thing, box: Box | None) -> Cue:
    return Cue(trait=topic.trait.id, role="subject", description=named(thing), box=box, verified=box is not None)
