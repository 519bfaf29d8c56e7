"""Extra replicas: asking for them while requests queue, and giving them up when they are spare or others need room."""

import time
from collections.abc import Collection, Iterable, Mapping

import ray

from cueforge.cluster.on_ray.fit import could_hold, demand, min_replicas, scarce
from cueforge.cluster.on_ray.nodes import Nodes
from cueforge.cluster.on_ray.replicas.policy import Sizing
from cueforge.cluster.on_ray.replicas.pool import Pool
from cueforge.cluster.on_ray.replicas.weights import Downloads
from cueforge.cluster.on_ray.reservation import PLACING_SECONDS, awaited_resources
from cueforge.cluster.progress import Log

_RESIZE_SECONDS = 1


class Scaler:
    """Sizes these pools by their queues. `window` is the seconds for which a replica must have been spare."""

    def __init__(self, pools: Iterable[Pool], window: float, nodes: Nodes, downloads: Downloads, log: Log) -> None:
        self._sizing = {pool: Sizing(pool.model.capacity, window) for pool in pools}
        self._nodes = nodes
        self._downloads = downloads
        self._log = log
        self.awaited: set[str] = set()
        """The kinds of resource that this run or another must have and waits for. No extra actor may take them."""
        self._resized_at = self._awaited_since = time.monotonic()

    def update(self, demands: Mapping[str, int], starved: Collection[Pool], may_grow: bool) -> None:
        """Take in each pool's demand, and resize the pools. `starved` are those that wait for their first replica."""
        now = time.monotonic()
        for pool, sizing in self._sizing.items():
            sizing.record(now, demands.get(pool.key, 0))
        if now - self._resized_at >= _RESIZE_SECONDS:
            self._resized_at = now
            self._make_room(starved)
            for pool, sizing in self._sizing.items():
                self._resize(pool, sizing, may_grow)

    def _make_room(self, starved: Collection[Pool]) -> None:
        """Stop one extra replica, if it holds a resource that this run or another must have and is waiting for."""
        now, nodes = time.monotonic(), self._nodes.usable
        self.awaited = awaited_resources(nodes)
        for pool in starved:
            if could_hold(nodes, [demand(pool.model)]):
                self.awaited |= scarce(demand(pool.model), ray.available_resources())
        if not self.awaited or any(replica.leaving_since for pool in self._sizing for replica in pool.replicas):
            self._awaited_since = now
        if now - self._awaited_since < PLACING_SECONDS:
            return
        for pool in sorted(self._sizing, key=lambda pool: len(pool.placed), reverse=True):
            if self.awaited & demand(pool.model).keys() and (replica := pool.extra_to_stop(even_if_last=bool(starved))):
                self._log(f"stopping an extra replica of models.{pool.role}, to make room for a run's required ones")
                pool.retire(replica)
                self._awaited_since = now
                return

    def _resize(self, pool: Pool, sizing: Sizing, may_grow: bool) -> None:
        """Ask Ray for the extra replicas that the queue needs. While they wait for room, an autoscaler sees them."""
        while len(pool.placed) > sizing.most_needed and (spare := pool.extra_to_stop()):
            pool.retire(spare)
        placed = pool.placed
        if self.awaited & demand(pool.model).keys():
            wanted = 0
        elif not pool.serving:  # the model may never load
            wanted = len(placed)
        elif pool.has_own_resources:
            wanted = min(sizing.wanted, 2 * len(placed))  # so a burst does not summon a hundred nodes
        else:
            wanted = min(sizing.wanted, len(placed) + 1, len(self._nodes.with_cpus))
        missing = wanted - min_replicas(pool.model) - len(pool.extras)
        if missing < 0:
            pool.remove(*[replica for replica in pool.extras if replica not in placed][missing:])
        elif missing and may_grow:
            self._grow(pool, missing)

    def _grow(self, pool: Pool, count: int) -> None:
        """Ask for replicas, once their weights are fetched. A model that reserves no core must not summon nodes."""
        self._downloads.start([pool])
        if self._downloads.are_done([pool]) and (pool.has_own_resources or pool.has_free_node()):
            for _ in range(count):
                pool.add_extra()
