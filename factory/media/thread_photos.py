"""The photos of threads: those sent with a remark, and those that a question shows."""

import asyncio
import io
from collections.abc import Sequence
from dataclasses import replace

from PIL import Image

from cueforge.cluster.units import together
from cueforge.configs.model import Generate
from cueforge.factory.catalog.language import language_pack, phrased
from cueforge.factory.media.editing import Addition, Photographer, Shoot, space_for
from cueforge.factory.media.medium import GeneratedMedium
from cueforge.factory.media.verification import shows
from cueforge.factory.planning.plan import Plan, QuestionPlan, Remark, Scene, Topic
from cueforge.factory.planning.truth import Truth
from cueforge.models.protocols import DrawRequest, Media, Models
from cueforge.schemas.records.catalog import Thing

_Versions = dict[Thing, GeneratedMedium]


def _reencoded(jpeg: bytes) -> bytes:
    """Return the JPEG re-encoded, so that no file name or hash links an option to a photo in the history."""
    file = io.BytesIO()
    with Image.open(io.BytesIO(jpeg)) as image:
        image.save(file, "JPEG", quality=85)
    return file.getvalue()


async def as_option(models: Models, photo: GeneratedMedium, thing: Thing, among: Sequence[Thing]) -> GeneratedMedium:
    """Return an edit of a scene as the picture of an option, which is verified again."""
    jpeg, (cue,) = await asyncio.to_thread(_reencoded, photo.data), photo.truth.cues
    assert cue.box and photo.scene
    verified = await shows(models, jpeg, cue.box, thing, among, Media.of(photo.scene.jpeg))
    truth = photo.truth.model_copy(update={"cues": (cue.model_copy(update={"verified": verified}),)})
    return replace(photo, truth=truth, data=jpeg)


class ThreadPhotoMaker:
    """Makes the photos of threads. Each scene is drawn once, for a user, their twin and their questions."""

    def __init__(self, photographer: Photographer, plan: Plan, settings: Generate) -> None:
        self._photographer = photographer
        self._plan = plan
        self._settings = settings
        self._options = {question.scene: question.things for question in plan.questions if question.scene}
        self._versions: dict[Scene, asyncio.Future[_Versions]] = {}

    def _photos(self, topic: Topic, scene: Scene, things: Sequence[Thing]) -> asyncio.Future[_Versions]:
        """Return a future for the scene with each of these things, and with each option of a question about it."""
        if scene not in self._versions:
            things = list(dict.fromkeys((*self._options.get(scene, ()), *things)))
            self._versions[scene] = asyncio.ensure_future(self._make(topic, scene, things))
        return self._versions[scene]

    async def _make(self, topic: Topic, scene: Scene, things: Sequence[Thing]) -> _Versions:
        """No reference image is used: only the true value has a portrait, so a reference would reveal that value."""

        def shoot(attempt: int) -> Shoot:
            request = DrawRequest(
                place=scene.place,
                subject=None,
                clutter=scene.clutter,
                space=space_for(topic.trait, self._settings.cue_size, central=not scene.cue_at_edge),
                part=self._settings.part,
                seed=self._plan.seed_at("photo", scene.id, attempt),
            )
            return Shoot(request, [Addition(thing, topic.trait.things) for thing in things])

        photos, words, versions = await self._photographer.make(shoot), language_pack(self._plan.language), {}
        for edit in photos.edits:
            cue = photos.cue(edit, topic.trait, "edge" if scene.cue_at_edge else "subject")
            subject, edge = (None, cue.description) if scene.cue_at_edge else (cue.description, None)
            description = words.describe_photo(phrased(scene.place), subject, edge)
            versions[edit.thing] = photos.medium(edit, scene.id, None, description, [cue])
        return versions

    async def sent(self, round_id: str, remark: Remark, truths: Sequence[Truth]) -> list[GeneratedMedium]:
        """Return the photo that is sent with a remark, for each of the `truths`."""
        assert remark.scene
        values = [truth.shown(remark) for truth in truths]
        things = [value.thing for value in values if value.thing]
        versions, sent = await self._photos(remark.topic, remark.scene, things), []
        for truth, value, thing in zip(truths, values, things, strict=True):
            photo, decoy = versions[thing], value != truth.value(remark.topic)
            cue = photo.truth.cues[0].model_copy(update={"decoy": decoy, "elsewhere": remark.elsewhere})
            placed = {"medium": f"{round_id}:image", "round": round_id, "cues": (cue,)}
            sent.append(replace(photo, truth=photo.truth.model_copy(update=placed)))
        return sent

    async def asked(self, question: QuestionPlan, things: list[Thing]) -> list[GeneratedMedium]:
        """Return the picture in a question's stem, or else the pictures of its options."""
        assert question.scene
        versions = await self._photos(question.topic, question.scene, [question.shown] if question.shown else things)

        def named_as(name: str, photo: GeneratedMedium) -> GeneratedMedium:
            return replace(photo, truth=photo.truth.model_copy(update={"medium": f"{question.id}:{name}"}))

        async def option(letter: str, thing: Thing) -> GeneratedMedium:
            photo = named_as(letter, versions[thing])
            return await as_option(self._photographer.models, photo, thing, question.topic.trait.things)

        if question.shown:
            return [named_as("image", versions[question.shown])]
        return await together(map(option, "ABCD", things))
