"""What models need, and the check that a job can fit on a set of nodes at all. This module does not use Ray."""

from collections import Counter
from collections.abc import Iterable, Mapping

from cueforge.cluster.serving import pool_key
from cueforge.models.registry import Ready
from cueforge.schemas.errors import UsageError

Resources = Mapping[str, float]
_KINDS = "GPU", "CPU", "memory"
_SLACK = 1e-6


def demand(model: Ready) -> dict[str, float]:
    """Return the resources that one replica of a model needs, by Ray's names for them."""
    needs = {"GPU": model.spec.gpus, "CPU": model.spec.cpus, "memory": model.prepared.memory}
    return {kind: amount for kind, amount in needs.items() if amount}


def min_replicas(model: Ready) -> int:
    """Return the minimum number of replicas of a model."""
    return (model.spec.replicas or 1) * (1 + len(model.spec.mirrors))


def summed(parts: Iterable[Mapping[str, float]]) -> Counter[str]:
    return sum(map(Counter, parts), Counter())


def lacking(needs: Resources, free: Resources) -> set[str]:
    """Return the kinds of resource of which less is free than is needed."""
    return {kind for kind, amount in needs.items() if amount > free.get(kind, 0) + _SLACK}


def scarce(needs: Resources, free: Resources) -> set[str]:
    """Return the kinds of resource for which these needs wait.

    If enough is free, but on different nodes, that is the first of GPUs, CPUs and memory that is needed.
    """
    return lacking(needs, free) or set([kind for kind in _KINDS if kind in needs][:1])


def format_resources(resources: Resources) -> str:
    gigabytes = resources.get("memory", 0) / 1e9
    return f"{resources.get('CPU', 0):g} CPUs, {resources.get('GPU', 0):g} GPUs and {gigabytes:.1f} GB"


def format_nodes(nodes: Iterable[Resources]) -> str:
    kinds = Counter(map(format_resources, nodes))
    return "; ".join(f"{count} {'node' if count == 1 else 'nodes'} with {kind}" for kind, count in kinds.items())


def _size(resources: Resources) -> list[float]:
    return [resources.get(kind, 0) for kind in _KINDS]


class _Room:
    """The free resources of one node."""

    def __init__(self, resources: Resources) -> None:
        self.free = dict(resources)
        self._shares = [1.0] * int(resources.get("GPU", 0))

    @property
    def most_gpus(self) -> float:
        """Return the most GPUs that one process could get. Ray never combines fractions of two GPUs."""
        return max([sum(share > 1 - _SLACK for share in self._shares), *self._shares])

    def fits(self, needs: Resources) -> bool:
        return not lacking(needs, self.free) and self.most_gpus + _SLACK >= needs.get("GPU", 0)

    def take(self, needs: Resources) -> None:
        for kind, n in needs.items():
            self.free[kind] = self.free.get(kind, 0) - n
        gpus = needs.get("GPU", 0)
        while gpus > _SLACK:
            part = min(gpus, 1)
            tightest = min((share for share in self._shares if share + _SLACK >= part), default=max(self._shares))
            self._shares[self._shares.index(tightest)] -= part
            gpus -= part


def _place(needs: Resources, rooms: Iterable[_Room]) -> bool:
    """Take these resources from the first room that has them, and return whether there was one."""
    if room := next((room for room in rooms if room.fits(needs)), None):
        room.take(needs)
    return room is not None


def could_hold(
    nodes: Mapping[str, Resources], bundles: Iterable[Resources], reserved: Iterable[tuple[str, Resources]] = ()
) -> bool:
    """Return whether the nodes hold all these bundles, if they have nothing else but what is `reserved` on each."""
    rooms = {node: _Room(resources) for node, resources in nodes.items()}
    for node, bundle in reserved:
        if node in rooms:
            rooms[node].take(bundle)
    return all(_place(bundle, rooms.values()) for bundle in sorted(bundles, key=_size, reverse=True))


def check_fit(models: Mapping[str, Ready], nodes: Iterable[Resources], gpus: float = 0) -> None:
    """Raise UsageError unless the nodes, if empty, hold each model's minimum replicas and a unit that needs `gpus`."""
    rooms = [_Room(node) for node in nodes]
    pools = {pool_key(model): (role, model) for role, model in reversed(list(models.items()))}
    for role, model in sorted(pools.values(), key=lambda pair: _size(demand(pair[1])), reverse=True):
        needs = demand(model)
        for _ in range(min_replicas(model)):
            if not _place(needs, rooms):
                most = max((room.free for room in rooms), key=_size)
                raise UsageError(
                    f"models.{role} does not fit: a replica needs {format_resources(needs)}, and the node with the "
                    f"most room has {format_resources(most)} left. Lower its replicas, cpus, gpus or cache_tokens, "
                    "choose a smaller model or precision, or join a larger cluster with --address."
                )
    if not any(room.fits({"GPU": gpus}) for room in rooms):
        raise UsageError(
            f"a memory does not fit: it asks for {gpus:g} GPUs, and beside the models at most "
            f"{round(max(room.most_gpus for room in rooms), 4):g} are free in one place. Lower the class's gpus, or "
            "the models' replicas or gpus, or join a larger cluster with --address."
        )
