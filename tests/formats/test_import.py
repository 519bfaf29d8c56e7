import json
from argparse import ArgumentParser
from datetime import date
from pathlib import Path

import pytest
from published import CLIP, FILE, PHOTO, PICTURES, QAS, SESSIONS, asking, data_set, edited, history, png, put, voice
from running import outputs, without_card

from cueforge.cli import exchange
from cueforge.formats import importing
from cueforge.formats.importing import import_split
from cueforge.formats.opening import as_split, is_foreign, validate_any
from cueforge.schemas import load_split, validate
from cueforge.schemas.documents import InvalidData
from cueforge.schemas.errors import UsageError
from cueforge.schemas.io.store import Store

ROUNDS = f"/{SESSIONS}/0/dialogues"


def changed(changes):
    return edited(history(), changes)


def read(root, changes=None, media=True):
    reading = importing.read(data_set(root, changed(changes or {}), media))
    assert reading.errors == []
    return reading.users[0][1], {fault.pointer: fault.message for fault in reading.warnings}


def asked(user, index):
    name = user.gold.extra["cue-mem"]["parts"]
    name = next(key.split()[1] for key, steps in name.items() if steps[1:] == [index] and key.startswith("question"))
    return next(one for one in user.questions if one.id == name), next(k for k in user.gold.keys if k.question == name)


def test_a_history_becomes_records(tmp_path):
    user, warnings = read(tmp_path)
    assert (warnings, user.id, user.name) == ({}, "p0", "阿禾")
    assert [session.date for session in user.sessions] == [date(2024, 1, 2), date(2024, 3, 4)]
    said, replied = user.sessions[0].rounds[1].messages
    assert (said.text, said.media, replied.text) == (None, ("D00:01:audio",), "好习惯。")
    photo, clip = user.media[:2]
    assert (photo.caption, clip.transcript, clip.caption) == ("窗台上的一盆薄荷", "我每天都喝乌龙茶。", "键盘声")
    assert [(one.description, one.speech) for one in user.gold.media[:2]] == [
        ("SECRET 薄荷旁有风筝", None),
        ("SECRET 打字机", "我每天都喝乌龙茶。"),
    ]
    keys = [asked(user, index)[1] for index in range(4)]
    assert [(key.task, key.explicitness, key.answer, key.evidence, key.evidence_media) for key in keys] == [
        ("entity_recall", "implicit", "D", ("D00:00",), (photo.id,)),
        ("long_pattern", "implicit", "B", ("D00:01",), (clip.id,)),
        ("personalized_recommendation", "explicit", "A", ("D00:01",), ()),
        ("answer_refusal", "explicit", "C", ("D00:01",), ()),
    ]
    assert [(key.unanswerable, key.subtype) for key in keys[2:]] == [(False, None), (True, "person_owner_swap")]
    question = asked(user, 1)[0]
    assert (question.text, question.options[3].text) == ("阿禾用什么写字", "钢笔")
    right = next(one for one in user.media if one.id == asked(user, 0)[0].options[3].image)
    assert (right.caption, importing.read(tmp_path).originals[right.path].name) == ("图3", PICTURES["D"])


@pytest.mark.parametrize("media", [True, False])
def test_nothing_of_gold_is_public(tmp_path, media):
    document = changed({f"/{QAS}/0/option_captions": ..., f"{ROUNDS}/1/background_audio": "SECRET 雨"})
    import_split(data_set(tmp_path / "set", document, media), tmp_path / "split")
    assert validate(tmp_path / "split").ok
    files = outputs(tmp_path / "split")
    assert b"SECRET" in files["gold/users/p0/gold.json"]
    for name, data in files.items():
        for word in ("SECRET", "adversarial", "implicit", "portraits") if not name.startswith("gold/") else ():
            assert word.encode() not in name.encode() + data, name
    assert not any("偏好" in truth.description for truth in load_split(tmp_path / "split").users[0].gold().media)


def test_the_public_order_does_not_follow_the_order_of_the_tasks(tmp_path):
    forward, backward = read(tmp_path / "a")[0], read(tmp_path / "b", {f"/{QAS}": history()[QAS][::-1]})[0]
    assert (forward.questions, forward.media) == (backward.questions, backward.media)


def test_a_script_that_marks_the_right_option_or_is_only_the_caption_is_no_truth(tmp_path):
    changes = {
        f"/{QAS}/0/question_image_descriptions/D": "(existing portrait: 阿禾)",
        f"/{SESSIONS}/0/user_shared_image_description": "窗台上的一盆薄荷",
        f"{ROUNDS}/1/background_audio": "雨声",
    }
    assert [(one.medium, one.description) for one in read(tmp_path, changes)[0].gold.media] == [
        ("D00:01:audio", "雨声")
    ]


@pytest.mark.parametrize("level", ["", "data", "data/dialog", "data/dialog/base", FILE, "data/event/.."])
def test_every_level_of_the_folder_gives_the_same_split(tmp_path, level):
    root = data_set(tmp_path / "dialog" / "set")
    elsewhere = importing.read(data_set(tmp_path / "elsewhere"))
    assert importing.digest(importing.read(root / level)) == importing.digest(elsewhere)


def test_siblings_are_named_and_read_only_when_given(tmp_path):
    data_set(tmp_path)
    for sibling in ("brief", "audio_caption/asr", "audio_caption/hint"):
        put(tmp_path, FILE.replace("base", sibling), changed({f"{ROUNDS}/0/image_caption": [sibling]}))
    assert len(validate_any(tmp_path).warnings) == 3
    photo = importing.read(tmp_path / "data/dialog/audio_caption/asr").users[0][1].media[0]
    assert (photo.caption, bool(photo.path)) == ("audio_caption/asr", True)
    with pytest.raises(UsageError, match="several sets of captions"):
        importing.read(tmp_path / "data/dialog/audio_caption")


def test_users_are_in_order_of_number(tmp_path):
    for number in (10, 9, 0):
        put(tmp_path, FILE.replace("p0", f"p{number}"), history())
    assert [user.id for _, user in importing.read(tmp_path).users] == ["p0", "p9", "p10"]


def test_older_keys_and_a_byte_order_mark_change_nothing(tmp_path):
    document = history()
    document["human_annotated_QAs"] = document.pop(QAS)
    document[SESSIONS][0]["dialog_list"] = document[SESSIONS][0].pop("dialogues")
    put(data_set(tmp_path / "old"), FILE, json.dumps(document).encode("utf-8-sig"))
    assert importing.read(tmp_path / "old").users[0][1].digest() == read(tmp_path / "new")[0].digest()


@pytest.mark.parametrize(
    ("written", "lies"),
    [
        ("./data/a/图.png", "data/a/图.png"),
        ("event/a.png", "data/event/a.png"),
        ("qa\\pref_images\\a.png", "data/qa/pref_images/a.png"),
        ("../image/D00/a.png", "data/image/D00/a.png"),
        ("..\\image\\a.png", "data/dialog/image/a.png"),
        ("ROOT/data/a.png", "data/a.png"),
    ],
)
def test_older_paths_are_found(tmp_path, written, lies):
    put(tmp_path, lies, png(200))
    user, _ = read(tmp_path, {f"{ROUNDS}/0/input_image": [written.replace("ROOT", str(tmp_path))]})
    assert importing.read(tmp_path).originals[user.media[0].path].name == lies


@pytest.mark.parametrize(
    "written",
    [
        *("../out.png", "data/../../out.png", "..\\out.png", "../image/../../../out.png", "OUT", "data/link.png"),
        *("data/folder/out.png", "https://example.invalid/a.png", "file://OUT", "C:\\a.png", "\\\\share\\a.png"),
    ],
)
def test_a_path_that_leaves_the_root_is_rejected(tmp_path, written):
    outside = put(tmp_path, "out.png", png(9))
    root = data_set(tmp_path / "set", changed({f"{ROUNDS}/0/input_image": [written.replace("OUT", str(outside))]}))
    (root / "data/link.png").symlink_to(outside)
    (root / "data/folder").symlink_to(tmp_path)
    with pytest.raises(InvalidData, match="leaves the data set's root") as raised:
        import_split(root, tmp_path / "split")
    assert [(one.file, one.pointer) for one in raised.value.faults] == [(FILE, f"{ROUNDS}/0/input_image/0")]
    assert not (tmp_path / "split").exists()


def test_a_history_that_links_out_is_rejected(tmp_path):
    (data_set(tmp_path / "set") / FILE.replace("p0", "p1")).symlink_to(put(tmp_path, "out.json", history()))
    assert ["is a link" in fault.message for fault in validate_any(tmp_path / "set").errors] == [True]


def test_missing_and_blank_media_are_listed(tmp_path):
    changes = {
        f"/{QAS}/0/option_images/A": "",
        f"/{QAS}/0/option_captions/A": "",
        f"{ROUNDS}/1/voice_caption": [voice("你好", "无明显背景音")],
    }
    user, warnings = read(tmp_path / "set", changes, media=False)
    assert (len(warnings), PHOTO in warnings[f"{ROUNDS}/0/input_image/0"]) == (6, True)
    assert "blank" in warnings[f"/{QAS}/0/option_images/A"]
    assert (user.media[1].transcript, user.media[1].caption) == ("你好", None)
    import_split(tmp_path / "set", tmp_path / "split")
    native, foreign = validate(tmp_path / "split"), validate_any(tmp_path / "set")
    assert (native.ok, native.counts) == (True, foreign.counts)
    assert [warning.message.partition(",")[0] for warning in native.warnings] == [
        "is the first of 6 media with no file"
    ]


@pytest.mark.parametrize(
    ("qa_type", "entity", "side"),
    [("Pets", "unknown", "explicit"), ("Relationship", "implicit", "explicit"), ("Items", "mixed", None)],
)
def test_an_entity_is_explicit_by_its_type(tmp_path, qa_type, entity, side):
    user, warnings = read(tmp_path, {f"/{QAS}/0/qa_type": qa_type, f"/{QAS}/0/entity_explicitness": entity})
    assert (asked(user, 0)[1].explicitness, warnings) == (side, {})


def test_labels_may_be_typed_loosely(tmp_path):
    typed = {f"/{QAS}/1/qa_type": "Implicit.", f"/{QAS}/1/answer": "\uff42", f"/{QAS}/1/point": " PREF_TEXT"}
    user, warnings = read(tmp_path, typed)
    key = asked(user, 1)[1]
    assert (key.explicitness, key.answer, key.task, warnings) == ("implicit", "B", "long_pattern", {})


def test_clues_of_every_kind_resolve_and_the_rest_are_reported(tmp_path):
    clues = ["D00-001.wav", "D00:00", "D00:01", "D00-001", "D01-009.png"]
    changes = {f"/{QAS}/1/clue": clues, f"/{QAS}/2/clue": [], f"/{QAS}/2/session_id": ["D01", "D07"]}
    user, warnings = read(tmp_path, changes | {f"/{QAS}/3/matched_session_ids": ["D01"]})
    assert [(key.evidence, key.evidence_sessions) for key in (asked(user, index)[1] for index in (1, 2, 3))] == [
        (("D00:01", "D00:00"), ("D00", "D01")),
        ((), ("D01",)),
        (("D00:01",), ("D00", "D01")),
    ]
    assert set(warnings) == {f"/{QAS}/{place}" for place in ("1/clue/3", "1/clue/4", "2/clue", "2/session_id")}


def test_a_question_may_come_with_a_clip(tmp_path):
    own = {"point": "audio_context", "question_audio": CLIP, "question_audio_description": "SECRET"}
    own["question_audio_caption"] = "鸟叫"
    user, _ = read(tmp_path, {f"/{QAS}/1/{key}": value for key, value in own.items()})
    question, key = asked(user, 1)
    clip = next(one for one in user.media if (one.id,) == question.media)
    assert (key.task, clip.kind, clip.caption, clip.transcript) == ("audio_context", "audio", "鸟叫", None)


@pytest.mark.parametrize(
    ("pointer", "value"),
    [
        (f"/{QAS}/1/question", asking("什么", "甲", "乙", "甲", "丁")),
        (f"/{QAS}/1/point", "new point"),
        (f"/{QAS}/1/qa_type", "either"),
        (f"/{QAS}/3/adversarial_type", "new"),
        (f"/{SESSIONS}/1/date", "01/01/2024"),
        (f"/{SESSIONS}/1", {"session_id": "D01", "date": "03/04/2024", "dialogues": []}),
    ],
)
def test_an_oddity_is_a_warning_and_the_split_is_valid(tmp_path, pointer, value):
    warnings = import_split(data_set(tmp_path / "set", changed({pointer: value})), tmp_path / "split")
    assert ([one.pointer for one in warnings], validate(tmp_path / "split").errors) == ([pointer], ())


@pytest.mark.parametrize(
    ("pointer", "value"),
    [
        (f"/{QAS}", ...),
        (f"/{QAS}/1/answer", "E"),
        (f"/{QAS}/1/question", asking("什么", "甲", "乙", "丙")),
        (f"/{QAS}/1/clue", 3),
        (f"/{SESSIONS}/0/date", "13/13/2024"),
        (f"/{SESSIONS}/1/session_id", "D00"),
        (f"/{SESSIONS}/1/dialogues/0/round", "D00:00"),
        (f"{ROUNDS}/0/user", 7),
    ],
)
def test_an_error_points_into_the_foreign_file(tmp_path, pointer, value):
    found = validate_any(data_set(tmp_path, changed({pointer: value})))
    assert (found.ok, [(one.file, one.pointer) for one in found.errors]) == (False, [(FILE, pointer)])


@pytest.mark.parametrize(
    ("name", "data", "words"),
    [
        (FILE, b'{"a": ', "not valid JSON"),
        (FILE, b'{"a": "\\ud800"}', "half a character"),
        (PHOTO, b"version 1 of a pointer", "does not decode"),
        (PHOTO, png(1)[:45], "does not decode"),
    ],
)
def test_a_damaged_file_is_named(tmp_path, name, data, words):
    put(data_set(tmp_path / "set"), name, data)
    assert not validate_any(tmp_path / "set").ok
    with pytest.raises(InvalidData, match=f"{FILE}.*{words}"):
        import_split(tmp_path / "set", tmp_path / "split")
    assert not (tmp_path / "split").exists()


def test_the_language_is_chinese_unless_the_text_is_english(tmp_path):
    assert importing.read(data_set(tmp_path / "zh")).language == "zh"
    english = changed({f"{ROUNDS}/0/user": "The mint has grown again. " * 30})
    assert importing.read(data_set(tmp_path / "en", english)).language == "en"


def test_a_file_is_known_by_its_content_and_a_lookalike_is_not(tmp_path):
    assert importing.read(put(tmp_path, "copy.txt", history())).users[0][1].id == "p0"
    gallery = {SESSIONS: [{"date": "01/02/2024"}], QAS: [{"point": "FR"}]}
    assert importing.detect(Store(put(tmp_path / "gallery", "a.json", gallery))) == "mem-gallery"
    other = {"sessions": [{"date": "2024-01-02"}], QAS: []}
    assert not any(map(is_foreign, (put(tmp_path, "other.json", other), tmp_path, tmp_path / "absent")))
    with pytest.raises(UsageError, match="none of the formats"):
        importing.read(tmp_path / "other.json")
    with pytest.raises(UsageError, match="did you mean 'cue-mem'"):
        importing.read(tmp_path / "other.json", "cuemem")
    assert importing.read(tmp_path / "other.json", "cue-mem").errors


def test_an_output_is_completed_but_never_overwritten(tmp_path):
    root, out = data_set(tmp_path / "set"), tmp_path / "split"
    import_split(root, out)
    whole = outputs(out)
    (out / "manifest.json").unlink()
    import_split(root, out)
    assert outputs(out) == whole
    with pytest.raises(UsageError, match="holds something else"):
        import_split(data_set(tmp_path / "other", changed({f"/{QAS}/1/answer": "A"})), out)
    for mine in ("notes.txt", "public/notes.txt"):
        with pytest.raises(UsageError, match=r"notes\.txt"):
            import_split(root, put(tmp_path / mine[0], mine, b"mine").parents[mine.count("/")])
        assert outputs(tmp_path / mine[0]) == {mine: b"mine"}
    assert outputs(out) == whole


def test_a_failed_write_leaves_nothing(tmp_path, monkeypatch):
    def write(store, name, data, write=Store.write):
        if name == "manifest.json":
            raise OSError("no space")
        write(store, name, data)

    monkeypatch.setattr(Store, "write", write)
    with pytest.raises(OSError, match="no space"):
        import_split(data_set(tmp_path / "set"), tmp_path / "new" / "split")
    assert not (tmp_path / "new").exists()


def test_a_foreign_path_opens_as_a_split(tmp_path, monkeypatch):
    root, into, lines = data_set(tmp_path / "set", media=False), Store(tmp_path / "kept"), []
    with as_split(root, warn=lines.append) as temporary, as_split(root / FILE, into) as kept:
        assert load_split(temporary).hash == load_split(kept).hash
    assert (Path(temporary).exists(), "6 warnings" in lines[0]) == (False, True)
    with monkeypatch.context() as patched:
        patched.delattr(importing, "write")
        with as_split(root, into) as again, as_split(kept) as native:
            assert again == native == kept
    put(root, PHOTO, png(1))
    with as_split(root, into) as other:
        assert load_split(other).hash != load_split(kept).hash


def test_the_commands_take_the_shared_sample_there_and_back(shared, tmp_path, capsys):
    sample, parser = shared / "reference/samples/cue-mem", ArgumentParser()
    exchange.add_parsers(parser.add_subparsers())
    assert exchange.import_(parser.parse_args(["import", str(sample), "--out", f"{tmp_path}/split"])) == 0
    printed = capsys.readouterr()
    assert "3 sessions, 9 rounds, 14 images, 3 clips, 9 questions" in printed.out
    assert printed.err.count("is missing") == printed.err.count("\n") == 17
    back = ["export", f"{tmp_path}/split", "--format", "cue-mem", "--out", f"{tmp_path}/back"]
    assert exchange.export(parser.parse_args(back)) == 0
    assert without_card(tmp_path / "back") == outputs(sample)
