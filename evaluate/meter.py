"""What a stage costs. Calls are charged to the meter that is open in the calling task, or in its parent."""

import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import fields
from functools import partial
from typing import Any

from cueforge.models.protocols import EmbedRequest, EncodeRequest, Model, Models
from cueforge.schemas.result import Cost


class _SharedClock:
    """Stages on one worker wait for one another, so each gets an equal share of the time in which they work."""

    def __init__(self) -> None:
        self._working = 0
        self._share = 0.0
        self._read_at = 0.0

    def turn(self, joining: int) -> float:
        """The seconds that a stage would have had if it had always worked."""
        now = time.perf_counter()
        self._share += (now - self._read_at) / self._working if self._working else 0
        self._read_at, self._working = now, self._working + joining
        return self._share


_CLOCK = _SharedClock()


class Meter:
    def __init__(self) -> None:
        self.cost = Cost()
        self.embedded: Counter[str] = Counter()
        """By modality."""
        self._pauses = 1  # until it is opened
        self._since = 0.0

    def pause(self) -> None:
        if not self._pauses:
            self.cost += Cost(own_seconds=_CLOCK.turn(-1) - self._since)
        self._pauses += 1

    def resume(self) -> None:
        self._pauses -= 1
        if not self._pauses:
            self._since = _CLOCK.turn(+1)

    async def charge(self, model: Model[Any, Any], request: Any) -> Any:
        self.pause()
        try:
            reply = await model(request)
        finally:
            self.resume()
        read, written = getattr(reply, "prompt_tokens", None), getattr(reply, "output_tokens", None)
        self.cost += Cost(
            calls=1,
            uncounted=int(read is None),
            prompt_tokens=read or 0,
            output_tokens=written or 0,
            model_seconds=reply.seconds,
        )
        if isinstance(request, EmbedRequest | EncodeRequest):
            self.embedded.update(kind for kind, given in request if given)
        return reply


_OPEN: ContextVar[Meter] = ContextVar("meter")


@contextmanager
def metering() -> Iterator[Meter]:
    meter = Meter()
    token = _OPEN.set(meter)
    meter.resume()
    try:
        yield meter
    finally:
        _OPEN.reset(token)
        meter.pause()


def metered(models: Models, otherwise: Meter | None = None) -> Models:
    """`otherwise` takes the calls of a memory's own threads, which have no meter open."""

    async def call(model: Model[Any, Any], request: Any) -> Any:
        return await (_OPEN.get(otherwise) if otherwise else _OPEN.get()).charge(model, request)

    return Models(**{role.name: partial(call, getattr(models, role.name)) for role in fields(Models)})
