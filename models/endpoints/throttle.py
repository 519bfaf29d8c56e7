"""Adaptive concurrency for an endpoint: the limit halves after a 429 or a timeout, and grows with each success."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

_IDLE_SECONDS = 90  # longer than any wait between retries, so a longer gap means that the client was idle


class Throttle:
    """A limit on the requests in flight, and a pause for all of them."""

    def __init__(self, max_limit: int) -> None:
        self._max_limit = max_limit
        self._limit = float(max_limit)
        self._in_flight = 0
        self._freed = asyncio.Event()
        self._paused_until = self._reduced_at = self._limited_at = 0.0
        self._limited_since: float | None = None
        self.successes = 0

    @asynccontextmanager
    async def slot(self) -> AsyncIterator[float]:
        """Wait for a free request slot and hold it. Yield the time at which the slot was granted."""
        while True:
            pause = self._paused_until - time.monotonic()
            if pause > 0:
                await asyncio.sleep(pause)
            elif self._in_flight >= int(self._limit):
                await self._freed.wait()
            else:
                break
        self._in_flight += 1
        try:
            yield time.monotonic()
        finally:
            self._in_flight -= 1
            self._freed.set()
            self._freed.clear()

    def succeeded(self) -> None:
        self.successes += 1
        self._limited_since = None
        self._limit = min(self._max_limit, self._limit + 1 / self._limit)

    def slow_down(self, sent: float) -> None:
        if sent > self._reduced_at:  # requests sent before the last reduction say nothing about the new limit
            self._limit, self._reduced_at = max(1, self._limit / 2), time.monotonic()

    def rate_limited(self, sent: float) -> float:
        """Record a 429 and slow down. Return for how many seconds the endpoint has been rejecting every request."""
        self.slow_down(sent)
        now = time.monotonic()
        if self._limited_since is None or sent - max(self._limited_at, self._paused_until) > _IDLE_SECONDS:
            self._limited_since = now
        self._limited_at = now
        return now - self._limited_since

    def pause(self, seconds: float) -> None:
        self._paused_until = max(self._paused_until, time.monotonic() + seconds)
