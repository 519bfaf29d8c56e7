"""Each role is an async function from one kind of request to one kind of reply."""

import operator
from dataclasses import dataclass
from typing import Annotated, Any, Literal, Protocol, Self, TypeVar

from pydantic import ConfigDict, Field, JsonValue

from cueforge.schemas.base import Language, Record, sha256
from cueforge.schemas.catalog import Place, Sound, Thing
from cueforge.schemas.errors import CueforgeError
from cueforge.schemas.gold import Box
from cueforge.schemas.history import Modality
from cueforge.schemas.store import Store


class ModelError(CueforgeError):
    """A call failed. It is counted and shown, never journalled, and tried again by the next run."""


class Unavailable(ModelError):
    """The fault is this replica's, not the request's, so another may serve it."""


class Hopeless(ModelError):
    """Every call will fail in this way, as with a wrong key or name."""


class Rejected(ModelError):
    """A content filter, or the model itself, declined this request. Repeating it is useless; rewording it may help."""


class EmptyReply(ModelError):
    """The model replied with no text. A caller that samples may try another seed."""


class Media(Record):
    """A medium in a request. It travels by path if it has one. Only its hash identifies the request."""

    sha256: str
    url: Annotated[str | None, Field(exclude=True)] = None
    data: Annotated[bytes | None, Field(exclude=True, repr=False)] = None

    @classmethod
    def of(cls, data: bytes) -> Self:
        return cls(sha256=sha256(data), data=data)

    def read(self) -> bytes:
        return Store(self.url).read() if self.url else self.data or b""


class Shown(Record):
    """A photo or a clip in a chat turn."""

    kind: Modality
    media: Media
    at: int = 0
    """It stands before this character of the turn's text."""


class Turn(Record):
    role: Literal["system", "user", "assistant"]
    text: str
    shown: tuple[Shown, ...] = ()
    """In order."""

    def parts(self) -> list[str | Shown]:
        """The text and the media, interleaved."""
        parts: list[str | Shown] = []
        start = 0
        for one in self.shown:
            parts += [self.text[start : one.at], one]
            start = one.at
        return [part for part in (*parts, self.text[start:]) if part]


class Timed(Record):
    seconds: float = 0.0
    """The model's time on this call. The journal keeps it, so a replayed call reports the same."""
    served: str | None = None
    """The model that an endpoint says it used, if that is not the one that was asked for."""


class ChatRequest(Record):
    turns: tuple[Turn, ...]
    max_tokens: int
    temperature: float = 0
    seed: int = 0
    stop: tuple[str, ...] = ()
    choices: tuple[str, ...] = ()
    """The replies that count. A backend that can, returns the likeliest of them instead of writing."""
    json_schema: dict[str, JsonValue] | None = None
    """The form of the reply. A backend that can, enforces it; the caller checks the reply all the same."""


class ChatReply(Timed):
    text: str
    cut: bool = False
    """It ended at `max_tokens`."""
    prompt_tokens: int | None = None
    reused_tokens: int | None = None
    output_tokens: int | None = None


class DrawRequest(Record):
    place: Place | None
    """Null for a portrait: the subject alone, on plain white."""
    subject: Thing
    edge: Thing | None = None
    edge_size: float = 0
    """Its longer side, as a share of the picture's height."""
    clutter: tuple[Thing, ...] = ()
    subject_portrait: Media | None = None
    """What the subject looks like."""
    edge_portrait: Media | None = None
    seed: int


class _WithBytes(Timed):
    model_config = ConfigDict(ser_json_bytes="base64", val_json_bytes="base64")


class Picture(_WithBytes):
    jpeg: bytes = Field(repr=False)
    subject: Box | None = None
    """Where it was put. Null if a generator chose the place, which the verifier must then find."""
    edge: Box | None = None


class SpeakRequest(Record):
    text: str
    voice: str
    language: Language = "en"
    seed: int


class SoundRequest(Record):
    sound: Sound
    seconds: float
    seed: int


class Clip(_WithBytes):
    wav: bytes = Field(repr=False)


class SpotRequest(Record):
    """Which of these things shows most clearly in any of these parts of the picture?"""

    image: Media
    boxes: tuple[Box, ...]
    names: tuple[str, ...]


class HearRequest(Record):
    """Which of these sounds is behind the speech? With none given: any that the model knows."""

    audio: Media
    sounds: tuple[Sound, ...] = ()
    alone: bool = False
    """The clip is the background on its own, with no speech over it."""
    closed_class: bool = Field(default=False, exclude_if=operator.not_)
    """For a model that has `Prepared.knows_only`: the caller has checked that the clip's sound is from that source.

    It also keeps the reply apart, in a journal, from replies about clips that nobody checked.
    """


class Pick(Timed):
    name: str | None
    """Null if none of them is there."""
    box: Box | None = None
    """For a picture: the part in which it was found."""


class TranscribeRequest(Record):
    audio: Media
    language: str = "en"


class Transcript(Timed):
    text: str
    cut: bool = False


class EmbedRequest(Record):
    text: str


class EncodeRequest(Record):
    """One vector for all that is given, in a space that text, photos and clips share."""

    text: str = ""
    image: Media | None = None
    audio: Media | None = None


class Embedding(Timed):
    vector: tuple[float, ...]
    """Of length 1."""
    prompt_tokens: int | None = None


class RerankRequest(Record):
    query: str
    text: str


class Relevance(Timed):
    score: float = Field(allow_inf_nan=False)
    prompt_tokens: int | None = None


Request = TypeVar("Request", contravariant=True)
Reply = TypeVar("Reply", covariant=True)


class Model(Protocol[Request, Reply]):
    async def __call__(self, request: Request, /) -> Reply: ...


Chat = Model[ChatRequest, ChatReply]


@dataclass(frozen=True)
class Models:
    """What a unit is handed. Calling a role that its job did not ask for is an error."""

    write: Chat
    judge: Chat
    answer: Chat
    see: Chat
    draw: Model[DrawRequest, Picture]
    speak: Model[SpeakRequest, Clip]
    sound: Model[SoundRequest, Clip]
    spot: Model[SpotRequest, Pick]
    hear: Model[HearRequest, Pick]
    transcribe: Model[TranscribeRequest, Transcript]
    embed: Model[EmbedRequest, Embedding]
    encode: Model[EncodeRequest, Embedding]
    rerank: Model[RerankRequest, Relevance]


REPLIES: dict[type[Any], type[Record]] = {
    ChatRequest: ChatReply,
    DrawRequest: Picture,
    SpeakRequest: Clip,
    SoundRequest: Clip,
    SpotRequest: Pick,
    HearRequest: Pick,
    TranscribeRequest: Transcript,
    EmbedRequest: Embedding,
    EncodeRequest: Embedding,
    RerankRequest: Relevance,
}
