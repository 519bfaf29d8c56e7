"""Building blocks for sound synthesis."""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.random import Generator

from cueforge.models.common import audio
from cueforge.models.common.audio import RATE, Samples


def times(seconds: float) -> Samples:
    """Return the time, in seconds, of each sample in a clip of this duration."""
    return np.arange(round(seconds * RATE)) / RATE


def noise(rng: Generator, length: int, low: float, high: float) -> Samples:
    """Return noise in the band from `low` to `high` Hz, with an RMS level of 1."""
    size = 1 << length.bit_length()  # the FFT is much faster for a power of two
    squared = np.fft.rfftfreq(size, 1 / RATE) ** 2 + 1e-9
    gains = 1 / (1 + np.square(low**2 / squared)) / (1 + np.square(squared / high**2))
    band = np.fft.irfft(np.fft.rfft(rng.normal(size=size)) * gains)[:length]
    return band / audio.level(band)


def sweep(hertz: Samples) -> Samples:
    """Return the phase of a tone, given its frequency at each sample."""
    return 2 * np.pi * np.cumsum(hertz) / RATE


def cycle(rng: Generator, length: int, slowest: float, fastest: float) -> Samples:
    """Return a repeating ramp from 0 to 1, at a random rate between `slowest` and `fastest` Hz."""
    return (times(length / RATE) * rng.uniform(slowest, fastest) + rng.random()) % 1


def burst(rng: Generator, low: float, high: float, decay: float) -> Samples:
    """Return band-limited noise that decays exponentially, with a time constant of `decay` seconds."""
    time = times(6 * decay)
    return np.asarray(noise(rng, len(time), low, high) * np.exp(-time / decay))


def struck_tone(hertz: float, partials: Sequence[tuple[float, float]], decay: float) -> Samples:
    """Return a decaying tone, like that of a struck object. Each partial is a frequency ratio and a gain."""
    time = times(min(5 * decay, 4)).astype(np.float32)
    tones = [
        gain * np.sin(float(2 * np.pi * hertz * ratio) * time) * np.exp(-time * ratio**0.5 / decay)
        for ratio, gain in partials
        if hertz * ratio < RATE / 2
    ]
    return np.asarray(np.sum(tones, axis=0) * np.minimum(1, time / 0.002))


def sustained_tone(hertz: float, gains: Sequence[float], seconds: float, vibrato: float) -> Samples:
    """Return a sustained note. `gains` are the amplitudes of its harmonics."""
    time = times(seconds)
    phase = sweep(hertz * (1 + vibrato * np.sin(2 * np.pi * 5.6 * time))).astype(np.float32)
    tones = [gain * np.sin(n * phase) for n, gain in enumerate(gains, 1) if n * hertz < RATE / 2]
    return np.asarray(np.sum(tones, axis=0) * np.minimum(1, np.minimum(time, time[::-1]) / 0.06))


def events(rng: Generator, length: int, gaps: tuple[float, float], make: Callable[[], Samples]) -> Samples:
    """Return a track of sounds from `make`. The time between their starts is random, within `gaps` seconds."""
    track = np.zeros(length)
    offset = int(rng.uniform(0, min(gaps[0], 0.2)) * RATE)
    while offset < length:
        event = make()[: length - offset]
        track[offset : offset + len(event)] += event * rng.uniform(0.6, 1)
        offset += int(rng.uniform(*gaps) * RATE)
    return track


def melody(rng: Generator, length: int, root: float, beat: float, note: Callable[[float], Samples]) -> Samples:
    """Return a random pentatonic tune in a key near `root` Hz, with a note about every `beat` seconds."""
    key, pace = root * 2 ** (rng.integers(-2, 3) / 12), beat * rng.uniform(0.85, 1.15)
    return events(rng, length, (pace, pace), lambda: note(key * 2 ** (rng.choice([0, 2, 4, 7, 9, 12]) / 12)))


def fade(length: int, rise: float, fall: float) -> Samples:
    """Return an envelope that fades in over `rise` seconds and out over `fall` seconds."""
    time = np.arange(length) / RATE
    return np.asarray(np.minimum(1, np.minimum(time / rise, time[::-1] / fall)))


def random_curve(rng: Generator, length: int, hertz: float) -> Samples:
    """Return a random curve between -1 and 1 that changes its slope `hertz` times per second."""
    turns = np.arange(length) * hertz / RATE
    knots = np.arange(length * hertz / RATE + 2)
    return np.asarray(np.interp(turns, knots, rng.uniform(-1, 1, len(knots))))


def rhythm(rng: Generator, length: int, bar: float, beats: Sequence[tuple[float, Callable[[], Samples]]]) -> Samples:
    """Return a track that repeats every `bar` seconds, with small random changes in timing and loudness.

    Each beat is a position, as a fraction of the bar, and a function that makes the sound.
    """
    track = np.zeros(length)
    for start in np.arange(rng.uniform(0, 0.1), length / RATE, bar):
        for share, make in beats:
            offset = int((start + share * bar + rng.uniform(0, 0.012)) * RATE)
            event = make()[: max(0, length - offset)]
            track[offset : offset + len(event)] += event * rng.uniform(0.8, 1)
    return track


def apply_filter(samples: Samples, gains: Callable[[Samples], Samples]) -> Samples:
    """Return the filtered samples. `gains` maps frequencies in Hz to their gains."""
    size = 1 << len(samples).bit_length()
    return np.fft.irfft(np.fft.rfft(samples, size) * gains(np.fft.rfftfreq(size, 1 / RATE)))[: len(samples)]


def voiced_tone(hertz: Samples, formants: Sequence[tuple[float, float]], breath: Samples | float = 0) -> Samples:
    """Return a buzz filtered by resonances, like a voice, a reed or an exhaust.

    Each formant is a centre frequency and a width.
    """
    phase = sweep(hertz) / (2 * np.pi) % 1
    step = hertz / RATE
    # Rounding the sawtooth's corner prevents its upper harmonics from aliasing into whistles.
    saw = 2 * phase - 1 + np.maximum(0, 1 - phase / step) ** 2 - np.maximum(0, 1 - (1 - phase) / step) ** 2
    tone = apply_filter(
        np.diff(saw, prepend=saw[:1]) + breath,
        lambda bins: np.sum([1 / (1 + np.square((bins - peak) / width)) for peak, width in formants], axis=0),
    )
    return tone / audio.level(tone)


def add_reverb(rng: Generator, dry: Samples, decay: float, share: float) -> Samples:
    """Return `dry` with added reverberation, as if heard in a hall or across a yard."""
    from scipy.signal import fftconvolve

    tail = burst(rng, 80, 3500, decay)
    return np.asarray(dry + share * fftconvolve(dry, tail / np.linalg.norm(tail))[: len(dry)])
