"""Estimating a voice's gender from its pitch."""

import numpy as np
import pytest
from backends import gather, started, tone

from cueforge.models.common import audio
from cueforge.models.protocols import SpeakRequest
from cueforge.models.speech.piper_voices import REPOSITORY
from cueforge.models.speech.pitch import cached_genders, gender_of, median_pitch


def vowel(hertz):
    """A voiced sound whose second harmonic is stronger than its first, between silences."""
    return np.pad(0.5 * tone(hertz) + tone(2 * hertz) + 0.4 * tone(3 * hertz), audio.RATE)


@pytest.mark.parametrize(("hertz", "gender"), [(85, "male"), (135, "male"), (160, "unknown"), (230, "female")])
def test_pitch_decides_unless_it_is_in_between(hertz, gender):
    assert median_pitch(vowel(hertz)) == pytest.approx(hertz, rel=0.02)
    assert gender_of(vowel(hertz)) == gender


@pytest.mark.parametrize("samples", [np.zeros(9), np.zeros(9000), np.random.default_rng(0).normal(size=9000)])
def test_a_clip_with_no_voice_has_no_gender(samples):
    assert gender_of(samples) == "unknown"


def test_voices_are_sampled_once_for_each_revision_unless_the_cache_is_torn(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))

    def genders(hertz, revision):
        return cached_genders(["a"], lambda voice: vowel(hertz), revision)["a"]

    assert [genders(100, "1"), genders(220, "1"), genders(220, "2")] == ["male", "male", "female"]
    for file in tmp_path.rglob("*.json"):
        file.write_text('{"a"')
    assert genders(220, "1") == "female"


@pytest.mark.weights
def test_none_of_pipers_speakers_gets_the_wrong_gender():
    prepared, speak = started(backend="piper", name=REPOSITORY)
    voices = prepared.voices[:4]
    text = "We were all away in the morning, and only came home at noon."
    clips = gather(speak, [SpeakRequest(text=text, voice=voice.id, seed=0) for voice in voices])
    found = [gender_of(audio.decode(clip.wav)) for clip in clips]
    assert all(gender in (voice.gender, "unknown") for gender, voice in zip(found, voices, strict=True))
    assert {"female", "male"} <= set(found)
