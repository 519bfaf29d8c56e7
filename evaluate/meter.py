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


class Meter:
    def __init__(self) -> None:
        self.cost = Cost()
        self.embedded: Counter[str] = Counter()
        """By modality."""
        self._outstanding = 0
        self._idle_since = time.perf_counter()

    def _charge_idle(self) -> None:
        if not self._outstanding:
            self.cost += Cost(own_seconds=time.perf_counter() - self._idle_since)

    async def charge(self, model: Model[Any, Any], request: Any) -> Any:
        self._charge_idle()
        self._outstanding += 1
        try:
            reply = await model(request)
        finally:
            self._outstanding -= 1
            self._idle_since = time.perf_counter()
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
    try:
        yield meter
    finally:
        _OPEN.reset(token)
        meter._charge_idle()


def metered(models: Models, otherwise: Meter | None = None) -> Models:
    """`otherwise` takes the calls of a memory's own threads, which have no meter open."""

    async def call(model: Model[Any, Any], request: Any) -> Any:
        return await (_OPEN.get(otherwise) if otherwise else _OPEN.get()).charge(model, request)

    return Models(**{role.name: partial(call, getattr(models, role.name)) for role in fields(Models)})
