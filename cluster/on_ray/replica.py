"""A replica of a model as a Ray actor, and the call to it."""

import asyncio
import gc
import os
from collections.abc import Mapping
from typing import Any

from ray.exceptions import ActorDiedError, RayError

from cueforge.cluster.serving import Replica, ReplicaDied, Served
from cueforge.configs.model import ModelSpec
from cueforge.models.billing.account import Terms
from cueforge.models.billing.responses import Kept
from cueforge.models.protocols import Unavailable
from cueforge.schemas.base import Record
from cueforge.schemas.records.manifest import ModelCard


def reduce_garbage_collection() -> None:
    """Make garbage collection rare.

    With Python's default thresholds, an actor that holds thousands of requests spends a third of its time on it.
    """
    gc.freeze()
    gc.set_threshold(50_000)


class ReplicaActor(Replica):
    """A replica in a process of its own. The driver replaces it if its model breaks."""

    def __init__(self) -> None:
        reduce_garbage_collection()
        super().__init__()
        self._breakdowns: asyncio.Queue[str] = asyncio.Queue()

    async def start(self, spec: ModelSpec, card: ModelCard, secrets: Mapping[str, str]) -> str | None:
        """Load the model, and return an error message or None.

        Secrets are passed as an argument, since Ray would log a runtime environment.
        """
        os.environ.update(secrets)
        os.environ.setdefault("THP_MEM_ALLOC_ENABLE", "1")  # torch then takes far fewer page faults
        return await self.load(spec, card)

    async def broken(self) -> str:
        """Wait until the model dies while its process stays alive, and return the cause."""
        return await self._breakdowns.get()

    async def outlive(self) -> None:
        """Never return, so that the caller learns of this actor's death."""
        await asyncio.Event().wait()

    async def drained(self) -> None:
        """Wait until the replica has no open request. The check runs once a second, starting after one second."""
        await asyncio.sleep(1)
        while self._open.total():
            await asyncio.sleep(1)

    async def call(self, request: Record, caller: str, terms: Terms | None = None, paid: Kept | None = None) -> Served:
        served = await super().call(request, caller, terms, paid)
        if isinstance(served.reply, Unavailable) and not self._backend.spec.base_url:
            self._breakdowns.put_nowait(str(served.reply))
            return served._replace(reply=ReplicaDied(str(served.reply)))
        return served


async def call_actor(actor: Any, request: Record, caller: str, terms: Terms | None, paid: Kept | None) -> Served:
    """Send a request to a `ReplicaActor`, and return its response. A Ray error is returned as `ReplicaDied`."""
    try:
        served: Served = await actor.call.remote(request, caller, terms, paid)
    except RayError as error:  # errors other than a death may be transient, and the driver never sees them
        return Served(ReplicaDied(type(error).__name__), gone=isinstance(error, ActorDiedError))
    return served
