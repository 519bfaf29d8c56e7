"""How many replicas each model has, and on which nodes. This module does not use Ray."""

import itertools
import math
from collections import Counter
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from cueforge.cluster.on_ray.fit import (
    FreeResources,
    Resources,
    demand,
    min_replicas,
    model_does_not_fit_error,
    not_enough_gpus_error,
    size,
)
from cueforge.cluster.serving import pool_key
from cueforge.models.registry import Ready


class Placement(NamedTuple):
    """The pool, the number and the node of one replica."""

    pool: str
    number: int
    node: str


def _reserves(model: Ready) -> bool:
    return bool(model.spec.gpus or model.spec.cpus)


class Layout:
    """The placement of all replicas.

    `home` is the driver's node. Endpoints were checked from that node, so they are also called from it.
    """

    def __init__(self, home: str | None = None) -> None:
        self._home = home
        self.pools: dict[str, Ready] = {}
        """The model of each pool, largest first."""
        self.nodes: Mapping[str, Resources] = {}
        self.placements: list[Placement] = []
        self._max_on_node: dict[tuple[str, str], int] = {}
        """The most replicas that a pool may have on a node, set after one of them failed to load there."""
        self._grows = True

    def hold(self, models: Iterable[Ready], grow: bool = True) -> None:
        """Replace the set of models. Without `grow`, each model has only its minimum number of replicas."""
        self.pools = {pool_key(model): model for model in sorted(models, key=size, reverse=True)}
        self._grows = grow
        kept = [placement for placement in self.placements if placement.pool in self.pools]
        self.placements = [
            placement for placement in kept if grow or placement.number < min_replicas(self.pools[placement.pool])
        ]

    def count(self, pool: str) -> int:
        return sum(placement.pool == pool for placement in self.placements)

    def room(self, node: str, without: Iterable[Placement] = ()) -> FreeResources:
        held = {placement for placement in self.placements if placement.node == node} - set(without)
        return FreeResources(self.nodes[node], [demand(self.pools[placement.pool]) for placement in held])

    def arrange(self, nodes: Mapping[str, Resources]) -> None:
        """Give each model its minimum number of replicas, then share out the remaining resources.

        No replica is moved.
        """
        self.nodes = nodes
        self.placements = [placement for placement in self.placements if placement.node in nodes]
        growing = self.growing()
        for pool, model in self.pools.items():
            while self.count(pool) < min_replicas(model):
                if not self._add(pool, Counter({other: self.count(other) - 1 for other in growing})):
                    break
        # Small models that share a GPU would scatter over all of them, so they grow only when they have a queue.
        whole = min(1, max((self.pools[pool].spec.gpus for pool in growing), default=0))
        filling = [pool for pool in growing if not 0 < self.pools[pool].spec.gpus < whole]
        while filling:
            pool = min(filling, key=lambda pool: (not self.pools[pool].spec.gpus, self.count(pool)))
            if not self._add(pool, Counter()):
                filling.remove(pool)

    def abandon(self, placement: Placement) -> None:
        """Remove a failing replica, and allow its pool one replica fewer on that node.

        The node's other replicas stay, since the problem may be limited to one GPU.
        """
        self.placements.remove(placement)
        self._max_on_node[placement.pool, placement.node] = sum(
            (other.pool, other.node) == (placement.pool, placement.node) for other in self.placements
        )
        self.arrange(self.nodes)

    def growing(self) -> list[str]:
        """Return the pools that are sized automatically."""
        specs = {pool: model.spec for pool, model in self.pools.items() if self._grows}
        return [pool for pool, spec in specs.items() if spec.replicas is None and not spec.base_url]

    def rebalance(self, wanted: Mapping[str, int], spare: Counter[str]) -> None:
        """Grow pools in turn towards the `wanted` sizes. `spare` says how many replicas each pool may lose for that."""
        short = [pool for pool in self.growing() if pool in wanted]
        while short:
            pool = min(short, key=lambda pool: self.count(pool) / wanted[pool])
            if self.count(pool) >= wanted[pool] or not self._add(pool, spare):
                short.remove(pool)

    def _candidates(self, pool: str) -> list[str]:
        """Return the nodes for a new replica, best first. A node with no CPUs, such as a head, comes last."""
        model, held = (
            self.pools[pool],
            Counter(placement.node for placement in self.placements if placement.pool == pool),
        )
        nodes = [node for node in self.nodes if held[node] < self._max_on_node.get((pool, node), math.inf)]
        if model.spec.base_url and self._home in self.nodes:
            return [node for node in nodes if node == self._home]
        if held and model.spec.replicas is None and not _reserves(model):  # one replica uses all of a node's cores
            nodes = [node for node in nodes if model.spec.base_url or (self.nodes[node].get("CPU") and not held[node])]
        return sorted(nodes, key=lambda node: (not self.nodes[node].get("CPU"), 0 if model.spec.gpus else held[node]))

    def _add(self, pool: str, spare: Counter[str]) -> bool:
        """Add one replica, and return whether that succeeded.

        If no node has room, spare replicas are evicted and subtracted from `spare`.
        """
        needs, nodes = demand(self.pools[pool]), self._candidates(pool)
        choices = itertools.chain(((node, []) for node in nodes), *(self._evictions(node, spare) for node in nodes))
        for node, leaving in choices:
            if self.room(node, leaving).fits(needs):
                spare.subtract(placement.pool for placement in leaving)
                self.placements = [placement for placement in self.placements if placement not in leaving]
                taken = {placement.number for placement in self.placements if placement.pool == pool}
                self.placements.append(Placement(pool, next(n for n in itertools.count() if n not in taken), node))
                return True
        return False

    def _evictions(self, node: str, spare: Counter[str]) -> Iterable[tuple[str, list[Placement]]]:
        """Yield growing lists of a node's spare replicas to evict, the largest and newest first."""
        leaving: list[Placement] = []
        for placement in sorted(
            self.placements, key=lambda placement: (size(self.pools[placement.pool]), placement.number), reverse=True
        ):
            if (
                placement.node == node
                and sum(other.pool == placement.pool for other in leaving) < spare[placement.pool]
            ):
                leaving = [*leaving, placement]
                yield node, leaving


def check_fit(models: Mapping[str, Ready], nodes: Mapping[str, Resources], gpus: float = 0) -> None:
    """Raise UsageError unless the nodes fit each model's minimum replicas, plus one unit that needs `gpus`."""
    layout = Layout()
    layout.hold(models.values(), grow=False)
    layout.arrange(nodes)
    rooms = [layout.room(node) for node in nodes]
    for role, model in sorted(models.items(), key=lambda pair: size(pair[1]), reverse=True):
        if layout.count(pool_key(model)) < min_replicas(model):
            raise model_does_not_fit_error(role, model, rooms)
    if not any(room.fits({"GPU": gpus}) for room in rooms):
        raise not_enough_gpus_error(gpus, rooms)
