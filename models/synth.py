"""Background sounds, synthesised. Each call varies pitch, pace and timing by its seed."""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.random import Generator

from cueforge.configs.model import ModelSpec
from cueforge.models import audio
from cueforge.models.audio import RATE, Samples
from cueforge.models.backend import Batching, Prepared, source_revision
from cueforge.models.protocols import Clip, SoundRequest
from cueforge.schemas.manifest import ModelCard

Maker = Callable[[Generator, int], Samples]


def _time(seconds: float) -> Samples:
    return np.arange(round(seconds * RATE)) / RATE


def _noise(rng: Generator, length: int, low: float, high: float) -> Samples:
    size = 1 << length.bit_length()  # a power of two transforms far faster
    squared = np.fft.rfftfreq(size, 1 / RATE) ** 2 + 1e-9
    gains = 1 / (1 + np.square(low**2 / squared)) / (1 + np.square(squared / high**2))
    band = np.fft.irfft(np.fft.rfft(rng.normal(size=size)) * gains)[:length]
    return band / audio.level(band)


def _sweep(hertz: Samples) -> Samples:
    """The phase of a tone whose pitch moves."""
    return 2 * np.pi * np.cumsum(hertz) / RATE


def _cycle(rng: Generator, length: int, slowest: float, fastest: float) -> Samples:
    """Rises from 0 to 1, again and again."""
    return (_time(length / RATE) * rng.uniform(slowest, fastest) + rng.random()) % 1


def _burst(rng: Generator, low: float, high: float, decay: float) -> Samples:
    time = _time(6 * decay)
    return np.asarray(_noise(rng, len(time), low, high) * np.exp(-time / decay))


def _struck(hertz: float, partials: Sequence[tuple[float, float]], decay: float) -> Samples:
    time = _time(min(5 * decay, 4)).astype(np.float32)
    tones = [
        gain * np.sin(float(2 * np.pi * hertz * ratio) * time) * np.exp(-time * ratio**0.5 / decay)
        for ratio, gain in partials
        if hertz * ratio < RATE / 2
    ]
    return np.asarray(np.sum(tones, axis=0) * np.minimum(1, time / 0.002))


def _held(hertz: float, gains: Sequence[float], seconds: float, vibrato: float) -> Samples:
    time = _time(seconds)
    phase = _sweep(hertz * (1 + vibrato * np.sin(2 * np.pi * 5.6 * time))).astype(np.float32)
    tones = [gain * np.sin(n * phase) for n, gain in enumerate(gains, 1) if n * hertz < RATE / 2]
    return np.asarray(np.sum(tones, axis=0) * np.minimum(1, np.minimum(time, time[::-1]) / 0.06))


def _events(rng: Generator, length: int, gaps: tuple[float, float], make: Callable[[], Samples]) -> Samples:
    track = np.zeros(length)
    at = int(rng.uniform(0, min(gaps[0], 0.2)) * RATE)
    while at < length:
        event = make()[: length - at]
        track[at : at + len(event)] += event * rng.uniform(0.6, 1)
        at += int(rng.uniform(*gaps) * RATE)
    return track


def _melody(rng: Generator, length: int, root: float, beat: float, note: Callable[[float], Samples]) -> Samples:
    key, pace = root * 2 ** (rng.integers(-2, 3) / 12), beat * rng.uniform(0.85, 1.15)
    return _events(rng, length, (pace, pace), lambda: note(key * 2 ** (rng.choice([0, 2, 4, 7, 9, 12]) / 12)))


def _waves(rng: Generator, n: int) -> Samples:
    swell = np.sin(np.pi * _cycle(rng, n, 0.22, 0.33)) ** 2
    return np.asarray(_noise(rng, n, 60, 500) * (0.3 + swell) + 0.5 * _noise(rng, n, 700, 3500) * swell**3)


def _train(rng: Generator, n: int) -> Samples:
    def wheels() -> Samples:
        return np.concatenate([_burst(rng, 150, 1800, 0.022), _burst(rng, 120, 1400, 0.03)])

    pace = rng.uniform(0.55, 0.8)
    return 0.5 * _noise(rng, n, 35, 220) + 3 * _events(rng, n, (pace, pace), wheels)


def _birds(rng: Generator, n: int) -> Samples:
    def trill() -> Samples:
        time = _time(rng.uniform(0.05, 0.12))
        glide = rng.uniform(2600, 4200) + rng.uniform(-1200, 1800) * time / time[-1]
        chirp = np.sin(_sweep(glide)) * np.hanning(len(time))
        return np.tile(np.pad(chirp, (0, RATE // 30)), rng.integers(2, 6))

    return _events(rng, n, (0.25, 0.7), trill)


def _bells(rng: Generator, n: int) -> Samples:
    partials = [(0.5, 0.6), (1, 1), (1.2, 0.7), (1.5, 0.4), (2, 0.9), (2.7, 0.4), (3, 0.4), (4.1, 0.3)]
    pitch = rng.uniform(330, 460)
    return _events(rng, n, (1.0, 1.2), lambda: _struck(pitch * rng.choice([1, 0.84]), partials, 1.4))


def _siren(rng: Generator, n: int) -> Samples:
    phase = _sweep(rng.uniform(900, 1100) + 350 * np.sin(2 * np.pi * _cycle(rng, n, 0.35, 0.7)))
    return np.sin(phase) + 0.3 * np.sin(3 * phase)


def _piano(rng: Generator, n: int) -> Samples:
    partials = [(k * (1 + 0.0004 * k * k), 1 / k**1.3) for k in range(1, 9)]
    return _melody(rng, n, 330, 0.3, lambda hertz: _struck(hertz, partials, 0.6))


def _violin(rng: Generator, n: int) -> Samples:
    return _melody(rng, n, 440, 0.6, lambda hertz: _held(hertz, [1 / k for k in range(1, 15)], 0.7, 0.012))


def _flute(rng: Generator, n: int) -> Samples:
    tune = _melody(rng, n, 740, 0.4, lambda hertz: _held(hertz, [1, 0.15, 0.05], 0.42, 0.004))
    return tune + 0.02 * _noise(rng, n, 1500, 4000)


def _drums(rng: Generator, n: int) -> Samples:
    time, beat = _time(0.3), rng.uniform(0.22, 0.3)
    kick = 3 * np.sin(_sweep(55 + 110 * np.exp(-time / 0.03))) * np.exp(-time / 0.09)
    kicks = _events(rng, n, (2 * beat, 2 * beat), lambda: kick if rng.random() < 0.6 else _burst(rng, 300, 6000, 0.06))
    return kicks + 0.4 * _events(rng, n, (beat, beat), lambda: _burst(rng, 6000, 8000, 0.025))


def _saw(rng: Generator, n: int) -> Samples:
    stroke = np.sin(2 * np.pi * _cycle(rng, n, 1.1, 1.7))
    teeth = 0.4 + _cycle(rng, n, 70, 100)
    push, pull = _noise(rng, n, 1500, 4500), _noise(rng, n, 800, 2500)
    return np.asarray(teeth * (np.maximum(stroke, 0) * push + 0.6 * np.maximum(-stroke, 0) * pull))


def _anvil(rng: Generator, n: int) -> Samples:
    pitch = rng.uniform(1000, 1400)
    return _events(rng, n, (0.55, 0.75), lambda: _struck(pitch, [(1, 1), (2.4, 0.8), (3.9, 0.6), (5.3, 0.4)], 0.16))


def _sewing(rng: Generator, n: int) -> Samples:
    needle = np.exp(-6 * _cycle(rng, n, 11, 16)) * _noise(rng, n, 700, 3000)
    motor = 0.15 * (_cycle(rng, n, 110, 140) - 0.5)
    return np.asarray((needle + motor) * (_cycle(rng, n, 0.3, 0.45) < 0.88))


def _typing(rng: Generator, n: int) -> Samples:
    return _events(rng, n, (0.07, 0.26), lambda: _burst(rng, rng.uniform(1200, 2200), 5500, 0.009))


def _rain(rng: Generator, n: int) -> Samples:
    return _noise(rng, n, 900, 7000) + 2.5 * _events(rng, n, (0.005, 0.04), lambda: _burst(rng, 2000, 6000, 0.002))


def _fire(rng: Generator, n: int) -> Samples:
    crackles = _events(rng, n, (0.01, 0.2), lambda: _burst(rng, 1500, 8000, 0.0012) * rng.exponential(5))
    return 0.5 * _noise(rng, n, 30, 160) + crackles


def _crickets(rng: Generator, n: int) -> Samples:
    tone = np.sin(_sweep(np.full(n, rng.uniform(4200, 5000))))
    return np.asarray(tone * np.sin(np.pi * _cycle(rng, n, 26, 34)) ** 2 * (_cycle(rng, n, 2, 3) < 0.45))


def _chimes(rng: Generator, n: int) -> Samples:
    tubes = rng.uniform(1400, 1800) * 2 ** (np.array([0, 2, 4, 7, 9]) / 12)
    return _events(rng, n, (0.08, 0.5), lambda: _struck(rng.choice(tubes), [(1, 1), (2.76, 0.4)], 0.8))


def _bubbles(rng: Generator, n: int) -> Samples:
    def bubble() -> Samples:
        time = _time(0.08)
        return np.asarray(np.sin(_sweep(rng.uniform(350, 1100) * (1 + 12 * time))) * np.exp(-time / 0.018))

    return _events(rng, n, (0.02, 0.11), bubble)


def _bees(rng: Generator, n: int) -> Samples:
    def bee() -> Samples:
        wander = np.sin(2 * np.pi * _cycle(rng, n, 0.3, 1.2))
        return np.asarray((_sweep(rng.uniform(200, 270) * (1 + 0.05 * wander)) / np.pi % 2 - 1) * (1.3 + wander))

    return bee() + bee() + bee()


def _clocks(rng: Generator, n: int) -> Samples:
    def clock() -> Samples:
        pitch, pace = rng.uniform(900, 2200), rng.choice([0.4, 0.5, 0.6])
        return _events(rng, n, (pace, pace), lambda: _struck(pitch, [(1, 1), (1.7, 0.6)], 0.012))

    return clock() + clock()


def _morse(rng: Generator, n: int) -> Samples:
    pitch = rng.uniform(600, 850)
    return _events(rng, n, (0.2, 0.3), lambda: np.sin(2 * np.pi * pitch * _time(rng.choice([0.06, 0.18]))))


# By id: what a listener would call it, and how it is made.
LIBRARY: dict[str, tuple[str, Maker]] = {
    "anvil": ("a hammer on an anvil", _anvil),
    "bees": ("bees buzzing", _bees),
    "bells": ("church bells", _bells),
    "birds": ("birdsong", _birds),
    "bubbles": ("water bubbling", _bubbles),
    "chimes": ("wind chimes", _chimes),
    "clocks": ("clocks ticking", _clocks),
    "crickets": ("crickets chirping", _crickets),
    "drums": ("drums", _drums),
    "fire": ("a fire crackling", _fire),
    "flute": ("a flute", _flute),
    "morse": ("Morse code beeping", _morse),
    "piano": ("a piano", _piano),
    "rain": ("rain", _rain),
    "saw": ("a handsaw cutting wood", _saw),
    "sewing": ("a sewing machine", _sewing),
    "siren": ("a siren", _siren),
    "train": ("a train passing", _train),
    "typing": ("a typewriter", _typing),
    "violin": ("a violin", _violin),
    "waves": ("sea waves", _waves),
}


def synthesise(sound: str, seconds: float, seed: int) -> Samples:
    return LIBRARY[sound][1](np.random.default_rng(seed), round(seconds * RATE))


class Synth(Batching):
    roles = ("sound",)

    @classmethod
    def prepare(cls, spec: ModelSpec, assets: frozenset[str]) -> Prepared:
        card = ModelCard(
            backend=spec.backend,
            name="synthesised sounds",
            revision=source_revision(cls, "audio"),
            licence="Apache-2.0",
            note="Background sounds are synthesised, not recorded.",
        )
        return Prepared(card=card, memory=150_000_000, cannot=assets - LIBRARY.keys())

    def load(self) -> None:
        """There are no weights."""

    def run(self, requests: Sequence[SoundRequest]) -> list[Clip]:
        return [Clip(wav=audio.encode(synthesise(one.sound.id, one.seconds, one.seed))) for one in requests]
