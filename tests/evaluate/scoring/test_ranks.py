"""Rank ranges, with a small seeded part of benchmarks/ranks.py."""

import runpy

import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from marked import system
from running import ROOT

from cueforge.evaluate.scoring.matrix import ScoreMatrix
from cueforge.evaluate.scoring.ranks import rank_ranges
from cueforge.schemas.records.result import Setting

BENCHMARK = runpy.run_path(str(ROOT / "benchmarks" / "ranks.py"))
measure, FIELDS = BENCHMARK["measure"], BENCHMARK["FIELDS"]


def ranges(*systems):
    matrices = [ScoreMatrix(Setting(setting="m", memory="m"), answers) for answers in systems]
    return rank_ranges(np.stack([matrix.correct for matrix in matrices]), matrices[0].families, matrices[0].draws)


def test_all_ranges_hold_at_once_where_ranges_on_independent_questions_do_not():
    tied = (8, FIELDS["nearly tied"], 1.5, "equal")
    assert measure(30, 100, tied)[0] >= 0.93 and measure(30, 10, tied, by_user=False)[0] < 0.5
    coverage, width = measure(30, 20, (5, FIELDS["spread out"], 1.5, "unequal"))
    assert coverage == 1 and width < 0.4


def test_systems_that_the_data_cannot_separate_share_their_ranks():
    best, poor = system("++++", "++++", 30), system("----", "----", 30)
    assert ranges(system("++++", "----", 30), poor, best, system("----", "++++", 30)) == [
        (2, 3),
        (4, 4),
        (1, 1),
        (2, 3),
    ]
    assert ranges(best) == [(1, 1)]
    assert ranges(system("+" * 99, "+", 1), system("-" * 99, "-", 1)) == [(1, 2), (1, 2)]


def test_a_lead_that_is_enough_among_two_is_not_enough_among_many():
    better, worse = system("++++", "++--"), system("++++", "+---")
    assert ranges(better, worse) == [(1, 1), (2, 2)]
    assert ranges(better, *[worse] * 19)[0] == (1, 20)


def test_a_twin_with_the_same_answers_is_no_more_evidence():
    def with_twins(answers):
        return answers + [one.model_copy(update={"user": f"{one.user}-twin", "twin_of": one.user}) for one in answers]

    for users, expected in (3, [(1, 2), (1, 2)]), (10, [(1, 1), (2, 2)]):
        pair = system("++++", "++--", users), system("++++", "+---", users)
        assert ranges(*pair) == ranges(*map(with_twins, pair)) == expected


@given(st.integers(0, 1000), st.integers(2, 6), st.integers(2, 30))
def test_a_range_holds_the_place_by_score_in_any_order_of_systems_and_questions(seed, systems, users):
    rng = np.random.default_rng(seed)
    scores, owners = BENCHMARK["simulate"](rng, users, systems, FIELDS["spread out"], 1, "unequal")
    found, draws = rank_ranges(scores, owners, np.ones(len(owners))), np.ones(len(owners))
    means = scores.mean(1)
    assert all(best <= 1 + (means > mean).sum() <= worst for mean, (best, worst) in zip(means, found, strict=True))
    shuffled = rng.permutation(len(owners))
    assert rank_ranges(scores[::-1, shuffled], owners[shuffled], draws) == found[::-1]
