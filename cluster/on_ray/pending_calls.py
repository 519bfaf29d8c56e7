"""The driver's pending Ray calls, each with a callback for when it ends."""

import time
from collections.abc import Callable
from typing import Any

import ray
from ray.exceptions import RayError

UNBOUNDED = 100_000
"""The limit of concurrent calls on an actor. Backends and the driver limit the work themselves."""


def cause_of(error: RayError) -> str:
    """Return the last line of a Ray error, which comes after any traceback."""
    return str(error).strip().splitlines()[-1]


class PendingCalls:
    def __init__(self) -> None:
        self._callbacks: dict[Any, Callable[[Any], None]] = {}

    def add(self, call: Any, callback: Callable[[Any], None]) -> None:
        """Register a call. `callback` gets the call's result, or its RayError."""
        self._callbacks[call] = callback

    def wait(self, seconds: float) -> None:
        """Wait up to `seconds` for a call to end, then run the callbacks of all calls that have ended."""
        if not self._callbacks:
            time.sleep(seconds)
        elif ray.wait(list(self._callbacks), timeout=seconds)[0]:
            for call in ray.wait(list(self._callbacks), num_returns=len(self._callbacks), timeout=0)[0]:
                try:
                    result = ray.get(call)
                except RayError as error:
                    result = error
                self._callbacks.pop(call)(result)
