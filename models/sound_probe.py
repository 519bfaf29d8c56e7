"""A linear probe on Whisper's encoder that names the sound behind speech, or none."""

import logging
import os
import zipfile
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from importlib.metadata import version
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cueforge.models import audio
from cueforge.models.audio import RATE, Samples
from cueforge.models.piper_voices import VOICES, Speakers
from cueforge.schemas.base import fingerprint

NOTHING = ""
_WINDOW = 3 * RATE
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
class Lessons:
    """What a probe is trained on."""

    sounds: Mapping[str, Callable[[float, int], Samples]]
    """By id: makes so many seconds of it from a seed."""
    examples: int
    """Of each sound."""
    layers: int
    """How many of the encoder's layers are read, after its convolutions."""
    shrinkage: float


def _examples(lessons: Lessons, speakers: Speakers) -> Iterator[tuple[str, Samples]]:
    rng = np.random.default_rng(0)
    speech = [speakers.say(text, voice.id, steady=True) for text, voice in zip(_SENTENCES, VOICES, strict=False)]

    def said() -> Samples:
        return speech[rng.integers(len(speech))]

    def under(sound: Samples) -> Samples:
        return audio.mix(said(), sound, rng.uniform(-22, -6))

    def window(clip: Samples) -> Samples:
        start = rng.integers(max(1, len(clip) - _WINDOW))
        return audio.decode(audio.encode(clip))[start : start + _WINDOW]

    for _ in range(lessons.examples):
        for sound, make in lessons.sounds.items():
            yield sound, window(under(make(4, int(rng.integers(2**62)))))
        noise, brief = rng.normal(size=_WINDOW), said()[: int(rng.uniform(0.5, 1.5) * RATE)]
        for clip in (audio.pad(said()), audio.pad(said()), audio.pad(brief), under(noise), noise):
            yield NOTHING, window(clip)


class SoundProbe:
    """It is trained on speech and sounds that are no part of any split, once for each `key` on a machine."""

    def __init__(self, encoder: Any, extractor: Any, speakers: Speakers, lessons: Lessons, key: str) -> None:
        self._encoder = encoder
        self._extractor = extractor
        self._layers = lessons.layers
        self._labels = sorted([*lessons.sounds, NOTHING])
        cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "cueforge")
        file = cache / f"probe-{fingerprint(key, [version(library) for library in _LIBRARIES])[:32]}.npz"
        try:
            with file.open("rb") as opened, np.load(opened, allow_pickle=False) as saved:
                self._weights, self._bias = saved["weights"], saved["bias"]
        except (OSError, ValueError, KeyError, EOFError, zipfile.BadZipFile):
            self._weights, self._bias = self._fit(lessons, speakers)
            self._save(file)

    def _fit(self, lessons: Lessons, speakers: Speakers) -> tuple[NDArray[Any], NDArray[Any]]:
        from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
        from sklearn.preprocessing import StandardScaler

        examples, labels, rows = _examples(lessons, speakers), [], []
        while batch := list(islice(examples, 16)):
            labels += [self._labels.index(label) for label, _ in batch]
            rows.append(self._features([window for _, window in batch]))
        scaler = StandardScaler()
        model = LinearDiscriminantAnalysis(solver="lsqr", shrinkage=lessons.shrinkage)
        model.fit(scaler.fit_transform(np.concatenate(rows, dtype=float)), labels)
        weights, bias = model.coef_ / scaler.scale_, model.intercept_
        if len(self._labels) == 2:  # scikit-learn then gives only the second's lead over the first
            weights, bias = np.concatenate([0 * weights, weights]), np.concatenate([0 * bias, bias])
        return weights, bias - weights @ scaler.mean_

    def _save(self, file: Path) -> None:
        draft = file.with_suffix(f".{os.getpid()}.npz")
        try:
            file.parent.mkdir(parents=True, exist_ok=True)
            np.savez(draft, weights=self._weights, bias=self._bias)
            draft.replace(file)
        except OSError as error:
            logging.getLogger(__name__).warning("the sound probe was not cached, so each job trains it: %s", error)

    def _features(self, windows: list[Samples]) -> NDArray[Any]:
        """The mean and deviation over time of each layer read."""
        import torch

        encoder, gelu = self._encoder, torch.nn.functional.gelu
        mel = self._extractor(windows, sampling_rate=RATE, max_length=_WINDOW, return_tensors="pt")
        # The encoder's own forward pass insists on 30 seconds, which is ten times the work.
        states = gelu(encoder.conv2(gelu(encoder.conv1(mel.input_features.to(encoder.device))))).mT
        layers = [states]
        states = states + encoder.embed_positions.weight[: states.shape[1]]
        for layer in encoder.layers[: self._layers]:
            states = layer(states, None)
            layers.append(states)
        return torch.cat([moment for one in layers for moment in torch.std_mean(one, dim=1)], dim=1).cpu().numpy()

    def hear(self, samples: Samples) -> str:
        """The sound with the best mean score over windows that cover the clip, or NOTHING."""
        if audio.is_silent(samples):
            return NOTHING
        features = self._features(audio.windows(samples, _WINDOW)).mean(axis=0)
        return self._labels[int(np.argmax(self._weights @ features + self._bias))]
