"""How often all of a leaderboard's rank ranges hold at once, and how wide they are, on simulated answers.

A system's chance of a right answer is logit-normal. A third of its variance is the user's, a third the question's, and
a third is the system's own way with that user. So systems' answers are correlated, and differ from user to user.
"""

import argparse
from itertools import product

import numpy as np
from scipy.special import expit

from cueforge.evaluate.scoring.ranks import rank_ranges

SYSTEMS = [2, 5, 20, 50]
# The logits of the weakest and the strongest system. With tiny steps, nearly any separation may be a false one.
FIELDS = {"nearly tied": (0, 1e-6), "nearly tied at the top": (3, 3 + 1e-6), "spread out": (-1.2, 2.5)}
DEVIATIONS = [0, 1.5]
SIZES = ["equal", "unequal"]


def simulate(rng, users, systems, logits, deviation, sizes):
    """The systems' scores, best system first, and each question's user. A user has 30 questions, or 30 on average."""
    counts = np.full(users, 30) if sizes == "equal" else 1 + rng.poisson(29 * rng.lognormal(-0.245, 0.7, users))
    owners = np.repeat(np.arange(users), counts)
    normal = (rng.normal(size=users) + rng.normal(size=(systems, users)))[:, owners] + rng.normal(size=len(owners))
    chances = expit(np.linspace(*logits, systems)[::-1, None] + deviation * normal / np.sqrt(3))
    return (rng.random(chances.shape) < chances).astype(float), owners


def measure(users, boards, case, seed=0, *, by_user=True):
    """The share of leaderboards whose every range holds, and the mean share of the other systems that a range covers.

    Without `by_user`, each question is taken for an independent user.
    """
    rng, held, widths = np.random.default_rng([seed, users]), [], []
    for _ in range(boards):
        scores, owners = simulate(rng, users, *case)
        ranges = rank_ranges(scores, owners if by_user else np.arange(len(owners)), np.ones(len(owners)))
        held.append(all(best <= rank <= worst for rank, (best, worst) in enumerate(ranges, 1)))
        widths.append(np.mean(np.diff(ranges)) / (len(ranges) - 1))
    return np.mean(held), np.mean(widths)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--users", type=int, nargs="+", default=[3, 10, 30])
    parser.add_argument("--boards", type=int, default=200, help="for each case")
    arguments = parser.parse_args()
    print(f"{arguments.boards} leaderboards for each case.\n")
    print("| Users | Systems | Lowest coverage | Mean coverage | Pairs separated in a spread-out field |")
    print("|---|---|---|---|---|")
    for users, systems in product(arguments.users, SYSTEMS):
        found = {
            (field, *rest): measure(users, arguments.boards, (systems, FIELDS[field], *rest))
            for field, *rest in product(FIELDS, DEVIATIONS, SIZES)
        }
        coverage = [held for held, _ in found.values()]
        separated = 1 - np.mean([width for (field, *_), (_, width) in found.items() if field == "spread out"])
        print(f"| {users} | {systems} | {min(coverage):.1%} | {np.mean(coverage):.1%} | {separated:.0%} |")


if __name__ == "__main__":
    main()
