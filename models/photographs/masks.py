"""COCO's three ways to write a mask: polygons, run lengths, and run lengths packed into a string."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

Floats = NDArray[np.floating[Any]]
Mask = NDArray[np.bool_]
Rect = tuple[float, float, float, float]
"""A rectangle as its left, top, right and bottom, in a photograph's pixels."""

_OVERSAMPLING = 2


@dataclass(frozen=True, slots=True, eq=False)
class Polygons:
    parts: tuple[Floats, ...]
    """The corners of each part, as rows of x and y."""

    def bounds(self) -> Rect:
        corners = np.concatenate(self.parts)
        (left, top), (right, bottom) = corners.min(axis=0).tolist(), corners.max(axis=0).tolist()
        return left, top, right, bottom

    def draw(self, window: Rect, size: tuple[int, int]) -> Mask:
        """Return the mask within a window of the photograph, resampled to this width and height."""
        canvas = Image.new("L", (size[0] * _OVERSAMPLING, size[1] * _OVERSAMPLING))
        scale = np.divide(canvas.size, (window[2] - window[0], window[3] - window[1]))
        for part in self.parts:
            ImageDraw.Draw(canvas).polygon(((part - window[:2]) * scale).ravel().tolist(), fill=255)
        return np.asarray(canvas.reduce(_OVERSAMPLING)) > 127


@dataclass(frozen=True, slots=True, eq=False)
class Runs:
    lengths: NDArray[np.int64]
    """The lengths of the runs of background and object in turn, down each column from the left."""
    height: int
    width: int

    def bounds(self) -> Rect:
        ends = np.cumsum(self.lengths)
        runs = np.array([ends - self.lengths, ends - 1])[:, 1::2][:, self.lengths[1::2] > 0]
        columns, rows = np.divmod(runs, self.height)
        top, bottom = (0, self.height) if (columns[0] < columns[1]).any() else (rows.min(), rows.max() + 1)
        return float(columns.min()), float(top), float(columns.max() + 1), float(bottom)

    def draw(self, window: Rect, size: tuple[int, int]) -> Mask:
        """Return the mask within a window of the photograph, resampled to this width and height."""
        values = np.resize(np.array([0, 255], np.uint8), len(self.lengths))
        whole = Image.fromarray(np.repeat(values, self.lengths).reshape(self.width, self.height).T)
        return np.asarray(whole.transform(size, Image.Transform.EXTENT, window, Image.Resampling.BILINEAR)) > 127


Outline = Polygons | Runs


def _unpacked(text: str) -> list[int]:
    """Return the run lengths in a string.

    Each is a signed number in groups of five bits, lowest first. From the fourth on, it is the difference from the
    length two before it.
    """
    lengths: list[int] = []
    number = bits = 0
    for group in (ord(character) - ord("0") for character in text):
        number, bits = number | (group & 0b11111) << bits, bits + 5
        if not group & 0b100000:
            number -= 1 << bits if group & 0b10000 else 0
            lengths.append(number + lengths[-2] if len(lengths) > 2 else number)
            number = bits = 0
    return lengths


def outline_of(segmentation: Any, size: tuple[int, int]) -> Outline | None:
    """Return the mask of an annotation in a photograph of this size, or None if it is empty.

    Raise ValueError if it is malformed.
    """
    if not segmentation:
        return None
    if isinstance(segmentation, dict):
        counts, (width, height) = segmentation.get("counts"), size
        lengths = np.array(_unpacked(counts) if isinstance(counts, str) else counts, np.int64, ndmin=1)
        if segmentation.get("size") != [height, width] or lengths.sum() != width * height or (lengths < 0).any():
            raise ValueError(f"its run lengths do not fill an image that is {width} wide and {height} high")
        return Runs(lengths, height, width) if lengths[1::2].any() else None
    parts = segmentation if isinstance(segmentation[0], list) else [segmentation]
    corners = [np.array(part, np.float32).reshape(-1, 2) for part in parts]
    if not all(np.isfinite(part).all() for part in corners):
        raise ValueError("a corner is not a number")
    polygons = tuple(part for part in corners if len(part) > 2)
    return Polygons(polygons) if polygons else None
