"""Synthesised sounds of handwork, cooking and games."""

import numpy as np
from numpy.random import Generator

from cueforge.models.common.audio import RATE, Samples
from cueforge.models.sounds.acoustics import (
    add_reverb,
    burst,
    cycle,
    events,
    noise,
    random_curve,
    rhythm,
    struck_tone,
    sweep,
    times,
)


def saw(rng: Generator, n: int) -> Samples:
    stroke = np.sin(2 * np.pi * cycle(rng, n, 1.1, 1.7))
    teeth = 0.4 + cycle(rng, n, 70, 100)
    push, pull = noise(rng, n, 1500, 4500), noise(rng, n, 800, 2500)
    return np.asarray(teeth * (np.maximum(stroke, 0) * push + 0.6 * np.maximum(-stroke, 0) * pull))


def anvil(rng: Generator, n: int) -> Samples:
    pitch = rng.uniform(1000, 1400)
    return events(rng, n, (0.55, 0.75), lambda: struck_tone(pitch, [(1, 1), (2.4, 0.8), (3.9, 0.6), (5.3, 0.4)], 0.16))


def typing(rng: Generator, n: int) -> Samples:
    return events(rng, n, (0.07, 0.26), lambda: burst(rng, rng.uniform(1200, 2200), 5500, 0.009))


def chopping(rng: Generator, n: int) -> Samples:
    board, pace = rng.uniform(230, 320), rng.uniform(0.19, 0.27)

    def cut() -> Samples:
        crunch = 0.18 * noise(rng, RATE // 25, 2000, 6500) * np.linspace(0, 1, RATE // 25)
        knock = struck_tone(board * rng.uniform(0.96, 1.04), [(1, 1), (2.1, 0.8), (3.4, 0.7), (5.2, 0.5)], 0.018)
        return np.concatenate([crunch, knock + 0.5 * burst(rng, 400, 3000, 0.015)[: len(knock)]])

    return rhythm(rng, n, 8 * pace, [(beat / 8, cut) for beat in range(7)])


def sizzling(rng: Generator, n: int) -> Samples:
    spits = rng.normal(size=n) * rng.exponential(size=n) * (rng.random(n) < 0.02)
    hiss = noise(rng, n, 4200, 9000) * (1 + 0.35 * random_curve(rng, n, 25))
    pops = events(rng, n, (0.04, 0.3), lambda: burst(rng, 2500, 7000, 0.003))
    return np.asarray((hiss + 2.5 * np.diff(spits, prepend=0) + 4 * pops) * (1 + 0.25 * random_curve(rng, n, 1.5)))


def ping_pong(rng: Generator, n: int) -> Samples:
    pitch = rng.uniform(0.92, 1.08)
    table = struck_tone(2100 * pitch, [(1, 1), (1.45, 0.5), (2.8, 0.6)], 0.011)
    bat = struck_tone(1050 * pitch, [(1, 1), (1.6, 0.5), (5.6, 0.3)], 0.012)
    rally = rhythm(rng, n, rng.uniform(0.55, 0.72), [(0, lambda: bat), (0.62, lambda: table)])
    return add_reverb(rng, rally, 0.11, 0.6)


def basketball(rng: Generator, n: int) -> Samples:
    time = times(0.4)
    thud = 2 * np.sin(sweep(rng.uniform(75, 95) + 70 * np.exp(-time / 0.015))) * np.exp(-time / 0.04)
    air_inside = struck_tone(rng.uniform(880, 1020), [(1, 0.3), (1.55, 0.25), (2.1, 0.15), (2.65, 0.1)], 0.08)

    def bounce() -> Samples:
        return np.asarray(thud + air_inside + noise(rng, len(time), 200, 2000) * np.exp(-time / 0.008))

    pace = rng.uniform(0.42, 0.6)
    return add_reverb(rng, events(rng, n, (pace, 1.08 * pace), bounce), 0.2, 0.5)


def skipping_rope(rng: Generator, n: int) -> Samples:
    pace = rng.uniform(0.4, 0.52)
    length = round(0.75 * pace * RATE)
    beats = [
        (0, lambda: 0.45 * noise(rng, length, 600, 1300) * np.hanning(length) ** 2),
        (0.6, lambda: 2.5 * burst(rng, 2200, 7000, 0.005)),
        (0.82, lambda: 0.7 * burst(rng, 70, 300, 0.02)),
    ]
    return rhythm(rng, n, pace, beats)
