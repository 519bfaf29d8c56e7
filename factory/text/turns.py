"""The author for small models. It orders the writer's calls, so that each event can follow from the earlier ones."""

import asyncio
from collections import Counter
from dataclasses import replace
from functools import partial
from itertools import takewhile

from cueforge.factory.common.attempts import REJECTED
from cueforge.factory.planning.plan import Plan, QuestionPlan, SessionPlan
from cueforge.factory.text.author import Dialogue, OnMessage
from cueforge.factory.text.writing import Listener, Writer
from cueforge.models.protocols import Chat, ReplyPending
from cueforge.schemas.records.gold import Profile


class TurnAuthor:
    no_bio = REJECTED

    def __init__(self, chat: Chat, judge: Chat | None, plan: Plan, attempts: int, remade: Counter[str]) -> None:
        self._plan = plan
        self._writer_for = partial(Writer, chat, judge, attempts=attempts, remade=remade)
        self._writer = self._writer_for(plan)
        self._settled = {session.id: asyncio.Event() for session in plan.sessions}
        """Set once a session has its first event, or has failed."""
        self._events: dict[str, str] = {}
        self._pending: set[str] = set()
        """The sessions that wait for the reply of a batch."""

    async def profile(self) -> Profile:
        return await self._writer.profile()

    async def question(self, question: QuestionPlan) -> str:
        for settled in self._settled.values():  # no other model waits for a stem, so dialogues go first
            await settled.wait()
        return await self._writer.question(question)

    async def dialogue(self, session: SessionPlan, on_message: OnMessage) -> Dialogue:
        if session.padding:  # padding builds on no other session, since those vary with the history's length
            writer = self._writer_for(replace(self._plan, topics=(*self._plan.topics, session.topic)))
            return await writer.dialogue(session, (), Listener())

        def record_event(event: str) -> None:
            """The event is kept even if its dialogue fails: waiting for that would leave the writer half idle."""
            self._events.setdefault(session.id, event)
            self._settled[session.id].set()

        alike = [other.id for other in self._plan.sessions if other.topic.trait.id == session.topic.trait.id]
        before = list(takewhile(lambda other: other != session.id, alike))
        # Only a subject's first session is spoken early. Later the speech model has a queue, and a rewritten dialogue
        # would waste its work.
        listener = Listener(record_event) if before else Listener(record_event, on_message)
        try:
            return await self._writer.dialogue(session, await self._events_of(before), listener)
        except ReplyPending:
            self._pending.add(session.id)
            raise
        finally:
            self._settled[session.id].set()

    async def _events_of(self, sessions: list[str]) -> list[str]:
        """Return these sessions' events. If one waits for a batch, the next prompt cannot be known yet."""
        for session in sessions:
            await self._settled[session].wait()
            if session in self._pending and session not in self._events:
                raise ReplyPending
        return [self._events[session] for session in sessions if session in self._events]
