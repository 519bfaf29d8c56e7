import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from cueforge.evaluate.intervals import interval
from cueforge.evaluate.scoring import MEMORY_TASKS, score
from cueforge.schemas import Answer

ENTITY, PATTERN, GIFT = MEMORY_TASKS


def answers(task, side, marks, **fields):
    """One answer a mark: + right, - wrong, ? unparsed, ! error."""
    common = {"memory": "m", "user": "u", "twin_of": None, "question": "q", "unanswerable": False}
    common |= {"task": task, "explicitness": side, "expected": "A", "evidence": ()} | fields
    statuses = {"?": "unparsed", "!": "error"}
    choices = {"+": common["expected"], "-": "D"}
    return [Answer(**common, status=statuses.get(mark, "ok"), choice=choices.get(mark)) for mark in marks]


def test_memory_average_is_unweighted_leaves_out_refusal_and_names_empty_cells():
    given = answers(ENTITY, "explicit", "+") + answers(PATTERN, "explicit", "+---") + answers(GIFT, "explicit", "+?")
    given += answers(PATTERN, "implicit", "+-") + answers(GIFT, "implicit", "-")
    given += answers("answer_refusal", "explicit", "+++") + answers(
        "answer_refusal", "explicit", "-", unanswerable=True
    )
    row = score("m", given, None)
    assert (row.questions, row.correct, row.unparsed, row.accuracy) == (14, 7, 1, 0.5)
    assert (row.explicit, row.implicit, row.gap) == pytest.approx((1.75 / 3, 0.25, 1.75 / 3 - 0.25))
    assert row.skipped_cells == ("implicit entity_recall",)
    assert row.tasks["answer_refusal"].explicit.value == 0.5, "never refusing is half right, not three quarters"
    assert (row.recall_at_k, row.paired_accuracy, row.letters) == (None, None, {"A": 7, "D": 6})


def test_a_refusal_group_that_words_alone_can_solve_is_on_neither_side():
    given = answers("answer_refusal", "implicit", "+", group="mixed", unanswerable=True)
    given += answers("answer_refusal", "explicit", "+++", group="mixed")
    given += answers("answer_refusal", "implicit", "-", group="shown", unanswerable=True)
    given += answers("answer_refusal", "implicit", "+++", group="shown")
    task = score("m", given, None).tasks["answer_refusal"]
    assert (task.all.value, task.implicit.value, task.implicit.questions, task.explicit.questions) == (0.75, 0.5, 4, 0)


def test_an_error_is_never_an_answer():
    row = score(
        "m",
        answers(ENTITY, "explicit", "+-!!") + answers(GIFT, "explicit", "+") + answers(GIFT, "implicit", "+"),
        1,
    )
    assert (row.incomplete, row.errors, row.accuracy, row.explicit, row.gap) == (True, 2, None, None, None)
    assert row.bounds == pytest.approx((3 / 6, 5 / 6))
    assert (row.tasks[ENTITY].all.bounds, row.implicit) == ((0.25, 0.75), 1)


def test_recall_counts_the_first_k_and_leaves_out_refusals_and_empty_evidence():
    given = answers(ENTITY, "explicit", "+", evidence=("a", "b"), recalled=("x", "a", "b"))
    given += answers(ENTITY, "explicit", "+", evidence=("a",), recalled=("a",)) + answers(ENTITY, "explicit", "+")
    given += answers("answer_refusal", "explicit", "+", evidence=("a",), unanswerable=True)
    assert score("m", given, 2).recall_at_k == 0.75


def test_paired_accuracy_takes_pairs_whose_answers_differ_and_twins_count_as_one_user():
    given = []
    for question, marks, expected in (("1", "++", "B"), ("2", "+-", "B"), ("3", "++", "A")):
        given += answers(ENTITY, "implicit", marks[0], question=question)
        given += answers(ENTITY, "implicit", marks[1], question=question, user="t", twin_of="u", expected=expected)
    row = score("m", given, None)
    assert (row.paired_accuracy, row.interval) == (0.5, None)


@given(
    st.lists(
        st.tuples(st.sampled_from([*MEMORY_TASKS, "answer_refusal"]), st.sampled_from("+-?"), st.sampled_from("uvw")),
        min_size=1,
    )
)
def test_order_does_not_matter_and_an_interval_holds_its_value(rows):
    given = [one for task, mark, user in rows for one in answers(task, "implicit", mark, user=user)]
    row = score("m", given, None)
    assert row.accuracy == pytest.approx(sum(mark == "+" for _, mark, _ in rows) / len(rows))
    assert score("m", given[::-1], None).implicit == pytest.approx(row.implicit)
    assert row.interval is None or 0 <= row.interval[0] <= row.accuracy <= row.interval[1] <= 1


@pytest.mark.parametrize("users", [10, 20])
def test_intervals_cover_the_truth_when_users_differ(users):
    rng = np.random.default_rng(0)
    found = [interval([(int(right), 40) for right in rng.binomial(40, rng.beta(6, 4, users))]) for _ in range(1000)]
    assert 0.93 <= np.mean([low <= 0.6 <= high for low, high in found]) <= 0.985
