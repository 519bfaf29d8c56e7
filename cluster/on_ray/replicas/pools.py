"""All models of a run: reserve what they must have, keep their replicas running, and give it all back."""

import time
from collections.abc import Collection, Mapping
from typing import Any

import ray

from cueforge.cluster.on_ray.connection import is_private
from cueforge.cluster.on_ray.fit import Resources, demand, format_nodes, format_resources, min_replicas
from cueforge.cluster.on_ray.nodes import Nodes
from cueforge.cluster.on_ray.pending_calls import PendingCalls
from cueforge.cluster.on_ray.replicas.pool import Pool
from cueforge.cluster.on_ray.replicas.scaling import Scaler
from cueforge.cluster.on_ray.replicas.weights import Downloads
from cueforge.cluster.on_ray.reservation import PLACING_SECONDS, UNIT_SLOT, Reservation, Slot
from cueforge.cluster.on_ray.runtime_env import runtime_env
from cueforge.cluster.progress import Log
from cueforge.cluster.serving import pool_key
from cueforge.cluster.user_code.sources import loose_source
from cueforge.configs.model import Cluster
from cueforge.models.registry import Ready
from cueforge.schemas.errors import UsageError

START_SECONDS = 10
"""An actor that has no process for longer than this is taken to wait for resources."""


def _needs_of(pool: Pool) -> str:
    return f"models.{pool.role} ({format_resources(demand(pool.model))})"


class ReplicaPools:
    def __init__(self, settings: Cluster, nodes: Nodes, calls: PendingCalls, log: Log) -> None:
        self._settings = settings
        self._nodes = nodes
        self._calls = calls
        self._log = log
        self._downloads = Downloads(settings.patience, nodes, calls, log)
        self._pools: dict[str, Pool] = {}
        self._used: list[Pool] = []
        """The pools that the current units call. Any others only stay loaded."""
        self.scaler = Scaler((), settings.rebalance, nodes, self._downloads, log)
        self.reservation = Reservation()
        self._without_replica_since: dict[Pool, float] = {}
        self._announced: set[Pool] = set()
        self._sizes = ""

    def start_phase(self, models: Mapping[str, Ready], roles: Collection[str], gpus: float) -> str | None:
        """Reserve for all `models` and for a unit's `gpus`, start the models of these `roles`, and stop any others.

        Return a reason to abort if the resources do not come in time, or else None.
        """
        by_key = {pool_key(models[role]): role for role in sorted(models, key=lambda role: (role in roles, role))}
        for key in self._pools.keys() - by_key.keys():
            pool = self._pools.pop(key)
            pool.remove(*pool.replicas)
        for key, role in by_key.items():
            if key in self._pools:
                self._pools[key].start_phase(role)
            else:
                code = self._runtime_env(role, models[role])
                self._pools[key] = Pool(role, models[role], code, self.reservation, self._nodes, self._calls, self._log)
        self._used = [self._pools[key] for key, role in by_key.items() if role in roles]
        growing = [pool for pool in self._used if not (gpus or pool.model.spec.replicas or pool.model.spec.base_url)]
        self.scaler = Scaler(growing, self._settings.rebalance, self._nodes, self._downloads, self._log)
        for pool in self._pools.values():
            if pool not in growing:
                pool.remove(*pool.extras)
        self._without_replica_since.clear()
        self._announced.clear()
        if problem := self._reserve(gpus):
            return problem
        for pool in self._used:
            pool.add_required()
        return None

    def end_phase(self) -> None:
        """Stop asking for extra replicas, and stop those that are leaving. The others stay for the next units."""
        for pool in self._pools.values():
            placed, required = pool.placed, min_replicas(pool.model)
            pool.remove(*(one for one in pool.replicas if one.number >= required and one not in placed))

    def close(self) -> None:
        for pool in self._pools.values():
            pool.remove(*pool.replicas)
        self.reservation.release()
        self._downloads.cancel()

    def serving(self) -> dict[str, dict[str, Any]]:
        """Return the actors that accept requests, by pool and name."""
        return {pool.key: pool.serving for pool in self._used}

    @property
    def loading(self) -> bool:
        """Whether some model has no replica that accepts requests."""
        return not all(pool.serving for pool in self._used)

    @property
    def starved(self) -> list[Pool]:
        """The pools that have no replica, and wait for the resources for one."""
        return [pool for pool, since in self._without_replica_since.items() if time.monotonic() - since > START_SECONDS]

    def reconcile(self, demands: Mapping[str, int]) -> None:
        """Replace lost replicas, and resize the pools. `demands` holds each pool's queued and in-flight requests."""
        now = time.monotonic()
        for pool in self._used:
            pool.check()
            pool.add_required()
            if pool.placed:
                self._without_replica_since.pop(pool, None)
                self._announced.discard(pool)
            else:
                self._without_replica_since.setdefault(pool, now)
        for pool in self.starved:
            if pool not in self._announced:
                self._announced.add(pool)
                self._announce(_needs_of(pool))
        self.scaler.update(demands, self.starved, may_grow=not self._without_replica_since)
        sizes = ", ".join(f"{pool.role} {len(pool.placed)}" for pool in self._used if len(pool.placed) > 1)
        if sizes and sizes != self._sizes:
            self._log(f"replicas: {sizes}")
        self._sizes = sizes

    def abort_reason(self) -> str | None:
        """Return a reason to abort if a model cannot be loaded, or has had no room for too long, or else None."""
        for pool, since in self._without_replica_since.items():
            if pool.cannot_load():
                return f"models.{pool.role} cannot be loaded: {pool.load_error}"
            if time.monotonic() - since > max(self._settings.patience, START_SECONDS):
                failure = f" It failed to load: {pool.load_error}" if pool.load_error else ""
                return self._no_room(_needs_of(pool)) + failure
        return None

    def _runtime_env(self, role: str, model: Ready) -> dict[str, Any]:
        """Return the runtime environment that brings a user's backend to other nodes."""
        if not model.spec.has_own_backend or is_private():
            return {}
        try:
            return runtime_env(loose_source(model.spec.backend.partition(":")[0]))
        except UsageError as error:
            self._log(f"models.{role}: each node must have its backend, since {error}")
            return {}

    def _reserve(self, gpus: float) -> str | None:
        pools = [pool for pool in self._pools.values() if pool.has_own_resources]
        bundles: dict[Slot, Resources] = {
            (pool.key, number): demand(pool.model) for pool in pools for number in range(min_replicas(pool.model))
        }
        if gpus:
            bundles[UNIT_SLOT] = {"GPU": gpus}
        if self.reservation.covers(bundles):
            return None
        for pool in pools:
            pool.remove(*pool.replicas)
        self.reservation.release()
        if not gpus and not any(pool.has_own_resources for pool in self._used):
            return None
        self._downloads.start(pools)
        while not self._downloads.are_done(pools):
            self._calls.wait(1)
            self._nodes.refresh()
            self._downloads.start(pools)
        parts = [
            f"models.{pool.role} ({min_replicas(pool.model)} x {format_resources(demand(pool.model))})"
            for pool in pools
        ]
        needs = ", ".join([*parts, f"a memory ({gpus:g} GPUs)"] if gpus else parts)
        return None if self._wait_for(bundles, needs) else self._no_room(needs)

    def _wait_for(self, bundles: Mapping[Slot, Resources], needs: str) -> bool:
        """Reserve these bundles on nodes that pass their check, and return whether that succeeded in time."""
        deadline = time.monotonic() + self._settings.patience
        self.reservation.request(bundles, self._nodes.left_out)
        if not self.reservation.wait(PLACING_SECONDS):
            self._announce(needs)
        while True:
            placed = self.reservation.wait(1)
            self._calls.wait(0)
            self._nodes.refresh()
            if placed:
                self._nodes.wait_for_checks()
                if self.reservation.nodes().isdisjoint(self._nodes.left_out):
                    return True
                self.reservation.request(bundles, self._nodes.left_out)
            if time.monotonic() > deadline:
                self.reservation.release()
                return False

    def _announce(self, needs: str) -> None:
        self._log(f"waiting up to {self._settings.patience:g} seconds for room for {needs}")

    def _no_room(self, needs: str) -> str:
        return (
            f"the cluster has had no room for {needs} for {self._settings.patience:g} seconds. It has "
            f"{format_nodes(self._nodes.usable.values())}, of which {format_resources(ray.available_resources())} are "
            "free. Add nodes, wait for other jobs, or raise cluster.patience."
        )
