"""A replica of a model, as a Ray actor, and a worker's client for the replicas of a pool."""

import asyncio
import gc
import os
import uuid
from collections import Counter
from collections.abc import Mapping
from typing import Any, NamedTuple

from ray.exceptions import ActorDiedError, RayError

from cueforge.cluster.balancer import Balancer
from cueforge.cluster.worker import Errand
from cueforge.configs.model import ModelSpec
from cueforge.models.protocols import EmptyReply, Hopeless, ModelError, Rejected, Unavailable
from cueforge.models.registry import Ready, backend_class
from cueforge.schemas.base import Record
from cueforge.schemas.records.manifest import ModelCard

_DEATHS = 5  # replica deaths during one request before that request is taken as the cause
_ERRORS = Hopeless, Unavailable, Rejected, EmptyReply, ModelError


class _Died(Unavailable):
    """The replica died, and is being replaced."""


class Served(NamedTuple):
    reply: Record | ModelError
    others: int
    """The number of other workers' requests that the replica holds."""
    troubles: dict[str, int]


def _cause(error: Exception) -> str:
    return str(error) if isinstance(error, ModelError) else f"{type(error).__name__}: {error}"


def collect_seldom() -> None:
    """Make garbage collection rare.

    With Python's default thresholds, an actor that holds thousands of requests spends a third of its time on it.
    """
    gc.freeze()
    gc.set_threshold(50_000)


class Replica:
    def __init__(self) -> None:
        collect_seldom()
        self._open: Counter[str] = Counter()
        self._ended: asyncio.Queue[str] = asyncio.Queue()

    async def load(self, spec: ModelSpec, card: ModelCard, secrets: Mapping[str, str]) -> str | None:
        """Load the model, and return an error message or None.

        Secrets are passed as an argument, since Ray would log a runtime environment.
        """
        os.environ.update(secrets)
        os.environ.setdefault("THP_MEM_ALLOC_ENABLE", "1")  # torch then takes far fewer page faults
        try:
            self._backend = backend_class(spec)(spec, card)
            await self._backend.loaded()
        except Exception as error:
            return _cause(error)
        return None

    async def broken(self) -> str:
        """Wait until the model dies while its process stays alive, and return the cause."""
        return await self._ended.get()

    async def drained(self) -> None:
        """Wait until the replica has no open request. The check runs once a second, starting after one second."""
        await asyncio.sleep(1)
        while self._open.total():
            await asyncio.sleep(1)

    async def call(self, request: Record, caller: str) -> Served:
        backend = self._backend
        self._open[caller] += 1
        try:
            reply, seconds = await backend.timed(request)
            result: Record | ModelError = reply.model_copy(update={"seconds": seconds})
        except ModelError as error:  # convert to our own class, since a backend's subclass may not unpickle
            result = next(kind for kind in _ERRORS if isinstance(error, kind))(str(error))
        except Exception as error:
            result = ModelError(f"{backend.card.name}: {_cause(error)}")
        finally:
            self._open[caller] -= 1
        if isinstance(result, Unavailable) and not backend.spec.base_url:
            self._ended.put_nowait(str(result))
            result = _Died(str(result))
        troubles = dict(backend.troubles)
        backend.troubles.clear()
        return Served(result, self._open.total() - self._open[caller], troubles)


class Link:
    """A worker's client for one pool. If a replica is lost or its endpoint is down, the request goes to another."""

    def __init__(self, model: Ready) -> None:
        self._model = model
        self._caller = uuid.uuid4().hex
        self._replicas: dict[str, Any] = {}
        self.balancer = Balancer(model.spec.concurrency)

    def offer(self, replicas: Mapping[str, Any]) -> None:
        self._replicas |= replicas
        self.balancer.offer(replicas)

    async def send(self, errand: Errand) -> Record:
        deaths = outages = 0
        while True:
            reply = await self._try(errand)
            if isinstance(reply, _Died):
                if (deaths := deaths + 1) == _DEATHS:
                    name = self._model.prepared.card.name
                    raise ModelError(f"{name}: its process died again and again ({reply}); is memory short?")
                errand.tally["calls sent again for a lost replica"] += 1
                await asyncio.sleep(2**deaths - 2)  # until the driver has noticed too
            elif isinstance(reply, Unavailable | Hopeless) and outages < len(self._model.spec.mirrors):
                outages += 1
                errand.tally[f"calls sent to a mirror after {': '.join(str(reply).split(': ')[:2])}"] += 1
            elif isinstance(reply, ModelError):
                raise reply
            else:
                return reply

    async def _try(self, errand: Errand) -> Record | ModelError:
        lane = await self.balancer.take(errand.scope, errand.rank)
        try:
            served: Served = await self._replicas[lane.name].call.remote(errand.request, self._caller)
        except RayError as error:
            served = Served(_Died(type(error).__name__), 0, {})
            if isinstance(error, ActorDiedError):  # other errors may be transient, and the driver never sees them
                self.balancer.lose(lane)
        finally:
            self.balancer.give_back(lane)
        lane.others = served.others
        lane.rest(isinstance(served.reply, Unavailable | Hopeless))
        errand.tally.update(served.troubles)
        return served.reply
