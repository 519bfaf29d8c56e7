import numpy as np
import pytest
from scipy import stats

from cueforge.audit.common.chance import Trial, against_chance, holm, lead, uneven_letters


def trials(rights, expected=lambda number: "A"):
    """A row of marks for each family."""
    return [
        Trial(str(family), str(number), expected(number), 4, bool(right))
        for family, row in enumerate(rights)
        for number, right in enumerate(row)
    ]


def test_where_families_differ_it_is_students_test_on_them():
    counts = [2, 14, 5, 17, 9, 3, 12, 8]
    found = against_chance(trials([np.arange(20) < count for count in counts]))
    assert found.p == pytest.approx(stats.ttest_1samp(counts, 5, alternative="greater").pvalue)
    assert (found.value, found.chance, found.n, found.families) == (70 / 160, 0.25, 160, 8)


def test_families_that_all_agree_prove_no_more_than_their_questions_can():
    assert against_chance(trials([[1]] * 10)).p < 0.001
    assert against_chance(trials([[1, 0, 0]] * 10)).p > 0.1
    level = against_chance(trials([[1, 0, 0, 0]] * 10))
    assert level.p == pytest.approx(0.5) and level.interval[1] > 0.4
    assert against_chance(trials([[1] * 50])).p is None


def test_a_twin_with_the_same_answers_adds_no_evidence():
    alone = trials([[1, 1, 0, 0]] * 6)
    once, twice = against_chance(alone), against_chance(alone * 2)
    assert (twice.p, *twice.interval) == pytest.approx((once.p, *once.interval))


def twin_trials(rng, lead=0.0, options=4, families=10, questions=10):
    """One guess for each pair of twins, whose answers differ. It is right `lead` more often than chance."""
    hits = rng.random((families, questions)) < 2 * (1 / options + lead)
    return [
        Trial(str(family), str(number), expected, options, bool(hit) and expected == "A")
        for (family, number), hit in np.ndenumerate(hits)
        for expected in "AB"
    ]


def test_a_blind_solver_makes_one_guess_for_both_twins():
    rng = np.random.default_rng(0)
    samples = [twin_trials(rng) for _ in range(400)]
    spread = np.std([np.mean([trial.right for trial in sample]) for sample in samples])
    level = [trial._replace(right=trial.expected == "A" and int(trial.question) < 6) for trial in samples[0]]
    blind, sighted = against_chance(level, blind=True), against_chance(level)
    assert (blind.value - 0.25) / stats.t.isf(blind.p, 9) == pytest.approx(spread, rel=0.1)
    assert sighted.p > blind.p and sighted.interval[1] > blind.interval[1]
    assert np.mean([against_chance(sample, blind=True).p < 0.05 for sample in samples]) <= 0.05


def test_a_blind_solvers_true_lead_is_seldom_ruled_out():
    rng = np.random.default_rng(0)
    ends = [against_chance(twin_trials(rng, lead=0.1), blind=True).interval[1] for _ in range(400)]
    assert np.mean(np.less_equal(ends, 0.35)) <= 0.025


def test_twins_that_cover_both_options_are_at_chance():
    found = against_chance(twin_trials(np.random.default_rng(0), options=2), blind=True)
    assert (found.value, found.p) == (0.5, 0.5) and found.interval[0] < 0.5 < found.interval[1]


def test_false_alarms_are_rare_when_a_users_questions_hang_together():
    rng = np.random.default_rng(0)
    ps = [against_chance(trials(np.repeat(rng.random((10, 4)) < 0.25, 3, axis=1))).p for _ in range(400)]
    assert 0.01 < np.mean(np.less(ps, 0.05)) <= 0.06


def test_a_lead_is_paired_and_never_a_point():
    marks = np.random.default_rng(0).random((10, 20)) < 0.5
    same = lead(trials(marks), trials(marks))
    assert same.value == 0 and -0.02 < same.interval[0] < 0 < same.interval[1] < 0.02
    better = lead(trials(np.ones((10, 20))), trials(marks))
    assert better.interval[0] < better.value == pytest.approx(1 - marks.mean()) and better.interval[0] > 0.3


def test_letters_are_tested_as_pearson_would():
    given = trials(np.zeros((5, 10)), lambda number: "AAAABBBCCD"[number])
    assert uneven_letters(given) == pytest.approx(stats.chisquare([20, 15, 10, 5]).pvalue)
    assert uneven_letters(given * 2) == pytest.approx(uneven_letters(given))


def test_holm():
    assert holm([0.04, 0.01, 0.03, 0.9]) == pytest.approx([0.09, 0.04, 0.09, 0.9])
