"""Score curves over history length and cue strength, in bins that are the same for every run."""

import math
from collections.abc import Callable

import numpy as np

from cueforge.evaluate.scoring.matrix import ScoreMatrix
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


def curves(matrix: ScoreMatrix) -> dict[Axis, tuple[Point, ...]]:
    """Return a curve for each axis with data: of accuracy, or of the main measure if all questions are free text."""
    scores = matrix.correct
    if matrix.text_scores and matrix.is_free_text.all():
        scores = next(iter(matrix.text_scores.values()))
    answers = matrix.first_answers(matrix.cell())
    by_axis = {}
    for axis, bin_of in _BINS.items():
        values = np.array([getattr(answer, axis) for answer in answers], float)  # None becomes NaN
        bins = np.array([value if math.isnan(value) else bin_of(value) for value in values.tolist()])
        if cells := [bins == number for number in np.unique(bins[~np.isnan(bins)])]:
            by_axis[axis] = tuple(
                Point(**dict(matrix.estimate_mean(scores, [cell])), at=values[cell].mean()) for cell in cells
            )
    return by_axis
