"""Measuring what a stage costs. Calls are charged to the meter that is open in the calling task or in its parent."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from contextvars import ContextVar
from dataclasses import fields
from functools import partial
from typing import Any

from cueforge.evaluate.common.stopwatch import Stopwatch, timing
from cueforge.models.protocols import EmbedRequest, EncodeRequest, Model, Models
from cueforge.schemas.records.answer import Cost


class Meter:
    """The running total of one stage's cost."""

    def __init__(self, watch: Stopwatch | None = None) -> None:
        self.cost = Cost()
        self.embedded: Counter[Any] = Counter()
        """The number of embedded inputs, by modality."""
        self._watch = watch

    async def charge(self, model: Model[Any, Any], request: Any) -> Any:
        """Call the model, add the call's cost to this meter, and return the reply."""
        with self._watch.during("paused") if self._watch else nullcontext():
            reply = await model(request)
        prompt_tokens = getattr(reply, "prompt_tokens", None)
        self.cost += Cost(
            calls=1,
            uncounted=int(prompt_tokens is None),
            prompt_tokens=prompt_tokens or 0,
            output_tokens=getattr(reply, "output_tokens", None) or 0,
            model_seconds=reply.seconds,
            served=(reply.served,) if reply.served else (),
        )
        if isinstance(request, EmbedRequest | EncodeRequest):
            self.embedded.update(kind for kind, given in request if given)
        return reply


_CURRENT: ContextVar[Meter] = ContextVar("meter")


@contextmanager
def metering() -> Iterator[Meter]:
    """Open a meter for the block's model calls and for the time of the block's own code."""
    with timing() as watch:
        meter = Meter(watch)
        token = _CURRENT.set(meter)
        try:
            yield meter
        finally:
            _CURRENT.reset(token)
            meter.cost += Cost(own_seconds=watch.stop())


def metered(models: Models, fallback: Meter | None = None) -> Models:
    """Wrap the models so that each call is charged to the open meter.

    `fallback` is charged for calls from a memory's own threads, which have no open meter.
    """

    async def call(model: Model[Any, Any], request: Any) -> Any:
        meter = _CURRENT.get(fallback) if fallback else _CURRENT.get()
        return await meter.charge(model, request)

    return Models(**{role.name: partial(call, getattr(models, role.name)) for role in fields(Models)})
