"""The things at a photo's edges, from close-ups and from a detector. Neither is told what to look for."""

import io
import re
import unicodedata
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from cueforge.evaluate.common.reading import visible
from cueforge.models.common.photos import decode_rgb
from cueforge.models.protocols import Detection
from cueforge.schemas.records.gold import Box

PROMPT = "Name the main object and its colour."
_COLOUR = "red|orange|yellow|green|blue|purple|violet|pink|brown|black|white|gr[ae]y|beige|tan|gold(?:en)?|silver"
_LEAD_IN = re.compile(
    r"(?i)\A(?:in (?:this|the) \w+,? )?(?:(?:the )?(?:main )?(?:object|subject)[^.:]*?(?::|\b(?:is|are)\b)"
    r"|(?:this|it|there)(?: is| are|['\u2019]s)\b|(?:I|we) (?:can )?see\b|(?:this|the) \w+ shows\b"
    r"|主[要体].{0,8}?[是为:])\s*"
)
_NO_NAME = re.compile(r"(?i)(?:I|sorry|unfortunately|no|not|nothing|unclear)\b|抱歉|对不起|无法|没有")
_NAME_END = re.compile(r"(?i)[.,;:(\n。]| - |\b(?:and (?:its?|they|their|the)|which|that|with|on|in|against|is)\b")
_COLOURED = re.compile(rf"(?i)(?:\b(?:is|are)|colou?r:) ((?:{_COLOUR})(?: and (?:{_COLOUR}))?)\b")
_GRID = 120  # cells along the photo's shorter side
_SIDE = 36  # the side of a close-up, in cells
_CORE = 26  # the side of the central part of a close-up that an object should fill, in cells
_RIM = 0.25  # a close-up's centre is at most this share of the width or the height from a border
_DETECTED_RIM = 0.3  # the same for a detection, with a margin for its box's error
_PIXELS = 512  # the maximum side of a close-up, in pixels


def _box_sums(values: NDArray[np.float64], side: int) -> NDArray[np.float64]:
    """Return, for each cell, the sum of the values in the square around it."""
    total = np.pad(values, ((side // 2 + 1, side // 2), (side // 2 + 1, side // 2))).cumsum(0).cumsum(1)
    sums = total[side:, side:] - total[side:, :-side] - total[:-side, side:] + total[:-side, :-side]
    return np.asarray(sums[: values.shape[0], : values.shape[1]])


def squares(image: Image.Image, count: int) -> list[tuple[int, int, int, int]]:
    """Return up to `count` squares near the border, highest central contrast first. A blank border gives none."""
    scale = min(image.size) / _GRID
    width, height = (min(round(side / scale), 20 * _GRID) for side in image.size)
    fine = np.asarray(image.resize((2 * width, 2 * height), Image.Resampling.BOX), dtype=float)
    contrast = sum((step**2).sum(axis=2) for step in np.gradient(fine, axis=(0, 1)))
    cells = np.asarray(contrast).reshape(height, 2, width, 2).sum(axis=(1, 3))
    salience = _box_sums(cells, _CORE) + _box_sums(cells, _CORE - 6) - _box_sums(cells, _SIDE) / 2
    rows, columns = np.ogrid[:height, :width]
    salience *= np.hypot(rows - height / 2, columns - width / 2) ** 2 / _GRID**2  # the centre may show the subject
    salience[round(_RIM * height) : round((1 - _RIM) * height), round(_RIM * width) : round((1 - _RIM) * width)] = 0
    side = max(1, round(_SIDE * scale))
    found: list[tuple[int, int, int, int]] = []
    while len(found) < count and salience.max() > 1:
        row, column = divmod(int(salience.argmax()), width)
        salience[max(0, row - _SIDE) : row + _SIDE, max(0, column - _SIDE) : column + _SIDE] = 0
        left = min(max(0, round(column / width * image.width - side / 2)), image.width - side)
        top = min(max(0, round(row / height * image.height - side / 2)), image.height - side)
        found.append((left, top, left + side, top + side))
    return found


def close_ups(photo: bytes, count: int) -> list[bytes]:
    """Return up to `count` close-ups of the photo's edges, as PNG files."""
    image, files = decode_rgb(photo), []
    for square in squares(image, count):
        crop, file = image.crop(square), io.BytesIO()
        crop.thumbnail((_PIXELS, _PIXELS))
        crop.save(file, "PNG")
        files.append(file.getvalue())
    return files


def thing_in(reply: str) -> str:
    """Return the object's name in a reply to PROMPT, colour first and with no article, or "" if there is no name."""
    text = _LEAD_IN.sub("", unicodedata.normalize("NFKC", visible(reply)))
    name = _NAME_END.split(text, maxsplit=1)[0]
    has_colour = re.search(rf"(?i)\b(?:{_COLOUR})\b", name)
    colour = None if has_colour else _COLOURED.search(text, len(name))
    name = re.sub(r"(?i)\A(?:an?|the)\b", "", name).strip()
    if _NO_NAME.match(name):
        return ""
    return (f"{colour[1]} {name}" if colour and name else name).lower()


def _is_at_the_rim(box: Box) -> bool:
    across, down = (box.left + box.right) / 2, (box.top + box.bottom) / 2
    return min(across, 1 - across, down, 1 - down) <= _DETECTED_RIM


def at_the_rim(detections: Iterable[Detection]) -> list[Detection]:
    """Return the detections near a border, the surest first. People are not things, so they are left out."""
    found = [one for one in detections if _is_at_the_rim(one.box) and one.name.casefold() != "person"]
    return sorted(found, key=lambda one: -one.score)


def things(described: Iterable[str], detections: Iterable[Detection]) -> tuple[str, ...]:
    """Return the names from the close-ups, and then the detected names that add something: not "cup" to "red cup"."""
    names = list(filter(None, described))
    detected = (one.name.replace("_", " ").lower() for one in at_the_rim(detections))
    added = [name for name in detected if not any(known.endswith(f" {name}") for known in names)]
    return tuple(dict.fromkeys([*names, *added]))
