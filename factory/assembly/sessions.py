"""Making one session for a user and their twin: its words, its photos and its voice messages."""

import asyncio
from collections import Counter
from collections.abc import Awaitable, Sequence
from typing import TypeVar

from cueforge.cluster.units import Tick, together
from cueforge.configs.model import Generate
from cueforge.factory.assembly.keys import FinishedSession
from cueforge.factory.common.attempts import REJECTED
from cueforge.factory.media.editing import Photographer
from cueforge.factory.media.medium import GeneratedMedium
from cueforge.factory.media.pictures import PictureMaker
from cueforge.factory.media.thread_photos import ThreadPhotoMaker
from cueforge.factory.media.voices import VoiceMaker
from cueforge.factory.planning.plan import CueSlot, Plan, SessionPlan
from cueforge.factory.planning.truth import Truth
from cueforge.factory.text.author import Author, WritingError
from cueforge.models.protocols import Models, Rejected
from cueforge.schemas.records.gold import Drop

T = TypeVar("T")


class SessionMaker:
    """Makes the sessions of a user and their twin. Returned lists have one entry for each of the `truths`."""

    def __init__(
        self,
        plan: Plan,
        truths: Sequence[Truth],
        author: Author,
        settings: Generate,
        models: Models,
        tick: Tick,
        remade: Counter[str],
    ) -> None:
        self._author = author
        self._truths = truths
        self._tick = tick
        photographer = Photographer(models, plan.hidden_in_photos(), settings.attempts, remade)
        self.pictures = PictureMaker(photographer, plan, settings)
        self.thread_photos = ThreadPhotoMaker(photographer, plan, settings)
        self._voice_maker = VoiceMaker(models, plan, settings, remade)

    async def session(self, session: SessionPlan) -> list[FinishedSession] | Drop:
        try:
            return await self._make(session)
        except (WritingError, Rejected) as failure:
            reason = failure.reason if isinstance(failure, WritingError) else REJECTED
            return Drop(what="session", trait=session.topic.trait.id, reason=reason, detail=str(failure))

    async def _make(self, session: SessionPlan) -> list[FinishedSession]:
        async def counted(stage: str, making: Awaitable[T]) -> T:
            made = await making
            if not session.padding:  # the amount of padding is not known in advance
                self._tick(stage)
            return made

        def speak_early(index: int, text: str) -> None:
            if index in session.voices:
                self._voice_maker.speak_early(session.round_id(index), text)

        drawing = [self._photos(session, session.photo)] if session.photo else []
        drawing += [
            self.thread_photos.sent(round_id, remark, self._truths)
            for round_id, remark in session.remarked()
            if remark.scene
        ]
        photos = asyncio.ensure_future(together(counted("photos", photo) for photo in drawing))
        try:
            dialogue = await counted("dialogues", self._author.dialogue(session, speak_early))
            spoken = await together(
                counted("voice messages", self._voices(session.round_id(index), dialogue.messages[2 * index], slot))
                for index, slot in session.voices.items()
            )
        finally:
            await together([photos, self._voice_maker.settle(map(session.round_id, session.voices))])
        media = [*photos.result(), *spoken]
        return [
            FinishedSession(session, dialogue, tuple(both[side] for both in media)) for side in range(len(self._truths))
        ]

    async def _photos(self, session: SessionPlan, slot: CueSlot) -> list[GeneratedMedium]:
        return await self.pictures.photos(session, slot, [truth.cue(slot) for truth in self._truths])

    async def _voices(self, round_id: str, text: str, slot: CueSlot) -> Sequence[GeneratedMedium]:
        return await self._voice_maker.messages(round_id, text, slot, [truth.cue(slot) for truth in self._truths])
