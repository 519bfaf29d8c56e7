"""A small seeded part of benchmarks/coverage.py."""

import runpy
from itertools import product

import numpy as np
import pytest
from marked import answers
from running import ROOT

from cueforge.evaluate.scoring.jackknife import Counts, difference_interval, share_interval
from cueforge.evaluate.scoring.matrix import MEMORY_TASKS
from cueforge.evaluate.scoring.rows import score
from cueforge.schemas.intervals import interval
from cueforge.schemas.records.result import Setup

BENCHMARK = runpy.run_path(str(ROOT / "benchmarks" / "coverage.py"))


@pytest.mark.parametrize("users", [10, 20])
def test_intervals_hold_the_truth_where_one_on_questions_does_not_and_are_not_much_wider_than_need_be(users):
    cases = [((0.8, 0.4), 1, "unequal", True), ((0.95, 0.25), 0.5, "equal", False), ((0.25, 0.25), 1, "small", True)]
    found = BENCHMARK["measure"](users, 1500, cases)
    assert found.pop(BENCHMARK["NAIVE"])[0].min() < 0.6
    for name, (coverage, width, spread) in found.items():
        assert coverage.min() >= 0.93, name
        assert width.mean() < 1.6 * spread.mean(), name


def test_a_row_has_the_intervals_that_are_simulated():
    rng = np.random.default_rng(0)
    asked = rng.integers(1, 9, (12, 6))
    hits = rng.binomial(asked, rng.random((12, 1)))
    given = [
        one
        for user in range(12)
        for (side, task), right, count in zip(
            product(["explicit", "implicit"], MEMORY_TASKS), hits[user], asked[user], strict=True
        )
        for one in answers(task, side, "+" * right + "-" * (count - right), user=f"u{user}")
    ]
    estimates = score(Setup(setting="m", memory="m"), given).estimates
    explicit, implicit = (Counts(hits[:, side], asked[:, side], asked[:, side]) for side in BENCHMARK["SIDES"])
    assert estimates["implicit"].interval == pytest.approx(share_interval(implicit))
    assert estimates["gap"].interval == pytest.approx(difference_interval(explicit, implicit))


@pytest.mark.parametrize("users", [10, 20])
def test_the_audits_interval_holds_the_truth_when_users_differ(users):
    rng = np.random.default_rng(0)
    found = [interval([(int(right), 40) for right in rng.binomial(40, rng.beta(6, 4, users))]) for _ in range(1000)]
    assert 0.93 <= np.mean([low <= 0.6 <= high for low, high in found]) <= 0.985


def test_users_who_happen_to_be_alike_on_both_sides_do_not_make_the_gap_certain():
    side = Counts(np.array([[1], [3]] * 5), np.full((10, 1), 4), np.full((10, 1), 4))
    low, high = difference_interval(side, side)
    assert low < -0.15 < 0.15 < high
