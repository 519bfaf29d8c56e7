"""The worker pool, as Ray actors: where workers start, and which worker takes a unit."""

import asyncio
import math
import time
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import ray

from cueforge.cluster.on_ray.nodes import Nodes, avoiding, pinned_to
from cueforge.cluster.on_ray.pending_calls import UNBOUNDED
from cueforge.cluster.on_ray.replicas.actor import call_actor, set_up_process
from cueforge.cluster.on_ray.replicas.pools import START_SECONDS, ReplicaPools
from cueforge.cluster.on_ray.reservation import UNIT_SLOT
from cueforge.cluster.routes import batch_routes, billed
from cueforge.cluster.serving import PoolClient, pool_key
from cueforge.cluster.units import Outcome, Unit
from cueforge.cluster.user_code.scratch import remove_scratch
from cueforge.cluster.worker import Report, Worker
from cueforge.configs.model import Cluster
from cueforge.models.billing.account import Cap
from cueforge.models.registry import Ready
from cueforge.schemas.io.store import Store

_CPUS_FOR_A_WORKER = 4
_SHUTDOWN_SECONDS = _AVOID_SECONDS = 5


class WorkerActor(Worker):
    """A worker that runs as a Ray actor, and sends its model calls to the replicas."""

    def __init__(self, store: Store, models: Mapping[str, Ready], cap: Cap | None) -> None:
        self._clients = {pool_key(model): PoolClient(model) for model in models.values()}
        self._offered_at = -math.inf
        set_up_process()
        routes = {role: self._clients[pool_key(model)].route for role, model in models.items()}
        super().__init__(store, billed(routes | batch_routes(models, store), models, cap))

    async def offer(self, sent_at: float, serving: Mapping[str, Mapping[str, Any]]) -> None:
        if sent_at > self._offered_at:  # calls may arrive out of order
            self._offered_at = sent_at
            for pool, replicas in serving.items():
                self._clients[pool].offer({name: partial(call_actor, actor) for name, actor in replicas.items()})

    async def run_and_report(self, unit: Unit) -> tuple[Outcome, Counter[str], Report]:
        """Run a unit, and return a report with the outcome, so the driver sees the errors of even a very short unit."""
        outcome, tally = await self.run(unit)
        return outcome, tally, self.report()

    async def poll(self) -> tuple[Report, dict[str, int], str]:
        """Return a report, the number of queued and in-flight requests for each pool, and this worker's node."""
        demands = {pool: client.balancer.demand for pool, client in self._clients.items()}
        return self.report(), demands, ray.get_runtime_context().get_node_id()

    async def shut_down(self) -> None:
        await self.stop("the run was stopped")
        await asyncio.to_thread(remove_scratch)


@dataclass(eq=False)
class WorkerHandle:
    """The driver's record of one worker."""

    actor: Any
    solo: bool
    """Whether the worker runs a single unit and then exits."""
    gpus: float
    reserved: bool
    """Whether its GPUs are those that the run has reserved for a unit."""
    node: str | None = None
    units: dict[str, Unit] = field(default_factory=dict)
    started: bool = False
    """Whether the worker has answered a poll. Units are sent only then, so they are not blamed for a dead node."""
    replicas: list[str] = field(default_factory=list)
    """The names of the replicas that it was last offered."""
    busy_at: float = field(default_factory=time.monotonic)
    polled: bool = False
    demands: Mapping[str, int] = field(default_factory=dict)


class WorkerPool:
    """The driver's pool of workers. `arguments` are those of `WorkerActor`."""

    def __init__(
        self,
        settings: Cluster,
        nodes: Nodes,
        pools: ReplicaPools,
        arguments: tuple[Store, Mapping[str, Ready], Cap | None],
        runtime_env: Mapping[str, Any],
    ) -> None:
        self._settings = settings
        self._nodes = nodes
        self._pools = pools
        self._arguments = arguments
        self._runtime_env = runtime_env
        self.workers: list[WorkerHandle] = []
        self._avoided_until: dict[str | None, float] = {}
        """For each node on which a worker failed to start, the time until which the node is avoided."""
        self._last_active, self._cause = time.monotonic(), "no node has room for one"

    def _workers_per_node(self) -> dict[str, int]:
        """Return how many workers each node should run."""
        return {node: max(1, int(cpus // _CPUS_FOR_A_WORKER)) for node, cpus in self._nodes.with_cpus.items()}

    @property
    def _limit(self) -> int:
        return self._settings.workers or sum(self._workers_per_node().values())

    def _least_busy_node(self) -> str | None:
        """Return the node for a worker that holds no resource. Ray would choose one at random."""
        capacity, taken = self._workers_per_node(), Counter(worker.node for worker in self.workers)
        nodes = [node for node in capacity if self._avoided_until.get(node, 0) < time.monotonic()]
        return min(nodes, key=lambda node: taken[node] / capacity[node], default=None)

    def shared(self, unit: Unit) -> WorkerHandle | None:
        """Return a shared worker for a unit, starting one if needed, or None if none has room.

        A worker that has the scope's journal open is preferred, since it can share calls that are in flight.
        """
        workers = [worker for worker in self.workers if not worker.solo]
        free = [worker for worker in workers if len(worker.units) < self._settings.units_per_worker]
        for worker in workers:
            if unit.shares and any(other.shares == unit.shares for other in worker.units.values()):
                return worker if worker in free else None
        if near := [worker for worker in free if any(other.scope == unit.scope for other in worker.units.values())]:
            return near[0]
        if len(workers) < self._limit and all(worker.units for worker in workers) and (node := self._least_busy_node()):
            return self._start(node, solo=False)
        return min(free, key=lambda worker: len(worker.units), default=None)

    def solo(self, unit: Unit) -> WorkerHandle | None:
        """Return a new worker for this unit alone, or None if there is none yet."""
        if unit.gpus:
            return self._with_gpus(unit.gpus)
        if sum(worker.solo for worker in self.workers) < max(2, self._limit) and (node := self._least_busy_node()):
            return self._start(node, solo=True)
        return None

    def _with_gpus(self, gpus: float) -> WorkerHandle | None:
        """Return an idle worker with these GPUs, or else ask Ray for one. It may never come, so it gets no unit yet."""
        idle = [worker for worker in self.workers if worker.gpus and not worker.units]
        for worker in idle:
            if worker.gpus == gpus and worker.node in self._nodes.usable:
                return worker
            if worker.reserved and worker.node in self._nodes.left_out:
                self._pools.reservation.abandon(UNIT_SLOT)
            if worker.gpus != gpus or worker.node in self._nodes.left_out:
                self.stop(worker)
        own = [worker for worker in self.workers if worker.gpus]
        if (bundle := self._pools.reservation.strategy(UNIT_SLOT)) and not any(worker.reserved for worker in own):
            self._create(solo=True, gpus=gpus, reserved=True, scheduling_strategy=bundle)
        elif "GPU" in self._pools.scaler.awaited:
            self.stop(*(worker for worker in own if not (worker.units or worker.reserved)))
        elif all(worker.units for worker in own) and len(own) < (self._settings.workers or math.inf):
            self._create(solo=True, gpus=gpus, label_selector=avoiding(self._nodes.left_out))
        return None

    def _start(self, node: str, solo: bool) -> WorkerHandle:
        worker = self._create(solo, scheduling_strategy=pinned_to(node))
        worker.node = node
        return worker

    def _create(self, solo: bool, gpus: float = 0, reserved: bool = False, **placement: Any) -> WorkerHandle:
        actor_class = ray.remote(WorkerActor).options(
            num_cpus=0, num_gpus=gpus, max_concurrency=UNBOUNDED, runtime_env=self._runtime_env, **placement
        )
        self.workers.append(worker := WorkerHandle(actor_class.remote(*self._arguments), solo, gpus, reserved))
        return worker

    def stop_idle(self, gpus_wanted: bool) -> None:
        """Stop the workers that have long had no unit, and those with GPUs that no unit waits for."""
        now, idle_limit = time.monotonic(), self._settings.rebalance
        for worker in self.workers:
            if worker.units:
                worker.busy_at = now
            elif (worker.gpus and not gpus_wanted) or (not worker.gpus and now - worker.busy_at > idle_limit):
                self.stop(worker)

    def holding_awaited_gpus(self) -> list[WorkerHandle]:
        """Return the busy workers that have extra GPUs, if a model of this run has no replica and waits for a GPU."""
        if not (self._pools.starved and "GPU" in self._pools.scaler.awaited):
            return []
        return [worker for worker in self.workers if worker.gpus and worker.units and not worker.reserved]

    def announce_replicas(self) -> None:
        """Tell the workers of changes among the replicas."""
        serving = self._pools.serving()
        names = [name for replicas in serving.values() for name in replicas]
        for worker in self.workers:
            if worker.started and worker.replicas != names:
                worker.replicas = names
                worker.actor.offer.remote(time.monotonic(), serving)

    def lose(self, worker: WorkerHandle, error: Exception) -> None:
        self.workers.remove(worker)
        ray.kill(worker.actor)
        if not worker.started:
            self._avoided_until[worker.node] = time.monotonic() + _AVOID_SECONDS
            self._cause = str(error)

    def abort_reason(self) -> str | None:
        """Return a reason to abort if no worker has started in time while units are waiting, or else None."""
        if any(worker.started and worker.units for worker in self.workers) or self._pools.loading:
            self._last_active = time.monotonic()
        if time.monotonic() - self._last_active < max(self._settings.patience, START_SECONDS):
            return None
        gpus = max((worker.gpus for worker in self.workers), default=0)
        worker = f"worker with {gpus:g} GPUs for a memory" if gpus else "worker"
        return f"no {worker} has started for {self._settings.patience:g} seconds: {self._cause}"

    def stop(self, *workers: WorkerHandle) -> None:
        """Stop these workers, after giving them time to flush their journals."""
        self.workers = [worker for worker in self.workers if worker not in workers]
        try:
            if stopping := [worker.actor.shut_down.remote() for worker in workers if worker.started]:
                ray.wait(stopping, num_returns=len(stopping), timeout=_SHUTDOWN_SECONDS)
        finally:
            for worker in workers:
                ray.kill(worker.actor)
