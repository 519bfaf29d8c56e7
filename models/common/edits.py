"""The geometry of an edit: a scene's spot, and putting new pixels into it while all others stay as they are."""

from random import Random

from PIL import Image

from cueforge.models.common.photos import as_jpeg
from cueforge.models.protocols import Space
from cueforge.schemas.records.gold import Box

Pixels = tuple[int, int, int, int]
"""A rectangle as its left, top, right and bottom, in pixels."""

BLOCK = 8
"""The side of a JPEG block. A spot is made of whole blocks, so encoding does not carry an edit beyond it."""


def as_box(pixels: Pixels, size: tuple[int, int]) -> Box:
    """Return a rectangle in a picture of this width and height as a `Box`."""
    left, top, right, bottom = (min(1, max(0, round(at / side, 5))) for at, side in zip(pixels, size * 2, strict=True))
    return Box(left=left, top=top, right=right, bottom=bottom)


def as_pixels(box: Box, size: tuple[int, int]) -> Pixels:
    width, height = size
    return round(box.left * width), round(box.top * height), round(box.right * width), round(box.bottom * height)


def spot_at(centre: float, foot: float, space: Space, size: tuple[int, int]) -> Box:
    """Return the spot for a space whose lower edge has its middle near (`centre`, `foot`), inside the picture."""
    width, height = size
    side = BLOCK * max(2, round(space.share * height / BLOCK))
    left = BLOCK * min(max(0, round((centre - side / 2) / BLOCK)), (width - side) // BLOCK)
    top = BLOCK * min(max(0, round((foot - side) / BLOCK)), (height - side) // BLOCK)
    return as_box((left, top, left + side, top + side), size)


def seeded_spot(space: Space, size: tuple[int, int], seed: int) -> Box:
    """Return a spot for a scene that is still to be drawn: low in the middle, or low at the left or right edge."""
    (width, height), rng = size, Random(seed)
    inset = space.share * height / 2 + rng.uniform(0.005, 0.03) * width
    centre = width / 2 if space.central else rng.choice((inset, width - inset))
    foot = 1 if space.rests_on == "frame" else rng.uniform(0.84, 0.96)
    return spot_at(centre, foot * height, space, size)


def composite(scene: Image.Image, edited: Image.Image, spot: Box) -> bytes:
    """Return the scene as a JPEG, with the pixels of `edited`, a picture of the same size, inside the spot."""
    pixels, result = as_pixels(spot, scene.size), scene.convert("RGB")
    result.paste(edited.convert("RGB").crop(pixels), pixels)
    return as_jpeg(result)
