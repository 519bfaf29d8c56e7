"""Portraits, photos and the pictures of options. Each is verified, and drawn again if it fails."""

import asyncio
from collections.abc import Sequence

from cueforge.cluster.units import together
from cueforge.configs.model import Generate
from cueforge.factory.catalog.language import language_pack, named, phrased
from cueforge.factory.common.attempts import until_passed
from cueforge.factory.media.editing import Addition, Edit, Photographer, Photos, Shoot, space_for
from cueforge.factory.media.medium import GeneratedMedium
from cueforge.factory.media.verification import find_subject
from cueforge.factory.planning.plan import CueSlot, Plan, QuestionPlan, SessionPlan, Topic
from cueforge.models.protocols import DrawRequest, Media, Picture, Rejected, Space
from cueforge.schemas.base import sha256
from cueforge.schemas.records.catalog import Thing, Value
from cueforge.schemas.records.gold import Box, Cue, MediumTruth, Portrait


class PictureMaker:
    """Draws the pictures of a user and their twin, who share every picture that shows no implicit value."""

    def __init__(self, photographer: Photographer, plan: Plan, settings: Generate) -> None:
        self._photographer = photographer
        self._models = photographer.models
        self._plan = plan
        self._settings = settings
        self._portraits: dict[tuple[str, str], asyncio.Future[tuple[Portrait, bytes] | None]] = {}

    async def _draw_alone(
        self, thing: Thing, among: Sequence[Thing], what: str, at: str
    ) -> tuple[Picture, Box | None, int]:
        """Draw one thing alone. Return the picture, the box where it was found, and the number of attempts."""

        async def draw(attempt: int) -> tuple[tuple[Picture, Box | None, int], str | None]:
            request = DrawRequest(place=None, subject=thing, seed=self._plan.seed_at(what, at, attempt))
            picture = await self._models.draw(request)
            box = await find_subject(self._models, picture, thing, among)
            return (picture, box, attempt), None if box else f"{what}_not_seen"

        return await until_passed(draw, self._settings.attempts, self._photographer.remade)

    def portrait(self, topic: Topic, value: Value) -> asyncio.Future[tuple[Portrait, bytes] | None]:
        """Return a future for a value's portrait, which is drawn only once.

        It gives None if all attempts are rejected.
        """

        async def draw(thing: Thing) -> tuple[Portrait, bytes] | None:
            try:
                picture, box, _ = await self._draw_alone(thing, topic.trait.things, "portrait", topic.trait.id)
            except Rejected:
                return None
            jpeg = picture.jpeg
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

    async def photos(
        self, session: SessionPlan, slot: CueSlot, values: Sequence[Value | None]
    ) -> list[GeneratedMedium]:
        """Make the photo that opens a session, once for each of the values whose cue goes into its slot.

        If the slot is empty, a neutral thing is added by the same edit, so that traces of editing mark nothing.
        """
        topic, cue_size = session.topic, self._settings.cue_size
        portrait = await self._reference(topic, topic.stated) if session.subject and topic.stated else None
        different = list(dict.fromkeys(values))
        additions = await together(self._addition(slot, value) for value in different if value)
        trait, neutral = slot.topic.trait if slot.topic else slot.like, session.neutral
        space = space_for(trait, cue_size) if trait else None
        if neutral:
            additions = [Addition(neutral)]
            space = space or Space(share=cue_size, size=neutral.size, rests_on=neutral.rests_on)

        def shoot(attempt: int) -> Shoot:
            request = DrawRequest(
                place=session.place,
                subject=session.subject,
                subject_portrait=portrait,
                clutter=session.clutter,
                space=space,
                part=self._settings.part,
                seed=self._plan.seed_at("photo", session.id, attempt),
            )
            return Shoot(request, additions, topic.trait.things)

        photos = await self._photographer.make(shoot)
        versions = [self._version(session, slot, photos, edit) for edit in photos.edits]
        return [versions[different.index(value)] for value in values]

    async def _addition(self, slot: CueSlot, value: Value) -> Addition:
        assert slot.topic and value.thing
        portrait = await self._reference(slot.topic, value) if slot.decoy is None else None
        return Addition(value.thing, slot.topic.trait.things, portrait)

    def _version(self, session: SessionPlan, slot: CueSlot, photos: Photos, edit: Edit) -> GeneratedMedium:
        """Return one edit of a session's scene, with its ground truth."""
        cues, subject = [], session.subject if photos.has_subject else None
        if subject:
            cues.append(_cue(session.topic, subject, photos.subject))
        if slot.topic:
            cues.append(photos.cue(edit, slot.topic.trait, "edge", decoy=slot.decoy is not None))
        description = language_pack(self._plan.language).describe_photo(
            phrased(session.place), named(subject) if subject else None, named(edit.thing)
        )
        return photos.medium(edit, f"{session.round_id(0)}:image", session.round_id(0), description, cues)

    async def options(self, question: QuestionPlan, things: Sequence[Thing]) -> list[GeneratedMedium]:
        """Draw the pictures of a question's options.

        All four are drawn alike, from their names alone, because a reference image would reveal the right option.
        """

        async def option(letter: str, thing: Thing) -> GeneratedMedium:
            picture, box, attempts = await self._draw_alone(thing, question.things, "option", question.id)
            truth = MediumTruth(
                medium=f"{question.id}:{letter}",
                round=None,
                description=named(thing),
                cues=(_cue(question.topic, thing, box),),
                attempts=attempts,
                credits=picture.credits,
            )
            return GeneratedMedium("image", truth, picture.jpeg)

        return await together(map(option, "ABCD", things))


def _cue(topic: Topic, thing: Thing, box: Box | None) -> Cue:
    return Cue(trait=topic.trait.id, role="subject", description=named(thing), box=box, verified=box is not None)
