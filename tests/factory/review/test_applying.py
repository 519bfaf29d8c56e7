"""Drops and rewordings. In the handmade split, Q4 has pictures as options, and Q5 to Q8 are a refusal group."""

import json
import shutil

import pytest
from handmade import handmade
from hypothesis import given, settings
from hypothesis import strategies as st
from reviewing import applied, changed, decide, published, stems, user_of
from running import ROOT, call_main, edit, read

from cueforge.audit import review
from cueforge.cluster.outputs import claim
from cueforge.formats.exporting import export_split
from cueforge.schemas import load_split, validate
from cueforge.schemas.documents import InvalidData
from cueforge.schemas.errors import UsageError
from cueforge.schemas.io.store import Store


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    split = handmade(tmp_path_factory.mktemp("made") / "split", users=2)
    (split / "manifest.json").write_text(load_split(split).manifest.model_dump_json(indent=2) + "\n")
    return split


@pytest.fixture
def out(made, tmp_path):
    return shutil.copytree(made, tmp_path / "split")


def test_a_decision_holds_for_both_twins_and_a_refusal_group_goes_whole(out):
    decide(out, "u0-twin", "Q0", "drop", note="the cue is blurred")
    decide(out, "u0", "Q6", "drop")
    decide(out, "u0", "Q1", "reword", text=" Which is the one? ", reviewer="a language *model*")
    decide(out, "u1", "Q1", "accept")
    totals = applied(out)
    for user in ("u0", "u0-twin"):
        assert list(stems(out, user)) == ["Q1", "Q2", "Q3", "Q4"] and stems(out, user)["Q1"] == "Which is the one?"
        assert [drop.reason for drop in user_of(out, user).gold().drops].count("review_companion") == 3
    assert len(stems(out, "u1")) == 9 and validate(out).ok
    assert (totals.questions, totals.accepted, totals.dropped, totals.dropped_with_group) == (18, 1, 2, 3)
    assert load_split(out).manifest.dropped_questions == {"review": 4, "review_companion": 6}
    card = (out / "README.md").read_text()
    assert "4 of 18 questions were reviewed" in card and "| questions reworded | 1 |" in card
    assert r"Reviewed by: a language \*model\*." in card and "rate of good questions is not known" in card
    assert not any(word in json.dumps(read(out / "manifest.json")["review"]) for word in ("u0", "Q0", "blurred"))


def test_the_pictures_of_a_dropped_question_leave_once_no_question_shows_them(out, made):
    pictures = {f"public/{one.path}" for one in user_of(out, "u0").media() if one.id.startswith("Q4")}
    decide(out, "u0", "Q4", "drop")
    applied(out)
    assert pictures <= published(out).keys() and validate(out).ok  # u1 has the same files
    decide(out, "u1", "Q4", "drop")
    applied(out)
    assert published(made).keys() - published(out).keys() == pictures and validate(out).ok
    (out / "gold/review.yaml").unlink()
    assert applied(out) is None and published(out) == published(made)
    assert "Nobody has reviewed" in (out / "README.md").read_text()


ENTRIES = st.tuples(
    st.sampled_from(["u0", "u1"]),
    st.sampled_from(["Q0", "Q4", "Q5", "Q6"]),
    st.sampled_from(["accept", "drop", "reword", "undo"]),
)


@settings(max_examples=5)
@given(st.lists(ENTRIES, min_size=2, max_size=6))
def test_the_result_depends_only_on_the_decisions(made, tmp_path_factory, entries):
    stepwise, at_once = (shutil.copytree(made, tmp_path_factory.mktemp("copy") / "split") for _ in range(2))
    for entry in entries:
        for split in (stepwise, at_once):
            decide(split, *entry, **({"text": "Which now?"} if entry[2] == "reword" else {}))
        applied(stepwise)
    applied(at_once)
    assert published(stepwise) == published(at_once) and validate(stepwise).ok
    (stepwise / "gold/review.yaml").write_text("# nothing\n")
    applied(stepwise)
    assert published(stepwise) == published(made)


@pytest.mark.slow
@pytest.mark.parametrize("then", ["kept", "deleted"])
def test_an_application_that_dies_at_any_write_is_finished_by_the_next(out, made, tmp_path, monkeypatch, then):
    for entry in (("u0", "Q4", "drop"), ("u1", "Q4", "drop")):
        decide(out, *entry)
    decide(out, "u0", "Q1", "reword", text="Which now?")
    applied(whole := shutil.copytree(out, tmp_path / "whole"))
    left = [0]

    def dying(method):
        def call(*arguments):
            left[0] -= 1
            if left[0] < 0:
                raise OSError("the power is off")
            return method(*arguments)

        return call

    for writes in range(100):
        copy, left[0] = shutil.copytree(out, tmp_path / str(writes)), writes
        with monkeypatch.context() as patch:
            for name in ("write", "delete"):
                patch.setattr(Store, name, dying(getattr(Store, name)))
            try:
                applied(copy)
                break
            except OSError:
                pass
        with pytest.raises((UsageError, InvalidData)):
            export_split(copy, tmp_path / "export", "split")
        if then == "deleted":
            (copy / "gold/review.yaml").unlink()
        applied(copy)
        assert not changed(published(copy), published(whole if then == "kept" else made))
    assert writes > 25


def test_an_edit_by_hand_to_another_question_stays(out):
    decide(out, "u0", "Q0", "drop")
    applied(out)
    edit(out / "public/users/u0/questions.json", lambda questions: questions[0].update(text="By hand?"))
    decide(out, "u0", "Q0", "undo")
    applied(out)
    assert list(stems(out, "u0").items())[:2] == [("Q0", stems(out, "u0-twin")["Q0"]), ("Q1", "By hand?")]


@pytest.mark.parametrize("then", ["reword", "restore"])
def test_an_edit_by_hand_to_a_changed_question_is_not_overwritten(out, then):
    decide(out, "u0", "Q0", "reword", text="Which now?")
    applied(out)
    edit(file := out / "public/users/u0/questions.json", lambda questions: questions[0].update(text="By hand?"))
    decide(out, "u1", "Q1", "drop")
    before = published(out)
    with pytest.raises(InvalidData, match=r"u0/questions\.json.*Q0 was edited after the review changed it"):
        applied(out)
    assert published(out) == before
    if then == "reword":
        decide(out, "u0", "Q0", "reword", text="By hand?")
    else:
        edit(file, lambda questions: questions[0].update(text="Which now?"))
    assert applied(out).dropped == 1 and stems(out, "u0-twin")["Q0"] == stems(out, "u0")["Q0"]


def test_an_option_is_reworded_for_both_twins(out):
    decide(out, "u0", "Q3", "reword", options={"B": "the second one"})
    applied(out)
    assert {user_of(out, user).questions()[3].options[1].text for user in ("u0", "u0-twin")} == {"the second one"}


def test_a_rewording_that_gives_an_answer_away_changes_nothing(out, made):
    questions = user_of(out, "u0").questions()
    for question, change, message in [
        ("Q0", {"text": f"Is it a {questions[0].options[2].text.upper()}?"}, "which is a value of"),
        ("Q0", {"text": f"Is it not a {questions[1].options[0].text}?"}, "which is a value of"),
        ("Q0", {"text": " ? "}, "no words"),
        ("Q0", {"options": {"A": f"a big {questions[0].options[1].text}"}}, "what another option says"),
        ("Q5", {"options": {"A": "something"}}, "refusal group"),
    ]:
        (out / "gold/review.yaml").write_text("- {user: u1, question: Q1, decision: drop}\n")
        decide(out, "u0", question, "reword", **change)
        with pytest.raises(InvalidData, match=f"line 2: .*{message}"):
            applied(out)
    assert published(out) == published(made)


def test_export_waits_for_the_decisions_and_leaves_the_notes_behind(out, tmp_path):
    decide(out, "u0", "Q0", "drop", note="PRIVATE")
    refused = call_main("export", out, "--sealed", "--out", tmp_path / "sealed")
    assert refused.returncode == 2 and f"cueforge review {out}" in refused.stderr
    applied(out)
    for name, seal in (("split", False), ("split", True), ("cue-mem", False)):
        export_split(out, copy := tmp_path / f"{name}-{seal}", name, seal=seal)
        assert not any(b"PRIVATE" in path.read_bytes() for path in copy.rglob("*") if path.is_file())
        assert "| questions dropped | 1 |" in (copy / "README.md").read_text()
    assert validate(tmp_path / "split-False").ok and not (tmp_path / "split-False/gold/review").exists()
    (out / "gold/review.yaml").unlink()
    with pytest.raises(UsageError, match="not applied"):
        export_split(out, tmp_path / "late", "split")


def test_an_export_of_a_reviewed_split_is_not_reviewed_again(out, tmp_path):
    decide(out, "u0", "Q0", "drop")
    applied(out)
    export_split(out, copy := tmp_path / "copy", "split")
    decide(copy, "u0", "Q1", "accept")
    with pytest.raises(UsageError, match="without its review's files"):
        review(copy, models=False)
    assert load_split(copy).manifest.review.dropped == 1


def test_a_review_waits_for_the_lease(out, made):
    decide(out, "u0", "Q0", "drop")
    with claim(Store(out), "split", "manifest.json"), pytest.raises(UsageError, match="is being written"):
        review(out)
    assert published(out) == published(made)


@pytest.mark.slow
def test_a_split_of_the_release_takes_drops_but_no_remake(tmp_path):
    stored = next((ROOT / "tests/stored").rglob("gold/config.json")).parents[1]
    out = shutil.copytree(stored, tmp_path / "split")
    user, before = load_split(out).users[0], load_split(out).hash
    heard = next(key for key in user.gold().keys if key.evidence_media and not key.group)
    other = next(key for key in user.gold().keys if key != heard and not key.group)
    decide(out, user.id, other.question, "drop")
    decide(out, user.id, heard.question, "remake")
    done = call_main("review", out)
    assert done.returncode == 1 and "stays as it was: the split has no gold/users" in done.stderr
    assert other.question not in stems(out, user.id) and validate(out).ok
    (out / "gold/review.yaml").unlink()
    call_main("review", out)
    assert load_split(out).hash == before
