"""How often the report's 95% intervals hold the truth, and how wide they are, on simulated answers.

A user's chance of a right answer is logit-normal: half of its variance is the user's, and half is their own in each
of the six cells of Memory Avg. A twin repeats their user's explicit answers, and shares their implicit chances.
A second system loses some of the first one's right answers and gains some of its wrong ones, at each user's own rates.
"""

import argparse
from collections import defaultdict
from functools import cache
from itertools import product

import numpy as np
from scipy.optimize import brentq
from scipy.special import expit

from cueforge.evaluate.scoring.jackknife import Counts, difference_interval, share_interval

ACCURACIES = [(0.25, 0.25), (0.5, 0.3), (0.8, 0.4), (0.95, 0.25), (0.95, 0.95)]  # explicit, implicit
DEVIATIONS = [0, 0.5, 1]  # between users, in logits
SIZES = ["equal", "unequal", "small"]
CHANGES = {"near": (0.03, 0.01), "far": (0.3, 0.1)}  # the shares of right answers lost, and of wrong ones gained
EXPLICIT = np.array([True, True, True, False, False, False])
SIDES = [slice(0, 3), slice(3, 6)]
NAIVE = "accuracy, with questions taken as independent"


@cache
def middle(mean, deviation):
    """The logit around which chances average `mean`."""
    points, weights = np.polynomial.hermite_e.hermegauss(40)
    return brentq(lambda logit: np.average(expit(logit + deviation * points), weights=weights) - mean, -20, 20)


def chances(rng, means, deviation, shape):
    normal = (rng.normal(size=(*shape, 1)) + rng.normal(size=(*shape, 6))) / np.sqrt(2)
    return expit(np.array([middle(mean, deviation) for mean in means]) + deviation * normal)


def questions(rng, sizes, shape):
    """For each user and cell: 20; or 20 on average, with one user in 20 at over thrice the median; or 1 or 2."""
    if sizes == "small":
        return rng.integers(1, 3, (*shape, 6))
    if sizes == "unequal":
        return 1 + rng.poisson(rng.lognormal(-0.245, 0.7, (*shape, 1)) * np.array([38, 13, 6, 6, 32, 19]))
    return np.full((*shape, 6), 20)


def simulate(rng, runs, users, accuracies, deviation, sizes, twins):
    """Each figure's name, its truth, and its interval in each run."""
    shape, means = (runs, users), np.repeat(accuracies, 3)
    once = questions(rng, sizes, shape)
    copies = np.where(EXPLICIT & twins, 2, 1)
    drawn = once * np.where(~EXPLICIT & twins, 2, 1)
    hits = rng.binomial(drawn, chances(rng, means, deviation, shape))

    def cells(marks, columns):
        return Counts((marks * copies)[..., columns], (drawn * copies)[..., columns], drawn[..., columns])

    def pooled(marks):
        return Counts(*(part.sum(-1, keepdims=True) for part in cells(marks, slice(6))))

    overall = pooled(hits)
    yield "accuracy", means.mean(), share_interval(overall)
    yield NAIVE, means.mean(), naive(overall.hits.sum((1, 2)), overall.asked.sum((1, 2)))
    yield "one cell", means[2], share_interval(cells(hits, slice(2, 3)))
    for side in SIDES:
        yield "Memory Avg.", means[side].mean(), share_interval(cells(hits, side))
    yield "gap", accuracies[0] - accuracies[1], difference_interval(*(cells(hits, side) for side in SIDES))
    for loss, gain in CHANGES.values():
        lost = rng.binomial(hits, chances(rng, [loss] * 6, deviation, shape))
        gained = rng.binomial(drawn - hits, chances(rng, [gain] * 6, deviation, shape))
        truths = means * loss - (1 - means) * gain
        yield "difference in accuracy", truths.mean(), difference_interval(pooled(lost), pooled(gained))
        for side in SIDES:
            found = difference_interval(cells(lost, side), cells(gained, side))
            yield "difference in Memory Avg.", truths[side].mean(), found


def naive(right, asked):
    """Wilson's interval on the questions."""
    centre, half = right + 1.96**2 / 2, 1.96 * np.sqrt(right * (asked - right) / asked + 1.96**2 / 4)
    return (centre - half) / (asked + 1.96**2), (centre + half) / (asked + 1.96**2)


def measure(users, runs, cases, seed=0):
    """By figure, each case's coverage, its mean width, and the width of the middle 95% of its intervals' centres."""
    rng, found = np.random.default_rng([seed, users]), defaultdict(list)
    for case in cases:
        for name, truth, (low, high) in simulate(rng, runs, users, *case):
            least = np.ptp(np.quantile((low + high) / 2, [0.025, 0.975]))
            found[name].append((np.mean((low <= truth) & (truth <= high)), np.mean(high - low), least))
    return {name: np.array(rows).T for name, rows in found.items()}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--users", type=int, nargs="+", default=[10, 20])
    parser.add_argument("--runs", type=int, default=3000, help="for each case")
    arguments = parser.parse_args()
    cases = list(product(ACCURACIES, DEVIATIONS, SIZES, (False, True)))
    print(f"{len(cases)} cases of {arguments.runs} runs. Coverage is in percent, and width in points.\n")
    print("| Figure | Users | Lowest coverage | Mean coverage | Mean width | Spread |")
    print("|---|---|---|---|---|---|")
    for users in arguments.users:
        for name, (coverage, width, least) in measure(users, arguments.runs, cases).items():
            figures = (coverage.min(), coverage.mean(), width.mean(), least.mean())
            print(f"| {name} | {users} | {' | '.join(f'{100 * figure:.1f}' for figure in figures)} |")


if __name__ == "__main__":
    main()
