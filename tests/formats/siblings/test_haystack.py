from datetime import date

import pyarrow as pa
import pytest
from published import HAYSTACK, longmemeval, memlens, put, read_sibling, sibling
from pyarrow import parquet

from cueforge.cli.main import main
from cueforge.formats import importing
from cueforge.formats.opening import validate_any
from cueforge.schemas.errors import UsageError
from cueforge.schemas.split import load_split

TOLD = f"/0/{HAYSTACK}/1"


def spoken(user):
    return [[[said.text for said in one.messages] for one in session.rounds] for session in user.sessions]


def evidence(user):
    return user.gold.keys[0].evidence, user.gold.keys[0].evidence_sessions


def test_each_question_is_a_user(tmp_path):
    (known, unknown), warnings = read_sibling(tmp_path, "longmemeval")
    assert (warnings, known.id != unknown.id, known.questions[0].date) == ({}, True, date(2023, 6, 1))
    assert spoken(known)[1] == [["It is windy.", "Fly something."], ["I own three kites.", "That is plenty."]]
    assert [(one.id, one.time) for one in known.sessions] == [("S1", "09:10"), ("S2", "20:21")]
    keys = [*known.gold.keys, *unknown.gold.keys]
    assert [(key.task, key.unanswerable, key.extra["question_id"]) for key in keys] == [
        ("single_session_user", False, "SECRET1"),
        ("multi_session", True, "SECRET2_abs"),
    ]
    assert (keys[0].answer, keys[0].extra["has_answer"]) == ("3", {"S2:2": ["user"]})
    assert evidence(known) == evidence(unknown) == (("S2:2",), ("S2",))


def test_memlens_rejects_by_type_and_keeps_what_its_judge_reads(tmp_path):
    (known, unknown), warnings = read_sibling(tmp_path, "memlens")
    [key], [refusal] = known.gold.keys, unknown.gold.keys
    assert (key.extra["question_subtype"], key.extra["old_answer"], key.unanswerable) == ("SECRET", "SECRET 2", False)
    assert (refusal.task, refusal.unanswerable, refusal.answer) == ("answer_refusal", True, "NOT_MENTIONED")
    reply = known.sessions[0].rounds[0].messages[1]
    assert (warnings, reply.role, reply.speaker, bool(known.media[0].path)) == ({}, "assistant", None, True)


def import_subset(root, subset, name="memlens"):
    source, chosen = sibling(root, name), put(root, "agent_subset_195.json", subset)
    return main(["import", str(source), "--out", str(root / "out"), "--subset", str(chosen)])


def test_a_subset_imports_only_its_questions(tmp_path):
    assert import_subset(tmp_path, {"question_ids": ["q_SECRET"], "n_questions": 1, "per_type": {}}) == 0
    (user,) = load_split(tmp_path / "out").users
    assert user.gold().keys[0].extra["question_id"] == "q_SECRET"


@pytest.mark.parametrize(
    ("subset", "name", "status", "says"),
    [
        ({"question_ids": ["q_SECRET", "q_0"]}, "memlens", 1, "lacks 1 of the subset's questions, such as 'q_0'"),
        ({"question_ids": ["q_SECRET"] * 2, "n_questions": 2}, "memlens", 1, "number of different ids, 1"),
        ({"question_ids": []}, "memlens", 1, "/question_ids"),
        (["q_SECRET"], "memlens", 1, "must be an object"),
        ({"question_ids": ["q_SECRET"]}, "locomo", 2, "and this is locomo"),
    ],
)
def test_a_subset_that_cannot_be_met_imports_nothing(tmp_path, capsys, subset, name, status, says):
    assert import_subset(tmp_path, subset, name) == status
    assert says in capsys.readouterr().err and not (tmp_path / "out").exists()


def test_a_subset_must_be_a_file(tmp_path):
    with pytest.raises(UsageError, match="is not a file"):
        importing.read(sibling(tmp_path, "memlens"), subset=tmp_path / "none.json")


def test_sessions_are_numbered_after_they_are_sorted_and_the_evidence_follows(tmp_path):
    (user, _), warnings = read_sibling(tmp_path, "longmemeval", {"/0/haystack_dates/1": "2023/05/25 (Thu) 08:00"})
    assert (evidence(user), spoken(user)[0][1][0]) == ((("S1:2",), ("S1",)), "I own three kites.")
    assert "sorted by date" in warnings[f"/0/{HAYSTACK}"]


def test_a_repeated_session_id_keeps_both_sessions(tmp_path):
    (user, _), warnings = read_sibling(tmp_path, "longmemeval", {"/0/haystack_session_ids/0": "answer_SECRET_1"})
    assert (evidence(user), list(warnings)) == ((("S2:2",), ("S1", "S2")), ["/0/haystack_session_ids"])


def test_a_round_is_a_users_turn_with_the_replies_that_follow(tmp_path):
    roles = ["assistant", "user", "user", "assistant", "assistant", "user", "assistant"]
    turns = [{"role": role, "content": str(n), "has_answer": n == 4} for n, role in enumerate(roles)]
    turns[5]["content"] = ""
    (user, _), warnings = read_sibling(tmp_path, "longmemeval", {TOLD: turns})
    assert spoken(user)[1] == [["0"], ["1"], ["2", "3", "4"], ["6"]]
    assert (user.gold.keys[0].extra["has_answer"], list(warnings)) == ({"S2:3": ["assistant"]}, [f"{TOLD}/5"])


def test_an_empty_session_is_counted_and_leaves_no_gap(tmp_path):
    importing.import_split(sibling(tmp_path, "longmemeval", {f"/0/{HAYSTACK}/0": []}), tmp_path / "split")
    assert "| sessions dropped | empty | 1 |" in (tmp_path / "split/README.md").read_text()
    (user, _), _ = read_sibling(tmp_path, "longmemeval", {f"/0/{HAYSTACK}/0": []})
    assert evidence(user) == (("S1:2",), ("S1",))


@pytest.mark.parametrize(
    ("content", "images", "messages", "stray"),
    [
        ("a <image> b <image> c", 2, [("a", "0"), ("b", "1"), ("c", "")], False),
        ("<image> a", 1, [(None, "0"), ("a", "")], False),
        ("a <image><image>.", 2, [("a.", "01")], False),
        ("a", 2, [(None, "01"), ("a", "")], False),
        ("a <image> b", 3, [("a", "0"), ("b", "12")], False),
        ("a <image> b <image> c", 1, [("a", "0"), ("b c", "")], True),
        ("a <image> b", 0, [("a b", "")], True),
        ("", 1, [(None, "0")], False),
        ("?", 0, [("?", "")], False),
    ],
)
def test_an_image_stands_where_its_marker_is(tmp_path, content, images, messages, stray):
    turn = {"role": "user", "content": content, "images": [{"blip_caption": str(n)} for n in range(images)]}
    (user, _), warnings = read_sibling(tmp_path, "memlens", {TOLD: [turn]})
    captions = {medium.id: medium.caption for medium in user.media}
    said = user.sessions[1].rounds[0].messages
    assert [(one.text, "".join(map(captions.get, one.media))) for one in said] == messages
    assert (f"{TOLD}/0/content" in warnings) == stray


def test_longmemeval_has_no_markers(tmp_path):
    (user, _), warnings = read_sibling(tmp_path, "longmemeval", {f"{TOLD}/0/content": "Is <image> an SVG tag?"})
    assert (spoken(user)[1][0][0], warnings) == ("Is <image> an SVG tag?", {})


@pytest.mark.parametrize("key", [None, "path", "file_path", "img_file"])
def test_an_image_may_be_spelled_in_each_way(tmp_path, key):
    path = "needle_images/SECRET.png"
    (user, other), _ = read_sibling(tmp_path, "memlens", {f"{TOLD}/2/images": [{key: path} if key else path]})
    assert user.media[0].path == other.media[0].path is not None


def test_a_wrapped_list_wrapped_sessions_and_parquet_give_the_same_records(tmp_path):
    def digests(path):
        reading = importing.read(path)
        assert (reading.source, reading.errors, reading.warnings) == ("MEMLENS", [], [])
        return [(user.id, user.sessions, user.media, user.gold.keys) for _, user in reading.users]

    plain, items = digests(sibling(tmp_path, "memlens")), memlens()
    for item in items:
        item["answer"] = str(item["answer"])
    parquet.write_table(pa.Table.from_pylist(items), tmp_path / "a.parquet")
    for item in items:
        pairs = zip(item.pop("haystack_dates"), item[HAYSTACK], strict=True)
        item[HAYSTACK] = [{"date": day, "session": turns} for day, turns in pairs]
    assert digests(put(tmp_path, "a.json", {"version": [1], "data": items})) == digests(tmp_path / "a.parquet") == plain


def test_the_two_are_told_apart_whatever_their_ids_and_the_order_of_their_keys(tmp_path):
    item = dict(sorted(longmemeval()[0].items())) | {"question_id": "q_1"}
    for kind, source in (("temporal-reasoning", "LongMemEval"), ("temporal_reasoning", "MEMLENS")):
        assert importing.read(put(tmp_path, "a.json", [item | {"question_type": kind}])).source == source
    forced = importing.read(sibling(tmp_path, "longmemeval"), "memlens")
    assert (forced.source, [one.pointer for one in forced.warnings]) == (
        "MEMLENS",
        ["/0/question_type", "/1/question_type"],
    )


def test_a_folder_with_several_lengths_asks_for_one(tmp_path):
    sibling(tmp_path, "memlens")
    put(tmp_path, "agent_subset_195.json", {"question_ids": []})
    assert [one.file for one in validate_any(tmp_path).warnings] == ["agent_subset_195.json"]
    put(tmp_path, "dataset_64k.json", memlens())
    with pytest.raises(UsageError, match=r"Give one: dataset_32k\.json, dataset_64k\.json"):
        validate_any(tmp_path)


def test_the_real_items_and_the_sample_are_read_whole(shared):
    real, sample = importing.read(shared / "data/longmemeval"), importing.read(shared / "reference/samples/memlens")
    assert (real.source, real.errors, real.warnings, sample.source, sample.errors) == (
        "LongMemEval",
        [],
        [],
        "MEMLENS",
        [],
    )
    assert {
        key.extra["question_id"]: (key.unanswerable, key.evidence) for _, one in real.users for key in one.gold.keys
    } == {
        "6a1eabeb": (False, ("S1:3", "S2:1")),
        "gpt4_70e84552_abs": (True, ("S1:1",)),
    }
    assert sorted(len(evidence(user)[0]) for _, user in sample.users) == [0, 1, 1, 3, 4]
