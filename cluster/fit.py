"""Refusing a plan whose model pools the cluster cannot hold."""

from collections.abc import Mapping, Sequence

from cueforge.models.registry import Ready
from cueforge.schemas.base import fingerprint
from cueforge.schemas.errors import UsageError


def pool_key(model: Ready) -> str:
    return fingerprint(model.identity, model.spec)


def demand(model: Ready) -> dict[str, float]:
    return {"GPU": model.spec.gpus, "CPU": model.spec.cpus, "memory": model.prepared.memory}


def in_words(resources: Mapping[str, float]) -> str:
    gigabytes = resources.get("memory", 0) / 1e9
    return f"{resources.get('CPU', 0):g} CPUs, {resources.get('GPU', 0):g} GPUs and {gigabytes:.1f} GB"


def check_fit(models: Mapping[str, Ready], nodes: Sequence[Mapping[str, float]]) -> None:
    """Place every replica, largest first. Workers reserve nothing, so they always fit."""
    free = [dict(node) for node in nodes]
    pools = {pool_key(model): (role, model) for role, model in reversed(list(models.items()))}
    for role, model in sorted(pools.values(), key=lambda pool: list(demand(pool[1]).values()), reverse=True):
        needs = demand(model)
        for _ in range(model.spec.replicas):
            room = [node for node in free if all(node.get(kind, 0) + 1e-6 >= n for kind, n in needs.items())]
            if not room:
                most = max(free, key=lambda node: [node.get(kind, 0) for kind in needs])
                raise UsageError(
                    f"models.{role} does not fit: a replica needs {in_words(needs)}, and the roomiest node has "
                    f"{in_words(most)} left. Lower its replicas, cpus, gpus or cache_tokens, choose a smaller "
                    "model or precision, or join a larger cluster with --address."
                )
            for kind, n in needs.items():
                room[0][kind] = room[0].get(kind, 0) - n
