"""Text, photos and clips as the blocks of a message in OpenAI's format."""

import base64
from typing import Any, Literal

from cueforge.models.common import audio
from cueforge.models.common.photos import portable
from cueforge.models.protocols import Media, Shown, Turn
from cueforge.schemas.io.media import open_clip

ClipFormat = Literal["base64", "data-url", "audio_url"]


def as_wav(medium: Media) -> bytes:
    """Return a clip as a 16-bit mono WAV file at 16 kHz, the format that the embedded models get."""
    data = medium.read()
    with open_clip(data) as clip:
        is_standard = (clip.format, clip.subtype, clip.channels, clip.samplerate) == ("WAV", "PCM_16", 1, audio.RATE)
    return data if is_standard else audio.encode(audio.decode(data))


def text_block(text: str) -> dict[str, Any]:
    return {"type": "text", "text": text}


def image_block(data: bytes) -> dict[str, Any]:
    kind, data = portable(data)
    return {"type": "image_url", "image_url": {"url": f"data:{kind};base64,{base64.b64encode(data).decode()}"}}


def audio_block(medium: Media, form: ClipFormat) -> dict[str, Any]:
    encoded = base64.b64encode(as_wav(medium)).decode()
    url = f"data:audio/wav;base64,{encoded}"
    if form == "audio_url":
        return {"type": "audio_url", "audio_url": {"url": url}}
    return {"type": "input_audio", "input_audio": {"data": encoded if form == "base64" else url, "format": "wav"}}


def message(turn: Turn, clips: ClipFormat) -> dict[str, Any]:
    """Return a turn as a message. Its content is a list of blocks if it has media, and otherwise a string."""

    def block(part: str | Shown) -> dict[str, Any]:
        if isinstance(part, str):
            return text_block(part)
        return image_block(part.media.read()) if part.kind == "image" else audio_block(part.media, clips)

    return {"role": turn.role, "content": [block(part) for part in turn.parts()] if turn.shown else turn.text}
