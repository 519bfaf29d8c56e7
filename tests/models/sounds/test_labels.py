"""Recordings with a table of labels, in ESC-50's layouts."""

import asyncio
import os
from pathlib import Path

import pytest
from backends import fill, ready, wav

from cueforge.configs.model import ModelSpec, Roles
from cueforge.models.protocols import SoundRequest
from cueforge.models.registry import in_process
from cueforge.models.sounds.recordings import read_folder
from cueforge.schemas.errors import UsageError
from cueforge.schemas.records.catalog import Sound
from cueforge.schemas.records.gold import Credit

CLIPS = {
    f"1-{source}-{take}-14.wav": "chirping_birds" for source in (11, 12, 13, 14) for take in "AB"
} | {"2-20-A-0.wav": "dog"}  # fmt: skip
TABLE = "file,category,fold\n" + "".join(f"audio/{name},{label},1\n" for name, label in CLIPS.items())
OFFICIAL = "filename,fold,target,category,esc10,src_file,take\n" + "".join(
    f"{name},1,0,{label},False,{name.split('-')[1]},A\n" for name, label in CLIPS.items()
)
AUTHORS = (
    b"101 - Dog:\n- [2-20-A.ogg]:  clip derived from caf\xe9 (2).wav (http://example.org/20/) by Ann Lee [CC-BY]\r\n"
)


def folder_with(path, files, clips=CLIPS):
    audio = {f"audio/{name}": wav(100 * index) for index, name in enumerate(clips, 1)}
    return fill(path, audio | {name: text.encode() if isinstance(text, str) else text for name, text in files.items()})


def sources(half):
    return {file.name.split("-")[1] for files in half.values() for file in files}


@pytest.mark.parametrize(
    "files",
    [{"labels.csv": TABLE, "ATTRIBUTION.txt": AUTHORS}, {"meta/esc50.csv": OFFICIAL, "LICENSE": AUTHORS}],
    ids=["labels", "official"],
)
def test_a_table_gives_the_classes_and_a_list_gives_the_authors(tmp_path, files):
    folder = read_folder(str(folder_with(tmp_path, files)))
    assert len(folder.served["chirping-birds"]) == len(folder.held_out["chirping-birds"]) == 4
    assert not sources(folder.served) & sources(folder.held_out)
    model = ready("sound", "recordings", tmp_path)
    birds = Sound(id="birds", name="birdsong", labels=("Chirping_birds",))
    assert model.prepared.has(birds) and model.prepared.has(Sound(id="dog", name="a dog"))
    assert not model.prepared.has(Sound(id="birds", name="birdsong"))
    assert asyncio.run(in_process({"sound": model}).sound(SoundRequest(sound=birds, seconds=1, seed=0))).wav
    assert set(model.prepared.credits) == {
        Credit(source="http://example.org/20/", licence="CC-BY", author="Ann Lee"),
        *(Credit(source=f"audio/{file.name}", licence="not stated") for file in folder.served["chirping-birds"]),
    }
    assert model.prepared.card.licence == "CC-BY, not stated"


def test_a_source_that_is_served_in_one_class_is_not_held_out_in_another(tmp_path):
    clips = {"1-1-A-0.wav": "hen", "1-2-A-0.wav": "hen", "1-1-B-1.wav": "cow", "1-2-B-2.wav": "pig"}
    table = "file,category\n" + "".join(f"{name},{label}\n" for name, label in clips.items())
    assert not read_folder(str(folder_with(tmp_path, {"labels.csv": table}, clips))).held_out


@pytest.mark.parametrize(
    "table",
    [
        TABLE.replace(",", ";").replace("\n", "\r\n").encode("utf-8-sig"),
        TABLE.replace(",", "\t").replace("/", "\\").encode("utf-16"),
        "My sounds\n\n" + TABLE.replace("file,category", " File , CATEGORY") + ",,\n",
        "\n".join([TABLE.splitlines()[0], *reversed(TABLE.splitlines()[1:])]),
        TABLE.replace("dog", "\uff44og"),
    ],
    ids=["semicolons", "tabs", "title", "reversed", "full-width"],
)
def test_a_table_means_the_same_however_it_was_saved(tmp_path, table):
    plain, saved = (folder_with(tmp_path / name, {"labels.csv": text}) for name, text in (("a", TABLE), ("b", table)))
    assert read_folder(str(plain)).revision == read_folder(str(saved)).revision


def test_the_revision_follows_the_labels_and_unlisted_files_are_counted(tmp_path):
    before = read_folder(str(folder_with(tmp_path, {"labels.csv": TABLE}))).revision
    fill(tmp_path, {"labels.csv": TABLE.replace("dog", "fox").encode(), "audio/more.wav": wav(50)})
    card = ready("sound", "recordings", tmp_path).prepared.card
    assert card.revision != before and card.note.endswith("are not used: 1.")


@pytest.mark.parametrize(
    ("table", "says"),
    [
        (TABLE.replace("category", "kind"), "no header that names the columns file and category"),
        (TABLE.replace("fold", "filename"), "two columns for the file"),
        (TABLE + "audio/gone.wav,dog,1\n", "line 11: there is no file 'audio/gone.wav'"),
        (TABLE + "../other.wav,dog,1\n", "outside the folder"),
        (TABLE + "audio/2-20-A-0.wav,cat,1\n", "an earlier row has other labels"),
        (TABLE.replace(",dog,", ",,"), "has no category"),
        ("file,category\n", "holds no recordings; list them in labels.csv"),
        (TABLE.replace("dog", "café").encode("cp1252"), "line 10 is not Unicode"),
    ],
    ids=lambda value: "",
)
def test_a_bad_table_is_refused(tmp_path, table, says):
    with pytest.raises(UsageError, match=says):
        read_folder(str(folder_with(tmp_path, {"labels.csv": table})))


def test_a_probe_learns_the_folder_of_the_sound_model_unless_it_names_another():
    sound = ModelSpec(backend="recordings", name="mine")
    roles = Roles(sound=sound)
    assert roles.spec("hear").options == roles.spec("encode").options == {"recordings": "mine"}
    assert not roles.spec("transcribe").options and not Roles().spec("hear").options
    for role, spec in [
        ("hear", ModelSpec(backend="whisper", options={"recordings": "other"})),
        ("hear", ModelSpec(backend="whisper", options={"recordings": None})),
        ("hear", ModelSpec(backend="clap")),
        ("encode", ModelSpec(backend="joint", options={"clap": "a model"})),
    ]:
        assert Roles(sound=sound, **{role: spec}).spec(role) == spec


@pytest.mark.slow
def test_esc_50_is_divided_by_source_and_every_recording_has_its_author():
    if not (source := Path(os.environ.get("CUEFORGE_SHARED", "unset"), "data", "esc-50-16k")).is_dir():
        pytest.skip("set CUEFORGE_SHARED to a folder that has data/esc-50-16k")
    folder = read_folder(str(source))
    assert len(folder.served) == 42 and not sources(folder.served) & sources(folder.held_out)
    credits = ready("sound", "recordings", source).prepared.credits
    assert {credit.source.split("/")[-2] for credit in credits if credit.author} == sources(folder.served)
