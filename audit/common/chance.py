"""Significance tests against chance. The independent sample is a family: a user together with their twin."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from statistics import fmean, pvariance
from string import ascii_uppercase
from typing import NamedTuple

from cueforge.schemas.intervals import interval
from cueforge.schemas.records.audit import Figure


class Trial(NamedTuple):
    """A solver's result on one question."""

    family: str
    question: str
    expected: str
    options: int
    right: bool


def _totals(pairs: Iterable[tuple[object, float]]) -> list[float]:
    totals: defaultdict[object, float] = defaultdict(float)
    for unit, value in pairs:
        totals[unit] += value
    return list(totals.values())


def _between_families(trials: Sequence[Trial], values: Sequence[float]) -> float:
    """Return the variance of the values' mean, estimated from the differences between two or more families."""
    mean = sum(values) / len(values)
    excess = _totals((trial.family, value - mean) for trial, value in zip(trials, values, strict=True))
    return sum(total**2 for total in excess) / len(values) ** 2 * len(excess) / (len(excess) - 1)


def _guessing_variance(trials: Sequence[Trial], blind: bool) -> float:
    """Return the variance of the number of right answers, if every guess is random.

    Twins with the same answer share a guess. So do all twins for a `blind` solver, which cannot tell them apart.
    """
    guesses: defaultdict[Trial, Counter[str]] = defaultdict(Counter)
    for trial in trials:
        guess = trial._replace(right=False, expected="" if blind else trial.expected)
        guesses[guess][trial.expected] += 1
    return sum(
        pvariance([*answers.values(), *[0] * (guess.options - len(answers))]) for guess, answers in guesses.items()
    )


def against_chance(trials: Sequence[Trial], inflation: float = 1, *, blind: bool = False) -> Figure:
    """Return the accuracy, with a one-sided t-test over families. The p-value is not corrected for multiple tests.

    The variance is the variance between families, but at least that of random guessing: families that agree by chance
    are no stronger evidence than independent questions. `inflation` multiplies the variance. A `blind` solver is one
    that sees no media.
    """
    from scipy.special import stdtr

    n = len(trials)
    asked = Counter(trial.family for trial in trials)
    right = Counter(trial.family for trial in trials if trial.right)
    value, chance = right.total() / n, sum(1 / trial.options for trial in trials) / n
    if len(asked) < 2:
        return Figure(value=value, n=n, families=1, chance=chance)
    one_guess = fmean((trial.options - 1) / trial.options**2 for trial in trials)
    # Between two options, a blind guess is right for exactly one twin, and has no variance.
    guessing = max(one_guess, _guessing_variance(trials, blind)) / n**2
    variance = max(guessing, _between_families(trials, [trial.right - 1 / trial.options for trial in trials]))
    by_family = [(right[family], count) for family, count in asked.items()]
    return Figure(
        value=value,
        n=n,
        families=len(asked),
        chance=chance,
        interval=interval(by_family, one_guess / guessing, inflation),
        p=float(stdtr(len(asked) - 1, (chance - value) / math.sqrt(inflation * variance))),
    )


def lead(trials: Sequence[Trial], baseline: Sequence[Trial]) -> Figure:
    """Return a solver's accuracy minus the baseline's. Both must have the same questions in the same order."""
    from scipy.special import stdtrit

    gains = [float(trial.right - other.right) for trial, other in zip(trials, baseline, strict=True)]
    n, families = len(gains), len({trial.family for trial in trials})
    value = sum(gains) / n
    if families < 2:
        return Figure(value=value, n=n, families=1)
    by_draw = _totals((trial._replace(right=False), gain - value) for trial, gain in zip(trials, gains, strict=True))
    # Add the variance of one question, so that a few equal results do not shrink the interval to a point.
    variance = max(_between_families(trials, gains), (1 + sum(total**2 for total in by_draw)) / n**2)
    half = float(stdtrit(families - 1, 0.975)) * math.sqrt(variance)
    return Figure(value=value, n=n, families=families, interval=(max(-1, value - half), min(1, value + half)))


def uneven_letters(trials: Sequence[Trial]) -> float:
    """Return the p-value of a chi-squared test that the right answers are spread evenly over the option letters.

    If families differ more than independent draws would, the statistic is divided by that factor (Rao-Scott
    correction).
    """
    from scipy.special import chdtrc

    draws = list(dict.fromkeys(trial._replace(right=False) for trial in trials))  # twins may share an answer
    letters = ascii_uppercase[: max(draw.options for draw in draws)]
    several = len({draw.family for draw in draws}) > 1
    statistic = spread = 0.0
    for place, letter in enumerate(letters):
        chances = [(place < draw.options) / draw.options for draw in draws]
        excess = [(draw.expected == letter) - chance for draw, chance in zip(draws, chances, strict=True)]
        statistic += sum(excess) ** 2 / sum(chances)
        spread += _between_families(draws, excess) * len(draws) ** 2 / sum(chances) if several else 0
    return float(chdtrc(len(letters) - 1, statistic / max(1, spread / (len(letters) - 1))))


def holm(ps: Sequence[float]) -> list[float]:
    """Return the p-values corrected for multiple tests by Holm's method."""
    corrected, highest = [1.0] * len(ps), 0.0
    for rank, index in enumerate(sorted(range(len(ps)), key=ps.__getitem__)):
        corrected[index] = highest = max(highest, min(1.0, (len(ps) - rank) * ps[index]))
    return corrected
