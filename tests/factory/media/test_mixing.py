"""The room and the microphone of a voice message."""

import numpy as np
import pytest
from fakes import fake_models

from cueforge.factory.media.mixing import voice_message
from cueforge.models import protocols as p
from cueforge.models.common import audio
from cueforge.models.common.audio import PAUSES, RATE
from cueforge.models.sounds.room import SPEECH_LEVEL
from cueforge.models.sounds.synth import synthesise
from cueforge.schemas.records.catalog import Sound

SPEECH = audio.encode(np.random.default_rng(0).normal(size=2 * RATE))


def decibels(samples):
    return 20 * np.log10(audio.level(samples) / SPEECH_LEVEL)


@pytest.mark.parametrize("sound", ["rain", "clock-tick", "train"])
@pytest.mark.parametrize("level", [-20, -12])
def test_a_sound_is_added_at_its_level_and_changes_nothing_else(sound, level):
    track = audio.encode(synthesise(sound, 3.3, 1))
    plain, soft, loud = (
        audio.decode(voice_message(SPEECH, 7, *more)) for more in [(), (track, level), (track, level + 6)]
    )
    assert len(plain) == len(soft) == 2 * RATE + sum(PAUSES)
    assert decibels(soft - plain) == pytest.approx(level, abs=0.7)
    assert loud - plain == pytest.approx((soft - plain) * 10 ** (6 / 20), abs=2e-4)


def test_every_message_has_an_echo_and_a_noise_floor_that_its_seed_picks():
    messages = [voice_message(SPEECH, seed) for seed in range(8)]
    assert len(set(messages)) == 8 and voice_message(SPEECH, 0) == messages[0]
    for samples in map(audio.decode, messages):
        before, speech, after = np.split(samples, [PAUSES[0], -PAUSES[1]])
        assert decibels(speech) == pytest.approx(0, abs=0.1)
        assert -49 < decibels(before) < -37
        assert decibels(after[: RATE // 20]) > decibels(before) + 10


@pytest.mark.parametrize("text", ["I moved the   drawer.", "我把抽屉挪到了梯子旁边。"])
def test_the_fake_hears_the_words_and_any_sound_in_any_room(text):
    fake = fake_models().hear
    speech = fake.SpeakRequest(p.SpeakRequest(text=text, voice="any", seed=0)).wav
    for seed, level in enumerate([0, -12, -40, None] * 5):
        sound = Sound(id=f"new-{seed}", name="a new sound")
        track = None if level is None else fake.SoundRequest(p.SoundRequest(sound=sound, seconds=2, seed=seed)).wav
        clip = p.Media.of(voice_message(speech, seed, track, level or 0))
        assert fake.TranscribeRequest(p.TranscribeRequest(audio=clip)).text == text
        assert fake.HearRequest(p.HearRequest(audio=clip, sounds=(sound,))).name == (track and sound.name)
