"""A history's length in tokens: its typed and spoken words, and its photos."""

import io
from collections.abc import Callable

from PIL import Image

from cueforge.factory.assembly.keys import FinishedSession

_PIXELS = 28  # the side of the square that counts as one token
IMAGE_TOKENS = f"one for each {_PIXELS} by {_PIXELS} pixels"


def picture_tokens(width: int, height: int) -> int:
    return max(1, round(width / _PIXELS)) * max(1, round(height / _PIXELS))


def session_tokens(written: FinishedSession, text_tokens: Callable[[str], int]) -> int:
    sizes = [Image.open(io.BytesIO(made.data)).size for made in written.media if made.kind == "image"]
    return sum(map(text_tokens, written.dialogue.messages)) + sum(picture_tokens(*size) for size in sizes)
