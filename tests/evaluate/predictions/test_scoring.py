"""`score` on the files that other people's scripts write."""

import json
from random import Random

import pytest
from evaluating import configured, files_of
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from published import sibling
from running import call_main, read

from cueforge.evaluate import evaluate, score
from cueforge.formats.importing import import_split
from cueforge.schemas import load_split
from cueforge.schemas.errors import CueforgeError, UsageError, WouldReplace


def perfect(split, twins=False):
    users = (user for user in load_split(split).users if twins or not user.twin_of)
    return [
        {"user": user.id, "question": key.question, "reply": key.answer} for user in users for key in user.gold().keys
    ]


def write(file, lines):
    file.write_text("".join(json.dumps(line) + "\n" for line in lines))
    return file


def row_of(source, folder, lines, **options):
    [row] = score(source, write(folder / "mine.jsonl", lines), folder / "run", overwrite=True, **options).rows
    return row


def test_a_missing_question_is_wrong_and_counted(source, tmp_path):
    file = write(tmp_path / "mine.jsonl", perfect(source)[3:])
    done = call_main("score", source, file, "--out", tmp_path / "run")
    result = read(tmp_path / "run/result.json")
    [row] = result["rows"]
    assert done.returncode == 0
    assert (row["setting"], row["questions"], row["correct"], row["missing"]) == ("mine", 18, 15, 3)
    assert (row["accuracy"], row["answerer"], row["tokens_read"], row["k"]) == (15 / 18, "unknown", None, None)
    assert "mine has no prediction for 3 of 18 questions. They count as wrong." in result["notes"]
    assert json.loads(call_main("report", tmp_path / "run", "--json").stdout)["rows"][0]["missing"] == 3


@settings(max_examples=5, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.integers(0, 1000))
def test_the_score_is_the_share_of_all_questions_with_the_right_letter_in_any_order(source, tmp_path, seed):
    rng, right = Random(seed), perfect(source, twins=True)
    lines = [line | {"reply": rng.choice("ABCD")} for line in rng.sample(right, rng.randint(1, 36))]
    assert row_of(source, tmp_path, lines, twins=True).accuracy == sum(line in right for line in lines) / 36


def test_twins_count_if_one_is_answered_or_if_the_authors_say_so(source, tmp_path):
    assert row_of(source, tmp_path, perfect(source)).questions == 18
    assert "The twins were not asked about." in read(tmp_path / "run/result.json")["notes"]
    assert row_of(source, tmp_path, perfect(source), twins=True).accuracy == 0.5
    assert row_of(source, tmp_path, perfect(source, twins=True)[:10]).missing == 26


def test_replies_are_read_as_an_answerers_are(source, tmp_path):
    lines, [first, *_] = perfect(source), load_split(source).users[0].questions()
    lines[0]["reply"] = next(option.text for option in first.options if option.letter == lines[0]["reply"])
    lines[1]["reply"] = f"<think>A, B, C or D?</think> The answer is ({lines[1]['reply']})."
    lines[2]["reply"] = "No idea."
    row = row_of(source, tmp_path, lines)
    assert (row.correct, row.unparsed) == (17, 1)
    for failure in ({"reply": None}, {"reply": " <think>Hm</think>"}, {"error": "timed out"}):
        row = row_of(source, tmp_path, [lines[0] | failure, *lines[1:]])
        assert (row.errors, row.accuracy, row.bounds) == (1, None, (16 / 18, 17 / 18))


def test_recalled_rounds_are_scored_at_k(source, tmp_path):
    keys = [key for user in load_split(source).users if not user.twin_of for key in user.gold().keys]
    lines = [
        line | {"recalled": ["S5:1", "S5:1", *key.evidence]} for line, key in zip(perfect(source), keys, strict=True)
    ]
    assert [row_of(source, tmp_path, lines, config={"evaluate": {"k": k}}).recall_at_k for k in (1, 2)] == [0, 1]
    row = row_of(source, tmp_path, [line | {"reply": None} for line in lines])
    assert (row.recall_at_k, row.unasked, row.errors) == (1, 18, 0)


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ('{"user": "u7", "question": "Q0", "reply": "A"}', "line 3 at /user: 'u7' is not a user"),
        ('{"user": "u0", "question": "q1", "reply": "A"}', "line 3 at /question: 'q1' is not a question about u0"),
        ('{"user": "u0", "question": "Q0", "reply": "B"}', "line 3: answers Q0 about u0, as line 1 does"),
        ('{"user": "u0", "question": "Q1", "reply": "B", "recalled": ["S0"]}', "line 3 at /recalled: 'S0' is not"),
        ('{"user": "u0", "question": "Q1", "answer": "B"}', "line 3 at /reply: the key 'reply' is missing"),
        ('{"user": "u0", "question": "Q1", "reply": ["B"]}', "line 3 at /reply"),
        ('{"user": "u0", "question": "Q1", "rep', "line 3: is not valid JSON"),
        ('"B"', "line 3: 'B' is not of type 'object'"),
    ],
)
def test_a_bad_line_is_refused_with_its_number(source, tmp_path, line, says):
    (file := tmp_path / "p.jsonl").write_text(f"{json.dumps(perfect(source)[0])}\n\n{line}\n")
    done = call_main("score", source, file, "--out", tmp_path / "run")
    assert (done.returncode, says in done.stderr) == (1, True), done.stderr
    assert not (tmp_path / "run").exists()


@pytest.mark.parametrize(("text", "says"), [("\n", "is empty"), ('[{"user": "u0"}]', "is one JSON list")])
def test_a_file_of_another_shape_is_refused(source, tmp_path, text, says):
    (file := tmp_path / "p.jsonl").write_text(text)
    with pytest.raises(CueforgeError, match=says):
        score(source, file, tmp_path / "run")


def test_two_releases_in_one_file_are_refused(source, tmp_path):
    first, second, *_ = perfect(source)
    with pytest.raises(CueforgeError, match="line 2 at /release: differs from that of line 1"):
        row_of(source, tmp_path, [first | {"release": "a" * 64}, second | {"release": "b" * 64}])


@pytest.mark.parametrize(("encoding", "ending"), [("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("utf-8", "\n\n")])
def test_a_file_is_read_however_it_was_saved(source, tmp_path, capsys, encoding, ending):
    lines = [line | {"reply": f"{line['reply']}\u2028", "seconds": 2} for line in perfect(source)]
    text = ending.join(json.dumps(line, ensure_ascii=False) for line in lines)
    (file := tmp_path / "p.jsonl").write_bytes(text.encode(encoding))
    assert score(source, file, tmp_path / "run").rows[0].accuracy == 1
    assert "are not read: 'seconds'" in capsys.readouterr().err


def test_a_file_may_hold_several_systems_and_one_may_be_named(source, tmp_path):
    lines = [*perfect(source), *(line | {"system": "few"} for line in perfect(source)[:9])]
    result = score(source, write(tmp_path / "p.jsonl", lines), tmp_path / "run", name="all of it")
    assert {row.setting: row.accuracy for row in result.rows} == {"all of it": 1, "few": 0.5}
    assert result.differences[0].accuracy.value == 0.5
    with pytest.raises(UsageError, match="Leave out --name"):
        row_of(source, tmp_path, lines[18:], name="unused")


def test_other_results_are_not_replaced_and_rows_can_be_added(source, tmp_path):
    file, run = write(tmp_path / "p.jsonl", perfect(source)), tmp_path / "run"
    assert score(source, file, run) == score(source, file, run)
    before = files_of(run)[run / "result.json"]
    with pytest.raises(WouldReplace):
        score(source, write(file, [line | {"reply": "A"} for line in perfect(source)]), run)
    assert files_of(run)[run / "result.json"] == before
    rows = evaluate(source, run, configured("oracle", twins=False)).rows
    assert [(row.setting, row.unmeasured) for row in rows] == [("p", True), ("oracle", False)]


def test_a_number_is_a_reply(tmp_path):
    import_split(sibling(tmp_path / "set", "locomo", {"/0/qa/0/answer": 2022}), split := tmp_path / "split")
    lines = [line | {"reply": 2022} for line in perfect(split) if line["reply"] == "2022"]
    assert row_of(split, tmp_path, lines).correct == len(lines) > 0


def test_a_judge_must_be_named_and_its_failure_is_retried(tmp_path):
    import_split(sibling(tmp_path / "set", "longmemeval"), split := tmp_path / "split")
    file, run = write(tmp_path / "p.jsonl", perfect(split)), tmp_path / "run"
    with pytest.raises(UsageError, match=r"Name one in models\.judge"):
        score(split, file, run)
    (down := tmp_path / "down").write_text("Reference")
    config = {"models": {"judge": {"backend": "fakes:Fake", "options": {"say": "A", "fail_while": str(down)}}}}
    [failed] = score(split, file, run, config).rows
    down.unlink()
    assert (failed.errors, failed.accuracy) == (failed.questions, None)
    assert score(split, file, run, config).rows[0].accuracy == 1


def test_half_an_emoji_and_empty_optional_keys_do_not_matter(source, tmp_path):
    blank = {"repeat": None, "error": "", "system": "", "release": None}
    lines = [line | blank | {"reply": f"{line['reply']}. \ud83d"} for line in perfect(source)]
    assert row_of(source, tmp_path, lines).accuracy == 1


@pytest.mark.parametrize(
    ("first", "second", "says"),
    [
        ({"repeat": 1}, {"repeat": 2}, "line 2 at /repeat: is 2, but 'mine' has no line with the repeat 0"),
        ({"system": "once"}, {"repeat": 1}, "line 2 at /repeat: is 1, but 'once' has no line with the repeat 1"),
        ({}, {"system": "index", "reply": None, "recalled": ["S5:1"]}, "line 2 at /reply: 'index' only retrieves"),
    ],
)
def test_lines_that_would_lower_a_systems_score_are_refused(source, tmp_path, first, second, says):
    line = perfect(source)[0]
    with pytest.raises(CueforgeError, match=says):
        row_of(source, tmp_path, [line | first, line | second])


def test_a_repeat_with_few_lines_is_refused_and_one_with_a_gap_is_scored(source, tmp_path):
    lines = perfect(source)
    again = [line | {"repeat": 1} for line in lines]
    with pytest.raises(CueforgeError, match="line 19 at /repeat: is 1 in only 1 of the lines of 'mine', and 0 in 18"):
        row_of(source, tmp_path, lines + again[:1])
    with pytest.raises(CueforgeError, match="line 1 at /repeat: is 0 in only 9 of the lines of 'mine', and 1 in 18"):
        row_of(source, tmp_path, lines[:9] + again)
    assert row_of(source, tmp_path, lines + again[:10]).missing == 8


def test_calls_that_all_failed_after_recalling_are_not_a_retrieval_run(source, tmp_path):
    failed = {"reply": None, "recalled": ["S5:1"], "error": "timed out"}
    score(source, write(tmp_path / "p.jsonl", [perfect(source)[0] | failed]), tmp_path / "run")
    [row] = read(tmp_path / "run/result.json")["rows"]
    assert (row["errors"], row["missing"], row["unasked"]) == (1, 17, 0)
