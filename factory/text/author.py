"""An author is the source of one user's words. It sees the plan, and never an implicit value."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Protocol

from cueforge.factory.planning.plan import Person, QuestionPlan, SessionPlan
from cueforge.schemas.errors import CueforgeError
from cueforge.schemas.records.gold import Profile


class WritingError(CueforgeError):
    """No attempt passed the checks. There is no canned text to fall back on."""

    def __init__(self, what: str, reason: str, text: str) -> None:
        super().__init__(f"no {what} passed the checks; the last failed as {reason}: {text!r}")
        self.reason = reason


@dataclass(frozen=True)
class Dialogue:
    event: str
    messages: tuple[str, ...]
    """The messages, alternating between the user and the assistant."""
    evidence: Mapping[str, tuple[int, ...]] = field(default_factory=dict)
    """The rounds that state each of the session's facts, by trait."""


OnMessage = Callable[[int, str], None]
"""Gets a round's index and its user message early, before the dialogue has passed its checks."""


class Author(Protocol):
    """Each method raises WritingError if no text passes its checks."""

    no_bio: str
    """The reason that is counted if the profile has no bio."""

    async def profile(self) -> Profile: ...

    async def dialogue(self, session: SessionPlan, on_message: OnMessage) -> Dialogue: ...

    async def question(self, question: QuestionPlan) -> str: ...


def profile_of(person: Person, bio: str | None) -> Profile:
    return Profile(
        name=person.name,
        age=person.age,
        gender=person.gender,
        occupation=person.occupation,
        temperament=person.temperament,
        bio=bio,
        voice=person.voice,
    )
