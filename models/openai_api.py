"""Any role but `sound`, through an OpenAI-compatible endpoint."""

import asyncio
from collections.abc import Callable
from functools import partial
from typing import Any, Literal

from pydantic import ConfigDict, Field

from cueforge.configs.model import ModelSpec
from cueforge.models import openai_chat, openai_media, openai_picks
from cueforge.models import protocols as p
from cueforge.models.backend import Backend, Gender, Prepared, Voice, required_name, source_revision
from cueforge.models.openai_client import Call, Client, reach
from cueforge.models.photo_prompt import WITHOUT_REFERENCES
from cueforge.schemas.base import Record, Text
from cueforge.schemas.manifest import ModelCard

# OpenAI states no genders. These are how its voices are commonly heard.
_VOICES: dict[str, Gender] = {
    "coral": "female",
    "ash": "male",
    "nova": "female",
    "echo": "male",
    "sage": "female",
    "onyx": "male",
    "shimmer": "female",
}
_SIBLINGS = ("openai_chat", "openai_media", "openai_picks", "photo_prompt", "reply_schema", "audio")


class Options(Record):
    """Any other key is a field for each request's body."""

    model_config = ConfigDict(extra="allow")

    voices: dict[Text, Gender] = Field(default=_VOICES, min_length=1)
    """For `speak`: the endpoint's voices."""
    speech: Literal["audio/speech", "chat/completions"] = "audio/speech"
    """For `speak`: a speech model's path, or that of a chat model that replies with audio."""
    limit: Literal["max_tokens", "max_completion_tokens"] = "max_tokens"
    """What the endpoint calls the limit on a reply."""
    references: bool = True
    """For `draw`: false for an endpoint that has no images/edits."""


class OpenAI(Backend):
    roles = ("write", "answer", "see", "draw", "speak", "transcribe", "hear", "spot", "embed")
    options = Options

    @classmethod
    def prepare(cls, spec: ModelSpec, assets: frozenset[str]) -> Prepared:
        name, options = required_name(spec), Options.model_validate(spec.options)
        reach(spec)
        note = None if options.references else WITHOUT_REFERENCES
        return Prepared(
            card=ModelCard(backend=spec.backend, name=name, revision=spec.revision, note=note),
            voices=tuple(Voice(id=id, gender=gender, languages=("en", "zh")) for id, gender in options.voices.items()),
            code=source_revision(cls, *_SIBLINGS),
        )

    def __init__(self, spec: ModelSpec, card: ModelCard) -> None:
        super().__init__(spec, card)
        options = Options.model_validate(spec.options)
        self._client = Client(spec, options.model_extra or {}, {"max_tokens": options.limit})
        self._slots = asyncio.Semaphore(spec.concurrency)
        self._calls: dict[type, Callable[[Any], Call]] = {
            p.ChatRequest: openai_chat.chat,
            p.DrawRequest: partial(openai_media.draw, references=options.references),
            p.SpeakRequest: openai_media.speak if options.speech == "audio/speech" else openai_media.read_aloud,
            p.TranscribeRequest: openai_media.transcribe,
            p.EmbedRequest: openai_media.embed,
            p.SpotRequest: openai_picks.spot,
            p.HearRequest: openai_picks.hear,
        }

    async def __call__(self, request: Any) -> Record:
        async with self._slots:
            return await self._client.send(await asyncio.to_thread(self._calls[type(request)], request))
