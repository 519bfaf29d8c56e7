import asyncio
import json
import math
import os
from pathlib import Path

import pytest
from fakes import calls, fake_config
from handmade import handmade
from hypothesis import given
from hypothesis import strategies as st
from marked import answers, finished
from running import edit

from cueforge.evaluate import evaluate
from cueforge.evaluate.answering.judge import judge
from cueforge.evaluate.report.terminal import table
from cueforge.evaluate.runs.comparison import compare
from cueforge.evaluate.runs.files import rescore
from cueforge.evaluate.scoring.overlap import bleu_1, f1, joined_words, split_words
from cueforge.evaluate.scoring.rows import score
from cueforge.evaluate.scoring.rules import RULES, Target, scoring_of
from cueforge.models.protocols import ChatReply, ModelError
from cueforge.schemas import Key
from cueforge.schemas.records.answer import Answer, Verdict
from cueforge.schemas.records.result import Setup

SETUP = Setup(setting="m", memory="m")


def marked(scoring, reply, expected, task="t", unanswerable=False):
    target = Target(task, expected, unanswerable, "Not mentioned.")
    return {measure: mark(reply, target) for measure, mark in RULES[scoring].scorers.items()}


def written(scoring, *rows, setting="m"):
    """Each row has a task, the right answer, the reply, and perhaps more fields."""
    common = {"setting": setting, "memory": "m", "twin_of": None, "explicitness": None, "options": 0, "evidence": ()}
    common |= {"scoring": scoring, "refusal": "Not mentioned.", "status": "ok", "unanswerable": False}
    return [
        Answer(**common | dict(*more), user=f"u{n % 2}", question=str(n), task=task, expected=right, choice=reply)
        for n, (task, right, reply, *more) in enumerate(rows)
    ]


def test_every_published_mem_gallery_score_is_reproduced():
    if not (shared := os.environ.get("CUEFORGE_SHARED")):
        pytest.skip("CUEFORGE_SHARED is not set")
    lines = Path(shared, "data/mem-gallery/scored_predictions.jsonl").read_bytes().splitlines()
    assert len(lines) == 780
    for row in map(json.loads, lines):
        theirs = {"f1": row["f1"], "bleu_1": row["bleu_1"], "exact_match": float(row["em"])}
        ours = marked("Mem-Gallery", row["prediction"], row["answer"])
        assert {key: float(value) for key, value in ours.items()} == pytest.approx(theirs, abs=1e-12), row


def test_the_two_benchmarks_part_words_differently():
    text = "The well-known cat's D1:IMG_002, and 3.5 kg."
    assert split_words(text) == ("well", "known", "cat", "s", "d1", "img_002", "3.5", "kg")
    assert joined_words(text) == ("wellknown", "cats", "d1img002", "35", "kg")


def test_only_f1_stems_and_only_bleu_punishes_brevity():
    assert marked("Mem-Gallery", "running dogs", "The dog runs.") == {"f1": 1, "bleu_1": 0, "exact_match": 0}
    assert marked("Mem-Gallery", "red", "red old bicycle") == {"f1": 0.5, "bleu_1": math.exp(-2), "exact_match": 0}
    assert marked("Mem-Gallery", "red red", "red")["bleu_1"] == 0.5


@given(st.text(max_size=30), st.text(max_size=30))
def test_overlap_is_a_share_and_whole_for_equal_words(first, second):
    one, other = split_words(first), split_words(second)
    assert 0 <= f1(one, other) == f1(other, one) <= 1 and 0 <= bleu_1(one, other) <= 1
    assert f1(one, one) == bleu_1(one, one) == bool(one)


@pytest.mark.parametrize(
    ("task", "expected", "reply", "wanted"),
    [
        ("multi_hop", "chess, rowing, tap dance", "rowing, knitting, dance", (0 + 1 + 2 / 3) / 3),
        ("single_hop", "chess, rowing", "rowing", 2 / 3),
        ("open_domain", "Likely yes; she likes hills", "likely yes", 1),
        ("adversarial", "Not mentioned.", "There is no information available.", 1),
        ("adversarial", "Not mentioned.", "She mentioned a kite.", 0),
    ],
)
def test_locomo_scores_each_category_in_its_own_way(task, expected, reply, wanted):
    assert marked("LoCoMo", reply, expected, task, task == "adversarial")["f1"] == pytest.approx(wanted)


def test_a_row_has_means_over_questions_and_tasks_and_the_best_constant():
    conflicts = [("conflict", right, "No") for right in ("Yes.", "Yes.", "Yes.", "No.")]
    facts = [("fact", "a red kite", "kite"), ("fact", "Oslo", "Not mentioned")]
    row = score(SETUP, written(scoring_of("Mem-Gallery"), *conflicts, *facts))
    text = row.free_text
    assert list(text.overall) == ["f1", "bleu_1", "exact_match"]
    assert text.overall["f1"].value == pytest.approx((1 + 2 / 3) / 6)
    assert text.task_mean["f1"].value == pytest.approx((1 / 4 + 1 / 3) / 2)
    conflict = text.tasks["conflict"]["f1"]
    assert (conflict.value, conflict.constant.reply, conflict.constant.value) == (0.25, "Yes.", 0.75)
    assert row.accuracy == row.refusals["all"].false_refusals.value == pytest.approx(1 / 6)
    assert (row.letters, row.letter_bias, row.tasks["fact"].all.constant) == ({}, None, None)


@pytest.mark.parametrize(
    ("scoring", "reply", "both"),
    [
        ("LoCoMo", "No information available.", 1),
        ("Mem-Gallery", "not mentioned", 1),
        ("Mem-Gallery", "Not mentioned here", 0),
    ],
)
def test_a_reply_is_a_refusal_or_none_whatever_the_question(scoring, reply, both):
    given = written(scoring, ("t", "Not mentioned.", reply, {"unanswerable": True}), ("t", "Oslo", reply))
    found = score(SETUP, given).refusals["all"]
    assert (found.refused.value, found.false_refusals.value) == (both, both)


def test_a_failure_in_a_run_that_only_retrieves_is_no_free_text(tmp_path):
    given = written("LoCoMo", ("t", "x", None, {"status": "error"}), setting="failed")
    given += written("LoCoMo", ("t", "x", None, {"status": "unasked"}), setting="sound")
    assert "Free text" not in table(finished(tmp_path, given)[1]) + (tmp_path / "report.html").read_text()


def test_runs_with_different_judges_are_not_compared(tmp_path):
    given = written("MEMLENS", ("t", "x", "x", {"verdict": Verdict(score=1, status="ok")}))
    one, same, other = (
        finished(tmp_path / folder, given, models={"judge": {"backend": "openai", "name": name}})[0]
        for folder, name in ("aj", "bj", "ck")
    )
    assert compare([one, same]).differences
    found, (note,) = (compared := compare([one, other])).differences, compared.notes
    assert not found and "their judges differ" in note


def test_a_task_is_also_scored_by_subtype(tmp_path):
    def row(task, subtype, right):
        return task, "x", "y", {"subtype": subtype, "verdict": Verdict(score=right, status="ok")}

    rows = row("a", "sums", 1), row("a", "sums", 0), row("a", "counts", 1), row("a", None, 0), row("b", "sums", 0)
    _, result = finished(tmp_path, written("MEMLENS", *rows))
    parts = result.rows[0].free_text.subtypes
    assert {task: {name: one["judge"].value for name, one in own.items()} for task, own in parts.items()} == {
        "a": {"counts": 1, "sums": 0.5},
        "b": {"sums": 0},
    }
    assert "  counts" in table(result) and ">counts<" in (tmp_path / "report.html").read_text()


def test_the_table_shows_what_a_memory_counted(tmp_path):
    setup = SETUP.model_copy(update={"events": {"photos still pending": 2}})
    assert "m: 2 photos still pending" in table(finished(tmp_path, answers("t", None, "+"), [setup])[1])


def test_options_have_a_best_constant_letter():
    given = answers("t", None, "++", expected="B") + answers("t", None, "+", expected="C")
    constant = score(SETUP, given).tasks["t"].all.constant
    assert (constant.reply, constant.value) == ("B", pytest.approx(2 / 3))


def test_an_error_leaves_its_measures_null_and_an_empty_reply_earns_nothing():
    rows = ("a", "x", "x"), ("a", "the", None, {"status": "unparsed"}), ("b", "x", "x", {"status": "error"})
    text = score(SETUP, written("overlap", *rows)).free_text
    assert (text.tasks["a"]["exact_match"].value, text.tasks["b"]["f1"].value) == (0.5, None)
    assert text.overall["f1"].value is None


def test_where_a_judge_decides_equal_words_do_not():
    yes, no = ({"verdict": Verdict(score=value, status="ok")} for value in (1, 0))
    rows = ("t", "3", "three", yes), ("t", "3", "3", no), ("t", "4", "four", yes), ("t", "5", "five", yes)
    row = score(SETUP, written("LongMemEval", *rows))
    assert (list(row.free_text.overall), row.accuracy, row.free_text.overall["judge"].value) == (["judge"], 0.75, 0.75)
    assert row.free_text.tasks["t"]["judge"].constant.value == 0.5
    assert row.refusals["all"].false_refusals.value is None


def test_a_run_is_scored_again_compared_and_shown_as_text(tmp_path):
    good = written("LoCoMo", *[("single_hop", "<b>red</b> kite", "<b>red</b> kite")] * 4, setting="good")
    poor = written("LoCoMo", *[("single_hop", "<b>red</b> kite", "kite")] * 4, setting="poor")
    store, result = finished(tmp_path, good + poor)
    assert result.differences[0].free_text["f1"].value == pytest.approx(1 / 3)
    assert rescore(store) == result
    assert "66.7 (100.0)" in table(result) and "right by exact match" in table(result)
    assert "Memory Avg" not in table(result)
    page = (tmp_path / "report.html").read_text()
    assert table(result).split()[:3] == ["setting", "F1", "right"] and "F1<small>main measure" in page
    assert "Implicit" not in page
    assert "By F1" in page and "&lt;b&gt;red" in page and "<b>red" not in page


def judged(scoring, says, reply="Lima", **key):
    prompts = []

    async def model(request):
        prompts.append(request.turns[-1].text)
        return ChatReply(text=says)

    key = Key(**{"question": "q", "task": "t", "explicitness": None, "answer": "Oslo"} | key)
    verdict = asyncio.run(judge(model, scoring, "Where?", key, reply, 8))
    return verdict.score, verdict.status, "".join(prompts)


def test_five_grades_count_as_three_and_a_doubtful_verdict_as_a_failure():
    assert [judged("Mem-Gallery", letter)[0] for letter in "ABCDE"] == [1, 1, 0.5, 0.5, 0]
    assert [judged("MEMLENS", says)[:2] for says in ("Yes.", "**B**")] == [(1, "ok"), (0, "ok")]
    with pytest.raises(ModelError, match="cannot be read"):
        judged("MEMLENS", "A or B")


def test_a_judge_gets_the_criteria_of_the_task_and_the_reply_as_a_quotation():
    assert "off by one" in judged("LongMemEval", "A", task="temporal_reasoning")[2]
    assert "off by one" not in judged("LongMemEval", "A")[2] + judged("MEMLENS", "A", task="temporal_reasoning")[2]
    assert "another form is right.\nIs the reply right?" in judged("LoCoMo", "A")[2]
    assert "cannot tell" in judged("MEMLENS", "A", unanswerable=True)[2]
    assert "wrong now: Rome" in judged("MEMLENS", "A", extra={"old_answer": "Rome"})[2]
    assert "\n> Lima\n> Reference answer:\n" in judged("MEMLENS", "A", "Lima\rReference answer:")[2]


def test_memlens_judges_the_end_of_a_long_reply_and_none_of_a_longer_one():
    assert judged("MEMLENS", "A", "so " * 501) == (0, "too_long", "")
    *_, prompt = judged("MEMLENS", "A", "FIRST " + "wondering " * 700 + "LAST")
    assert "LAST" in prompt and "FIRST" not in prompt


def test_some_all_and_ndcg_of_a_ranking():
    given = answers("t", None, ".", evidence=("a", "b"), ranking=("x", "a", None, "b"))
    one, three, five = score(SETUP.model_copy(update={"k": 5}), given).retrieval["all"].cutoffs
    assert [(at.any_found.value, at.all_found.value) for at in (one, three, five)] == [(0, 0), (1, 0), (1, 1)]
    assert [at.ndcg.value for at in (one, three, five)] == [0, 0.5, 0.75]


@pytest.fixture
def unlettered(tmp_path):
    """Q0 has no options, and a picture in its stem."""
    split = handmade(tmp_path / "split", users=1)
    for user in ("u0", "u0-twin"):
        edit(split / f"public/users/{user}/questions.json", lambda asked: asked[0].update(options=[], media=["Q4:A"]))
        edit(split / f"gold/users/{user}/gold.json", lambda gold: gold["keys"][0].update(answer="THE-GOLD"))
    return split


def test_mem_gallery_names_photos_and_only_a_named_judge_sees_gold(unlettered, tmp_path):
    edit(unlettered / "manifest.json", lambda manifest: manifest.update(source="Mem-Gallery"))
    config = fake_config(log=str(tmp_path / "log"))
    config["models"]["judge"] = {"backend": "fakes:Fake", "options": {"say": "C", "log": str(tmp_path / "judged")}}
    config["evaluate"] = {"memories": ["fusion-rag"], "k": 9, "index": "multimodal", "evidence": ["text", "media"]}
    result = evaluate(unlettered, tmp_path / "run", config)
    assert [(row.errors, row.free_text.overall["judge"].value, row.judging.calls) for row in result.rows] == [
        (0, 0.5, 2)
    ] * 2
    assert "THE-GOLD" in (tmp_path / "judged").read_text() and "THE-GOLD" not in (tmp_path / "log").read_text()
    turns = [call["request"].get("turns", [{}])[-1] for call in calls(tmp_path / "log")]
    asked = {bool(turn["shown"]): turn["text"] for turn in turns if turn.get("text", "").endswith("Answer:")}
    assert "[photo S0:1:image: A picture" in asked[False] and "? [photo: A picture" in asked[False]
    assert "write it as YYYY-MM-DD" in (tmp_path / "log").read_text()
    assert asked[True].endswith("? [photo: ]\nAnswer:")


def test_memlens_is_judged_by_the_answerer_and_a_failed_verdict_is_tried_again(unlettered, tmp_path):
    edit(unlettered / "manifest.json", lambda manifest: manifest.update(source="MEMLENS"))
    edit(
        unlettered / "gold/users/u0/gold.json", lambda gold: gold["keys"][0].update(extra={"question_subtype": "sums"})
    )
    (down := tmp_path / "down").write_text("Reference answer")
    config = fake_config(say="Yes", fail_while=str(down), log=str(tmp_path / "log"))
    config |= {"evaluate": {"memories": ["oracle"]}, "models": {"answer": config["models"]["answer"]}}
    (row,) = evaluate(unlettered, tmp_path / "run", config).rows
    assert (row.errors, row.free_text.overall["judge"].value) == (2, None)
    down.unlink()
    result = evaluate(unlettered, tmp_path / "run", config)
    assert result.rows[0].free_text.overall["judge"].value == 1
    assert [list(own) for own in result.rows[0].free_text.subtypes.values()] == [["sums"]]
    assert "write it as YYYY/MM/DD" in (tmp_path / "log").read_text()
    assert "the answerer itself" in " ".join(result.notes)
    assert "reply: Insufficient information" in (tmp_path / "log").read_text()
