"""The worker pool, as Ray actors: where workers start, and which worker takes a unit."""

import asyncio
import time
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

import ray

from cueforge.cluster.on_ray.fit import pool_key
from cueforge.cluster.on_ray.nodes import Nodes, on
from cueforge.cluster.on_ray.pools import UNBOUNDED, Pools
from cueforge.cluster.on_ray.replica import Link, collect_seldom
from cueforge.cluster.scratch import remove_scratch
from cueforge.cluster.units import Outcome, Unit
from cueforge.cluster.worker import Report, Route, Worker
from cueforge.configs.model import Cluster
from cueforge.models.registry import Ready
from cueforge.schemas.io.store import Store

_CPUS_FOR_A_WORKER = 4
_TIDY_SECONDS = _SHUN_SECONDS = 5


class WorkerProcess(Worker):
    """A worker that runs as a Ray actor, and sends its model calls to the replicas."""

    def __init__(self, store: Store, models: Mapping[str, Ready]) -> None:
        self._links = {pool_key(model): Link(model) for model in models.values()}
        self._version = -1
        collect_seldom()
        routes = {
            role: Route(model.identity, self._links[pool_key(model)].send, endpoint=model.spec.backend == "openai")
            for role, model in models.items()
        }
        super().__init__(store, routes)

    async def offer(self, version: int, serving: Mapping[str, Mapping[str, Any]]) -> None:
        if version > self._version:  # calls may arrive out of order
            self._version = version
            for pool, replicas in serving.items():
                self._links[pool].offer(replicas)

    async def run_and_report(self, unit: Unit) -> tuple[Outcome, Counter[str], Report]:
        """Run a unit, and return a report with the outcome, so the driver sees the errors of even a very short unit."""
        outcome, tally = await self.run(unit)
        return outcome, tally, self.report()

    async def poll(self) -> tuple[Report, dict[str, int]]:
        return self.report(), {pool: link.balancer.demand for pool, link in self._links.items()}

    async def tidy(self) -> None:
        await self.stop("the run was stopped")
        await asyncio.to_thread(remove_scratch)


@dataclass(eq=False)
class Member:
    """The driver's record of one worker."""

    actor: Any
    node: str
    solo: bool
    """Whether the worker runs a single unit and then exits."""
    gpus: float = 0
    units: dict[str, Unit] = field(default_factory=dict)
    started: bool = False
    """Whether the worker has answered a poll. Units are sent only then, so they are not blamed for a dead node."""
    version: int = -1
    polled: bool = False
    demands: Mapping[str, int] = field(default_factory=dict)


class Crew:
    """The driver's pool of workers."""

    def __init__(
        self, settings: Cluster, nodes: Nodes, pools: Pools, store: Store, models: Mapping[str, Ready]
    ) -> None:
        self._settings = settings
        self._nodes = nodes
        self._pools = pools
        self.store = store
        self._models = models
        self.members: list[Member] = []
        self._shunned: dict[str, float] = {}
        """For each node on which a worker failed to start, the time until which the node is avoided."""
        self._worked, self._cause = time.monotonic(), "no node has room for one"

    def _seats(self) -> dict[str, int]:
        """Return how many workers each node should run."""
        cpus = {node: held.get("CPU", 0) for node, held in self._nodes.usable.items()}
        return {node: max(1, int(n // _CPUS_FOR_A_WORKER)) for node, n in cpus.items() if n or not any(cpus.values())}

    def _open(self, nodes: Iterable[str]) -> list[str]:
        return [node for node in nodes if self._shunned.get(node, 0) < time.monotonic()]

    def _emptiest(self) -> str | None:
        seats, taken = self._seats(), Counter(member.node for member in self.members)
        return min(self._open(seats), key=lambda node: taken[node] / seats[node], default=None)

    def shared(self, unit: Unit) -> Member | None:
        """Return a shared worker for a unit, starting one if needed, or None if none has room.

        A worker that has the scope's journal open is preferred, since it can share calls that are in flight.
        """
        members = [member for member in self.members if not member.solo]
        free = [member for member in members if len(member.units) < self._settings.units_per_worker]
        if near := [one for one in free if any(other.scope == unit.scope for other in one.units.values())]:
            return near[0]
        most = self._settings.workers or sum(self._seats().values())
        if len(members) < most and all(member.units for member in members) and (node := self._emptiest()):
            return self._start(node, solo=False)
        return min(free, key=lambda member: len(member.units), default=None)

    def solo(self, unit: Unit) -> Member | None:
        """Start a worker for this unit alone, so that the unit's GPUs are empty.

        Return None if there is no room yet.
        """
        solos = [member for member in self.members if member.solo]
        if not unit.gpus:
            room = len(solos) < max(2, self._settings.workers or sum(self._seats().values()))
            return self._start(node, solo=True) if room and (node := self._emptiest()) else None
        # A unit that took a model's GPU would wait for that model for ever.
        if self._pools.loading or len(solos) == self._settings.workers:
            return None
        for node in self._open(self._pools.layout.nodes):
            free = self._pools.layout.room(node)
            for member in solos:
                free.take({"GPU": member.gpus * (member.node == node)})
            if free.fits({"GPU": unit.gpus}):
                return self._start(node, solo=True, gpus=unit.gpus)
        return None

    def _start(self, node: str, solo: bool, gpus: float = 0) -> Member:
        kind = ray.remote(WorkerProcess).options(
            num_cpus=0, num_gpus=gpus, max_concurrency=UNBOUNDED, scheduling_strategy=on(node)
        )
        self.members.append(member := Member(kind.remote(self.store, self._models), node, solo, gpus))
        return member

    def inform(self) -> None:
        """Tell the workers of changes among the replicas."""
        if behind := [member for member in self.members if member.version < self._pools.version]:
            serving = self._pools.serving()
            for member in behind:
                member.version = self._pools.version
                member.actor.offer.remote(member.version, serving)

    def lose(self, member: Member, error: Exception) -> None:
        self.members.remove(member)
        ray.kill(member.actor)
        if not member.started:
            self._shunned[member.node] = time.monotonic() + _SHUN_SECONDS
            self._cause = str(error)

    def doom(self) -> str | None:
        """Return a reason to abort if no worker has started in time while units are waiting, or else None."""
        if any(member.started and member.units for member in self.members) or self._pools.loading:
            self._worked = time.monotonic()
        if time.monotonic() - self._worked < self._settings.patience:
            return None
        return f"no worker has started for {self._settings.patience:g} seconds: {self._cause}"

    def dismiss(self, *members: Member) -> None:
        """Stop these workers, after giving them time to flush their journals."""
        self.members = [member for member in self.members if member not in members]
        try:
            if members:
                tidying = [member.actor.tidy.remote() for member in members]
                ray.wait(tidying, num_returns=len(members), timeout=_TIDY_SECONDS)
        finally:
            for member in members:
                ray.kill(member.actor)
