"""What a memory system is, and all that it is ever handed."""

import datetime
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar, Literal

from pydantic import JsonValue

from cueforge.evaluate.thinking_room import reply_past_thinking
from cueforge.models.protocols import (
    ChatReply,
    ChatRequest,
    EmbedRequest,
    EncodeRequest,
    Media,
    Models,
    RerankRequest,
    Shown,
    Turn,
)
from cueforge.models.tokens import estimate
from cueforge.schemas.history import Modality, Option, Question
from cueforge.schemas.result import CUTOFFS, IndexKind


@dataclass(frozen=True)
class Attachment:
    """A photo or a clip that has a file."""

    kind: Modality
    url: str
    sha256: str
    text: str = ""
    """Its caption, or its transcript and what is heard behind that."""
    label: str = ""
    """A photo's id, where the history shows ids because answers name them."""
    things: tuple[str, ...] = ()
    """The names of what was made out at its edges, or behind its speech."""

    @property
    def media(self) -> Media:
        return Media(sha256=self.sha256, url=self.url)

    def read(self) -> bytes:
        return self.media.read()


@dataclass(frozen=True)
class Entry:
    """A round of the history, or something that a memory made of some rounds."""

    text: str
    """With its captions and transcripts."""
    date: datetime.date | None = None
    rounds: tuple[str, ...] = ()
    """The ids of the rounds that it holds, which count as retrieved. A summary or an insight holds none."""
    media: tuple[Attachment, ...] = ()
    typed: str = ""
    """A round's text without the captions and transcripts of `media`."""
    unseen: str = ""
    """A round's text without the photos of `media`. Its clips are in words."""
    fileless: tuple[Modality, ...] = ()
    """The kinds of a round's media that have no file. They are only words, in each of its texts."""


@dataclass(frozen=True)
class Context:
    """A memory's settings and models. Calls made through it are journalled and counted."""

    user: str
    """An opaque id of 32 hex digits. No two people share one, and it is the same when a run is repeated."""
    k: int
    _models: Models
    options: Any = None
    """An instance of the memory's `Options`."""
    language: str = "en"
    budget: int | None = None
    """The most tokens that the answerer will read. A ranked recall loses its last entries, any other its first."""
    index: IndexKind = "text"
    encodes: frozenset[Modality] = frozenset()
    """The media that `encode` takes."""
    tokens: Callable[[str], int] = estimate
    """How many tokens a text has."""
    name: str = ""
    """The user's name, as the history has it. Twins share one, and so may strangers."""
    _as_words: frozenset[Modality] = frozenset()
    """The media that `encode` replaces with their words, since the encoder knows only other sounds."""
    _pictures: Mapping[str, Attachment] = field(default_factory=dict)
    _events: Counter[str] = field(default_factory=Counter)
    _seen: dict[str, set[str]] = field(default_factory=dict)
    """By a picture's hash, what `see` has said of it."""

    @property
    def depth(self) -> int:
        """A ranked memory that returns this many entries gets recall at every cut-off. The answerer reads k."""
        return max(self.k, *CUTOFFS)

    def count(self, event: str, times: int = 1) -> None:
        """Show in the report that something happened, such as a reply that could not be read."""
        self._events[event] += times

    def picture(self, option: Option) -> Attachment | None:
        """The file of an option that is a picture. Its caption is the option's text."""
        return self._pictures.get(option.image or "")

    def pictures(self, question: Question) -> list[Attachment]:
        """The files of the pictures in a question's stem. Their captions end its text."""
        return [self._pictures[medium] for medium in question.media if medium in self._pictures]

    async def embed(self, text: str) -> Sequence[float]:
        """A vector of length 1, from the `embed` role."""
        return (await self._models.embed(EmbedRequest(text=text))).vector

    async def encode(self, text: str = "", medium: Attachment | None = None) -> Sequence[float]:
        """A vector of length 1 for a text, a medium or both together, from the `encode` role."""
        if medium and medium.kind in self._as_words:
            self.count("media indexed as words, which the encoder cannot take")
            text, medium = f"{text} {medium.text}".strip(), None
        given = {medium.kind: medium.media} if medium else {}
        request = EncodeRequest(text=text, image=given.get("image"), audio=given.get("audio"))
        return (await self._models.encode(request)).vector

    async def rerank(self, query: str, text: str) -> float:
        """How well a text answers a query, from the `rerank` role. Higher is better, on the model's own scale."""
        return (await self._models.rerank(RerankRequest(query=query, text=text))).score

    async def chat(
        self,
        prompt: str | Sequence[tuple[Literal["system", "user", "assistant"], str]],
        max_tokens: int = 256,
        *,
        choices: Sequence[str] = (),
        stop: Sequence[str] = (),
        json_schema: dict[str, JsonValue] | None = None,
    ) -> str:
        """A reply from the `answer` role, to a text or to turns of role and text.

        `choices`, each one token, and `json_schema` bind only a backend that can enforce them: check the reply.
        """
        turns = [("user", prompt)] if isinstance(prompt, str) else prompt
        request = ChatRequest(
            turns=tuple(Turn.model_validate({"role": role, "text": text}) for role, text in turns),
            max_tokens=max_tokens,
            choices=tuple(choices),
            stop=tuple(stop),
            json_schema=json_schema,
        )
        return self._text(await reply_past_thinking(self._models.answer, request))

    async def see(
        self,
        prompt: str,
        pictures: Sequence[Attachment],
        max_tokens: int = 256,
        *,
        choices: Sequence[str] = (),
        json_schema: dict[str, JsonValue] | None = None,
    ) -> str:
        """A reply from the `see` role. The pictures stand before the prompt, and the rest is as for `chat`."""
        shown = tuple(Shown(kind=picture.kind, media=picture.media) for picture in pictures)
        turn = Turn(role="user", text=prompt, shown=shown)
        request = ChatRequest(turns=(turn,), max_tokens=max_tokens, choices=tuple(choices), json_schema=json_schema)
        text = self._text(await reply_past_thinking(self._models.see, request))
        for picture in pictures:
            self._seen.setdefault(picture.sha256, set()).add(text)
        return text

    def _text(self, reply: ChatReply) -> str:
        if reply.cut:
            self.count("replies cut at their limit")
        return reply.text


class Memory(ABC):
    """One user's memory. It starts empty, is written session by session, and is then only read."""

    roles: ClassVar[tuple[str, ...]] = ()
    """The models that it calls: "answer" for chat, "see", "embed", "encode", "rerank"."""
    ranked: ClassVar[bool] = False
    """It recalls its best entries first. The answerer reads k of them, and recall and precision are reported."""
    gpus: ClassVar[float] = 0
    """GPUs for its own code."""
    Options: ClassVar[type[Any] | None] = None
    """A dataclass or a pydantic model for its entry in `evaluate.options`."""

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
