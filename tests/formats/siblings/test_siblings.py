"""What holds for every sibling benchmark."""

import re

import pytest
from published import HAYSTACK, QAS, SESSIONS, SIBLINGS, put, read_sibling, sibling
from pyarrow import parquet
from running import outputs

from cueforge.formats import importing
from cueforge.formats.exporting import export_split
from cueforge.formats.importing import import_split
from cueforge.formats.opening import as_split, validate_any
from cueforge.schemas import load_split, validate
from cueforge.schemas.documents import InvalidData
from cueforge.schemas.errors import UsageError
from cueforge.schemas.io.store import Store

SOURCES = {
    "locomo": "LoCoMo",
    "mem-gallery": "Mem-Gallery",
    "longmemeval": "LongMemEval",
    "memlens": "MEMLENS",
    "visualmem": "VisualMem",
}
every = pytest.mark.parametrize("name", SOURCES)


def public(root, name, changes=None):
    import_split(sibling(root / "set", name, changes), root / "split")
    return {file: data for file, data in outputs(root / "split").items() if not file.startswith("gold/")}


@every
@pytest.mark.parametrize("media", [True, False])
def test_an_import_is_a_valid_split_with_no_label_in_public(tmp_path, name, media):
    sibling(root := tmp_path / "set", name, media=media)
    import_split(root, split := tmp_path / "split")
    native = validate(split)
    assert (native.errors, native.counts) == ((), validate_any(root).counts)
    assert load_split(split).manifest.source == SOURCES[name]
    files = outputs(split)
    assert sum(file.startswith("public/media/") for file in files) == len(SIBLINGS[name][2]) * media
    assert any(b"SECRET" in data for data in files.values())
    for file, data in files.items():
        found = re.search(rb"(?i)secret|answer_|_abs|needle|hidden|adversarial|AI Assistant", file.encode() + data)
        assert file.startswith("gold/") or not found, file


@pytest.mark.parametrize(
    ("name", "labels"),
    [
        ("locomo", {"/0/qa/0/category": 5, "/0/qa/1/evidence": ["D2:2"], "/0/qa/1/answer": "x", "/0/observation": {}}),
        ("mem-gallery", {f"/{QAS}/0/point": "AR", f"/{QAS}/0/answer": "Not mentioned.", f"/{QAS}/1/clue": ["D1:1"]}),
        *(
            (
                name,
                {
                    "/0/question_id": "other_abs",
                    "/0/question_type": kind,
                    "/0/haystack_session_ids": ["answer_2", "filler"],
                    "/0/answer_session_ids": ["answer_2"],
                    f"/0/{HAYSTACK}/0/0/has_answer": True,
                    f"/0/{HAYSTACK}/1/2/has_answer": ...,
                },
            )
            for name, kind in (("longmemeval", "knowledge-update"), ("memlens", "answer_refusal"))
        ),
        ("visualmem", {"/0/events/0/conversation_mode": "x", "/0/events/2/questions/0/ground_truth": "B"}),
    ],
)
def test_other_labels_change_no_public_byte(tmp_path, name, labels):
    assert public(tmp_path / "a", name) == public(tmp_path / "b", name, labels)
    assert load_split(tmp_path / "a/split").hash != load_split(tmp_path / "b/split").hash


@every
def test_the_order_and_the_places_of_the_questions_change_no_public_byte(tmp_path, name):
    document = SIBLINGS[name][0]()
    if name == "locomo":
        changes = {"/0/qa": document[0]["qa"][::-1]}
    elif name == "mem-gallery":
        changes = {f"/{QAS}": document[QAS][::-1]}
    elif name == "visualmem":
        changes = {f"/0/events/{n}/questions": document[0]["events"][2 - n]["questions"] for n in (0, 2)}
    else:
        changes = {"/0": document[1], "/1": document[0]}
    assert public(tmp_path / "a", name) == public(tmp_path / "b", name, changes)


@every
def test_a_set_in_an_object_store_is_the_same_set(tmp_path, name):
    sibling(tmp_path, name)
    remote = Store(f"memory://{tmp_path.name}")
    for file, data in outputs(tmp_path).items():
        remote.write(file, data)
    with as_split(remote.url) as there, as_split(tmp_path) as here:
        assert load_split(there).hash == load_split(here).hash


@every
def test_parquet_has_every_question_and_key(tmp_path, name):
    export_split(file := sibling(tmp_path / "set", name), tmp_path / "out", "parquet")
    rows = [parquet.read_table(tmp_path / "out" / table).num_rows for table in ("public/questions", "gold/gold")]
    assert rows == [validate_any(file).counts["questions"]] * 2


@every
def test_the_cue_mem_layout_takes_only_multiple_choice(tmp_path, name):
    file, out = sibling(tmp_path / "set", name), tmp_path / "out"
    if name == "visualmem":
        export_split(file, out, "cue-mem")
        before, after = (importing.read(path).users[0][1] for path in (file, out))
        assert (after.sessions, after.questions, after.gold.keys) == (
            before.sessions,
            before.questions,
            before.gold.keys,
        )
    else:
        with pytest.raises(UsageError, match=r"free-text answers.*--format parquet"):
            export_split(file, out, "cue-mem")
        assert not out.exists()


@pytest.mark.parametrize(
    ("name", "pointer", "value", "words"),
    [
        ("locomo", "/0/qa/0/answer", ..., "add it"),
        ("locomo", "/0/qa/0/answer", True, "text in quotes"),
        ("locomo", "/0/qa/0/category", 6, "use 1 to 5"),
        ("locomo", "/0/qa/0/category", "multi-hop", "whole number"),
        ("locomo", "/0/qa/0/evidence", 4, "must be a list"),
        ("locomo", "/0/conversation/session_2_date_time", ..., "add it"),
        ("locomo", "/0/conversation/session_2_date_time", "05/08/2023", "YYYY-MM-DD"),
        ("locomo", "/0/conversation/session_10/0/dia_id", "D2:1", "make it unique"),
        ("mem-gallery", f"/{QAS}/0/answer", " ", "fill it in"),
        ("mem-gallery", f"/{QAS}/1/question_image", "../../out.png", "leaves the data set's root"),
        ("mem-gallery", f"/{SESSIONS}/1/session_id", "D1", "make it unique"),
        ("mem-gallery", f"/{SESSIONS}/1/dialogues/0/round", "D1:1", "make it unique"),
        ("longmemeval", "/1", "an item", "must be an object"),
        ("longmemeval", "/1/question_id", "SECRET1", "make it unique"),
        ("longmemeval", "/1/haystack_dates", ["2023/01/01"], "one for each"),
        ("longmemeval", "/1/haystack_dates", ..., "add it"),
        ("longmemeval", "/1/haystack_session_ids", [], "one for each"),
        ("longmemeval", f"/1/{HAYSTACK}/0/0/role", "narrator", "use 'user' or 'assistant'"),
        ("memlens", f"/0/{HAYSTACK}/1/2/images/0", "../out.png", "leaves the data set's root"),
        ("visualmem", "/0/events/0/questions/0/ground_truth", "C", "use one of A, B"),
        ("visualmem", "/0/events/0/questions/0/choices", {"A": "x", "C": "y"}, "as A, B"),
        ("visualmem", "/0/events/1/date", "02/03/2024", "ambiguous day and month"),
        ("visualmem", "/0/events/0/conversation_mode", ..., "add it"),
    ],
)
def test_an_error_names_the_file_the_place_and_the_fix(tmp_path, name, pointer, value, words):
    with pytest.raises(InvalidData, match=words) as raised:
        import_split(file := sibling(tmp_path, name, {pointer: value}), tmp_path / "split")
    assert [(one.file, one.pointer) for one in raised.value.faults] == [(file.name, pointer)]
    assert not (tmp_path / "split").exists()


@pytest.mark.parametrize(
    ("name", "pointer", "value", "at", "words"),
    [
        ("locomo", "/0/conversation/session_2/1/text", "", "/0/conversation/session_2/1", "no text and no image"),
        ("locomo", "/0/conversation/session_2/1/speaker", "BO", None, "neither of the speakers"),
        ("mem-gallery", f"/{QAS}/0/answer", "D1:IMG_001, D1:IMG_002", None, "'D1:IMG_002' is not an image"),
        ("mem-gallery", f"/{QAS}/0/session_id", ["D9"], None, "'D9' is not a session"),
        ("longmemeval", "/0/answer_session_ids", ["answer_SECRET_1", "gone"], None, "'gone' is not a session"),
        ("longmemeval", "/0/answer_session_ids", [], "/0", "outside its answer sessions"),
        ("longmemeval", f"/0/{HAYSTACK}/1/2/has_answer", False, "/0", "left out of recall"),
        ("memlens", f"/0/{HAYSTACK}/0", {"date": "2020-01-01", "session": []}, f"/0/{HAYSTACK}/0/date", "differs"),
        ("visualmem", "/0/events/0/questions/0/choices", {"A": "x", "B": "x"}, None, "same option twice"),
    ],
)
def test_an_oddity_is_a_warning(tmp_path, name, pointer, value, at, words):
    assert words in read_sibling(tmp_path, name, {pointer: value})[1][at or pointer]


def test_many_missing_images_have_one_warning_that_counts_them(tmp_path):
    [message] = read_sibling(tmp_path, "visualmem", media=False)[1].values()
    assert ("blank" in message, "the first of 6 such cases" in message) == (True, True)


def test_a_user_who_is_in_a_file_twice_is_an_error(tmp_path):
    [fault] = validate_any(put(tmp_path, "a.json", SIBLINGS["locomo"][0]() * 2)).errors
    assert (fault.pointer, "as a.json/0 does" in fault.message) == ("/1", True)


def test_a_named_format_says_what_a_file_or_a_folder_lacks(tmp_path):
    with pytest.raises(UsageError, match="holds no LoCoMo file"):
        validate_any(tmp_path, "locomo")
    with pytest.raises(UsageError, match="none of the formats"):
        validate_any(file := put(tmp_path, "a.json", []))
    assert ["empty list" in fault.message for fault in validate_any(file, "locomo").errors] == [True]
    errors = validate_any(put(tmp_path, "a.json", [1] * 5000), "longmemeval").errors
    assert (len(errors), "nor was the rest" in errors[-1].message) == (1001, True)


def test_a_split_with_a_foreign_file_in_it_is_still_a_split(tmp_path):
    import_split(sibling(tmp_path, "locomo"), tmp_path / "split")
    sibling(tmp_path / "split", "longmemeval")
    assert validate_any(tmp_path / "split").counts["users"] == 1
