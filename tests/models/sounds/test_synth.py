"""The synthesised sounds."""

import numpy as np
import pytest

from cueforge.models.common import audio
from cueforge.models.sounds.synth import LIBRARY, synthesise


@pytest.mark.parametrize("sound", LIBRARY)
def test_a_sound_lies_under_all_the_speech_at_the_level_asked_for(sound):
    speech = np.sin(np.arange(3 * audio.RATE) / 9)
    under = audio.mix(speech, synthesise(sound, 4.3, 1), -12) - audio.pad(speech)
    assert 20 * np.log10(audio.level(under) / audio.level(speech)) == pytest.approx(-12, abs=0.7)
    assert audio.level(under[-audio.RATE :]) > 0
    assert not np.array_equal(synthesise(sound, 1, 1), synthesise(sound, 1, 2))
