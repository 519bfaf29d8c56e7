"""Estimating a synthetic voice's gender from its pitch, for models that state none.

A corpus's own list does not help: the speakers of Coqui's VCTK model do not have the ids that they have in VCTK.
"""

import json
import os
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from cueforge.models.backend import Gender
from cueforge.models.common.audio import RATE, Samples
from cueforge.schemas.base import fingerprint

_FRAME, _HOP = 1024, 160  # samples
_LOWEST, _HIGHEST = 65, 400  # hertz
_MALE_BELOW, _FEMALE_ABOVE = 140, 170  # hertz; low female and high male voices both lie between
_APERIODICITY = 0.2
_LEAST_FRAMES = 20


def median_pitch(samples: Samples) -> float | None:
    """Return the median pitch in hertz, by YIN's method, or None if too little of the clip is voiced."""
    if len(samples) < _FRAME:
        return None
    frames = sliding_window_view(samples, _FRAME)[::_HOP]
    frames = frames[frames.std(axis=1) > 0.1 * frames.std(axis=1).max()]
    lags, span = np.arange(1, RATE // _LOWEST), _FRAME - RATE // _LOWEST
    difference = np.stack([((frames[:, :span] - frames[:, lag : lag + span]) ** 2).sum(axis=1) for lag in lags], axis=1)
    relative = difference * lags / np.maximum(difference.cumsum(axis=1), 1e-12)
    dips = (relative[:, :-1] < np.minimum(_APERIODICITY, relative[:, 1:])) & (lags[:-1] >= RATE // _HIGHEST)
    periods = lags[dips[dips.any(axis=1)].argmax(axis=1)]
    return RATE / float(np.median(periods)) if len(periods) >= _LEAST_FRAMES else None


def gender_of(samples: Samples) -> Gender:
    pitch = median_pitch(samples)
    if pitch is None or _MALE_BELOW <= pitch <= _FEMALE_ABOVE:
        return "unknown"
    return "male" if pitch < _MALE_BELOW else "female"


def cached_genders(voices: Sequence[str], sample: Callable[[str], Samples], revision: str) -> dict[str, Gender]:
    """Return each voice's gender, from a sample of its speech. Each machine does this once for a model's revision."""
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "cueforge")
    file = cache / f"genders-{fingerprint(revision, list(voices))[:32]}.json"
    with suppress(OSError, ValueError):
        return dict(json.loads(file.read_bytes()))
    genders = {voice: gender_of(sample(voice)) for voice in voices}
    with suppress(OSError):  # the next job then takes the samples again
        cache.mkdir(parents=True, exist_ok=True)
        file.write_text(json.dumps(genders), encoding="utf-8")
    return genders
