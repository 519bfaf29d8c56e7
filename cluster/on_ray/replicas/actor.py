"""A replica of a model as a Ray actor, and the call to it."""

import asyncio
import os
import time
from collections.abc import Mapping
from contextlib import suppress
from typing import Any, NamedTuple

import ray
from ray.exceptions import ActorDiedError, RayError

from cueforge.cluster.serving import Replica, ReplicaDied, Served
from cueforge.cluster.user_code.snapshot import prefer_copies
from cueforge.configs.model import ModelSpec
from cueforge.models.billing.account import Terms
from cueforge.models.billing.responses import Kept
from cueforge.models.protocols import Unavailable
from cueforge.schemas.base import Record
from cueforge.schemas.io.processes import collect_garbage_rarely
from cueforge.schemas.records.manifest import ModelCard


def set_up_process() -> None:
    """Make an actor's process import the user's code that was sent to it, and make garbage collection rare."""
    prefer_copies()
    collect_garbage_rarely()


def process_id() -> str:
    """Return the id of this actor's process. An actor that Ray has restarted keeps its own id, but not this one."""
    return str(ray.get_runtime_context().get_worker_id())


class Status(NamedTuple):
    """What a replica tells the driver about itself."""

    process: str
    node: str
    loaded: bool
    problem: str | None
    """Why the model did not load, or why it died while its process stayed alive."""
    requests: int
    replies: int
    silence: float
    """The seconds for which it has had requests and given no reply."""
    longest_silence: float
    """The longest silence that has ended in a reply since the last status."""


class ReplicaActor(Replica):
    """A replica in a process of its own. Ray restarts the process, and the driver then has it load the model again."""

    def __init__(self) -> None:
        set_up_process()
        super().__init__()
        self._started = self._loaded = False
        self._problem: str | None = None
        self._changed = asyncio.Event()
        self._replies = 0
        self._silent_since = self._longest_silence = 0.0

    async def start(
        self, spec: ModelSpec, card: ModelCard, code_version: str | None, secrets: Mapping[str, str]
    ) -> None:
        """Load the model, once. Secrets are passed as an argument, since Ray would log a runtime environment."""
        if not self._started:
            self._started = True
            os.environ.update(secrets)
            self._problem = await self.load(spec, card, code_version)
            self._loaded = self._problem is None
            self._changed.set()

    async def status(self, wait: float) -> Status:
        """Return the status once the model has loaded or broken, or else after `wait` seconds."""
        with suppress(TimeoutError):
            await asyncio.wait_for(self._changed.wait(), wait)
        self._changed.clear()
        node, requests = ray.get_runtime_context().get_node_id(), self._open.total()
        silence = time.monotonic() - self._silent_since if requests else 0
        longest, self._longest_silence = self._longest_silence, 0
        return Status(process_id(), node, self._loaded, self._problem, requests, self._replies, silence, longest)

    async def wait_for_death(self, process: str) -> None:
        """Never return if this is still that process, so that the caller learns of its death."""
        if process == process_id():
            await asyncio.Event().wait()

    async def call(self, request: Record, caller: str, terms: Terms | None = None, paid: Kept | None = None) -> Served:
        if not self._loaded:  # the request was meant for the process that this one replaces
            return Served(ReplicaDied("it was restarted"), gone=True)
        if not self._open.total():
            self._silent_since = time.monotonic()
        served = await super().call(request, caller, terms, paid)
        self._replies += 1
        self._longest_silence = max(self._longest_silence, time.monotonic() - self._silent_since)
        self._silent_since = time.monotonic()
        if isinstance(served.reply, Unavailable) and not self._backend.spec.base_url:
            self._problem = str(served.reply)
            self._changed.set()
            return served._replace(reply=ReplicaDied(self._problem), gone=True)
        return served


async def call_actor(actor: Any, request: Record, caller: str, terms: Terms | None, paid: Kept | None) -> Served:
    """Send a request to a `ReplicaActor`, and return its response. A Ray error is returned as `ReplicaDied`."""
    try:
        served: Served = await actor.call.remote(request, caller, terms, paid)
    except RayError as error:  # errors other than a death may be transient, and the driver never sees them
        return Served(ReplicaDied(type(error).__name__), gone=isinstance(error, ActorDiedError))
    return served
