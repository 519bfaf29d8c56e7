import io
import json
import re
import shutil
from dataclasses import replace
from itertools import count

import fsspec
import pytest
import soundfile
from handmade import handmade
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from objectstore import ObjectStore
from published import CLOSING, FILE, PHOTO, QAS, SESSIONS, data_set, history, put
from running import edit, outputs, read, without_card

from cueforge.formats import importing
from cueforge.formats.common.reading import User
from cueforge.formats.exporting import export_split
from cueforge.formats.importing import import_split
from cueforge.formats.opening import validate_any
from cueforge.schemas import CueforgeError, load_split
from cueforge.schemas.documents import InvalidData

GOLD = "gold/users/p0/gold.json"
TEXTS = st.text("a茶😀 \n\0\\/~", max_size=4)
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False, allow_infinity=False) | TEXTS,
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(TEXTS, inner, max_size=2),
    max_leaves=4,
)
NUMBERS = count()


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    folder = tmp_path_factory.mktemp("made")
    export_split(handmade(folder / "split", users=1), folder / "out", "cue-mem")
    return folder


def records(users):
    return [replace(user, gold=user.gold.model_copy(update={"extra": {}})) for user in users]


def read_back(folder):
    reading = importing.read(folder)
    assert reading.errors == []
    return records(user for _, user in reading.users)


def test_import_then_export_gives_every_byte_back(tmp_path):
    root = data_set(tmp_path / "set")
    put(root, FILE.replace("p0", "p10"), (root / FILE).read_bytes() + b"\n")
    (root / "data/dialog/base").rename(root / "data/dialog/brief")
    fsspec.register_implementation("objects", ObjectStore, clobber=True)
    import_split(f"objects://{root}", f"objects://{tmp_path}/split")
    assert export_split(f"objects://{tmp_path}/split", f"objects://{tmp_path}/back", "cue-mem") == []
    assert without_card(tmp_path / "back") == outputs(root)


@settings(max_examples=10, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.dictionaries(TEXTS.map("x{}".format), VALUES, min_size=1, max_size=3))
def test_unknown_keys_come_back_in_their_order(tmp_path, unknown):
    document, folder = history(), tmp_path / str(next(NUMBERS))
    for parts in (document[SESSIONS], document[SESSIONS][0]["dialogues"], document[QAS]):
        parts[0] = unknown | parts[0]
    export_split(data_set(folder / "set", document | unknown, media=False), folder / "back", "cue-mem")
    assert without_card(folder / "back") == outputs(folder / "set")


def test_an_absolute_path_comes_back_relative(tmp_path):
    document = history()
    document[SESSIONS][0]["dialogues"][0]["input_image"] = [f"{tmp_path}/set/{PHOTO}"]
    assert "absolute" in export_split(data_set(tmp_path / "set", document), tmp_path / "back", "cue-mem")[0]
    assert read(tmp_path / "back" / FILE) == history()


def test_an_edit_after_the_import_is_exported_with_the_unknown_keys(tmp_path):
    import_split(data_set(tmp_path / "set"), split := tmp_path / "split")
    edit(split / GOLD, lambda gold: [key.update(answer="A", explicitness="implicit") for key in gold["keys"]])
    assert "changed after the import" in export_split(split, tmp_path / "back", "cue-mem")[0]
    assert read_back(tmp_path / "back") == records(map(User.of, load_split(split).users))
    document = read(tmp_path / "back" / FILE)
    lure = next(one for one in document[QAS] if one["point"] == "adversarial_text")
    assert (lure["answer"], lure["qa_type"], lure["rationale"]) == ("A", "implicit", "SECRET")
    assert document[SESSIONS][0]["dialogues"][1]["SECRET_of_a_round"] == 1.5
    assert document["SECRET_first"] == history()["SECRET_first"]


def test_a_split_cannot_make_an_export_write_outside_its_folder(tmp_path):
    import_split(data_set(tmp_path / "set"), split := tmp_path / "split")
    edit(split / GOLD, lambda gold: (media := gold["extra"]["cue-mem"]["media"]).update({"../out": media[PHOTO]}))
    with pytest.raises(CueforgeError, match="would lie outside"):
        export_split(split, tmp_path / "back", "cue-mem")
    assert sorted(path.name for path in tmp_path.iterdir()) == ["set", "split"]


def test_an_invalid_split_is_not_exported(made, tmp_path):
    split = shutil.copytree(made / "split", tmp_path / "split")
    next((split / "public/media").iterdir()).unlink()
    with pytest.raises(InvalidData, match="missing"):
        export_split(split, tmp_path / "out", "parquet")
    assert not (tmp_path / "out").exists()


def test_export_then_import_keeps_every_record_of_a_split_with_twins(made):
    assert read_back(made / "out") == records(map(User.of, load_split(made / "split").users))
    assert (importing.read(made / "out").language, validate_any(made / "out").warnings) == ("en", ())


def test_export_then_import_keeps_what_the_factory_made(finished, tmp_path):
    export_split(finished.out / "split", tmp_path / "out", "cue-mem")
    for before, after in zip(load_split(finished.out / "split").users, read_back(tmp_path / "out"), strict=True):
        user = User.of(before)
        truths = tuple(truth.model_copy(update={"track": None, "scene": None}) for truth in user.gold.media)
        assert after == replace(user, gold=user.gold.model_copy(update={"portraits": (), "media": truths}))


def test_an_export_is_in_the_published_forms_and_its_captions_hold_no_cue(made):
    document = read(made / "out" / FILE)
    rounds = [one for session in document[SESSIONS] for one in session["dialogues"]]
    clues = {one["round"] for one in rounds}
    clues |= {f"{name}.png" for one in rounds for name in one.get("image_id", ())}
    clues |= {f"{name}.wav" for one in rounds for name in one.get("voice_id", ())}
    assert all(re.fullmatch(r"D\d\d(:\d\d|-\d{3}\.(png|wav))", clue) for clue in clues)
    assert all(one["clue"] and clues.issuperset(one["clue"]) for one in document[QAS])
    assert all(one["question"].endswith(f"\n{CLOSING}") for one in document[QAS])
    assert [one["point"] for one in document[QAS][3:6]] == ["pref_text", "entity_img", "adversarial_text"]
    assert (document[SESSIONS][1]["date"], rounds[0]["image_caption"]) == ("01/02/2025", [""])
    assert ("user" in rounds[2], rounds[2]["voice_caption"]) == (False, ["Spoken by number 0."])
    for path in [*rounds[0]["input_image"], *rounds[2]["input_voice_message"], document[QAS][4]["option_images"]["D"]]:
        assert (made / "out" / path).is_file()


def test_what_the_layout_cannot_spell_still_comes_back(made, tmp_path):
    split = shutil.copytree(made / "split", tmp_path / "split")

    def odd_questions(questions):
        questions[0].update(text="Of these:\nA. one\nB. two", options=[], media=["idle"], date="2025-02-03")
        questions[1]["options"][1]["text"] = " two\nC. lines"
        questions[2].update(options=[*questions[2]["options"], {"letter": "E", "image": "idle"}], extra={"a": 1})

    def odd_keys(gold):
        gold["keys"][0].update(answer="some words", task="temporal", explicitness=None, evidence_sessions=["S0", "S3"])

    def odd_rounds(sessions):
        sessions[0]["time"] = "08:30"
        sessions[0]["rounds"][0]["messages"].append({"role": "user", "speaker": "Ann", "text": "Me too."})

    edit(split / "public/users/u0/questions.json", odd_questions)
    edit(split / "gold/users/u0/gold.json", odd_keys)
    edit(split / "public/users/u0/dialogues.json", odd_rounds)
    export_split(split, tmp_path / "out", "cue-mem")
    assert read_back(tmp_path / "out") == records(map(User.of, load_split(split).users))


def test_the_layout_outranks_our_notes_and_a_twin_alone_is_a_user(made, tmp_path):
    twin = shutil.copytree(made / "out", tmp_path / "out") / FILE.replace("p0", "p1")
    edit(twin, lambda document: document[QAS][0].update(question="Which?\nA. this\nB. that", answer="B"))
    (user,) = read_back(twin)
    assert (user.twin_of, user.questions[0].text, user.gold.keys[0].answer) == (None, "Which?", "B")
    assert "a user of its own" in validate_any(twin).warnings[0].message
    shutil.copy(twin, twin.with_name("history_with_qa_p2.json"))
    assert "remove one" in validate_any(tmp_path / "out").errors[0].message


@pytest.fixture
def load(tmp_path, monkeypatch):
    import datasets

    monkeypatch.setattr(datasets.config, "HF_HUB_OFFLINE", True)
    monkeypatch.setattr(datasets.config, "HF_UPDATE_DOWNLOAD_COUNTS", False)
    return lambda name: datasets.load_dataset(str(tmp_path / "out"), name, split="test", cache_dir=tmp_path / "cache")


@pytest.mark.slow
def test_datasets_loads_the_parquet_with_its_media(made, tmp_path, load):
    import datasets

    for _ in range(2):  # the same command again finds its own files
        export_split(made / "split", tmp_path / "out", "parquet")
    users = load_split(made / "split").users
    assert datasets.get_dataset_config_names(str(tmp_path / "out"))[:2] == ["questions", "messages"]
    images, clips, questions, gold = map(load, ("images", "clips", "questions", "gold"))
    assert (type(images.features["image"]), type(clips.features["audio"])) == (datasets.Image, datasets.Audio)
    assert (len(images), images[0]["image"].format) == (14, "JPEG")
    # Decoding by `datasets` itself needs torchcodec and FFmpeg.
    data = clips.cast_column("audio", datasets.Audio(decode=False))[1]["audio"]["bytes"]
    assert data == (made / "split/public" / users[1].media()[2].path).read_bytes()
    assert len(soundfile.read(io.BytesIO(data))[0])
    assert (questions[4]["options"][0], len(questions)) == ({"letter": "A", "text": None, "image": "Q4:A"}, 18)
    keys = [(user.id, key.question, key.answer) for user in users for key in user.gold().keys]
    assert [(row["user"], row["question"], row["answer"]) for row in gold] == keys
    assert load("users")["twin_of"][1] == "u0"
    assert json.loads(load("gold_media")[0]["cues"])[0]["role"] == "edge"


@pytest.mark.slow
def test_parquet_keeps_gold_apart_and_takes_media_with_no_file(tmp_path, load):
    from pyarrow import parquet

    assert "no file" in export_split(data_set(tmp_path / "set", media=False), tmp_path / "out", "parquet")[1]
    assert load("images")[0] == {"user": "p0", "id": "D00:00:image", "caption": "窗台上的一盆薄荷", "image": None}
    tables = {file: str(parquet.read_table(file).to_pylist()) for file in (tmp_path / "out").glob("*/*/*.parquet")}
    assert {file.parts[-3] for file, text in tables.items() if "SECRET" in text or "answer" in text} == {"gold"}
