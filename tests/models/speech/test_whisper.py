"""Whisper and its sound probe, on real weights."""

import asyncio
import os
import shutil
from pathlib import Path

import numpy as np
import pytest
from backends import fill, gather, loaded, ready, tone, wav

from cueforge.configs.model import Roles
from cueforge.models import protocols as p
from cueforge.models.common import audio
from cueforge.models.protocols import HearRequest, Media, SpeakRequest
from cueforge.models.registry import in_process, prepare
from cueforge.models.sounds import recordings, room
from cueforge.models.sounds.synth import LIBRARY, synthesise
from cueforge.models.speech.piper_voices import REPOSITORY, Speakers, fetch_voices
from cueforge.schemas.errors import UsageError
from cueforge.schemas.records.catalog import Sound

pytestmark = pytest.mark.weights


def test_speech_is_transcribed_and_the_probe_hears_only_a_sound_that_is_there():
    models, words = loaded("speak", "hear", "transcribe"), "My neighbour lent me a ladder this morning."
    speech = audio.decode(gather(models.speak, [p.SpeakRequest(text=words, voice="john-106", seed=0)])[0].wav)
    clips = [room.record(speech, 0, synthesise(sound, 6, 5), -12) for sound in ("piano", "rain")]
    noise = np.random.default_rng(1).normal(size=4 * audio.RATE)
    clips += [room.record(speech, 1), room.record(speech, 2, noise, -12), noise, 0 * noise]
    media = [p.Media.of(audio.encode(clip)) for clip in clips]
    sounds = tuple(Sound(id=sound, name=sound) for sound in ("violin", "piano", "flute", "drums"))
    picks = gather(models.hear, [p.HearRequest(audio=one, sounds=sounds) for one in media])
    assert [pick.name for pick in picks] == ["piano", *[None] * 5]
    picks = gather(models.hear, [p.HearRequest(audio=one) for one in media])
    assert [pick.name for pick in picks] == ["a piano", "rain", *[None] * 4]
    steady = Speakers(fetch_voices(REPOSITORY, None), 1).say(words, "john-106", steady=True)  # Piper has no seed
    every = [room.record(steady, seed, synthesise(sound, 4, 7), -12) for seed, sound in enumerate(LIBRARY)]
    picks = gather(models.hear, [p.HearRequest(audio=p.Media.of(audio.encode(clip))) for clip in every])
    missed = [pick.name for pick, (name, _) in zip(picks, LIBRARY.values(), strict=True) if pick.name != name]
    assert len(missed) <= 2 and not any(missed)  # the open-set test turns away 2% by design
    tracks = [p.Media.of(audio.encode(synthesise(sound, 3, 7))) for sound in LIBRARY]
    picks = gather(models.hear, [p.HearRequest(audio=one, alone=True) for one in tracks])
    assert sum(pick.name != name for pick, (name, _) in zip(picks, LIBRARY.values(), strict=True)) <= 1
    long = p.Media.of(audio.encode(np.concatenate([np.zeros(31 * audio.RATE), speech])))
    for transcript in gather(models.transcribe, [p.TranscribeRequest(audio=one) for one in (media[0], long)]):
        assert "this morning" in transcript.text.lower()


def test_real_recordings_are_seldom_captioned_and_the_library_nearly_always():
    if not (folder := Path(os.environ.get("CUEFORGE_SHARED", "unset"), "data", "esc-50-16k", "audio")).is_dir():
        pytest.skip("set CUEFORGE_SHARED to a folder that has data/esc-50-16k")
    specs = {role: getattr(Roles(), role).model_copy(update={"cpus": 1}) for role in ("speak", "hear")}
    models = in_process(prepare(Roles(**specs), specs))
    request = SpeakRequest(text="Could you remind me about the parcel?", voice="kristin-106", seed=0)
    speech = audio.decode(asyncio.run(models.speak(request)).wav)

    def captions(clips):
        return [asyncio.run(models.hear(HearRequest(audio=Media.of(audio.encode(clip))))).name for clip in clips]

    # The open-set test was designed on the clips whose recording id is even.
    real = [audio.decode(file.read_bytes()) for file in sorted(folder.iterdir()) if int(file.name.split("-")[1]) % 2]
    assert len(real) > 150
    for clips in (real, [room.record(speech, seed, clip, -12) for seed, clip in enumerate(real)]):
        assert sum(map(bool, captions(clips))) <= 0.05 * len(real)
    own = captions(room.record(speech, seed, synthesise(sound, 4, 11), -12) for seed, sound in enumerate(LIBRARY))
    assert sum(caption != name for caption, (name, _) in zip(own, LIBRARY.values(), strict=True)) <= 2


def test_the_probe_names_the_sound_model_that_it_learnt():
    ready = prepare(Roles(), ("sound", "hear"))
    assert ready["hear"].prepared.knows_only == ready["sound"].prepared.card.name == "synthesised sounds"


def test_the_probe_learns_the_held_out_recordings_once(tmp_path, monkeypatch):
    folder = fill(tmp_path / "sounds", {"Low hum/1.wav": wav(700), "gong.wav": wav(3000)})
    with pytest.raises(UsageError, match="no recording to train"):
        ready("hear", "whisper", "openai/whisper-tiny", recordings=str(folder))
    fill(folder, {"Low hum/2.wav": wav(704)})
    model = ready("hear", "whisper", "openai/whisper-tiny", {"low-hum", "gong", "piano"}, recordings=str(folder))
    hum, gong = Sound(id="fridge", name="a hum", labels=("low_hum",)), Sound(id="gong", name="a gong")
    assert model.prepared.has(hum) and not model.prepared.has(gong)
    assert "knows only low-hum. It was trained on 1 recordings" in model.prepared.card.note
    made_by = ready("sound", "recordings", str(folder)).prepared.card
    assert model.prepared.knows_only == made_by.name
    assert recordings.probe_knows(str(folder), made_by.revision, [hum])
    assert not recordings.probe_knows(str(folder), made_by.revision, [hum, gong])
    assert not recordings.probe_knows(str(folder), "of a folder with the same name", [hum])

    # A murmur stands in for speech and few examples for many, to keep the training short.
    murmur, excerpt, learnt = tone(140, 2) * tone(2, 2), recordings.excerpt, []
    sides = recordings.read_folder(str(folder))
    clips = [room.record(murmur, 0, excerpt(sides.served["low-hum"], 4, 0), -12), room.record(murmur, 0)]
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.setattr("cueforge.models.speech.recordings_probe._EXAMPLES", (6, 6))
    monkeypatch.setattr(recordings, "excerpt", lambda files, *rest: learnt.extend(files) or excerpt(files, *rest))

    def trained(model):
        learnt.clear()
        hear = in_process({"hear": model}).hear
        media = [p.Media.of(audio.encode(clip)) for clip in clips]
        for asked, names in [
            ({"closed_class": True}, ["low hum", None]),
            ({"sounds": (gong, hum)}, ["a hum", None]),
            ({"sounds": (gong,)}, [None, None]),
            ({}, [None, None]),  # it cannot tell its sounds from others, and nobody checked these clips
        ]:
            assert [asyncio.run(hear(p.HearRequest(audio=one, **asked))).name for one in media] == names
        track = p.Media.of(audio.encode(excerpt(sides.served["low-hum"], 3, 0)))
        assert asyncio.run(hear(p.HearRequest(audio=track, alone=True, closed_class=True))).name == "low hum"
        return set(learnt)

    assert trained(model) == set(sides.held_out["low-hum"])
    assert not trained(model)
    (cached,) = (tmp_path / "cache" / "cueforge").iterdir()
    cached.write_bytes(cached.read_bytes()[:500])
    assert trained(model)
    fill(folder, {"gong.wav": wav(3100)})
    with pytest.raises(p.ModelError, match="have changed since"):
        trained(model)
    model = ready("hear", "whisper", "openai/whisper-tiny", recordings=str(folder))
    assert trained(model)
    shutil.rmtree(cached.parent)
    cached.parent.touch()  # a cache that cannot be written
    assert trained(model)
