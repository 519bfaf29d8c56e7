"""Helpers for audio, which is held as mono float samples at one sample rate."""

import io
import math

import numpy as np
import soundfile
from numpy.typing import NDArray

from cueforge.schemas.io.media import mono_blocks, open_clip

RATE = 16_000
PAUSES = RATE // 2, RATE * 4 // 5
"""The number of samples before and after the speech in a voice message."""
Samples = NDArray[np.floating]


def resample(samples: Samples, rate: int) -> Samples:
    if rate == RATE:
        return samples
    from scipy.signal import resample_poly

    common = math.gcd(rate, RATE)
    return np.asarray(resample_poly(samples, RATE // common, rate // common))


def decode(data: bytes) -> Samples:
    with open_clip(data) as clip:
        samples = np.concatenate([np.zeros(0, np.float32), *mono_blocks(clip)])
    return resample(samples, clip.samplerate)


def encode(samples: Samples, *, normalise: bool = True) -> bytes:
    """Return the samples as a 16-bit WAV file. With `normalise`, every clip has the same peak."""
    if normalise:
        samples = 0.8 * samples / max(float(np.abs(samples).max()), 1e-6)
    file = io.BytesIO()
    soundfile.write(file, samples, RATE, "PCM_16", format="WAV")
    return file.getvalue()


def level(samples: Samples) -> float:
    """Return the RMS level."""
    return float(np.sqrt(np.mean(np.square(samples))))


def is_silent(samples: Samples) -> bool:
    return not len(samples) or level(samples) < 1e-4


def windows(samples: Samples, length: int) -> list[Samples]:
    """Return the fewest windows of this length that cover a clip. A shorter clip gives one shorter window."""
    starts = np.linspace(0, max(0, len(samples) - length), math.ceil(len(samples) / length)).astype(int)
    return [samples[start : start + length] for start in starts]


def pad(speech: Samples) -> Samples:
    """Add silence before and after the speech, like the pauses at the start and end of a voice message."""
    return np.pad(speech, PAUSES)


def mix(speech: Samples, sound: Samples, decibels: float) -> Samples:
    """Return the padded speech mixed with a looped sound, whose RMS level is `decibels` relative to the speech."""
    voice = pad(speech)
    background = np.resize(sound, len(voice))
    background = background * (level(speech) * 10 ** (decibels / 20) / max(level(background), 1e-9))
    ramp = np.minimum(1, np.minimum(np.arange(len(voice)), np.arange(len(voice))[::-1]) / (0.05 * RATE))
    return np.asarray(voice + background * ramp)
