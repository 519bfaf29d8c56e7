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

from cueforge.cluster.on_ray.fit import demand, in_words, min_replicas
from cueforge.cluster.on_ray.layout import Layout, Slot
from cueforge.cluster.on_ray.nodes import Nodes, on
from cueforge.cluster.on_ray.pending_calls import PendingCalls
from cueforge.cluster.on_ray.replica import ReplicaActor
from cueforge.cluster.progress import Log
from cueforge.cluster.serving import pool_key
from cueforge.configs.model import Cluster
from cueforge.models.endpoints.access import key_variable
from cueforge.models.registry import Ready

UNBOUNDED = 100_000  # concurrent calls on an actor; backends and the driver limit the work themselves
_LOSSES = 3  # failed loads of a replica before it is abandoned
_AGAIN_SECONDS, _SLOW_SECONDS = 2, 120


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
        self._running: dict[Slot, _Running] = {}
        self._leaving: set[Any] = set()
        self._losses: Counter[Slot] = Counter()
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
        for actor in (*(one.actor for one in self._running.values()), *self._leaving):
            ray.kill(actor)
        self._running.clear()

    def serving(self) -> dict[str, dict[str, Any]]:
        """Return the replicas that accept requests, by pool and name."""
        loaded = sorted((slot, one) for slot, one in self._running.items() if one.loaded)
        return {pool: {one.name: one.actor for slot, one in loaded if slot.pool == pool} for pool in self._roles}

    @property
    def loading(self) -> bool:
        loaded = {slot for slot, one in self._running.items() if one.loaded}
        return any(slot.pool in self._roles and slot not in loaded for slot in self.layout.slots)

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
        for slot, one in self._running.items():
            if not one.loaded and time.monotonic() - one.started > _SLOW_SECONDS:
                one.started = math.inf
                self._log(
                    f"models.{self._roles.get(slot.pool)} has not started on {self._nodes.name(slot.node)} yet: "
                    "it is still loading, or another job holds what it needs"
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
            lack = f"no node has room for models.{role}, which needs {in_words(demand(self.layout.pools[pool]))}"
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
        for slot in self._running.keys() - set(self.layout.slots):
            one = self._running.pop(slot)
            self.version += 1
            if at_once or not one.loaded or slot.node not in self._nodes.usable:
                ray.kill(one.actor)
            else:
                self._leaving.add(one.actor)
                self._calls.add(one.actor.drained.remote(), partial(self._left, one.actor))
        for slot in self.layout.slots:
            if slot.pool in self._roles and slot not in self._running and not self._must_wait(slot):
                self._start(slot)
        sizes = ", ".join(f"{role} {n}" for pool, role in self._roles.items() if (n := self.layout.count(pool)) > 1)
        if sizes and sizes != self._sizes:
            self._log(f"replicas: {sizes}")
        self._sizes = sizes

    def _must_wait(self, slot: Slot) -> bool:
        if self._not_before.get((slot.pool, slot.node), 0) > time.monotonic():
            return True
        # Ray chooses the GPU for a share. An extra replica might take the only one that a needed replica fits.
        pools = self.layout.pools
        beside = [other for other in self.layout.slots if other.node == slot.node]
        needed = [other for other in beside if other.number < min_replicas(pools[other.pool])]
        if slot in needed or len({pools[other.pool].spec.gpus for other in beside} - {0}) < 2:
            return False
        shared = any(pools[other.pool].spec.gpus % 1 for other in beside)
        return shared and any(not self._running[other].loaded for other in needed if other in self._running)

    def _left(self, actor: Any, _: object) -> None:
        self._leaving.discard(actor)
        ray.kill(actor)

    def _start(self, slot: Slot) -> None:
        model = self.layout.pools[slot.pool]
        needs, endpoints = demand(model), model.spec.endpoints()
        kind = ray.remote(ReplicaActor).options(
            num_cpus=needs["CPU"],
            num_gpus=needs["GPU"],
            memory=needs["memory"] or None,
            max_concurrency=UNBOUNDED,
            scheduling_strategy=on(slot.node),
        )
        one = self._running[slot] = _Running(kind.remote())
        spec = endpoints[slot.number % len(endpoints)]
        key = key_variable(spec)  # chosen here, since a replica may not have the driver's environment
        secrets = {key: os.environ[key]} if spec.base_url and key and key in os.environ else {}
        loading = one.actor.start.remote(spec.model_copy(update={"api_key_env": key}), model.prepared.card, secrets)
        self._calls.add(loading, partial(self._loaded, slot, one))

    def _loaded(self, slot: Slot, one: _Running, fault: str | RayError | None) -> None:
        if self._running.get(slot) is not one:
            return
        if fault is not None:
            self._lost(slot, one, fault)
            return
        one.loaded = True
        self._losses.pop(slot, None)
        self._proven.add(slot.pool)
        self.version += 1
        self._calls.add(one.actor.broken.remote(), partial(self._lost, slot, one))

    def _lost(self, slot: Slot, one: _Running, fault: str | RayError) -> None:
        """Record that a replica was lost. The next `reconcile` starts a replacement."""
        if self._running.get(slot) is not one:
            return
        ray.kill(self._running.pop(slot).actor)
        self.version += 1
        cause = fault if isinstance(fault, str) else f"its process or its node died ({type(fault).__name__})"
        self._log(f"a replica of {self.layout.pools[slot.pool].prepared.card.name} was lost: {cause}")
        place = slot.pool, slot.node
        self._not_before[place] = time.monotonic() + _AGAIN_SECONDS * (not one.loaded)
        if not one.loaded and not isinstance(fault, ActorUnschedulableError) and slot.node in self._nodes.alive():
            self._losses[slot] += 1
        if self._losses[slot] >= _LOSSES:
            self._log(f"it is given up, so {self._nodes.name(slot.node)} holds one replica fewer")
            self._causes[place] = cause
            del self._losses[slot]
            self.layout.give_up(slot)
