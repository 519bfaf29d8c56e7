"""A linear probe on Whisper's encoder that names the synthesised sound behind speech, or none."""

import logging
import os
import zipfile
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from importlib.metadata import version
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cueforge.models.common import audio
from cueforge.models.common.audio import RATE, Samples
from cueforge.models.sounds import acoustics, room
from cueforge.models.speech.open_set import OpenSetTest
from cueforge.models.speech.piper_voices import VOICES, Speakers
from cueforge.schemas.base import fingerprint

NOTHING = ""
_WINDOW = 3 * RATE
_DECIBELS = (-22, -6)
_VARIED_EXAMPLES = 12  # further examples of each sound, for the open-set test
_DRY = 0.2  # the share of examples with no room, like the clips of splits from before there was one
_CACHE_VERSION = 4  # change it when training changes
_LIBRARIES = ("numpy", "piper-tts", "scikit-learn", "soundfile", "torch", "transformers")
_SENTENCES = (
    "I finally finished that job I kept putting off all week.",
    "Yes, we should try it again on Thursday, if she has time.",
    "Honestly, it was such a strange morning that I just laughed.",
    "No, not yet, but my neighbour says it usually takes six days.",
    "What a mess! My sister helped, of course.",
    "It cost far less than you would think.",
    "Sadly, the shop was shut. Next time, perhaps?",
    "Just a few more minutes, and it's all done.",
)


@dataclass(frozen=True)
class TrainingSetup:
    """The training data and hyperparameters of a probe."""

    sounds: Mapping[str, Callable[[float, int], Samples]]
    """For each sound id, a function that makes a clip from a duration in seconds and a seed."""
    examples: int
    """The number of training examples of each sound."""
    layers: int
    """The number of encoder layers that give features, in addition to the convolutions."""
    shrinkage: float
    open_set: bool = False
    """Whether to also train a test for unknown sounds. The test works only if a sound's examples are very similar."""


def _window(clip: Samples, rng: np.random.Generator) -> Samples:
    start = rng.integers(max(1, len(clip) - _WINDOW))
    return _normalised(clip)[start : start + _WINDOW]


def _normalised(clip: Samples) -> Samples:
    return audio.decode(audio.encode(clip))


def _message(rng: np.random.Generator, speech: Samples, sound: Samples | None = None) -> Samples:
    decibels = rng.uniform(*_DECIBELS)
    if rng.random() >= _DRY:
        return room.record(speech, int(rng.integers(2**62)), sound, decibels)
    return audio.pad(speech) if sound is None else audio.mix(speech, sound, decibels)


def _examples(setup: TrainingSetup, speech: list[Samples]) -> Iterator[tuple[str, Samples]]:
    rng = np.random.default_rng(0)

    def random_speech() -> Samples:
        return speech[rng.integers(len(speech))]

    def mix_with_speech(sound: Samples) -> Samples:
        return _message(rng, random_speech(), sound)

    for _ in range(setup.examples):
        for sound, make in setup.sounds.items():
            yield sound, _window(mix_with_speech(make(4, int(rng.integers(2**62)))), rng)
        noise, short_speech = rng.normal(size=_WINDOW), random_speech()[: int(rng.uniform(0.5, 1.5) * RATE)]
        clean = [_message(rng, voice) for voice in (random_speech(), random_speech(), short_speech)]
        for clip in (*clean, mix_with_speech(noise), noise):
            yield NOTHING, _window(clip, rng)


def _alter_voice(speech: Samples, rng: np.random.Generator) -> Samples:
    """Return the start of this speech at another pitch, with a random frequency response and echo."""
    speech = audio.resample(speech, 1000 * int(rng.integers(13, 20)))
    knots, decibels = np.linspace(np.log(50), np.log(RATE / 2), 8), rng.normal(0, 6, 8)
    speech = acoustics.apply_filter(speech, lambda hertz: 10 ** (np.interp(np.log(hertz + 50), knots, decibels) / 20))
    speech = acoustics.add_reverb(rng, speech, rng.uniform(0.02, 0.08), max(0, rng.uniform(-0.5, 0.5)))
    return speech[: int(rng.uniform(0.7, 4) * RATE)]


def _varied_examples(setup: TrainingSetup, speech: list[Samples]) -> Iterator[tuple[str, Samples]]:
    """Yield each sound alone and under altered voices, so that the open-set test accepts both cases."""
    rng = np.random.default_rng(1)

    def random_speech() -> Samples:
        return _alter_voice(speech[rng.integers(len(speech))], rng)

    for repeat in range(_VARIED_EXAMPLES):
        for sound, make in setup.sounds.items():
            voice = random_speech()
            clip = make(len(audio.pad(voice)) / RATE, int(rng.integers(2**62)))
            yield sound, _window(_message(rng, voice, clip) if repeat % 3 else clip, rng)
        for _ in range(4):
            yield NOTHING, _window(_message(rng, random_speech()), rng)


def _save(arrays: Mapping[str, Any], file: Path) -> None:
    temporary = file.with_suffix(f".{os.getpid()}.npz")
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        np.savez(temporary, **arrays)
        temporary.replace(file)
    except OSError as error:
        logging.getLogger(__name__).warning("the sound probe was not cached, so each job trains it: %s", error)


def cached(key: str, names: Sequence[str], train: Callable[[], dict[str, NDArray[Any]]]) -> dict[str, NDArray[Any]]:
    """Return a probe's arrays from this machine's cache, or else train the probe and cache them."""
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "cueforge")
    libraries = [version(library) for library in _LIBRARIES]
    file = cache / f"probe-{fingerprint(key, _CACHE_VERSION, libraries)[:32]}.npz"
    try:
        with file.open("rb") as stream, np.load(stream, allow_pickle=False) as saved:
            return {name: saved[name] for name in names}
    except (OSError, ValueError, KeyError, EOFError, zipfile.BadZipFile):
        arrays = train()
    _save(arrays, file)
    return arrays


@dataclass(frozen=True)
class Encoder:
    """The convolutions and the first layers of Whisper's encoder, as a source of features."""

    model: Any
    extractor: Any
    layers: int
    window: int
    """The number of samples that are heard at once."""

    def features(self, windows: list[Samples]) -> NDArray[Any]:
        """Return each window's features: the mean and standard deviation over time of each layer that is used."""
        import torch

        encoder, gelu = self.model, torch.nn.functional.gelu
        mel = self.extractor(windows, sampling_rate=RATE, max_length=self.window, return_tensors="pt")
        # The encoder's own forward pass requires 30 seconds of input, which is ten times the work or more.
        states = gelu(encoder.conv2(gelu(encoder.conv1(mel.input_features.to(encoder.device))))).mT
        layers = [states]
        states = states + encoder.embed_positions.weight[: states.shape[1]]
        for layer in encoder.layers[: self.layers]:
            states = layer(states, None)
            layers.append(states)
        return torch.cat([moment for output in layers for moment in torch.std_mean(output, dim=1)], dim=1).cpu().numpy()

    def dataset(self, examples: Iterator[tuple[int, Samples]]) -> tuple[NDArray[Any], NDArray[Any]]:
        """Return the examples' features and class numbers."""
        labels, rows = [], []
        while batch := list(islice(examples, 16)):
            labels += [label for label, _ in batch]
            rows.append(self.features([window for _, window in batch]))
        return np.concatenate(rows, dtype=float), np.array(labels)


class SoundProbe:
    """A classifier of background sounds, trained once for each `key` on a machine and cached on disk.

    Its training speech and sounds are not part of any split.
    """

    def __init__(self, encoder: Any, extractor: Any, speakers: Speakers, setup: TrainingSetup, key: str) -> None:
        self._encoder = Encoder(encoder, extractor, setup.layers, _WINDOW)
        self._labels = sorted([*setup.sounds, NOTHING])
        names = ("weights", "bias", *(OpenSetTest._fields if setup.open_set else ()))
        arrays = cached(key, names, lambda: self._train(setup, speakers))
        self._weights, self._bias = arrays.pop("weights"), arrays.pop("bias")
        self._open_set = OpenSetTest(**arrays) if setup.open_set else None

    def _train(self, setup: TrainingSetup, speakers: Speakers) -> dict[str, NDArray[Any]]:
        speech = [speakers.say(text, voice.id, steady=True) for text, voice in zip(_SENTENCES, VOICES, strict=False)]
        features, labels = self._dataset(_examples(setup, speech))
        arrays = self._fit(features, labels, setup.shrinkage)
        if setup.open_set:
            varied, varied_labels = self._dataset(_varied_examples(setup, speech))
            arrays |= OpenSetTest.fit(np.concatenate([features, varied]), np.append(labels, varied_labels))._asdict()
        return arrays

    def _dataset(self, examples: Iterator[tuple[str, Samples]]) -> tuple[NDArray[Any], NDArray[Any]]:
        """Return the examples' features and class numbers. NOTHING is class 0."""
        return self._encoder.dataset((self._labels.index(label), window) for label, window in examples)

    def _fit(self, features: NDArray[Any], labels: NDArray[Any], shrinkage: float) -> dict[str, NDArray[Any]]:
        from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
        from sklearn.preprocessing import StandardScaler

        scaler = StandardScaler()
        model = LinearDiscriminantAnalysis(solver="lsqr", shrinkage=shrinkage)
        model.fit(scaler.fit_transform(features), labels)
        weights, bias = model.coef_ / scaler.scale_, model.intercept_
        if len(self._labels) == 2:  # for two classes, scikit-learn gives only the difference of their scores
            weights, bias = np.concatenate([0 * weights, weights]), np.concatenate([0 * bias, bias])
        return {"weights": weights, "bias": bias - weights @ scaler.mean_}

    def hear(self, samples: Samples, *, open_set: bool) -> str:
        """Return the sound with the best mean score over windows that cover the clip, or NOTHING.

        With `open_set`, the sound must also pass the open-set test. A probe without that test then always returns
        NOTHING.
        """
        if audio.is_silent(samples):
            return NOTHING
        features = self._encoder.features(audio.windows(_normalised(samples), _WINDOW)).mean(axis=0)
        best = int(np.argmax(self._weights @ features + self._bias))
        if best and open_set and not (self._open_set and self._open_set.passes(features, best)):
            return NOTHING
        return self._labels[best]
