"""Synthesised sounds of weather, water, fire and living things."""

import numpy as np
from numpy.random import Generator

from cueforge.models.common.audio import RATE, Samples
from cueforge.models.sounds.acoustics import (
    add_reverb,
    burst,
    cycle,
    events,
    fade,
    noise,
    random_curve,
    rhythm,
    struck_tone,
    sweep,
    times,
    voiced_tone,
)


def waves(rng: Generator, n: int) -> Samples:
    swell = np.sin(np.pi * cycle(rng, n, 0.22, 0.33)) ** 2
    return np.asarray(noise(rng, n, 60, 500) * (0.3 + swell) + 0.5 * noise(rng, n, 700, 3500) * swell**3)


def rain(rng: Generator, n: int) -> Samples:
    return noise(rng, n, 900, 7000) + 2.5 * events(rng, n, (0.005, 0.04), lambda: burst(rng, 2000, 6000, 0.002))


def fire(rng: Generator, n: int) -> Samples:
    crackles = events(rng, n, (0.01, 0.2), lambda: burst(rng, 1500, 8000, 0.0012) * rng.exponential(5))
    return 0.5 * noise(rng, n, 30, 160) + crackles


def bubbles(rng: Generator, n: int) -> Samples:
    def bubble() -> Samples:
        time = times(0.08)
        return np.asarray(np.sin(sweep(rng.uniform(350, 1100) * (1 + 12 * time))) * np.exp(-time / 0.018))

    return events(rng, n, (0.02, 0.11), bubble)


def birds(rng: Generator, n: int) -> Samples:
    def trill() -> Samples:
        time = times(rng.uniform(0.05, 0.12))
        glide = rng.uniform(2600, 4200) + rng.uniform(-1200, 1800) * time / time[-1]
        chirp = np.sin(sweep(glide)) * np.hanning(len(time))
        return np.tile(np.pad(chirp, (0, RATE // 30)), rng.integers(2, 6))

    return events(rng, n, (0.25, 0.7), trill)


def crickets(rng: Generator, n: int) -> Samples:
    tone = np.sin(sweep(np.full(n, rng.uniform(4200, 5000))))
    return np.asarray(tone * np.sin(np.pi * cycle(rng, n, 26, 34)) ** 2 * (cycle(rng, n, 2, 3) < 0.45))


def bees(rng: Generator, n: int) -> Samples:
    def bee() -> Samples:
        drift = np.sin(2 * np.pi * cycle(rng, n, 0.3, 1.2))
        return np.asarray((sweep(rng.uniform(200, 270) * (1 + 0.05 * drift)) / np.pi % 2 - 1) * (1.3 + drift))

    return bee() + bee() + bee()


def rooster(rng: Generator, n: int) -> Samples:
    pitch, pace = rng.uniform(520, 680), rng.uniform(0.85, 1.1)

    def syllable(seconds: float, *contour: float) -> Samples:
        length = round(seconds * pace * RATE)
        hertz = pitch * np.interp(np.linspace(0, len(contour) - 1, length), range(len(contour)), contour)
        rasp = 1 + 0.35 * np.sin(sweep(hertz / 7))
        tone = voiced_tone(hertz * (1 + 0.015 * random_curve(rng, length, 60)), [(1350, 300), (2500, 400), (3600, 400)])
        return np.pad(tone * rasp * fade(length, 0.02, seconds / 4), (0, RATE // 30))

    def crow() -> Samples:
        opening = [syllable(0.14, 0.75, 0.9), syllable(0.12, 0.95, 1.05), syllable(0.22, 1, 1.15, 1.05)]
        return np.concatenate([*opening, syllable(0.95, 1, 1.15, 1.15, 1.12, 1.08, 0.78)])

    return add_reverb(rng, events(rng, n, (2.0, 2.6), crow), 0.08, 0.3)


def dog(rng: Generator, n: int) -> Samples:
    pitch = rng.uniform(280, 430)

    def bark() -> Samples:
        time = times(rng.uniform(0.15, 0.21))
        arch = np.sin(np.pi * (time / time[-1]) ** 0.6)
        hertz = pitch * (0.6 + 0.55 * arch) * (1 + 0.08 * random_curve(rng, len(time), 250))
        tone = voiced_tone(hertz, [(550, 160), (1100, 220), (1900, 150)], 0.15 * rng.normal(size=len(time)))
        return np.pad(tone * arch**2, (0, int(rng.uniform(0.08, 0.14) * RATE)))

    barks = events(rng, n, (1.0, 1.5), lambda: np.concatenate([bark() for _ in range(rng.integers(2, 4))]))
    return add_reverb(rng, barks, 0.09, 0.35)


def baby(rng: Generator, n: int) -> Samples:
    pitch = rng.uniform(400, 500)

    def cry() -> Samples:
        time = times(rng.uniform(0.7, 1.05))
        arch = np.sin(np.pi * (time / time[-1]) ** 0.7) ** 2
        quaver = 0.03 * np.sin(2 * np.pi * rng.uniform(7, 10) * time) + 0.02 * random_curve(rng, len(time), 40)
        wail = voiced_tone(pitch * (0.8 + 0.3 * np.sqrt(arch) + quaver), [(1100, 300), (3100, 400)])
        gasp = 0.15 * noise(rng, RATE // 7, 1400, 2800) * np.hanning(RATE // 7)
        return np.concatenate([wail * fade(len(time), 0.08, 0.2), np.zeros(RATE // 14), gasp])

    return events(rng, n, (1.25, 1.5), cry)


def hooves(rng: Generator, n: int) -> Samples:
    def hoof(hertz: float) -> Samples:
        hollow = struck_tone(hertz * rng.uniform(0.95, 1.05), [(1, 1), (1.55, 0.6), (2.3, 0.35)], 0.02)
        grit = burst(rng, 300, 3000, 0.006)
        return hollow + 0.4 * np.pad(grit, (0, len(hollow) - len(grit)))

    clip = rng.uniform(680, 850)
    high, low = lambda: hoof(clip), lambda: hoof(0.72 * clip)
    return rhythm(rng, n, rng.uniform(0.6, 0.8), [(0, high), (0.12, low), (0.5, high), (0.62, low)])
