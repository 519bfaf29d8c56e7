"""The driver's management of models: start the replicas of the layout, and replace those that are lost."""

import math
import os
import time
import uuid
from collections import Counter, defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from functools import partial
from statistics import fmean
from typing import Any

import ray
from ray.exceptions import ActorUnschedulableError, RayError

from cueforge.cluster.on_ray.fit import demand, format_resources, min_replicas
from cueforge.cluster.on_ray.layout import Layout, Placement
from cueforge.cluster.on_ray.nodes import Nodes, on
from cueforge.cluster.on_ray.pending_calls import PendingCalls
from cueforge.cluster.on_ray.replica import ReplicaActor
from cueforge.cluster.progress import Log
from cueforge.cluster.serving import pool_key
from cueforge.configs.model import Cluster
from cueforge.models.endpoints.access import key_variable
from cueforge.models.registry import Ready

UNBOUNDED = 100_000  # concurrent calls on an actor; backends and the driver limit the work themselves
_MAX_FAILED_LOADS = 3  # failed loads of a replica before it is abandoned
_RETRY_SECONDS, _SLOW_SECONDS = 2, 120


@dataclass(eq=False)
class _Running:
    actor: Any
    name: str = field(default_factory=lambda: uuid.uuid4().hex)
    started: float = field(default_factory=time.monotonic)
    loaded: bool = False


class ReplicaPools:
    def __init__(self, settings: Cluster, nodes: Nodes, calls: PendingCalls, log: Log) -> None:
        self._settings = settings
        self._nodes = nodes
        self._calls = calls
        self._log = log
        self.layout = Layout(nodes.home)
        self.version = 0
        """A counter that increases when the result of `serving` changes."""
        self._roles: dict[str, str] = {}
        """The role of each pool that is in use, by pool key."""
        self._running: dict[Placement, _Running] = {}
        self._leaving: set[Any] = set()
        self._losses: Counter[Placement] = Counter()
        self._proven: set[str] = set()
        """The pools in which at least one replica has loaded."""
        self._not_before: dict[tuple[str, str], float] = {}
        self._causes: dict[tuple[str, str], str] = {}
        self._without_node_since: dict[str, float] = {}
        self._demands: defaultdict[str, list[int]] = defaultdict(list)
        self._rebalanced_at = time.monotonic()
        self._sizes = ""

    def use(self, models: Mapping[str, Ready], roles: Collection[str], grow: bool) -> None:
        """Reserve resources for all `models`, start the models of these `roles`, and stop any model not in `models`."""
        self.layout.hold(models.values(), grow)
        self._roles = {pool_key(models[role]): role for role in sorted(roles, reverse=True)}
        self._demands.clear()
        self._rebalanced_at = time.monotonic()
        self.layout.arrange(self._nodes.usable)
        self._match_layout(at_once=True)

    def close(self) -> None:
        for actor in (*(replica.actor for replica in self._running.values()), *self._leaving):
            ray.kill(actor)
        self._running.clear()

    def serving(self) -> dict[str, dict[str, Any]]:
        """Return the replicas that accept requests, by pool and name."""
        loaded = sorted((placement, replica) for placement, replica in self._running.items() if replica.loaded)
        return {
            pool: {replica.name: replica.actor for placement, replica in loaded if placement.pool == pool}
            for pool in self._roles
        }

    @property
    def loading(self) -> bool:
        loaded = {placement for placement, replica in self._running.items() if replica.loaded}
        return any(placement.pool in self._roles and placement not in loaded for placement in self.layout.placements)

    def reconcile(self, demands: Mapping[str, int]) -> None:
        """Update the layout, and start or stop replicas to match. The driver calls this about once a second.

        `demands` holds each pool's number of queued and in-flight requests.
        """
        if self.layout.nodes is not self._nodes.usable:
            self.layout.arrange(self._nodes.usable)
        for pool in self._roles:
            self._demands[pool].append(demands.get(pool, 0))
        if time.monotonic() - self._rebalanced_at >= self._settings.rebalance:
            if not self.loading:
                self._rebalance()
            self._demands.clear()
            self._rebalanced_at = time.monotonic()
        self._match_layout()
        for placement, replica in self._running.items():
            if not replica.loaded and time.monotonic() - replica.started > _SLOW_SECONDS:
                replica.started = math.inf
                self._log(
                    f"models.{self._roles.get(placement.pool)} has not started on {self._nodes.name(placement.node)} "
                    "yet: it is still loading, or another job holds what it needs"
                )

    def abort_reason(self) -> str | None:
        """Return a reason to abort if a model cannot be loaded, or has had no room for too long, or else None."""
        for pool, role in self._roles.items():
            if self.layout.count(pool):
                self._without_node_since.pop(pool, None)
                continue
            causes = [self._causes[pool, node] for node in self._nodes.usable if (pool, node) in self._causes]
            if causes and pool not in self._proven:
                return f"models.{role} cannot be loaded: {causes[0]}"
            needs = format_resources(demand(self.layout.pools[pool]))
            lack = f"no node has room for models.{role}, which needs {needs}"
            if pool not in self._without_node_since:
                self._log(f"{lack}; waiting {self._settings.patience:g} seconds for one")
            if time.monotonic() - self._without_node_since.setdefault(pool, time.monotonic()) > self._settings.patience:
                return f"{lack}. Add one, or raise cluster.patience."
        return None

    def _rebalance(self) -> None:
        """Resize the pools by demand.

        A pool wants enough replicas for its mean demand, and can spare those that twice its peak would not need.
        """
        wanted, spare = {}, Counter[str]()
        for pool in self.layout.growing():
            each, seen = self.layout.pools[pool].spec.concurrency, self._demands.get(pool) or [0]
            wanted[pool] = max(1, math.ceil(fmean(seen) / each))
            spare[pool] = self.layout.count(pool) - max(1, math.ceil(2 * max(seen) / each))
        self.layout.rebalance(wanted, spare)

    def _match_layout(self, at_once: bool = False) -> None:
        """Make the actors match the layout."""
        for placement in self._running.keys() - set(self.layout.placements):
            replica = self._running.pop(placement)
            self.version += 1
            if at_once or not replica.loaded or placement.node not in self._nodes.usable:
                ray.kill(replica.actor)
            else:
                self._leaving.add(replica.actor)
                self._calls.add(replica.actor.drained.remote(), partial(self._on_drained, replica.actor))
        for placement in self.layout.placements:
            if placement.pool in self._roles and placement not in self._running and not self._must_wait(placement):
                self._start(placement)
        sizes = ", ".join(f"{role} {n}" for pool, role in self._roles.items() if (n := self.layout.count(pool)) > 1)
        if sizes and sizes != self._sizes:
            self._log(f"replicas: {sizes}")
        self._sizes = sizes

    def _must_wait(self, placement: Placement) -> bool:
        if self._not_before.get((placement.pool, placement.node), 0) > time.monotonic():
            return True
        # Ray chooses the GPU for a share. An extra replica might take the only one that a needed replica fits.
        pools = self.layout.pools
        beside = [other for other in self.layout.placements if other.node == placement.node]
        needed = [other for other in beside if other.number < min_replicas(pools[other.pool])]
        if placement in needed or len({pools[other.pool].spec.gpus for other in beside} - {0}) < 2:
            return False
        shared = any(pools[other.pool].spec.gpus % 1 for other in beside)
        return shared and any(not self._running[other].loaded for other in needed if other in self._running)

    def _on_drained(self, actor: Any, _: object) -> None:
        self._leaving.discard(actor)
        ray.kill(actor)

    def _start(self, placement: Placement) -> None:
        model = self.layout.pools[placement.pool]
        needs, endpoints = demand(model), model.spec.endpoints()
        actor_class = ray.remote(ReplicaActor).options(
            num_cpus=needs["CPU"],
            num_gpus=needs["GPU"],
            memory=needs["memory"] or None,
            max_concurrency=UNBOUNDED,
            scheduling_strategy=on(placement.node),
        )
        replica = self._running[placement] = _Running(actor_class.remote())
        spec = endpoints[placement.number % len(endpoints)]
        key = key_variable(spec)  # chosen here, since a replica may not have the driver's environment
        secrets = {key: os.environ[key]} if spec.base_url and key and key in os.environ else {}
        loading = replica.actor.start.remote(spec.model_copy(update={"api_key_env": key}), model.prepared.card, secrets)
        self._calls.add(loading, partial(self._on_loaded, placement, replica))

    def _on_loaded(self, placement: Placement, replica: _Running, problem: str | RayError | None) -> None:
        if self._running.get(placement) is not replica:
            return
        if problem is not None:
            self._on_lost(placement, replica, problem)
            return
        replica.loaded = True
        self._losses.pop(placement, None)
        self._proven.add(placement.pool)
        self.version += 1
        self._calls.add(replica.actor.broken.remote(), partial(self._on_lost, placement, replica))

    def _on_lost(self, placement: Placement, replica: _Running, problem: str | RayError) -> None:
        """Record that a replica was lost. The next `reconcile` starts a replacement."""
        if self._running.get(placement) is not replica:
            return
        ray.kill(self._running.pop(placement).actor)
        self.version += 1
        cause = problem if isinstance(problem, str) else f"its process or its node died ({type(problem).__name__})"
        self._log(f"a replica of {self.layout.pools[placement.pool].prepared.card.name} was lost: {cause}")
        pool_on_node = placement.pool, placement.node
        self._not_before[pool_on_node] = time.monotonic() + (0 if replica.loaded else _RETRY_SECONDS)
        failed_to_load = not replica.loaded and not isinstance(problem, ActorUnschedulableError)
        if failed_to_load and placement.node in self._nodes.alive():
            self._losses[placement] += 1
        if self._losses[placement] >= _MAX_FAILED_LOADS:
            self._log(f"it is not started again, so {self._nodes.name(placement.node)} holds one replica fewer")
            self._causes[pool_on_node] = cause
            del self._losses[placement]
            self.layout.abandon(placement)
