"""Which words stand for a split's media by default, and which models may make them."""

import numpy as np
import pytest
from answered import answered
from fakes import SOUNDS, Fake
from handmade import TRAITS, handmade
from running import edit, read, save

from cueforge.models.common import audio
from cueforge.models.protocols import EncodeRequest
from cueforge.models.sounds.recordings import read_folder
from cueforge.schemas.errors import UsageError

pytestmark = pytest.mark.usefixtures("fast_evaluation")
CLOSED = {"backend": f"{__name__}:Closed"}


class Closed(Fake):
    @classmethod
    def prepare(cls, spec, assets):
        prepared = super().prepare(spec, assets)
        card = prepared.card.model_copy(update={"backend": spec.options.get("as", "probe")})
        return prepared.model_copy(update={"card": card, "knows_only": "toy sounds"})


@pytest.fixture
def split(tmp_path):
    return handmade(tmp_path / "split", users=1)


def give_words(split, but=()):
    """The first user's media in `but` get none."""
    for user, left_out in ("u0", but), ("u0-twin", ()):
        media = read(file := split / f"public/users/{user}/media.json")
        for one in (one for one in media if one["id"] not in left_out):
            one.update(caption=f"OWN {one['kind']}", transcript="OWN speech" if one["kind"] == "audio" else None)
        save(file, media)


def name_sound_model(split, name, revision=None):
    card = {"backend": "b", "name": name, "revision": revision}
    edit(split / "manifest.json", lambda manifest: manifest.update(models={"sound": card}))


def test_data_that_brings_files_and_words_is_read_in_its_own_words(split, tmp_path):
    give_words(split)
    run = answered(split, tmp_path / "run", memories=["full"])
    assert (run.rows["full"].captions, run.rows["full"].audio, run.roles) == ("source", "source", {"answer"})
    assert all(words in run.prompts for words in ("[photo: OWN image]", "OWN speech [heard behind: OWN audio]"))
    assert "captions that came with the data" in run.notes


def test_other_words_can_be_asked_for(split, tmp_path):
    give_words(split)
    run = answered(split, tmp_path / "run", memories=["full"], captions="brief")
    assert "OWN image" not in run.prompts and "A picture of a lamp" in run.prompts and "OWN speech" in run.prompts
    assert "captions that came with the data" not in run.notes


def test_files_that_came_without_words_among_others_are_described_and_counted(split, tmp_path):
    give_words(split, but=("idle", "S2:1:audio", "Q4:A"))
    run = answered(split, tmp_path / "run", memories=["full"])
    assert all(words in run.prompts for words in ("OWN image", "A picture of a stool", "A. A picture of", "Spoken by"))
    assert "A picture of a lamp" not in run.prompts
    assert (
        "source-source, 2 of 8 media came with no words" in run.notes
        and "source-options, 1 of 8 media came with no words" in run.notes
    )


def test_source_by_name_calls_no_model_and_counts_the_media_that_have_no_words(split, tmp_path):
    give_words(split, but=("idle",))
    run = answered(split, tmp_path / "run", memories=["full"], captions="source")
    assert run.roles == {"answer"} and "1 of 8 media were perceived as nothing" in run.notes


@pytest.mark.parametrize("sounds", [None, "other sounds"])
def test_a_closed_class_model_never_hears_other_sounds(split, tmp_path, sounds):
    if sounds:
        name_sound_model(split, sounds)
    run = answered(split, tmp_path / "run", {"hear": CLOSED}, memories=["full"])
    assert (run.rows["full"].audio, "hear" in run.roles) == ("asr", False)
    assert "Spoken by" in run.prompts and "heard behind" not in run.prompts
    assert "set models.hear to" in run.notes
    for keys in ({"audio": "hint"}, {"grids": [{}, {"audio": "hint"}]}):
        with pytest.raises(UsageError, match=r"knows only toy sounds.*Set evaluate\.audio to asr, or set models\.hear"):
            answered(split, tmp_path / "run", {"hear": CLOSED}, memories=["full"], **keys)


@pytest.mark.parametrize(("hear", "sounds"), [({}, "toy sounds"), ({"options": {"as": "clap"}}, "any model")])
def test_a_closed_class_model_hears_the_sounds_that_it_knows(split, tmp_path, hear, sounds):
    name_sound_model(split, sounds)
    run = answered(split, tmp_path / "run", {"hear": CLOSED | hear}, memories=["full"])
    assert run.rows["full"].audio == "hint" and "heard behind" in run.prompts
    assert {request.closed_class for role, request in run.requests if role == "hear"} == {True}
    (offered,) = {request.sounds for role, request in run.requests if role == "hear"}
    in_catalog = {value.sound.name for trait in TRAITS for value in trait.values if value.sound}
    assert [sound.name for sound in offered] == (sorted(in_catalog) if hear else [])


@pytest.mark.parametrize(("same_files", "each", "level"), [(True, 2, "hint"), (False, 2, "asr"), (True, 1, "asr")])
def test_a_probe_on_recordings_needs_the_same_files_and_every_sound_learnt(split, tmp_path, same_files, each, level):
    folder = tmp_path / "sounds"
    for number, sound in enumerate(SOUNDS[:4]):
        (folder / sound).mkdir(parents=True)
        for take in range(each):
            tone = np.sin(np.arange(audio.RATE) / (2 + number + take / 2))
            (folder / sound / f"{take}.wav").write_bytes(audio.encode(tone))
    name_sound_model(split, "toy sounds", read_folder(str(folder)).revision if same_files else "another")
    hear = CLOSED | {"options": {"as": "whisper", "recordings": str(folder)}}
    assert answered(split, tmp_path / "run", {"hear": hear}, memories=["full"], sample=1).rows["full"].audio == level


def test_a_split_of_recordings_says_how_to_have_its_sounds_named(split, tmp_path):
    name_sound_model(split, "recordings from esc-50")
    run = answered(split, tmp_path / "run", {"hear": CLOSED}, memories=["full"], sample=1)
    assert "set models.hear.options.recordings to the unchanged folder of the recordings from esc-50" in run.notes


def test_a_closed_class_encoder_gets_other_clips_as_words(split, tmp_path):
    memory = "user_memories:EncodesClips"
    run = answered(split, tmp_path / "run", {"encode": CLOSED}, memories=[memory])
    encoded = [request for _, request in run.requests if isinstance(request, EncodeRequest)]
    assert not any(one.audio for one in encoded) and any("Spoken by" in one.text for one in encoded)
    assert list(run.rows[memory].events.values()) == [2] and "Clips are indexed as words" in run.notes


def test_a_memory_that_looks_at_photos_itself_is_named_in_the_notes(split, tmp_path):
    run = answered(split, tmp_path / "run", memories=["fakes:Looking", "full"])
    assert "fakes:Looking can also ask models.see" in run.notes and "full can" not in run.notes


def test_a_memory_that_encodes_the_media_is_named_by_its_index(split, tmp_path):
    run = answered(split, tmp_path / "run", memories=["fusion-rag"], index=["text", "multimodal"], sample=1)
    assert "fusion-rag with a multimodal index can also give the media" in run.notes and "a text index" not in run.notes


def test_a_ledger_without_close_ups_is_named_in_the_notes(split, tmp_path):
    run = answered(split, tmp_path / "run", memories=["ledger"], sample=1)
    assert "ledger makes no facts from photos at brief captions" in run.notes and "At the edges" not in run.prompts


def test_a_cue_that_a_setting_is_never_given_is_not_traced_as_lost(split, tmp_path):
    grids = [{"memories": ["no-context", "words-only"]}, {"memories": ["full"], "without": ["images", "media"]}]
    run = answered(split, tmp_path / "run", grids=grids, audio="asr")
    traced = {name: {one.question: one.cue for one in own if one.cue} for name, own in run.answers.items()}
    assert traced.pop("full without images") == {"Q2": "not_perceived"}, "the clip is there, and asr misses its sound"
    assert traced == {"no-context": {}, "words-only": {}, "full without media": {}}
