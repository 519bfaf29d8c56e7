"""The tokens of texts, photos and clips whose count no model reports: an estimate, and a safe upper bound."""

import math
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache

from cueforge.schemas.io.media import open_clip, open_image

# Today's vocabularies hold most English words whole. `tokens.estimate` is higher, since it must fit a context.
_PIECE = re.compile(r"[A-Za-z]{1,10}|[0-9]{1,3}|[!-/:-@\[-`{-~]{1,3}|[\u00c0-\u07ff]{1,3}|\S")
_PATCH = 28  # pixels on the side of the square that is one token
_CLIP_TOKENS, _MOST_CLIP_TOKENS = 25, 50  # in a second
_TURN_TOKENS, _MOST_TURN_TOKENS = 3, 16  # a chat template's markers
_MOST_TEMPLATE_TOKENS = 128  # a chat template's own system prompt
_FEWEST_RESERVED_PER_PHOTO = 4096  # some services scale small photos up
_SPOKEN_TOKENS = 3.2  # in a second
_SLOWEST_SPOKEN_BYTES, _LONGEST_PAUSE = 5, 5  # in a second, and seconds


@lru_cache(maxsize=4096)
def _line_tokens(line: str) -> int:
    return len(_PIECE.findall(line))


def text_tokens(text: str) -> int:
    """Estimate a text's tokens. A history's lines recur in every prompt, so they are counted once."""
    lines = text.split("\n")
    return sum(map(_line_tokens, lines)) + len(lines) - 1


def photo_tokens(data: bytes) -> int:
    with suppress(OSError, ValueError), open_image(data) as image:
        return math.ceil(image.width / _PATCH) * math.ceil(image.height / _PATCH)
    return _FEWEST_RESERVED_PER_PHOTO


def clip_seconds(data: bytes) -> float:
    """Return a clip's length, or 0 if it cannot be read."""
    with suppress(OSError, ValueError, RuntimeError), open_clip(data) as clip:
        return round(float(clip.frames / clip.samplerate), 3)
    return 0


def speech_seconds(text: str) -> float:
    """Estimate how long a text takes to speak."""
    return round(text_tokens(text) / _SPOKEN_TOKENS, 3)


def most_speech_seconds(text: str) -> float:
    return len(text.encode()) / _SLOWEST_SPOKEN_BYTES + _LONGEST_PAUSE


@dataclass(frozen=True)
class Prompt:
    """All that a model reads in one request."""

    texts: tuple[str, ...] = ()
    photos: tuple[bytes, ...] = ()
    clips: tuple[bytes, ...] = ()
    turns: int = 0
    schema: str = ""
    """The reply's JSON Schema, which only some services count."""

    def tokens(self) -> int:
        """Return an estimate of the tokens."""
        media = sum(map(photo_tokens, self.photos)) + _CLIP_TOKENS * sum(map(clip_seconds, self.clips))
        return max(1, sum(map(text_tokens, self.texts)) + math.ceil(media) + _TURN_TOKENS * self.turns)

    def most_tokens(self) -> int:
        """Return an upper bound on the tokens. No tokenizer makes more than one token of a byte."""

        def parts() -> Iterator[float]:
            yield from (len(text.encode(errors="replace")) for text in (*self.texts, self.schema))
            yield from (max(_FEWEST_RESERVED_PER_PHOTO, 2 * photo_tokens(photo)) for photo in self.photos)
            yield from (_MOST_CLIP_TOKENS * (clip_seconds(clip) + 1) for clip in self.clips)
            yield _MOST_TURN_TOKENS * (self.turns + 1) + (_MOST_TEMPLATE_TOKENS if self.turns else 0)

        return math.ceil(sum(parts()))
