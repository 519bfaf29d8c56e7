"""Score curves over history length and cue strength, in bins that are the same for every run."""

import math
from collections.abc import Callable

import numpy as np

from cueforge.evaluate.scoring.matrix import Sheet
from cueforge.schemas.records.result import Axis, Point


def _doubling(value: float) -> float:
    """Return the value's bin. Each bin ends at a power of two, as the length of a padded history does."""
    return math.ceil(math.log2(value)) if value > 0 else -math.inf


_BINS: dict[Axis, Callable[[float], float]] = {
    "history_tokens": _doubling,
    "history_rounds": _doubling,
    "cue_area": _doubling,
    "cue_decibels": lambda level: math.ceil(level / 2),
    "cue_count": float,
}


def curves(sheet: Sheet) -> dict[Axis, tuple[Point, ...]]:
    found, answers = {}, sheet.of(sheet.cell())
    measures, written = sheet.measured
    marks = next(iter(measures.values())) if measures and written.all() else sheet.right
    for axis, bin_of in _BINS.items():
        places = np.array([getattr(answer, axis) for answer in answers], float)  # None becomes NaN
        bins = np.array([place if math.isnan(place) else bin_of(place) for place in places.tolist()])
        if cells := [bins == one for one in np.unique(bins[~np.isnan(bins)])]:
            found[axis] = tuple(Point(**dict(sheet.share(marks, [cell])), at=places[cell].mean()) for cell in cells)
    return found
