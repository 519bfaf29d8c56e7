"""A 95% interval for a share of questions, when questions of one user are not independent."""

import math
from collections.abc import Sequence


def interval(
    users: Sequence[tuple[int, int]], most: float | None = None, inflation: float = 1
) -> tuple[float, float] | None:
    """Return Wilson's interval on the effective sample size, from each user's (right answers, questions) counts.

    The effective size comes from the variance between users, and never exceeds `most`, which defaults to the number of
    questions. Student's t has one degree of freedom fewer than the number of users. `inflation` multiplies the
    variance.
    """
    if len(users) < 2:
        return None
    from scipy.special import stdtrit

    total = sum(asked for _, asked in users)
    share = sum(right for right, _ in users) / total
    variance = sum((right - share * asked) ** 2 for right, asked in users) / total**2 * len(users) / (len(users) - 1)
    size = min(most or total, share * (1 - share) / variance if variance > 0 else math.inf) / inflation
    weight = float(stdtrit(len(users) - 1, 0.975)) ** 2 / size
    middle = (share + weight / 2) / (1 + weight)
    half = math.sqrt(weight * share * (1 - share) + weight**2 / 4) / (1 + weight)
    return max(0, min(share, middle - half)), min(1, max(share, middle + half))
