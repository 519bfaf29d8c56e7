"""A user's outline: a bio and every session's event, in one call. With it, all sessions can be written at once."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field

from cueforge.factory.planning.plan import Plan, SessionPlan
from cueforge.factory.text.author import WritingError
from cueforge.factory.text.drafting import Drafting, Fault
from cueforge.factory.text.session_prompts import outline_prompt
from cueforge.models.protocols import Chat
from cueforge.schemas.base import Record, Text

_CALLS = 2
_TOKENS, _TOKENS_PER_SESSION = 400, 150
_SAME_SUBJECT, _LATEST = 3, 4  # how many earlier events of each kind a session is told


class EventDraft(Record):
    session: Text
    event: Text


class OutlineDraft(Record):
    bio: Text
    events: tuple[EventDraft, ...]


@dataclass(frozen=True)
class Outline:
    """The parts of an outline that passed their checks. A session with no event is written from its occasion."""

    bio: str | None = None
    events: dict[str, str] = field(default_factory=dict)

    def before(self, session: SessionPlan, plan: Plan) -> list[str]:
        """Return the dated events that a session may refer back to: those that have none of its forbidden words."""
        if session.padding:  # padding may repeat nothing that a question asks about
            return []
        forbidden = plan.forbidden(session.topic)
        earlier = [other for other in plan.sessions if other.date < session.date and other.id in self.events]
        earlier = [other for other in earlier if not forbidden.find(self.events[other.id])]
        alike = [other for other in earlier if other.topic is session.topic]
        told = {other.id for other in (*alike[-_SAME_SUBJECT:], *earlier[-_LATEST:])}
        return [f"{other.date}: {self.events[other.id]}" for other in earlier if other.id in told]


def _faults(draft: OutlineDraft, plan: Plan) -> Iterator[tuple[str, Fault]]:
    """Yield each fault with its part: "bio" or a session's id."""
    if word := plan.forbidden().find(draft.bio):
        yield "bio", Fault("leak", f'The bio may not use "{word}".')
    events = {entry.session: entry.event for entry in draft.events}
    for session in plan.sessions:
        if session.id not in events:
            yield session.id, Fault("malformed", f"{session.id} has no event.")
        elif word := plan.forbidden(session.topic).find(events[session.id]):
            yield session.id, Fault("leak", f'The event of {session.id} may not use "{word}".')


async def write_outline(chat: Chat, plan: Plan, remade: Counter[str]) -> Outline:
    """Return the outline. If its mended draft still has faults, the parts that have them are left out and counted."""
    passed = Outline()

    async def check(draft: OutlineDraft) -> Outline | list[Fault]:
        nonlocal passed
        faults = dict(_faults(draft, plan))
        events = {entry.session: " ".join(entry.event.split()) for entry in draft.events if entry.session not in faults}
        passed = Outline(None if "bio" in faults else " ".join(draft.bio.split()), events)
        return list(faults.values()) or passed

    tokens = _TOKENS + _TOKENS_PER_SESSION * len(plan.sessions)
    drafting = Drafting("outline", OutlineDraft, outline_prompt(plan), tokens, plan.seed_at("outline"))
    with suppress(WritingError):
        await drafting.run(chat, check, _CALLS, remade)
    if left_out := sum(session.id not in passed.events for session in plan.sessions):
        remade["event_left_out"] += left_out
    return passed
