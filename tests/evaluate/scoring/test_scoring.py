import pytest
from hypothesis import given
from hypothesis import strategies as st
from marked import answers

from cueforge.evaluate.scoring.letters import letter_bias
from cueforge.evaluate.scoring.matrix import MEMORY_TASKS
from cueforge.evaluate.scoring.rows import score
from cueforge.schemas.records.answer import Cost
from cueforge.schemas.records.gold import REFUSAL
from cueforge.schemas.records.result import Setup

ENTITY, PATTERN, GIFT = MEMORY_TASKS


def scored(given, **fields):
    return score(Setup(setting="m", memory="m", **fields), given)


def test_memory_average_is_unweighted_leaves_out_refusal_and_names_empty_cells():
    given = answers(ENTITY, "explicit", "+") + answers(PATTERN, "explicit", "+---") + answers(GIFT, "explicit", "+?")
    given += answers(PATTERN, "implicit", "+-") + answers(GIFT, "implicit", "-")
    given += answers(REFUSAL, "explicit", "+++") + answers(REFUSAL, "explicit", "-", unanswerable=True)
    row = scored(given)
    assert (row.questions, row.correct, row.unparsed, row.accuracy) == (14, 7, 1, 0.5)
    assert (row.explicit, row.implicit, row.gap) == pytest.approx((1.75 / 3, 0.25, 1.75 / 3 - 0.25))
    assert (row.estimates["explicit"].value, row.estimates["implicit"].value) == (row.explicit, row.implicit)
    assert row.skipped_cells == ("implicit entity_recall",)
    assert row.tasks[REFUSAL].explicit.value == 0.5, "never refusing is half right, not three quarters"
    assert (row.recall_at_k, row.retrieval, row.paired_accuracy, row.letters) == (None, None, None, {"A": 7, "D": 6})


@pytest.mark.parametrize(
    ("figures", "published"),
    [
        pytest.param({ENTITY: 10.3, PATTERN: 29.1, GIFT: 41.2, REFUSAL: 79.1}, 26.9, id="brief"),
        pytest.param({ENTITY: 47.2, PATTERN: 42.1, GIFT: 50.0, REFUSAL: 62.2}, 46.4, id="detailed"),
        pytest.param({PATTERN: 33.0, GIFT: 47.1, REFUSAL: 95.9}, 40.1, id="asr"),
        pytest.param({PATTERN: 50.6, GIFT: 51.4, REFUSAL: 94.2}, 51.0, id="split"),
    ],
)
def test_the_published_implicit_figures_by_task_give_the_published_memory_average(figures, published):
    within = 0.05 + 1e-9  # asr's mean is 40.05 exactly
    given = []
    for task, figure in figures.items():
        times, right = 2 if task == GIFT else 1, round(10 * figure)  # cells of unequal sizes must weigh the same
        given += answers(task, "implicit", ("+" * right + "-" * (1000 - right)) * times, unanswerable=task == REFUSAL)
    row = scored(given)
    assert 100 * row.implicit == pytest.approx(published, abs=within)
    assert ("implicit entity_recall" in row.skipped_cells) == (ENTITY not in figures)
    refusals = row.refusals["implicit"]
    assert 100 * refusals.refused.value == pytest.approx(figures[REFUSAL])
    assert (refusals.false_refusals.value, row.tasks[REFUSAL].implicit.value) == (None, None)


def test_false_refusals_stand_beside_refusals_and_a_question_of_neither_side_counts_only_in_all():
    given = answers(REFUSAL, "implicit", "++?", unanswerable=True, expected="D", refusal="D")
    given += answers(REFUSAL, "implicit", "+--?", refusal="D") + answers(REFUSAL, None, "-", refusal="C")
    row = scored(given + answers(ENTITY, "implicit", "-"))
    rates = {side: (one.refused.value, one.false_refusals.value) for side, one in row.refusals.items()}
    assert rates == {"all": (2 / 3, 2 / 5), "explicit": (None, None), "implicit": (2 / 3, 2 / 4)}
    task = row.tasks[REFUSAL]
    assert (task.all.value, task.implicit.value) == pytest.approx(((2 / 3 + 1 / 5) / 2, (2 / 3 + 1 / 4) / 2))


def test_an_error_is_never_an_answer():
    row = scored(answers(ENTITY, "explicit", "+-!!") + answers(GIFT, "explicit", "+") + answers(GIFT, "implicit", "+"))
    assert (row.incomplete, row.errors, row.accuracy, row.explicit, row.gap) == (True, 2, None, None, None)
    assert (row.correct, row.bounds) == (3, pytest.approx((3 / 6, 5 / 6)))
    assert (row.tasks[ENTITY].all.bounds, row.tasks[GIFT].all.bounds, row.implicit) == ((0.25, 0.75), None, 1)


def test_recall_and_precision_leave_out_and_count_refusals_and_empty_evidence():
    given = answers(ENTITY, "explicit", "+", evidence=("a", "b"), ranking=(None, "a", "a", "b"))
    given += answers(ENTITY, "implicit", "+", evidence=("a",), ranking=("a",)) + answers(ENTITY, "explicit", "++")
    given += answers(REFUSAL, "explicit", "+", evidence=("a",), unanswerable=True)
    row = scored(given, k=2)
    found = row.retrieval["all"]
    assert (row.recall_at_k, found.questions, found.unanswerable, found.without_evidence) == (0.75, 2, 1, 2)
    assert [one.recall.value for one in found.cutoffs] == [0.5, 0.75, 1, 1, 1]
    assert [one.precision.value for one in found.cutoffs] == pytest.approx([1 / 2, 1 / 3, 1.5 / 5, 0.15, 1.5 / 25])
    assert [row.retrieval[side].cutoffs[0].recall.value for side in ("explicit", "implicit")] == [0, 1]
    assert [one.k for one in scored(given, k=4).retrieval["all"].cutoffs] == [1, 3], "no ranking passes k"


def test_recall_is_unknown_if_it_failed_and_known_if_only_the_answerer_did():
    assert scored(answers(ENTITY, "explicit", "!", evidence=("a",)), k=1).recall_at_k is None
    assert scored(answers(ENTITY, "explicit", "!", evidence=("a",), ranking=("a",)), k=1).recall_at_k == 1


def test_a_run_that_only_retrieves_has_recall_and_no_accuracy():
    given = answers(ENTITY, "implicit", "..", evidence=("a",), ranking=("a",), cue="shown", tokens_read=7)
    row = scored(given + answers(REFUSAL, "implicit", ".", unanswerable=True, tokens_read=7), k=1)
    assert (row.recall_at_k, row.unasked, row.tokens_read, row.incomplete) == (1, 3, 7, False)
    assert {row.accuracy, row.bounds, row.implicit, row.letter_bias, row.refusals["all"].refused.value} == {None}
    assert (sum(row.traces.values()), row.reached.answerer) == (0, ())


def test_paired_accuracy_takes_pairs_whose_answers_differ_and_twins_count_as_one_user():
    given = []
    for question, marks, expected in (("1", "++", "B"), ("2", "+-", "B"), ("3", "++", "A"), ("4", "-+", "C")):
        given += answers(ENTITY, "implicit", marks[0], question)
        given += answers(ENTITY, "implicit", marks[1], question, user="t", twin_of="u", expected=expected)
    row = scored(given + answers(ENTITY, "implicit", "+", "alone", user="t", twin_of="u"))
    assert (row.paired_accuracy, row.interval, row.estimates["accuracy"].users) == (1 / 3, None, 1)


def users(count, marks="++-", task=ENTITY, **fields):
    return [one for user in range(count) for one in answers(task, "implicit", marks, task, user=f"u{user}", **fields)]


def test_neither_repeats_nor_a_twins_same_answers_narrow_an_interval():
    once = scored(users(10))
    thrice = scored(users(10) + users(10, repeat=1, expected="B") + users(10, repeat=2, expected="C"))
    assert (thrice.questions, thrice.replies, thrice.correct, thrice.interval) == (30, 90, 60, once.interval)
    twins = [one.model_copy(update={"user": f"{one.user}t", "twin_of": one.user}) for one in users(10)]
    assert scored(users(10) + twins).interval == pytest.approx(once.interval)
    assert scored(users(10, "++-" * 2)).interval[0] > once.interval[0]
    assert scored(users(10, "+") + users(10, "-", repeat=1)).accuracy == 0.5


def test_an_interval_is_reliable_from_ten_users_in_each_of_its_cells():
    assert not scored(users(9)).reliable
    row = scored(users(10) + users(9, task=PATTERN))
    assert (row.reliable, row.tasks[ENTITY].implicit.reliable, row.tasks[PATTERN].all.reliable) == (True, True, False)
    average = row.estimates["implicit"]
    assert (average.users, average.reliable) == (9, False)
    assert average.interval[0] < 2 / 3 < average.interval[1]


def test_letter_bias_names_what_is_chosen_too_often_and_counts_users_not_questions():
    def always_d(count, each):
        return [
            one
            for user in range(count)
            for letter in "ABCD"
            for one in answers(ENTITY, "explicit", "-" * each, user=f"u{user}", expected=letter)
        ]

    bias = letter_bias(always_d(10, 3))
    assert (bias.favoured, bias.excess, bias.expected, bias.reliable) == ("D", 0.75, dict.fromkeys("ABCD", 30), True)
    assert bias.p < 0.001
    assert letter_bias(always_d(1, 30)).p is None
    assert letter_bias(always_d(1, 100) + users(10, "+" * 10)).p > 0.2, "one odd user is no bias of the answerer"
    fair = letter_bias(users(10, "++?"))
    assert (fair.favoured, fair.p, fair.expected) == (None, 1, {"A": 20}), "right answers that are all A are no bias"


def test_wrong_implicit_answers_are_traced_and_errors_are_not():
    given = answers(ENTITY, "implicit", "-+!", cue="not_perceived") + answers(ENTITY, "explicit", "-")
    given += answers(ENTITY, "implicit", "--", cue="not_retrieved") + answers(GIFT, "implicit", "--?", cue="shown")
    traces = scored(given + answers(GIFT, "implicit", "----")).traces
    assert traces == {"not_perceived": 1, "not_retrieved": 2, "not_used": 3, "untraced": 4}


def test_costs_and_media_are_totalled():
    costs = {"recalling": Cost(calls=2, own_seconds=0.25), "answering": Cost(calls=1, prompt_tokens=100)}
    given = answers(ENTITY, "explicit", "++", tokens_read=30, over_budget=2, sent={"image": 3, "audio": 0}, **costs)
    given += answers(ENTITY, "explicit", "-", unsent={"audio": 1}, answering=Cost(calls=1, uncounted=1))
    row = scored(given + answers(ENTITY, "explicit", "!"), indexed={"text": 5, "audio": 1}, writing=Cost(calls=9))
    assert (row.recalling, row.writing.calls) == (Cost(calls=4, own_seconds=0.5), 9)
    assert (row.answering.calls, row.prompt_tokens, row.tokens_read, row.over_budget) == (3, 100, 20, 4)
    assert (row.sent, row.unsent) == ({"image": 6}, {"audio": 1})
    assert (row.reached.index, row.reached.answerer) == (("text", "audio"), ("text", "image"))


@given(
    st.lists(
        st.tuples(
            st.sampled_from([*MEMORY_TASKS, REFUSAL]),
            st.sampled_from(["explicit", "implicit", None]),
            st.sampled_from(["+", "-", "?", "+++", "--"]),
            st.sampled_from("uvw"),
        ),
        min_size=1,
    )
)
def test_order_does_not_matter_and_an_interval_holds_its_value(rows):
    given = [one for task, side, marks, user in rows for one in answers(task, side, marks, user=user)]
    row = scored(given)
    assert row.accuracy == pytest.approx(sum(marks.count("+") for _, _, marks, _ in rows) / len(given))
    assert scored(given[::-1]) == row
    for one in row.estimates.values():
        assert one.interval is None or one.interval[0] <= one.value <= one.interval[1] != one.interval[0]
