"""The photos of threads: those sent with a remark, and those that a question shows."""

import asyncio
import io
from collections import Counter
from dataclasses import replace

from PIL import Image

from cueforge.cluster.units import together
from cueforge.configs.model import Generate
from cueforge.factory.catalog.language import language_pack, named
from cueforge.factory.common.attempts import until_passed
from cueforge.factory.media.medium import GeneratedMedium, photo_failure
from cueforge.factory.media.verification import find_edge, find_subject, strays, things_of
from cueforge.factory.planning.plan import Plan, QuestionPlan, Remark, Scene, Topic
from cueforge.factory.planning.truth import Truth
from cueforge.models.protocols import DrawRequest, Models, Picture
from cueforge.schemas.records.catalog import Thing
from cueforge.schemas.records.gold import Cue, MediumTruth


def _reencoded(jpeg: bytes) -> bytes:
    """Return the JPEG re-encoded, so that no file name or hash links an option to a photo in the history."""
    file = io.BytesIO()
    with Image.open(io.BytesIO(jpeg)) as image:
        image.save(file, "JPEG", quality=85)
    return file.getvalue()


class ThreadPhotoMaker:
    """Draws the photos of threads. Each scene and thing is drawn once, for a user, their twin and their questions."""

    def __init__(self, models: Models, plan: Plan, settings: Generate, remade: Counter[str]) -> None:
        self._models = models
        self._plan = plan
        self._settings = settings
        self._remade = remade
        self._photos: dict[tuple[str, Thing], asyncio.Future[tuple[GeneratedMedium, Picture]]] = {}

    def _photo(self, topic: Topic, scene: Scene, thing: Thing) -> asyncio.Future[tuple[GeneratedMedium, Picture]]:
        if (key := (scene.id, thing)) not in self._photos:
            self._photos[key] = asyncio.ensure_future(self._draw(topic, scene, thing))
        return self._photos[key]

    async def _draw(self, topic: Topic, scene: Scene, thing: Thing) -> tuple[GeneratedMedium, Picture]:
        """Draw and verify a scene with this thing.

        No reference image is used: only the true value has a portrait, so a reference would reveal that value.
        """
        models, at_edge = self._models, scene.cue_at_edge
        subject, *clutter = scene.clutter if at_edge else (thing, *scene.clutter)
        words, role = language_pack(self._plan.language), "edge" if at_edge else "subject"
        description = (words.photo_with_edge if at_edge else words.photo).format(
            subject=named(subject), place=words.places[scene.place], edge=named(thing)
        )

        async def draw(attempt: int) -> tuple[tuple[GeneratedMedium, Picture], str | None]:
            picture = await models.draw(
                DrawRequest(
                    place=scene.place,
                    subject=subject,
                    edge=thing if at_edge else None,
                    edge_size=self._settings.cue_size,
                    clutter=tuple(clutter),
                    seed=self._plan.seed_at("photo", scene.id, attempt),
                )
            )
            if at_edge:
                box = await find_edge(models, picture, thing, topic.trait)
            else:
                box = await find_subject(models, picture, thing, things_of(topic.trait))
            stray_cues = await strays(models, picture, self._plan.unshown(topic))
            cue = Cue(trait=topic.trait.id, role=role, description=named(thing), box=box, verified=box is not None)
            truth = MediumTruth(medium=scene.id, round=None, description=description, cues=(cue,), attempts=attempt)
            result = GeneratedMedium("image", truth, picture.jpeg, strays=stray_cues)
            return (result, picture), photo_failure(result)

        return await until_passed(draw, self._settings.attempts, self._remade)

    async def sent(self, round_id: str, remark: Remark, truth: Truth) -> GeneratedMedium:
        """Return the photo that is sent with a remark."""
        topic, value = remark.topic, truth.shown(remark)
        assert remark.scene and value.thing
        result, _ = await self._photo(topic, remark.scene, value.thing)
        decoy = value != truth.value(topic)
        cue = result.truth.cues[0].model_copy(update={"decoy": decoy, "elsewhere": remark.elsewhere})
        placed = {"medium": f"{round_id}:image", "round": round_id, "cues": (cue,)}
        return replace(result, truth=result.truth.model_copy(update=placed))

    async def asked(self, question: QuestionPlan, things: list[Thing]) -> list[GeneratedMedium]:
        """Return the picture in a question's stem, or else the pictures of its options."""
        assert question.scene
        topic, scene = question.topic, question.scene

        async def option(letter: str, thing: Thing) -> GeneratedMedium:
            result, picture = await self._photo(topic, scene, thing)
            picture = picture.model_copy(update={"jpeg": await asyncio.to_thread(_reencoded, picture.jpeg)})
            box = await find_subject(self._models, picture, thing, things_of(topic.trait))
            cue = result.truth.cues[0].model_copy(update={"box": box, "verified": box is not None})
            truth = result.truth.model_copy(update={"medium": f"{question.id}:{letter}", "cues": (cue,)})
            return GeneratedMedium("image", truth, picture.jpeg)

        if not question.shown:
            return await together(map(option, "ABCD", things))
        result, _ = await self._photo(topic, scene, question.shown)
        return [
            GeneratedMedium("image", result.truth.model_copy(update={"medium": f"{question.id}:image"}), result.data)
        ]
