"""A probe that learns real sounds from a few recordings each, and listens to the pauses around the speech.

With so few recordings, a probe on the whole clip would have to learn every voice too. This one never hears a voice.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cueforge.models.common import audio
from cueforge.models.common.audio import PAUSES, RATE, Samples
from cueforge.models.sounds import acoustics, recordings, room
from cueforge.models.speech.sound_probe import NOTHING, Encoder, cached

_MARGIN = RATE // 40  # left out at each end of a pause
_WINDOW = sum(PAUSES) - 4 * _MARGIN
_LAYERS = 2
_SHRINKAGE = 0.6
_DECIBELS = (-20, -6)
_ALONE = 0.25  # the level at which a sound with no speech is heard, relative to the usual level of speech
_EXAMPLES = 32, 96  # the least and the most for a class
_EXAMPLES_PER_FILE = 4
_RATES = (*[RATE] * 6, 13_000, 14_000, 15_000, 17_000, 18_000, 20_000)  # a recording is played at one of these
_NO_SOUND = 2  # the first classes: a quiet room, and white noise


def _pauses(clip: Samples) -> Samples:
    """Return the pauses after and before the speech, at the gain that gives the speech its usual level."""
    before, after = PAUSES
    speech = clip[before:-after] if len(clip) > before + after else clip
    pauses = np.concatenate([clip[2 * _MARGIN - after : -_MARGIN], clip[_MARGIN:before]])
    return pauses * (room.SPEECH_LEVEL / max(audio.level(speech), 1e-6))


def _examples(classes: Sequence[Sequence[Path]]) -> Iterator[tuple[int, Samples]]:
    rng = np.random.default_rng(0)

    def recorded(sound: Samples | None) -> Samples:
        # Only the echo of the speech reaches the pauses, so noise can stand in for it.
        burst = acoustics.noise(rng, int(rng.integers(RATE, 3 * RATE)), 150, 1500)
        speech = np.pad(burst, (0, int(rng.integers(3000))))
        return _pauses(room.record(speech, int(rng.integers(2**62)), sound, rng.uniform(*_DECIBELS)))

    for _ in range(_EXAMPLES[0]):
        yield 0, recorded(None)
        yield 1, recorded(rng.normal(size=RATE))
    for number, files in enumerate(classes, _NO_SOUND):
        count = int(np.clip(_EXAMPLES_PER_FILE * len(files), *_EXAMPLES))
        for example in range(count):
            sound = recordings.excerpt([files[example * len(files) // count]], 5, int(rng.integers(2**62)))
            yield number, recorded(audio.resample(sound, int(rng.choice(_RATES))))


def _fit(features: NDArray[Any], labels: NDArray[Any]) -> dict[str, NDArray[Any]]:
    """Return weights that score a class by the cosine to its mean, where the variation within classes is white.

    A linear discriminant would also use the length of the mean, which two or three recordings do not settle.
    """
    from scipy.linalg import solve
    from sklearn.covariance import shrunk_covariance

    centre, scale = features.mean(axis=0), features.std(axis=0) + 1e-6
    features = (features - centre) / scale
    means = np.array([features[labels == label].mean(axis=0) for label in range(labels.max() + 1)])
    residuals = features - means[labels]
    axes = solve(shrunk_covariance(residuals.T @ residuals / len(residuals), _SHRINKAGE), means.T, assume_a="pos").T
    weights = axes / np.sqrt((axes * means).sum(axis=1, keepdims=True)) / scale
    return {"weights": weights, "bias": -weights @ centre}


class RecordingsProbe:
    """A classifier of a folder's sounds, trained on its held-out files once for each `key` on a machine."""

    def __init__(self, encoder: Any, extractor: Any, held_out: Mapping[str, Sequence[Path]], key: str) -> None:
        self._encoder = Encoder(encoder, extractor, _LAYERS, _WINDOW)
        self.classes = sorted(held_out)
        examples = _examples([held_out[label] for label in self.classes])
        arrays = cached(key, ("weights", "bias"), lambda: _fit(*self._encoder.dataset(examples)))
        self._weights, self._bias = arrays["weights"], arrays["bias"]

    def hear(self, samples: Samples, among: Collection[str], *, alone: bool) -> str:
        """Return the best of these classes, or NOTHING. `alone` means that the clip has no speech."""
        if audio.is_silent(samples):
            return NOTHING
        if alone:
            windows = audio.windows(samples * (_ALONE * room.SPEECH_LEVEL / audio.level(samples)), _WINDOW)
        elif audio.is_silent(pauses := _pauses(samples)):
            return NOTHING
        else:
            windows = [pauses]
        scores = self._weights @ self._encoder.features(windows).mean(axis=0) + self._bias
        labels = [*[NOTHING] * _NO_SOUND, *self.classes]
        return max((score, label) for score, label in zip(scores, labels, strict=True) if label in (NOTHING, *among))[1]
