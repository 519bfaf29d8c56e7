"""Portraits, photos and the pictures of options. Each is verified, and drawn again if it fails."""

import asyncio
from collections import Counter
from collections.abc import Sequence

from cueforge.cluster.units import together
from cueforge.configs.model import Generate
from cueforge.factory.catalog.language import language_pack, named
from cueforge.factory.common.attempts import until_passed
from cueforge.factory.media.medium import GeneratedMedium, photo_failure
from cueforge.factory.media.verification import find_edge, find_subject, strays, things_of
from cueforge.factory.planning.plan import Plan, QuestionPlan, SessionPlan, Topic
from cueforge.models.protocols import DrawRequest, Media, Models, Rejected
from cueforge.schemas.base import sha256
from cueforge.schemas.records.catalog import Thing, Value
from cueforge.schemas.records.gold import Box, Cue, MediumTruth, Portrait


class PictureMaker:
    """Draws the pictures of a user and their twin, who share every picture that shows no implicit value."""

    def __init__(self, models: Models, plan: Plan, settings: Generate, remade: Counter[str]) -> None:
        self._models = models
        self._plan = plan
        self._settings = settings
        self._remade = remade
        self._portraits: dict[tuple[str, str], asyncio.Future[tuple[Portrait, bytes] | None]] = {}

    async def _draw_alone(
        self, thing: Thing, among: Sequence[Thing], what: str, at: str
    ) -> tuple[bytes, Box | None, int]:
        """Draw one thing alone. Return the JPEG, the box where it was found, and the number of attempts."""

        async def draw(attempt: int) -> tuple[tuple[bytes, Box | None, int], str | None]:
            request = DrawRequest(place=None, subject=thing, seed=self._plan.seed_at(what, at, attempt))
            picture = await self._models.draw(request)
            box = await find_subject(self._models, picture, thing, among)
            return (picture.jpeg, box, attempt), None if box else f"{what}_not_seen"

        return await until_passed(draw, self._settings.attempts, self._remade)

    def portrait(self, topic: Topic, value: Value) -> asyncio.Future[tuple[Portrait, bytes] | None]:
        """Return a future for a value's portrait, which is drawn only once.

        It gives None if all attempts are rejected.
        """

        async def draw(thing: Thing) -> tuple[Portrait, bytes] | None:
            try:
                jpeg, box, _ = await self._draw_alone(thing, things_of(topic.trait), "portrait", topic.trait.id)
            except Rejected:
                return None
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
        """Return the portrait as a reference image, or None if it failed its check and would mislead the generator."""
        if not (drawn := await self.portrait(topic, value)):
            return None
        portrait, jpeg = drawn
        return Media.of(jpeg) if portrait.verified else None

    async def photo(self, session: SessionPlan, edge: Value | None) -> GeneratedMedium:
        """Draw and verify the photo that opens a session, with the cue of `edge`, if any, at its edge."""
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
        words, round_ = language_pack(self._plan.language), session.round_id(0)

        async def draw(attempt: int) -> tuple[GeneratedMedium, str | None]:
            seed = self._plan.seed_at("photo", session.id, attempt)
            picture = await self._models.draw(request.model_copy(update={"seed": seed}))
            box = await find_subject(self._models, picture, request.subject, things_of(topic.trait))
            cues = [_cue(topic, request.subject, box)]
            if slot.topic and request.edge:
                box = await find_edge(self._models, picture, request.edge, slot.topic.trait)
                cue = _cue(slot.topic, request.edge, box)
                cues.append(cue.model_copy(update={"role": "edge", "decoy": slot.decoy is not None}))
            stray_cues = await strays(self._models, picture, self._plan.unshown(slot.topic))
            description = (words.photo_with_edge if request.edge else words.photo).format(
                subject=cues[0].description, place=words.places[session.place], edge=cues[-1].description
            )
            truth = MediumTruth(
                medium=f"{round_}:image", round=round_, description=description, cues=tuple(cues), attempts=attempt
            )
            result = GeneratedMedium("image", truth, picture.jpeg, strays=stray_cues)
            return result, photo_failure(result)

        return await until_passed(draw, self._settings.attempts, self._remade)

    async def options(self, question: QuestionPlan, things: Sequence[Thing]) -> list[GeneratedMedium]:
        """Draw the pictures of a question's options.

        All four are drawn alike, from their names alone, because a reference image would reveal the right option.
        """

        async def option(letter: str, thing: Thing) -> GeneratedMedium:
            jpeg, box, attempts = await self._draw_alone(thing, question.things, "option", question.id)
            truth = MediumTruth(
                medium=f"{question.id}:{letter}",
                round=None,
                description=named(thing),
                cues=(_cue(question.topic, thing, box),),
                attempts=attempts,
            )
            return GeneratedMedium("image", truth, jpeg)

        return await together(map(option, "ABCD", things))


def _cue(topic: Topic, thing: Thing, box: Box | None) -> Cue:
    return Cue(trait=topic.trait.id, role="subject", description=named(thing), box=box, verified=box is not None)
