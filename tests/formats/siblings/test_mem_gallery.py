import shutil

import pytest
from published import QAS, SESSIONS, keyed, mem_gallery, put, read_sibling, sibling
from running import read

from cueforge.formats import importing
from cueforge.formats.opening import validate_any

ROUNDS = f"/{SESSIONS}/0/dialogues"


def test_a_scenario_becomes_records(tmp_path):
    [user], warnings = read_sibling(tmp_path, "mem-gallery")
    assert (warnings, user.id, user.name) == ({}, "Kites", "Ada")
    said, replied = user.sessions[0].rounds[1].messages
    assert (said.text, said.media, replied.text) == ("This one?", ("D1:IMG_001",), "That is a delta.")
    keys = [keyed(user, start)[1] for start in ("Which", "What kind", "What did")]
    assert [(key.task, key.answer, key.unanswerable, key.evidence, key.evidence_sessions) for key in keys] == [
        ("visual_search", "D1:IMG_001", False, ("D1:2",), ("D1",)),
        ("test_time_learning", "delta", False, ("D1:2", "D2:1"), ("D1", "D2")),
        ("answer_refusal", "Not mentioned.", True, (), ("D1",)),
    ]
    question, shown = keyed(user, "What kind")[0], user.media[1]
    assert (question.options, question.media, shown.caption) == ((), (shown.id,), "a triangle in the sky")
    assert len({medium.path for medium in user.media} - {None}) == 2


@pytest.mark.parametrize("level", ["", "data", "data/dialog", "data/image/.."])
def test_every_level_of_the_folder_gives_the_same_split(tmp_path, level):
    file = sibling(tmp_path, "mem-gallery")
    assert importing.digest(importing.read(tmp_path / level)) == importing.digest(importing.read(file))


def test_a_file_that_was_copied_elsewhere_keeps_its_captions(tmp_path):
    found = validate_any(shutil.copy(sibling(tmp_path / "set", "mem-gallery"), tmp_path / "风筝 2.json"))
    assert (found.ok, ["caption is used" in one.message for one in found.warnings]) == (True, [True, True])


def test_a_damaged_scenario_is_an_error_and_another_file_a_warning(tmp_path):
    for name, content in {"a.json": mem_gallery(), "b.json": b"version 1 of a pointer", "c.json": {"x": 1}}.items():
        put(tmp_path, name, content)
    found = validate_any(tmp_path)
    assert ([one.file for one in found.errors], found.warnings[-1].file) == (["b.json"], "c.json")


def test_a_scenario_that_links_out_is_rejected(tmp_path):
    sibling(tmp_path / "set", "mem-gallery").with_name("b.json").symlink_to(put(tmp_path, "b.json", mem_gallery()))
    assert ["is a link" in fault.message for fault in validate_any(tmp_path / "set").errors] == [True]


def test_questions_with_the_same_words_are_all_kept(tmp_path):
    [user], _ = read_sibling(tmp_path, "mem-gallery", {f"/{QAS}/{n}/question": "Same?" for n in range(3)})
    shown = {key.task: bool(one.media) for one, key in zip(user.questions, user.gold.keys, strict=True)}
    assert shown == {"visual_search": False, "test_time_learning": True, "answer_refusal": False}


def test_a_borrowed_layout_has_nested_points_and_no_captions(tmp_path):
    changes = {f"/{QAS}/0/point": [["X2"], ["Y1"]], f"/{QAS}/2/point": ["ar"], f"{ROUNDS}/1/image_caption": ...}
    [user], warnings = read_sibling(tmp_path, "mem-gallery", changes)
    assert (keyed(user, "Which")[1].task, keyed(user, "What did")[1].unanswerable) == ("x2_y1", True)
    assert (list(warnings), user.media[0].caption) == ([f"/{QAS}/0/point"], None)


def test_a_clue_may_name_an_image(tmp_path):
    [user], warnings = read_sibling(tmp_path, "mem-gallery", {f"/{QAS}/0/clue": "D1:IMG_001"})
    assert (keyed(user, "Which")[1].evidence, list(warnings)) == (("D1:2",), [f"/{QAS}/0/clue/0"])


def test_a_repeated_image_id_hides_neither_image(tmp_path):
    changes = {
        f"/{SESSIONS}/1/dialogues/0/{key}": [value]
        for key, value in (("image_id", "D1:IMG_001"), ("image_caption", "a line"))
    }
    [user], warnings = read_sibling(tmp_path, "mem-gallery", changes)
    assert [(one.id, one.caption) for one in user.media[:2]] == [("D1:IMG_001", "a kite"), ("D2:1:image1", "a line")]
    assert "another image's" in warnings[f"/{SESSIONS}/1/dialogues/0/image_id"]


@pytest.mark.slow
def test_the_real_scenarios_are_read_whole(shared):
    reading = importing.read(folder := shared / "data/mem-gallery")
    assert (reading.source, reading.errors) == ("Mem-Gallery", [])
    keys = [key for _, user in reading.users for key in user.gold.keys]
    assert (len(keys), sum(bool(key.evidence) for key in keys), len({key.task for key in keys})) == (780, 695, 9)
    for _, user in reading.users:
        sources = read(folder / f"dialog/{user.id}.json")[QAS]
        captions = {medium.id: medium.caption for medium in user.media}
        for question, key in zip(user.questions, user.gold.keys, strict=True):
            source = sources[key.extra["index"]]
            assert (question.text, key.answer) == (source["question"].strip(), source["answer"].strip())
            assert set(key.evidence) == set(source["clue"])
            assert "".join(map(captions.get, question.media)) == source.get("image_caption", "").strip()
