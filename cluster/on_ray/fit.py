"""Free resources on nodes, and the errors for a job that does not fit. This module does not use Ray."""

from collections import Counter
from collections.abc import Iterable, Mapping

from cueforge.models.registry import Ready
from cueforge.schemas.errors import UsageError

Resources = Mapping[str, float]
_SLACK = 1e-6


def demand(model: Ready) -> dict[str, float]:
    """Return the resources that one replica of a model needs."""
    return {"GPU": model.spec.gpus, "CPU": model.spec.cpus, "memory": model.prepared.memory}


def size(model: Ready) -> tuple[float, ...]:
    return tuple(demand(model).values())


def min_replicas(model: Ready) -> int:
    """Return the minimum number of replicas of a model."""
    return (model.spec.replicas or 1) * (1 + len(model.spec.mirrors))


def format_resources(resources: Resources) -> str:
    gigabytes = resources.get("memory", 0) / 1e9
    return f"{resources.get('CPU', 0):g} CPUs, {resources.get('GPU', 0):g} GPUs and {gigabytes:.1f} GB"


def format_nodes(nodes: Iterable[Resources]) -> str:
    kinds = Counter(map(format_resources, nodes))
    return "; ".join(f"{count} {'node' if count == 1 else 'nodes'} with {kind}" for kind, count in kinds.items())


class FreeResources:
    """The free resources of one node."""

    def __init__(self, resources: Resources, taken: Iterable[Resources] = ()) -> None:
        self.free = dict(resources)
        self._shares = [1.0] * int(resources.get("GPU", 0))
        for needs in sorted(taken, key=lambda needs: -needs.get("GPU", 0)):
            self.take(needs)

    @property
    def most_gpus(self) -> float:
        """Return the most GPUs that one process could get. Ray never combines fractions of two GPUs."""
        return max([sum(share > 1 - _SLACK for share in self._shares), *self._shares])

    def fits(self, needs: Resources) -> bool:
        enough = all(self.free.get(kind, 0) + _SLACK >= n for kind, n in needs.items())
        return enough and self.most_gpus + _SLACK >= needs.get("GPU", 0)

    def take(self, needs: Resources) -> None:
        for kind, n in needs.items():
            self.free[kind] = self.free.get(kind, 0) - n
        gpus = needs.get("GPU", 0)
        while gpus > _SLACK:
            part = min(gpus, 1)
            tightest = min((share for share in self._shares if share + _SLACK >= part), default=max(self._shares))
            self._shares[self._shares.index(tightest)] -= part
            gpus -= part


def model_does_not_fit_error(role: str, model: Ready, rooms: Iterable[FreeResources]) -> UsageError:
    """Return the error for a model whose replicas do not fit."""
    needs = demand(model)
    most = max((room.free for room in rooms), key=lambda free: [free.get(kind, 0) for kind in needs])
    return UsageError(
        f"models.{role} does not fit: a replica needs {format_resources(needs)}, and the node with the most room has "
        f"{format_resources(most)} left. Lower its replicas, cpus, gpus or cache_tokens, choose a smaller "
        "model or precision, or join a larger cluster with --address."
    )


def not_enough_gpus_error(gpus: float, rooms: Iterable[FreeResources]) -> UsageError:
    """Return the error for a memory that needs more GPUs than are free."""
    most = round(max(room.most_gpus for room in rooms), 4)
    return UsageError(
        f"a memory does not fit: it asks for {gpus:g} GPUs, and beside the models at most {most:g} are free "
        "in one place. Lower the class's gpus, or the models' replicas or gpus, or join a larger cluster with "
        "--address."
    )
