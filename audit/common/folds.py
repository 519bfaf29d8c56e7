"""Cross-validation by family: a solver that learns is never tested on a user that it saw, or on their twin."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

CROSS_VALIDATION = 2
"""The factor on a cross-validated solver's variance. Its folds train on each other, so their results are correlated."""
TOO_FEW_FAMILIES = "It needs questions about two users who are not twins."
_FOLDS = 10


def folds_of(families: Sequence[str]) -> NDArray[np.int64]:
    """Return the fold of each example, given its family."""
    numbers = {family: number for number, family in enumerate(dict.fromkeys(families))}
    return np.array([numbers[family] % _FOLDS for family in families])
