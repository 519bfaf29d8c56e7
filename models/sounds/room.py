"""A voice message as a phone would record it: speech in a small room, through a microphone, over a faint noise."""

import numpy as np
from numpy.random import Generator

from cueforge.models.common import audio
from cueforge.models.common.audio import RATE, Samples

SPEECH_LEVEL = 0.05  # RMS. It leaves 26 dB for the peaks of the speech and the sound
_DECAY = (0.15, 0.4)  # the seconds in which the echo falls by 60 dB
_ECHO = (-20, -12)  # in decibels, relative to the direct voice
_FIRST_ECHO = RATE // 200
_LOWEST = (70, 180)  # the edges of the microphone's band, in Hz
_HIGHEST = (6000, 7800)
_TILT = (-1.0, 1.0)  # in decibels per octave
_NOISE = (-48, -38)  # in decibels, relative to the speech
_NOISE_CORNER = (200, 2000)  # the frequency above which the noise falls off
_FADE = RATE // 20


def _at_level(samples: Samples, level: float, decibels: float) -> Samples:
    return np.asarray(samples * (level * 10 ** (decibels / 20) / max(audio.level(samples), 1e-9)), np.float32)


def _room_response(rng: Generator) -> Samples:
    """Return an impulse response: the direct voice, and then an echo that decays."""
    length = round(rng.uniform(*_DECAY) * RATE)
    echo = rng.standard_normal(length) * np.logspace(0, -3, length)
    echo[:_FIRST_ECHO] = 0
    response = echo * (10 ** (rng.uniform(*_ECHO) / 20) / np.linalg.norm(echo))
    response[0] = 1
    return np.asarray(response, np.float32)


def _microphone_gains(rng: Generator, hertz: Samples) -> Samples:
    below, above = np.square(rng.uniform(*_LOWEST) / hertz), np.square(hertz / rng.uniform(*_HIGHEST))
    return np.asarray((hertz / 1000) ** (rng.uniform(*_TILT) / 6) / np.sqrt((1 + below**2) * (1 + above**2)))


def record(speech: Samples, seed: int, sound: Samples | None = None, decibels: float = 0) -> Samples:
    """Return the padded speech in the room that `seed` picks, with a looped sound at `decibels` relative to it.

    The sound passes through the same microphone and is then only added, so the length, the gain, the echo and the noise
    are the same with any sound or none.
    """
    from scipy import fft

    rng = np.random.default_rng(seed)
    padded = audio.pad(speech).astype(np.float32)
    length, size = len(padded), fft.next_fast_len(len(padded), real=True)
    hertz = fft.rfftfreq(size, 1 / RATE).astype(np.float32) + 1
    microphone = _microphone_gains(rng, hertz)

    def filtered(samples: Samples, gains: Samples | float = 1) -> Samples:
        return np.asarray(fft.irfft(fft.rfft(samples, size) * (gains * microphone), size)[:length])

    voice = filtered(padded, fft.rfft(_room_response(rng), size))
    hiss = filtered(rng.standard_normal(size, np.float32), 1 / np.sqrt(1 + hertz / rng.uniform(*_NOISE_CORNER)))
    message = _at_level(voice, SPEECH_LEVEL * (len(speech) / length) ** 0.5, 0)  # the padding does not count
    message += _at_level(hiss, SPEECH_LEVEL, rng.uniform(*_NOISE))
    if sound is not None:
        fade = np.minimum(1, np.minimum(np.arange(length), np.arange(length)[::-1]) / _FADE)
        message += fade * _at_level(filtered(np.resize(sound, length).astype(np.float32)), SPEECH_LEVEL, decibels)
    return np.asarray(np.clip(message, -1, 1))
