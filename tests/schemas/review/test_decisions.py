"""The file of decisions, as people write it, and the rate of a sample."""

import shutil
from random import Random

import pytest
from handmade import handmade
from hypothesis import given
from hypothesis import strategies as st
from reviewing import applied, decide

from cueforge.schemas import validate
from cueforge.schemas.documents import InvalidData
from cueforge.schemas.errors import UsageError
from cueforge.schemas.intervals import interval
from cueforge.schemas.io.store import Store
from cueforge.schemas.records.review import Decision
from cueforge.schemas.review.decisions import DecisionFile
from cueforge.schemas.review.originals import Originals
from cueforge.schemas.review.sampling import SAMPLE, draw_sample

DROP = "- {user: u0, question: Q0, decision: drop}\n"


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    return handmade(tmp_path_factory.mktemp("made") / "split", users=3)


@pytest.fixture
def out(made, tmp_path):
    return shutil.copytree(made, tmp_path / "split")


@pytest.mark.parametrize(
    ("entry", "at", "message"),
    [
        ("{user: u7, question: Q1, decision: drop}", "user", "no user 'u7'"),
        ("{user: u0, question: q1, decision: drop}", "question", "no question 'q1'; use one of: Q0, Q1"),
        ("{user: u0, question: Q1, decision: delete}", "decision", "is not one of"),
        ("{user: u0, question: Q1, decision: drop, text: Why}", "text", "only for the decision 'reword'"),
        ("{user: u0, question: Q1, decision: reword}", "text", "needs the new stem"),
        ("{user: u0, question: Q4, decision: reword, options: {A: one}}", "options", "no option A with a text"),
        ("{user: u0, question: Q1, decision: remake, medium: idle}", "medium", "name a medium of Q1: S1:1:image"),
        ("{user: u0, question: Q3, decision: remake}", "decision", "no medium to make again"),
        ("{user: u0-twin, question: Q0, decision: accept}", "decision", "contradicts the 'drop' for u0"),
    ],
)
def test_validate_gives_the_place_of_a_wrong_entry(out, entry, at, message):
    (out / "gold/review.yaml").write_text(f"# mine\n{DROP}- {entry}\n")
    (error,) = validate(out).errors
    assert (error.file, error.pointer) == ("gold/review.yaml", f"/1/{at}")
    assert error.message.startswith("line 3: ") and message in error.message


def test_a_later_entry_wins(out):
    (out / "gold/review.yaml").write_text(DROP + DROP.replace("u0", "u0-twin") + DROP.replace("u0", "u1"))
    decide(out, "u1", "Q0", "accept")
    totals = applied(out)
    assert (totals.dropped, totals.accepted) == (1, 1)


@pytest.mark.parametrize(
    "text",
    [
        "",
        "# only a comment",
        "[]  # none yet\n",
        '[{"user": "u0", "question": "Q0", "decision": "drop"}]',
        "---\r\n  # why\r\n  - user: u0  # the first\r\n    question: Q0\r\n    decision: drop",
    ],
)
def test_an_entry_is_added_with_all_that_a_person_wrote(text):
    entry = Decision(user="1", question="no", decision="reword", text="1e-3", options={"N": "a: b"})
    before = DecisionFile.of(text)
    after = before.adding(entry)
    assert DecisionFile.of(after.text).entries == (*before.entries, entry)
    rest = iter(after.text)
    assert all(character in rest for character in text)


@given(st.text())
def test_any_note_stays_text(note):
    entry = Decision(user="u0", question="Q0", decision="drop", note=note)
    assert DecisionFile.of(DecisionFile.of(DROP).adding(entry).text).entries[1] == entry


def test_a_file_that_cannot_be_added_to_is_left_alone():
    with pytest.raises(InvalidData, match="cannot be added to"):
        DecisionFile.of(f"{DROP}...\n").adding(Decision(user="u0", question="Q1", decision="drop"))


def draw(split, size, seed=None):
    return [(one.user, one.question) for one in draw_sample(Originals(Store(split)), size, seed).questions]


def test_a_sample_cannot_be_drawn_again_and_has_the_questions_that_were_dropped(out, made, tmp_path):
    drawn = draw(shutil.copytree(made, tmp_path / "other"), 12, 4)
    decide(out, *drawn[0], "drop")
    applied(out)
    assert draw(out, 12, 4) == draw(out, 12) == drawn
    for size, seed in ((12, 5), (13, 4), (11, None)):
        with pytest.raises(UsageError, match="--sample 12 --seed 4"):
            draw(out, size, seed)


def test_a_sample_is_uniform_over_questions_and_counts_twins_once(out):
    originals, counts = Originals(Store(out)), {}
    for seed in range(120):
        for one in draw_sample(originals, 9, seed).questions:
            counts[one.user, one.question] = counts.get((one.user, one.question), 0) + 1
        (out / SAMPLE).unlink()
    assert len(counts) == 27 and 22 < min(counts.values()) <= max(counts.values()) < 58  # 40, and 3.5 deviations
    with pytest.raises(UsageError, match="27 questions"):
        draw(out, 28)


def test_only_a_finished_sample_has_a_rate_and_only_its_own_decisions_enter_it(out):
    drawn = draw(out, 12)
    for user in ("u0", "u1", "u2"):
        for question in {f"Q{number}" for number in range(9)} - {id for one, id in drawn if one == user}:
            decide(out, user, question, "drop")  # with these go the refusal groups of the sample
    for item in drawn[3:]:
        decide(out, *item, "accept")
    decide(out, *drawn[0], "reword", text="Which now?")
    decide(out, *drawn[1], "drop")
    rate = applied(out).sample
    assert (rate.decided, rate.good, rate.interval) == (11, None, None)
    assert "is unfinished (11 are decided), so it gives no rate" in (out / "README.md").read_text()
    decide(out, *drawn[2], "accept")
    rate = applied(out).sample
    by_user = [[item not in drawn[:2] for item in drawn if item[0] == user] for user in {user for user, _ in drawn}]
    assert rate.good == 10 and rate.interval == pytest.approx(
        interval([(sum(one), len(one)) for one in by_user]), abs=1e-5
    )
    assert "10 were accepted as generated, before any fix: 83.3% (95% interval" in (out / "README.md").read_text()


def test_the_interval_covers_the_rate_when_a_users_questions_are_alike():
    """Simulated: 50 of the questions of 10 users, whose own rates vary widely around 0.8."""
    rng, covered = Random(0), 0
    for _ in range(400):
        rates, drawn = [rng.betavariate(2, 0.5) for _ in range(10)], [at // 30 for at in rng.sample(range(300), 50)]
        counts = [
            (sum(rng.random() < rates[user] for _ in range(drawn.count(user))), drawn.count(user))
            for user in set(drawn)
        ]
        low, high = interval(counts)
        covered += low <= 0.8 <= high
    assert covered >= 0.93 * 400
