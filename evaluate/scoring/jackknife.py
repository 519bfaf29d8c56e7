"""95% jackknife intervals (leaving out one user at a time) for a share that is the unweighted mean of some cells."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]


class Counts(NamedTuple):
    """Count arrays with a row for each user (together with their twin) and a column for each cell.

    Every cell needs at least two users. Any leading axes hold separate data sets, as in a simulation.
    """

    hits: Floats
    asked: Floats
    draws: Floats
    """The same as `asked`, except that twins who share a question and its answer count once."""


class _Share(NamedTuple):
    value: Floats
    low: Floats
    high: Floats
    moves: Floats
    """For each user, how much the value drops when that user is left out."""
    variance: Floats
    personal: Floats
    """The share of the variance that exceeds the variance of independent questions."""


def _share(counts: Counts) -> _Share:
    from scipy.special import stdtrit

    hits, asked, draws = counts
    totals = asked.sum(-2, keepdims=True)
    means = hits.sum(-2, keepdims=True) / totals
    value = means.mean((-2, -1))
    moves = ((hits - means * asked) / (totals - asked)).mean(-1)
    # The usual factor (users - 1) / users is omitted, so that coverage holds even if a few users make most mistakes.
    between = (moves**2).sum(-1)
    single = value * (1 - value)
    # Users who agree by chance are no stronger evidence than the same number of independent questions.
    floor = (1 / draws.sum(-2)).mean(-1) / draws.shape[-1]
    size = 1 / np.maximum(floor, between / np.maximum(single, 1e-12))
    loads = (asked / totals).mean(-1)
    freedom = np.maximum(1, 1 / (loads**2).sum(-1) - 1)  # Kish's effective number of users, minus one
    weight = stdtrit(freedom, 0.975) ** 2 / size
    middle = (value + weight / 2) / (1 + weight)
    half = np.sqrt(weight * single + weight**2 / 4) / (1 + weight)
    low, high = np.clip(middle - half, 0, value), np.clip(middle + half, value, 1)
    return _Share(value, low, high, moves, single / size, np.maximum(0, 1 - floor * size))


def share_interval(counts: Counts) -> tuple[Floats, Floats]:
    """Return Wilson's interval, with Student's t, on the sample size implied by the variance between users."""
    share = _share(counts)
    return share.low, share.high


def difference_interval(first: Counts, second: Counts) -> tuple[Floats, Floats]:
    """Return the interval for the first share minus the second. Both shares must be of the same users.

    The two shares' intervals are combined by Newcombe's method, with the correlation observed across users.
    """
    one, other = _share(first), _share(second)
    correlation = (one.moves * other.moves).sum(-1) / np.maximum(np.sqrt(one.variance * other.variance), 1e-12)
    # Only the user-specific variance can be common to both shares.
    # Any higher correlation is due to chance, and could shrink the interval to a point.
    correlation = np.minimum(correlation, np.sqrt(one.personal * other.personal))

    def reach(own: Floats, others: Floats) -> Floats:
        squared: Floats = np.maximum(0, own**2 + others**2 - 2 * correlation * own * others)
        return np.sqrt(squared)

    value = one.value - other.value
    low = value - reach(one.value - one.low, other.high - other.value)
    high = value + reach(one.high - one.value, other.value - other.low)
    return np.maximum(-1, low), np.minimum(1, high)
