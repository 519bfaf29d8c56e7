"""Synthesised sounds of engines, vehicles and appliances."""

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
    sweep,
    times,
    voiced_tone,
)


def train(rng: Generator, n: int) -> Samples:
    def wheels() -> Samples:
        return np.concatenate([burst(rng, 150, 1800, 0.022), burst(rng, 120, 1400, 0.03)])

    pace = rng.uniform(0.55, 0.8)
    return 0.5 * noise(rng, n, 35, 220) + 3 * events(rng, n, (pace, pace), wheels)


def sewing(rng: Generator, n: int) -> Samples:
    needle = np.exp(-6 * cycle(rng, n, 11, 16)) * noise(rng, n, 700, 3000)
    motor = 0.15 * (cycle(rng, n, 110, 140) - 0.5)
    return np.asarray((needle + motor) * (cycle(rng, n, 0.3, 0.45) < 0.88))


def helicopter(rng: Generator, n: int) -> Samples:
    blade = cycle(rng, n, 9, 13)
    chop = np.exp(-7 * blade) * (noise(rng, n, 50, 600) + np.sin(2 * np.pi * 7 * blade))
    turbine = np.sin(sweep(rng.uniform(5200, 6200) * (1 + 0.003 * random_curve(rng, n, 1))))
    return np.asarray(chop + 0.1 * noise(rng, n, 100, 2000) + 0.02 * turbine)


def motorbike(rng: Generator, n: int) -> Samples:
    throttle = np.interp(cycle(rng, n, 0.35, 0.55), [0, 0.85, 1], [0, 1, 0])  # speed up, then shift gear
    hertz = rng.uniform(36, 48) * (1 + 1.1 * throttle) * (1 + 0.04 * random_curve(rng, n, 50))
    blasts = np.exp(-4 * (sweep(hertz) / (2 * np.pi) % 1)) * noise(rng, n, 200, 1600)
    return np.asarray((voiced_tone(hertz, [(130, 60), (340, 110), (750, 120)]) + 0.7 * blasts) * (0.6 + 0.4 * throttle))


def chainsaw(rng: Generator, n: int) -> Samples:
    throttle = np.interp(cycle(rng, n, 0.35, 0.55), [0, 0.1, 0.25, 0.75, 0.9, 1], [0, 1, 0.85, 0.8, 0.1, 0])
    hertz = rng.uniform(48, 58) * (1 + 2.4 * throttle) * (1 + 0.025 * random_curve(rng, n, 30))
    engine = voiced_tone(hertz, [(500, 250), (1400, 500), (2900, 800)])
    return np.asarray(engine * (0.4 + 0.6 * throttle) + 0.3 * throttle * noise(rng, n, 1500, 6000))


def ship_horn(rng: Generator, n: int) -> Samples:
    pitch = rng.uniform(85, 120)

    def blast() -> Samples:
        time = times(rng.uniform(1.7, 2.2))
        hertz = pitch * (1 - 0.06 * np.exp(-time / 0.06))
        chord = voiced_tone(hertz, [(200, 110), (520, 160)]) + 0.6 * voiced_tone(1.26 * hertz, [(260, 110), (640, 160)])
        return chord * fade(len(time), 0.1, 0.2)

    return add_reverb(rng, events(rng, n, (2.4, 2.9), blast), 0.3, 0.4)


def dental_drill(rng: Generator, n: int) -> Samples:
    load = np.maximum(0, random_curve(rng, n, 3) + 0.3)  # the drill slows as it cuts
    phase = sweep(rng.uniform(5600, 6600) * (1 - 0.25 * load))
    grinding = 0.25 * load * noise(rng, n, 2500, 5000)
    return np.asarray(np.sin(phase) + 0.3 * np.sin(phase / 2) + grinding + 0.15 * noise(rng, n, 4500, 8000))


def blender(rng: Generator, n: int) -> Samples:
    speed = (1 - 0.6 * np.exp(-times(n / RATE) / 0.15)) * (1 + 0.025 * random_curve(rng, n, 4))
    motor = voiced_tone(rng.uniform(290, 370) * speed, [(700, 500), (2200, 900), (4200, 700)])
    ice = events(rng, n, (0.03, 0.2), lambda: burst(rng, 900, 4000, 0.005))
    return np.asarray(motor + 0.9 * noise(rng, n, 300, 3500) * (1 + 0.3 * random_curve(rng, n, 12)) + 1.5 * ice)


def microwave(rng: Generator, n: int) -> Samples:
    mains = rng.choice([100, 120]) * rng.uniform(0.995, 1.005)
    hum = voiced_tone(np.full(n, mains), [(mains, 30), (2 * mains, 40), (5 * mains, 60)])
    time, done = times(n / RATE), max(1.5, n / RATE - rng.uniform(0.9, 1.3))
    beeps = np.sin(2 * np.pi * rng.uniform(1900, 2100) * time) * (time > done) * ((time - done) % 0.45 < 0.25)
    running = (hum + 0.45 * noise(rng, n, 250, 1500)) * np.exp(-np.maximum(0, time - done) / 0.3)
    return np.asarray(running + 0.8 * beeps)


def treadmill(rng: Generator, n: int) -> Samples:
    def step() -> Samples:
        return 3 * burst(rng, 50, 220, 0.04) + 0.6 * burst(rng, 500, 2200, 0.04)

    motor = np.sin(sweep(rng.uniform(520, 680) * (1 + 0.008 * random_curve(rng, n, 5))))
    steps = rhythm(rng, n, rng.uniform(0.68, 0.8), [(0, step), (0.5, step)])
    return np.asarray(steps + 0.2 * motor + 0.22 * noise(rng, n, 300, 2500))
