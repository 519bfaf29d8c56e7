"""The sound probe gives no caption to a sound that it never learnt."""

import asyncio
import os
from pathlib import Path

import numpy as np
import pytest

from cueforge.configs.model import Roles
from cueforge.models.common import audio
from cueforge.models.protocols import HearRequest, Media, SpeakRequest
from cueforge.models.registry import in_process, prepare
from cueforge.models.sounds.synth import LIBRARY, synthesise
from cueforge.models.speech.open_set import OpenSetTest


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
    for clips in (real, [audio.mix(speech, clip, -12) for clip in real]):
        assert sum(map(bool, captions(clips))) <= 0.05 * len(real)
    own = captions(audio.mix(speech, synthesise(sound, 4, 11), -12) for sound in LIBRARY)
    assert sum(caption != name for caption, (name, _) in zip(own, LIBRARY.values(), strict=True)) <= 2


def test_the_probe_names_the_sound_model_that_it_learnt():
    ready = prepare(Roles(), ("sound", "hear"))
    assert ready["hear"].prepared.knows_only == ready["sound"].prepared.card.name == "synthesised sounds"


def test_only_a_checked_request_has_a_journal_key_of_its_own():
    clip = Media.of(b"")
    plain = {"audio": {"sha256": clip.sha256}, "sounds": [], "alone": False}
    assert HearRequest(audio=clip).model_dump(mode="json") == plain
    assert HearRequest(audio=clip, closed_class=True).model_dump(mode="json") == plain | {"closed_class": True}


def test_a_class_passes_at_any_strength_and_a_mixture_of_two_does_not():
    rng, centres = np.random.default_rng(0), 20 * np.eye(5, 30, k=-1)  # class 0 lies at the origin
    labels = np.repeat(np.arange(5), 40)
    test = OpenSetTest.fit(centres[labels] + rng.normal(size=(len(labels), 30)), labels)
    assert all(test.passes(strength * centres[label], label) for label in range(1, 5) for strength in (0.5, 1, 4))
    assert not test.passes(centres[1] + 0.7 * centres[2], 1)
    assert not test.passes(centres[2], 1)
