"""Synthesised sounds of instruments, bells, clocks and signals."""

import numpy as np
from numpy.random import Generator

from cueforge.models.common.audio import RATE, Samples
from cueforge.models.sounds.acoustics import (
    add_reverb,
    burst,
    cycle,
    events,
    fade,
    melody,
    noise,
    rhythm,
    struck_tone,
    sustained_tone,
    sweep,
    times,
)


def piano(rng: Generator, n: int) -> Samples:
    partials = [(k * (1 + 0.0004 * k * k), 1 / k**1.3) for k in range(1, 9)]
    return melody(rng, n, 330, 0.3, lambda hertz: struck_tone(hertz, partials, 0.6))


def violin(rng: Generator, n: int) -> Samples:
    return melody(rng, n, 440, 0.6, lambda hertz: sustained_tone(hertz, [1 / k for k in range(1, 15)], 0.7, 0.012))


def flute(rng: Generator, n: int) -> Samples:
    tune = melody(rng, n, 740, 0.4, lambda hertz: sustained_tone(hertz, [1, 0.15, 0.05], 0.42, 0.004))
    return tune + 0.02 * noise(rng, n, 1500, 4000)


def drums(rng: Generator, n: int) -> Samples:
    time, beat = times(0.3), rng.uniform(0.22, 0.3)
    kick = 3 * np.sin(sweep(55 + 110 * np.exp(-time / 0.03))) * np.exp(-time / 0.09)
    kicks = events(rng, n, (2 * beat, 2 * beat), lambda: kick if rng.random() < 0.6 else burst(rng, 300, 6000, 0.06))
    return kicks + 0.4 * events(rng, n, (beat, beat), lambda: burst(rng, 6000, 8000, 0.025))


def bells(rng: Generator, n: int) -> Samples:
    partials = [(0.5, 0.6), (1, 1), (1.2, 0.7), (1.5, 0.4), (2, 0.9), (2.7, 0.4), (3, 0.4), (4.1, 0.3)]
    pitch = rng.uniform(330, 460)
    return events(rng, n, (1.0, 1.2), lambda: struck_tone(pitch * rng.choice([1, 0.84]), partials, 1.4))


def chimes(rng: Generator, n: int) -> Samples:
    tubes = rng.uniform(1400, 1800) * 2 ** (np.array([0, 2, 4, 7, 9]) / 12)
    return events(rng, n, (0.08, 0.5), lambda: struck_tone(rng.choice(tubes), [(1, 1), (2.76, 0.4)], 0.8))


def clocks(rng: Generator, n: int) -> Samples:
    def clock() -> Samples:
        pitch, pace = rng.uniform(900, 2200), rng.choice([0.4, 0.5, 0.6])
        return events(rng, n, (pace, pace), lambda: struck_tone(pitch, [(1, 1), (1.7, 0.6)], 0.012))

    return clock() + clock()


def siren(rng: Generator, n: int) -> Samples:
    phase = sweep(rng.uniform(900, 1100) + 350 * np.sin(2 * np.pi * cycle(rng, n, 0.35, 0.7)))
    return np.sin(phase) + 0.3 * np.sin(3 * phase)


def morse(rng: Generator, n: int) -> Samples:
    pitch = rng.uniform(600, 850)
    return events(rng, n, (0.2, 0.3), lambda: np.sin(2 * np.pi * pitch * times(rng.choice([0.06, 0.18]))))


def gong(rng: Generator, n: int) -> Samples:
    pitch = rng.uniform(95, 135)
    modes = [(ratio, ratio**-0.5) for ratio in (1, 1.012, 1.52, 2.03, 2.05, 2.61, 3.24, 3.9, 4.73, 5.6)]
    body = struck_tone(pitch, modes, 2.6)
    time = times(len(body) / RATE)
    # A gong's upper modes swell after the blow.
    shimmer = struck_tone(pitch, [(ratio, 0.22) for ratio in rng.uniform(6, 24, 24)], 4) * (1 - np.exp(-time / 0.4))
    blow = (body + shimmer) * fade(len(body), 0.008, 0.8)
    return events(rng, n, (2.4, 3.0), lambda: blow)


def cuckoo(rng: Generator, n: int) -> Samples:
    pitch = rng.uniform(640, 760)

    def pipe(hertz: float, seconds: float) -> Samples:
        tone = sustained_tone(hertz, [1, 0.04, 0.12], seconds, 0)
        return tone * (1 + 0.25 * noise(rng, len(tone), 20, 300)) * np.linspace(1, 0.5, len(tone))

    beats = [(0, lambda: pipe(pitch, 0.18)), (0.27, lambda: pipe(0.8 * pitch, 0.3))]
    return add_reverb(rng, rhythm(rng, n, rng.uniform(0.95, 1.15), beats), 0.07, 0.3)


def _beep(hertz: float, seconds: float, overtone: float) -> Samples:
    phase = 2 * np.pi * hertz * times(seconds)
    return np.asarray((np.sin(phase) + overtone * np.sin(2 * phase)) * fade(len(phase), 0.003, 0.003))


def alarm(rng: Generator, n: int) -> Samples:
    beep = _beep(rng.uniform(1950, 2250), 0.07, 0.6)
    return rhythm(rng, n, rng.uniform(0.9, 1.05), [(beat / 8, lambda: beep) for beat in range(4)])


def telephone(rng: Generator, n: int) -> Samples:
    pitch, pace = rng.uniform(1050, 1300), 1 / rng.uniform(19, 24)
    gongs = [struck_tone(pitch * ratio, [(1, 0.7), (2.32, 1), (4.1, 0.5)], 0.09) for ratio in (1, 1.22)]
    ring = np.zeros(2 * RATE)
    for blow in range(round(rng.uniform(1.0, 1.3) / pace)):
        at, tone = round(blow * pace * RATE), gongs[blow % 2]
        ring[at : at + len(tone)] += tone
    return events(rng, n, (2.0, 2.3), lambda: ring)


def checkout(rng: Generator, n: int) -> Samples:
    near, far = _beep(rng.uniform(2650, 3000), 0.13, 0.1), _beep(rng.uniform(1450, 1650), 0.11, 0.2)
    beeps = events(rng, n, (0.6, 1.3), lambda: near) + 0.4 * events(rng, n, (0.9, 1.9), lambda: far)
    bags = events(rng, n, (0.2, 0.8), lambda: burst(rng, 2000, 7000, 0.03))
    return add_reverb(rng, beeps + 0.12 * bags, 0.1, 0.3) + 0.06 * noise(rng, n, 150, 900)
