"""What a memory system is, and all that it is ever handed."""

import datetime
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

from cueforge.models.protocols import ChatRequest, EmbedRequest, Models, Turn
from cueforge.schemas.history import Question


@dataclass(frozen=True)
class Entry:
    """A round of the history, or something that a memory made of some rounds."""

    text: str
    date: datetime.date | None = None
    rounds: tuple[str, ...] = ()
    """The ids of the rounds that it comes from."""
    media: tuple[str, ...] = ()
    """Paths or URLs of its photos and clips. `text` already has their captions."""


class Context:
    """A memory's settings and models. Calls made through it are journalled and counted."""

    def __init__(self, user: str, k: int, models: Models) -> None:
        self.user = user
        """The user's name."""
        self.k = k
        self._models = models

    async def embed(self, text: str) -> Sequence[float]:
        """A vector of length 1. Needs "embed" among the memory's roles."""
        return (await self._models.embed(EmbedRequest(text=text))).vector

    async def chat(self, prompt: str, max_tokens: int = 256) -> str:
        """A reply from the answering model."""
        request = ChatRequest(turns=(Turn(role="user", text=prompt),), max_tokens=max_tokens)
        return (await self._models.answer(request)).text


class Memory(ABC):
    """One user's memory. It starts empty, is written session by session, and is then only read."""

    roles: ClassVar[tuple[str, ...]] = ()
    """The models that it calls, besides the answerer."""
    ranked: ClassVar[bool] = False
    """It recalls its best k entries, best first, so recall at k is reported."""

    def __init__(self, context: Context) -> None:
        self.context = context

    @abstractmethod
    async def write(self, session: Sequence[Entry]) -> None:
        """Take in one session's rounds."""

    @abstractmethod
    async def recall(self, question: Question) -> Sequence[Entry]:
        """What the answerer should read. Many recalls run at once, and none may change the memory."""

    async def close(self) -> None:  # noqa: B027 (most memories hold nothing to release)
        """Release what it holds."""
