"""CLAP through its real library, with a tiny random model. Nothing here measures how well it hears."""

import asyncio
import shutil

import numpy as np
import pytest

from cueforge.configs.model import ModelSpec
from cueforge.models.common import audio
from cueforge.models.protocols import HearRequest, Media
from cueforge.models.sounds.clap import Clap
from cueforge.models.sounds.synth import synthesise
from cueforge.schemas.errors import UsageError
from cueforge.schemas.records.catalog import Sound

SOUNDS = tuple(Sound(id=f"own-{index}", name=name) for index, name in enumerate(("a {kettle}", "a zip", "geese")))


@pytest.fixture(scope="module", params=[False, True], ids=["unfused", "fused"])
def clap(request, tmp_path_factory, tiny):
    tiny.clap(folder := tmp_path_factory.mktemp("clap"), request.param)
    spec = ModelSpec(backend="clap", name=str(folder))
    prepared = Clap.prepare(spec, frozenset({"own-0"}))
    assert not prepared.cannot and prepared.knows_only == "the sounds of a generated split's catalog"
    backend = Clap(spec, prepared.card)
    assert hear(backend, np.zeros(100)) is None
    return backend


def hear(clap, samples, sounds=SOUNDS, alone=False):
    clip = Media.of(audio.encode(samples))
    return asyncio.run(clap(HearRequest(audio=clip, sounds=sounds, alone=alone))).name


@pytest.mark.weights
def test_the_nearest_text_wins_and_a_rival_or_silence_gives_no_name(clap):
    clip = audio.decode(audio.encode(synthesise("piano", 1, 0)))
    assert hear(clap, clip) in {None, *(sound.name for sound in SOUNDS)}
    (vector,) = clap._clip_vectors([clip])
    for words, sounds, expected in [
        ("a {kettle}", SOUNDS, "a {kettle}"),
        ("geese", SOUNDS, "geese"),
        ("speaking alone", SOUNDS, None),
        ("silence", SOUNDS, None),
        ("white noise", SOUNDS, None),
    ]:
        clap._text_cache = {text: vector if words in text else -vector for text in clap._text_cache}
        assert hear(clap, clip, sounds) == expected
        assert hear(clap, 0 * clip, sounds) is None
        assert hear(clap, clip, ()) is None


@pytest.mark.weights
def test_a_sound_on_its_own_is_matched_with_words_that_have_no_speech(clap):
    clip = audio.decode(audio.encode(synthesise("piano", 1, 0)))
    hear(clap, clip), hear(clap, clip, alone=True)
    (vector,) = clap._clip_vectors([clip])
    nearest = ("the sound of a zip", "a person speaking, with the sound of geese in the background")
    clap._text_cache = {text: vector if text in nearest else -vector for text in clap._text_cache}
    assert [hear(clap, clip, alone=alone) for alone in (True, False)] == ["a zip", "geese"]


@pytest.mark.weights
def test_a_long_clip_is_heard_to_its_end_and_alike_in_any_batch(clap):
    opening = synthesise("siren", 10, 0)
    long, other = (np.concatenate([opening, synthesise(sound, 1, 0)]) for sound in ("rain", "crickets"))
    (alone,), (beside, together) = clap._clip_vectors([long]), clap._clip_vectors([other, long])
    assert alone.allclose(together, atol=1e-6)
    assert not alone.allclose(beside, atol=1e-5)


@pytest.mark.weights
def test_a_worker_with_its_own_cache_fetches_weights_in_the_older_format(tmp_path, tiny, monkeypatch):
    tiny.clap(hub := tmp_path / "hub", fused=False)

    def download(name, allow_patterns, **arguments):
        (snapshot := cache / "commit").mkdir(parents=True, exist_ok=True)
        for file in [file for pattern in allow_patterns for file in hub.glob(pattern)]:
            shutil.copy(file, snapshot)
        return snapshot

    monkeypatch.setattr("huggingface_hub.snapshot_download", download)
    spec, cache = ModelSpec(backend="clap", name="tiny/clap", cpus=1), tmp_path / "driver"
    card, cache = Clap.prepare(spec, frozenset()).card, tmp_path / "worker"
    asyncio.run(Clap(spec, card).loaded())
    assert (cache / "commit/pytorch_model.bin").exists()


@pytest.mark.parametrize(("kind", "says"), [("whisper", "not of the type clap"), ("clap", "give a complete copy")])
def test_another_model_or_one_without_weights_is_refused(tmp_path, kind, says):
    (tmp_path / "config.json").write_text(f'{{"model_type": "{kind}"}}')
    with pytest.raises(UsageError, match=says):
        Clap.prepare(ModelSpec(backend="clap", name=str(tmp_path)), frozenset())
