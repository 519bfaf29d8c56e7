from collections import Counter
from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st
from published import keyed, read_sibling
from running import read

from cueforge.formats import importing
from cueforge.formats.common.reading import Position, Reading
from cueforge.formats.siblings.evidence import Evidence

TALK = "/0/conversation"


def test_a_turn_is_a_round_and_sessions_are_in_order_of_number(tmp_path):
    [user], warnings = read_sibling(tmp_path, "locomo")
    assert (user.id, user.name) == ("conv-7", "Ada and Bo")
    assert [(one.id, one.date, one.time) for one in user.sessions] == [
        ("D2", date(2023, 5, 8), "13:56"),
        ("D10", date(2023, 6, 3), "00:05"),
    ]
    said = [(one.id, message.role, message.speaker) for one in user.sessions[0].rounds for message in one.messages]
    assert said == [("D2:1", "user", "Ada"), ("D2:2", "user", "Bo")]
    assert [(one.path, one.caption) for one in user.media] == [(None, "a red kite"), (None, "a till")]
    assert set(warnings) == {f"{TALK}/session_2/0", f"{TALK}/session_10/0"}
    assert (user.gold.extra["rounds"]["D2:1"]["query"], user.gold.extra["source"]["session_summary"]) == ("SECRET",) * 2


def test_categories_become_tasks_and_the_trap_is_never_the_answer(tmp_path):
    [user], _ = read_sibling(tmp_path, "locomo")
    keys = [keyed(user, start)[1] for start in ("What became", "When", "What did Bo")]
    assert [(key.task, key.answer, key.unanswerable, key.evidence, key.evidence_sessions) for key in keys] == [
        ("multi_hop", "bought, sold", False, ("D2:1", "D10:1"), ("D2", "D10")),
        ("temporal", "2022", False, ("D2:1",), ("D2",)),
        ("adversarial", "Not mentioned.", True, ("D10:1",), ("D10",)),
    ]
    assert keys[2].extra == {"index": 2, "adversarial_answer": "SECRET kite", "evidence": ["D10:1"], "category": 5}


@pytest.mark.parametrize(("written", "answer"), [("No", "No"), (0, "0"), (None, "Not mentioned.")])
def test_an_adversarial_question_keeps_an_answer_that_it_has(tmp_path, written, answer):
    [user], _ = read_sibling(tmp_path, "locomo", {"/0/qa/2/answer": written})
    key = keyed(user, "What did Bo")[1]
    assert (key.answer, key.unanswerable) == (answer, True)


@pytest.mark.parametrize(
    ("written", "evidence", "words"),
    [
        (["D2:2; D10:1"], ("D2:2", "D10:1"), "is read as D2:2, D10:1"),
        (["D2:1 D2:2 D10:1"], ("D2:1", "D2:2", "D10:1"), "is read as"),
        (["D:10:1"], ("D10:1",), "is read as D10:1"),
        (["D2:02"], ("D2:2",), "is read as D2:2"),
        (["(d2: 1)"], ("D2:1",), "is read as D2:1"),
        (["D2:1", "D2:1"], ("D2:1",), "twice"),
        (["D", "D2:1"], ("D2:1",), "'D' names no single round"),
        (["D2:19, D2:1"], ("D2:1",), "'D2:19' names no single round"),
        (["D2:1-2"], (), "names no single round"),
        ([""], (), "names no single round"),
        ([], (), "left out of recall"),
    ],
)
def test_odd_evidence_is_fixed_where_it_is_plain_and_always_reported(tmp_path, written, evidence, words):
    [user], warnings = read_sibling(tmp_path, "locomo", {"/0/qa/1/evidence": written})
    assert keyed(user, "When")[1].evidence == evidence
    assert words in "".join(message for at, message in warnings.items() if at.startswith("/0/qa/1/evidence"))


@given(st.lists(st.tuples(st.integers(1, 12), st.integers(1, 12)), unique=True), st.sampled_from(["; ", ",", " "]))
def test_fixing_finds_the_named_rounds_and_invents_none(named, separator):
    rounds = [f"D{session}:{turn}" for session in range(1, 11) for turn in range(1, 11)]
    written = separator.join(f"D:{session}:{turn:02d}" for session, turn in named)
    found = Evidence(rounds).resolve(Position(Reading("", ""), "file"), [written], needed=True)
    assert found == tuple(f"D{session}:{turn}" for session, turn in named if max(session, turn) <= 10)


def test_an_id_that_could_be_two_rounds_is_neither():
    at = Position(Reading("", ""), "file")
    assert Evidence(["D1:01", "D01:1"]).resolve(at, ["D1:1", "D01:1"], needed=True) == ("D01:1",)
    assert [fault.pointer for fault in at.reading.warnings] == ["/0"]


@pytest.mark.parametrize("url", ["data:image/png;base64,AAAA", "x-raw-image:///1", "//example.invalid/a.jpg"])
def test_an_address_of_any_kind_keeps_its_caption(tmp_path, url):
    [user], _ = read_sibling(tmp_path, "locomo", {f"{TALK}/session_2/0/img_url": [url]})
    assert (user.media[0].path, user.media[0].caption) == (None, "a red kite")


def test_a_date_with_no_session_is_reported_and_kept_in_gold(tmp_path):
    [user], warnings = read_sibling(tmp_path, "locomo", {f"{TALK}/session_11_date_time": "soon"})
    assert "not in the file" in warnings[f"{TALK}/session_11_date_time"]
    assert (len(user.sessions), user.gold.extra["source"]["conversation"]) == (2, {"session_11_date_time": "soon"})


@pytest.mark.slow
def test_the_real_conversations_are_read_whole(shared):
    reading = importing.read(file := shared / "data/locomo/locomo5.json")
    keys = [key for _, user in reading.users for key in user.gold.keys]
    assert (reading.source, reading.errors, len(keys)) == ("LoCoMo", [], 999)
    tasks = {"multi_hop": 142, "temporal": 156, "open_domain": 46, "single_hop": 418, "adversarial": 237}
    assert Counter(key.task for key in keys) == tasks
    assert sum(one.entry.counts.rounds for one in reading.users.listed) == 2760
    assert sum(bool(key.evidence) and not key.unanswerable for key in keys) == 760
    samples = {sample["sample_id"]: sample["qa"] for sample in read(file)}
    for _, user in reading.users:
        for question, key in zip(user.questions, user.gold.keys, strict=True):
            source = samples[user.id][key.extra["index"]]
            assert (question.text, key.answer) == (
                source["question"].strip(),
                str(source.get("answer", "Not mentioned.")).strip(),
            )
