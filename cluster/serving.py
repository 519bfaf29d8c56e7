"""Serving a model to workers: one loaded copy of it, and a worker's client for all its copies."""

import asyncio
import uuid
from collections import Counter
from collections.abc import Awaitable, Callable, Mapping
from functools import partial
from typing import NamedTuple

from cueforge.cluster.balancer import Balancer
from cueforge.cluster.worker import ModelCall, Route
from cueforge.configs.model import ModelSpec
from cueforge.models.backend import cannot_complete
from cueforge.models.billing.account import ACCOUNT, Account, Terms
from cueforge.models.billing.responses import Kept
from cueforge.models.billing.usage import most_usage, reads_media, usage_of
from cueforge.models.protocols import (
    CompletionRequest,
    EmptyReply,
    FatalModelError,
    ModelError,
    OverBudget,
    Rejected,
    Unavailable,
)
from cueforge.models.registry import Ready, backend_class
from cueforge.schemas.base import Record, fingerprint
from cueforge.schemas.records.manifest import ModelCard
from cueforge.schemas.records.spending import Usage

_MAX_DEATHS = 5  # replica deaths during one request before that request is taken as the cause
_MAX_TRIES, _RETRY_SECONDS = 30, 1  # for a replica that only this worker cannot reach
_ERRORS = FatalModelError, Unavailable, Rejected, EmptyReply, ModelError


class ReplicaDied(Unavailable):
    """The replica died, and is being replaced."""


class Served(NamedTuple):
    """A replica's response to one request."""

    reply: Record | ModelError | OverBudget
    others: int = 0
    """The number of other workers' requests that the replica holds."""
    recovered_errors: Mapping[str, int] = {}
    """Counts of the problems that the backend recovered from."""
    gone: bool = False
    """Whether the replica will never respond again."""
    usage: Usage | None = None
    """What the call was billed for, even if it failed."""


CallReplica = Callable[[Record, str, Terms | None, Kept | None], Awaitable[Served]]
"""A function that sends a request to one replica, with the caller's id, a cap's terms and any responses paid for."""


def pool_key(model: Ready) -> str:
    """Return the id of a model's pool of replicas. Roles with the same model and settings share one."""
    return fingerprint(model.identity, model.spec.without_price())


def _message(error: Exception) -> str:
    return str(error) if isinstance(error, ModelError) else f"{type(error).__name__}: {error}"


class Replica:
    """One loaded copy of a model. Its errors are returned, not raised."""

    def __init__(self) -> None:
        self._open: Counter[str] = Counter()

    async def load(self, spec: ModelSpec, card: ModelCard, code_version: str | None = None) -> str | None:
        """Load the model, and return an error message or None.

        A process that imports the backend anew gives the driver's `code_version`, under which replies are journalled.
        """
        try:
            backend = backend_class(spec)
            if code_version and code_version != backend.code_version():
                return f"the code of {spec.backend} is not that with which the command started; repeat the command"
            self._backend = backend(spec, card)
            await self._backend.loaded()
        except Exception as error:
            return _message(error)
        return None

    async def call(self, request: Record, caller: str, terms: Terms | None = None, paid: Kept | None = None) -> Served:
        backend, account = self._backend, Account(request, terms, paid)
        self._open[caller] += 1
        try:
            reply, seconds = await self._timed(account)
            result: Record | ModelError | OverBudget = reply.model_copy(update={"seconds": seconds})
        except OverBudget:
            result = OverBudget(account.responses.to_keep())
        except ModelError as error:  # convert to our own class, since a backend's subclass may not unpickle
            result = next(kind for kind in _ERRORS if isinstance(error, kind))(str(error))
        except Exception as error:
            result = ModelError(f"{backend.card.name}: {_message(error)}")
        finally:
            self._open[caller] -= 1
            await account.close()
        recovered_errors = dict(backend.recovered_errors)
        backend.recovered_errors.clear()
        usage = account.usage if account.usage.calls else None
        return Served(result, self._open.total() - self._open[caller], recovered_errors, usage=usage)

    async def _timed(self, account: Account) -> tuple[Record, float]:
        """Return the reply and the model's seconds, and enter the call in its account."""
        backend, request = self._backend, account.request
        if isinstance(request, CompletionRequest) and not backend.completes:
            raise FatalModelError(cannot_complete(backend.spec))
        if backend.bills_requests:
            ACCOUNT.set(account)
            reply, seconds = await backend.timed(request)
            return reply, max(0, seconds - account.waited)
        await account.reserve(partial(most_usage, request))
        reply, seconds = await backend.timed(request)
        await account.settle(
            await asyncio.to_thread(usage_of, request, reply) if reads_media(request) else usage_of(request, reply)
        )
        return reply, seconds


class PoolClient:
    """A worker's client for one pool. If a replica is lost or its endpoint is down, the request goes to another."""

    def __init__(self, model: Ready) -> None:
        self._model = model
        self._caller = uuid.uuid4().hex
        self._replicas: dict[str, CallReplica] = {}
        self.balancer = Balancer(model.capacity, batched=model.batch_size is not None)
        endpoint = model.spec.backend == "openai"
        self.route = Route(model.identity, self._send, endpoint, has_long_queue=self.balancer.has_long_queue)

    def offer(self, replicas: Mapping[str, CallReplica]) -> None:
        """Set the pool's current replicas, by name."""
        self._replicas |= replicas
        self.balancer.offer(replicas)

    async def _send(self, call: ModelCall) -> Record:
        lost: Counter[str] = Counter()
        outages, model = 0, self._model.prepared.card.name
        while True:
            replica, reply = await self._try(call)
            if isinstance(reply, ReplicaDied):
                lost[replica] += 1
                if len(lost) == _MAX_DEATHS:
                    raise ModelError(f"{model}: its process died {len(lost)} times ({reply}). It may be out of memory.")
                if lost[replica] == _MAX_TRIES:
                    raise ModelError(f"{model}: a worker cannot reach its replica ({reply}). Check the network.")
                if lost[replica] == 1:
                    call.tally["calls sent again for a lost replica"] += 1
                else:
                    await asyncio.sleep(_RETRY_SECONDS)  # until the driver has noticed too
            elif isinstance(reply, Unavailable | FatalModelError) and outages < len(self._model.spec.mirrors):
                outages += 1
                call.tally[f"calls sent to a mirror after {': '.join(str(reply).split(': ')[:2])}"] += 1
            elif isinstance(reply, ModelError | OverBudget):
                raise reply
            else:
                return reply

    async def _try(self, call: ModelCall) -> tuple[str, Record | ModelError | OverBudget]:
        """Send a call to one replica, and return that replica's name and its reply."""
        replica = await self.balancer.take(call.scope, call.rank)
        try:
            served = await self._replicas[replica.name](call.request, self._caller, call.terms, call.paid)
            if served.gone:
                self.balancer.lose(replica)
        finally:
            self.balancer.release(replica)
        replica.others = served.others
        replica.cool_down(isinstance(served.reply, Unavailable | FatalModelError))
        call.tally.update(served.recovered_errors)
        if served.usage:
            call.billed.append(served.usage)
        return replica.name, served.reply
