"""Making one session for a user and their twin: its words, its photos and its voice messages."""

import asyncio
from collections import Counter
from collections.abc import Awaitable, Sequence
from dataclasses import replace
from functools import partial
from itertools import takewhile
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
from cueforge.factory.text.writing import Dialogue, Listener, Writer, WritingError
from cueforge.models.protocols import Models, Rejected, ReplyPending
from cueforge.schemas.records.gold import Drop

T = TypeVar("T")


class SessionMaker:
    """Makes the sessions of a user and their twin. Returned lists have one entry for each of the `truths`."""

    def __init__(
        self, plan: Plan, truths: Sequence[Truth], settings: Generate, models: Models, tick: Tick, remade: Counter[str]
    ) -> None:
        self._plan = plan
        self._truths = truths
        self._tick = tick
        judge = models.judge if settings.judge else None
        self._writer_for = partial(Writer, models.write, judge, attempts=settings.attempts, remade=remade)
        self.writer = self._writer_for(plan)
        photographer = Photographer(models, plan.hidden_in_photos(), settings.attempts, remade)
        self.pictures = PictureMaker(photographer, plan, settings)
        self.thread_photos = ThreadPhotoMaker(photographer, plan, settings)
        self._voice_maker = VoiceMaker(models, plan, settings, remade)
        # By session. Events on one subject are written in order, so that each can follow from the last.
        self._has_event = {session.id: asyncio.Event() for session in plan.sessions}
        self._events: dict[str, str] = {}
        self._event_pending: set[str] = set()
        """The sessions whose first event waits for a batch."""

    async def wait_for_events(self, sessions: Sequence[SessionPlan]) -> None:
        """Wait until each of these sessions has its first event, or has failed."""
        for session in sessions:
            await self._has_event[session.id].wait()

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

        drawing = [self._photos(session, session.photo)] if session.photo else []
        drawing += [
            self.thread_photos.sent(round_id, remark, self._truths)
            for round_id, remark in session.remarked()
            if remark.scene
        ]
        photos = asyncio.ensure_future(together(counted("photos", photo) for photo in drawing))
        try:
            dialogue = await counted("dialogues", self._dialogue(session))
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

    async def _dialogue(self, session: SessionPlan) -> Dialogue:
        if session.padding:  # padding builds on no other session, since those vary with the history's length
            writer = self._writer_for(replace(self._plan, topics=(*self._plan.topics, session.topic)))
            return await writer.dialogue(session, (), Listener())
        alike = [other for other in self._plan.sessions if other.topic.trait.id == session.topic.trait.id]
        before = list(takewhile(lambda other: other.id != session.id, alike))
        await self.wait_for_events(before)

        def record_event(event: str) -> None:
            """Record the session's first event, for later sessions to build on.

            The event is kept even if its dialogue fails: waiting for the dialogue would leave the writer half idle.
            """
            self._events.setdefault(session.id, event)
            self._has_event[session.id].set()

        def speak(index: int, text: str) -> None:
            """Start speech synthesis early, but only in the first session on a subject.

            Later the speech model has a queue, and a rewritten dialogue would waste its work.
            """
            if index in session.voices and not before:
                self._voice_maker.speak_early(session.round_id(index), text)

        try:
            if any(other.id in self._event_pending for other in before):  # the prompt cannot be known yet
                raise ReplyPending
            earlier = [self._events[other.id] for other in before if other.id in self._events]
            return await self.writer.dialogue(session, earlier, Listener(record_event, speak))
        except ReplyPending:
            if session.id not in self._events:
                self._event_pending.add(session.id)
            raise
        finally:
            self._has_event[session.id].set()

    async def _photos(self, session: SessionPlan, slot: CueSlot) -> list[GeneratedMedium]:
        return await self.pictures.photos(session, slot, [truth.cue(slot) for truth in self._truths])

    async def _voices(self, round_id: str, text: str, slot: CueSlot) -> Sequence[GeneratedMedium]:
        return await self._voice_maker.messages(round_id, text, slot, [truth.cue(slot) for truth in self._truths])
