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


class _Wilson(NamedTuple):
    """A share with its Wilson interval, and what is needed to combine two such intervals."""

    value: Floats
    low: Floats
    high: Floats
    influence: Floats
    """For each user, how much the value drops when that user is left out."""
    variance: Floats
    user_share: Floats
    """The share of the variance that exceeds the variance of independent questions."""


def _wilson(counts: Counts, confidence: float = 0.95) -> _Wilson:
    from scipy.special import stdtrit

    hits, asked, draws = counts
    totals = asked.sum(-2, keepdims=True)
    means = hits.sum(-2, keepdims=True) / totals
    value = means.mean((-2, -1))
    influence = ((hits - means * asked) / (totals - asked)).mean(-1)
    # The usual factor (users - 1) / users is omitted, so that coverage holds even if a few users make most mistakes.
    between_users = (influence**2).sum(-1)
    question_variance = value * (1 - value)
    # Users who agree by chance are no stronger evidence than the same number of independent questions.
    independent_factor = (1 / draws.sum(-2)).mean(-1) / draws.shape[-1]
    sample_size = 1 / np.maximum(independent_factor, between_users / np.maximum(question_variance, 1e-12))
    user_weights = (asked / totals).mean(-1)
    degrees_of_freedom = np.maximum(1, 1 / (user_weights**2).sum(-1) - 1)  # Kish's effective number of users, minus one
    weight = stdtrit(degrees_of_freedom, (1 + confidence) / 2) ** 2 / sample_size
    centre = (value + weight / 2) / (1 + weight)
    half_width = np.sqrt(weight * question_variance + weight**2 / 4) / (1 + weight)
    low, high = np.clip(centre - half_width, 0, value), np.clip(centre + half_width, value, 1)
    user_share = np.maximum(0, 1 - independent_factor * sample_size)
    return _Wilson(value, low, high, influence, question_variance / sample_size, user_share)


def share_interval(counts: Counts) -> tuple[Floats, Floats]:
    """Return Wilson's interval, with Student's t, on the sample size implied by the variance between users."""
    share = _wilson(counts)
    return share.low, share.high


def difference_interval(first: Counts, second: Counts, confidence: float = 0.95) -> tuple[Floats, Floats]:
    """Return the interval for the first share minus the second. Both shares must be of the same users.

    The two shares' intervals are combined by Newcombe's method, with the correlation observed across users.
    """
    a, b = _wilson(first, confidence), _wilson(second, confidence)
    correlation = (a.influence * b.influence).sum(-1) / np.maximum(np.sqrt(a.variance * b.variance), 1e-12)
    # Only the user-specific variance can be common to both shares.
    # Any higher correlation is due to chance, and could shrink the interval to a point.
    correlation = np.minimum(correlation, np.sqrt(a.user_share * b.user_share))

    def margin(of_a: Floats, of_b: Floats) -> Floats:
        squared: Floats = np.maximum(0, of_a**2 + of_b**2 - 2 * correlation * of_a * of_b)
        return np.sqrt(squared)

    value = a.value - b.value
    low = value - margin(a.value - a.low, b.high - b.value)
    high = value + margin(a.high - a.value, b.value - b.low)
    return np.maximum(-1, low), np.minimum(1, high)
