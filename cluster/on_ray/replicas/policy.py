"""The rules for how many replicas a model should have, and for when one has hung. This module does not use Ray."""

import math
from collections import deque
from statistics import fmean

_QUEUE_SECONDS = 5
_SILENCE_FACTOR, _ALONE_FACTOR = 10, 6


class Sizing:
    """A model's recent demand, which is its number of queued and in-flight requests.

    `capacity` is the number that one replica works on at once. A peak counts for `window` seconds.
    """

    def __init__(self, capacity: int, window: float) -> None:
        self._capacity = capacity
        self._window = window
        self._samples: deque[tuple[float, int]] = deque()
        self._first: float | None = None
        self.wanted = 0
        """The replicas that the mean demand of the last few seconds would keep busy."""
        self.most_needed = math.inf
        """The replicas that twice the peak demand would keep busy, once a whole window is known. Any more are spare."""

    def record(self, now: float, demand: int) -> None:
        self._samples.append((now, demand))
        while self._samples[0][0] < now - self._window:
            self._samples.popleft()
        recent = fmean(count for time, count in self._samples if time >= now - _QUEUE_SECONDS)
        self.wanted = math.ceil(recent / self._capacity)
        self._first = now if self._first is None else self._first
        if now - self._first >= self._window:
            self.most_needed = math.ceil(2 * max(count for _, count in self._samples) / self._capacity)


class HangLimit:
    """How long a model's replica may be silent. A slow model looks like a hung one, so the limit follows the model."""

    def __init__(self, timeout: float) -> None:
        self._seconds = timeout

    def record_reply(self, silence: float) -> None:
        """Take in a silence that ended in a reply."""
        self._seconds = max(self._seconds, _SILENCE_FACTOR * silence)

    def is_over(self, silence: float, others_replied: bool) -> bool:
        """Return whether a replica has hung. The limit is longer unless another has replied during its silence."""
        return silence > self._seconds * (1 if others_replied else _ALONE_FACTOR)

    def double(self) -> None:
        """Call this after a replacement, so that a request that is only slow will get its reply in the end."""
        self._seconds *= 2
