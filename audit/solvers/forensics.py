"""Measuring the traces that editing leaves in a photo, and mixing in a clip. Nothing here recognises a cue."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cueforge.models.common import audio
from cueforge.models.common.edits import BLOCK, as_pixels
from cueforge.schemas.io.media import open_image
from cueforge.schemas.records.gold import Box

Traces = dict[str, float]
_FRAME = audio.RATE // 20
_QUIETEST = 1e-5  # below one step of a 16-bit sample


class Measured(NamedTuple):
    of_file: Traces
    """Traces of the file as a whole, and of the settings that it was made with."""
    of_cue: Traces
    """Traces measured on the added thing or sound. They partly tell what it is, which is legitimate evidence, so they
    are used only to tell whether anything was added."""


def _noise_and_blockiness(grey: NDArray[np.float32], left: int) -> tuple[float, float]:
    """Return the logarithms of a region's typical step between pixels, and of the steps' excess at JPEG block borders.

    `left` is the region's first column in the photo.
    """
    if not len(grey) or grey.shape[1] <= BLOCK:
        return 0, 0
    steps = np.abs(np.diff(grey, axis=1))
    at_borders = steps[:, (BLOCK - 1 - left) % BLOCK :: BLOCK]
    return math.log1p(np.median(steps)), math.log1p(at_borders.mean()) - math.log1p(steps.mean())


def photo_traces(data: bytes, edited: Box | None) -> Measured:
    """Measure a photo. The edited box is given, as if by a perfect detector of edits; no edit is an empty box."""
    with open_image(data) as image:
        tables = getattr(image, "quantization", {})
        image.draft("L", image.size)
        grey = np.asarray(image.convert("L"), np.float32)
    (height, width), box = grey.shape, edited or Box(left=0, top=0, right=0, bottom=0)
    left, top, right, bottom = as_pixels(box, (width, height))
    noise, blockiness = _noise_and_blockiness(np.delete(grey, slice(top, bottom), axis=0)[::4], 0)
    box_noise, box_blockiness = _noise_and_blockiness(grey[top:bottom, left:right], left)
    of_file = {
        "file size": len(data),
        "header size": data.find(b"\xff\xda"),  # the marker that starts a JPEG's pixels
        "width": width,
        "height": height,
        "JPEG tables": sum(map(sum, tables.values())),
        "noise outside the box": noise,
        "blockiness outside the box": blockiness,
        "left of the box": box.left,
        "top of the box": box.top,
        "area of the box": (box.right - box.left) * (box.bottom - box.top),
    }
    mismatch = {"noise mismatch": box_noise - noise, "blockiness mismatch": box_blockiness - blockiness}
    return Measured(of_file, mismatch)


def _decibels(amplitude: float) -> float:
    return 20 * math.log10(max(amplitude, _QUIETEST))


def clip_traces(data: bytes) -> Measured:
    samples = audio.decode(data)
    frames = np.resize(samples, (max(1, len(samples) // _FRAME), _FRAME))
    levels, loudness = np.sqrt(np.square(frames).mean(axis=1)), _decibels(audio.level(frames))
    of_file = {
        "file size": len(data),
        "length": len(samples) / audio.RATE,
        "peak": float(np.abs(frames).max()),
        "loudness": loudness,
    }
    in_pauses = {
        "noise floor": _decibels(float(np.quantile(levels, 0.1))) - loudness,
        "level at the ends": _decibels(audio.level(np.concatenate([levels[:8], levels[-8:]]))) - loudness,
    }
    return Measured(of_file, in_pauses)
