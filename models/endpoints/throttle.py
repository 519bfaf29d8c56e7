"""Adaptive concurrency for an endpoint: the limit halves after a 429 or a timeout, and grows with each success."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

_IDLE_SECONDS = 90  # longer than any wait between retries, so a longer gap means that the client was idle


class Throttle:
    def __init__(self, most: int) -> None:
        self._most = most
        self._limit = float(most)
        self._open = 0
        self._freed = asyncio.Event()
        self._paused_until = self._cut_at = self._refused_at = 0.0
        self._refused_since: float | None = None
        self.served = 0

    @asynccontextmanager
    async def slot(self) -> AsyncIterator[float]:
        """Wait for a free request slot and hold it. Yield the time at which the slot was granted."""
        while (pause := self._paused_until - time.monotonic()) > 0 or self._open >= int(self._limit):
            await (asyncio.sleep(pause) if pause > 0 else self._freed.wait())
        self._open += 1
        try:
            yield time.monotonic()
        finally:
            self._open -= 1
            self._freed.set()
            self._freed.clear()

    def succeeded(self) -> None:
        self.served += 1
        self._refused_since = None
        self._limit = min(self._most, self._limit + 1 / self._limit)

    def slow_down(self, sent: float) -> None:
        if sent > self._cut_at:  # requests sent before the last reduction say nothing about the new limit
            self._limit, self._cut_at = max(1, self._limit / 2), time.monotonic()

    def refused(self, sent: float) -> float:
        """Record a 429 and slow down. Return for how many seconds the endpoint has been rejecting every request."""
        self.slow_down(sent)
        now = time.monotonic()
        if self._refused_since is None or sent - max(self._refused_at, self._paused_until) > _IDLE_SECONDS:
            self._refused_since = now
        self._refused_at = now
        return now - self._refused_since

    def pause(self, seconds: float) -> None:
        self._paused_until = max(self._paused_until, time.monotonic() + seconds)
