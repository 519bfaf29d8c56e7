"""Refusing a plan whose model pools, and units that need GPUs, the cluster cannot hold."""

from collections.abc import Mapping, Sequence

from cueforge.models.registry import Ready
from cueforge.schemas.base import fingerprint
from cueforge.schemas.errors import UsageError

_SLACK = 1e-6


def pool_key(model: Ready) -> str:
    return fingerprint(model.identity, model.spec)


def demand(model: Ready) -> dict[str, float]:
    return {"GPU": model.spec.gpus, "CPU": model.spec.cpus, "memory": model.prepared.memory}


def in_words(resources: Mapping[str, float]) -> str:
    gigabytes = resources.get("memory", 0) / 1e9
    return f"{resources.get('CPU', 0):g} CPUs, {resources.get('GPU', 0):g} GPUs and {gigabytes:.1f} GB"


def _room(shares: Sequence[float], gpus: float) -> int:
    """How often `gpus` fit into the free shares of a node's GPUs. Ray never pieces a share together from two."""
    if gpus < 1:
        return sum(int(share / gpus + _SLACK) for share in shares)
    return int(sum(share > 1 - _SLACK for share in shares) // gpus)


def _take(shares: list[float], gpus: float) -> None:
    while gpus > _SLACK:
        part = min(gpus, 1)
        shares[shares.index(min(share for share in shares if share + _SLACK >= part))] -= part
        gpus -= part


def room_for_units(gpus: float, shares: Sequence[Sequence[float]]) -> int:
    """How many units of this size can run at once, given what the models leave of each GPU, by node."""
    if room := sum(_room(node, gpus) for node in shares):
        return room
    most = max(max([sum(share > 1 - _SLACK for share in node), *node]) for node in shares)
    raise UsageError(
        f"a memory does not fit: it asks for {gpus:g} GPUs, and beside the models at most {round(most, 4):g} are free "
        "in one place. Lower the class's gpus, or the models' replicas or gpus, or join a larger cluster with "
        "--address."
    )


def check_fit(models: Mapping[str, Ready], nodes: Sequence[Mapping[str, float]], gpus: float = 0) -> None:
    """Place every replica, largest first, and then one unit that needs `gpus`. Other units reserve nothing."""
    free = [dict(node) for node in nodes]
    shares = [[1.0] * int(node.get("GPU", 0)) for node in nodes]
    pools = {pool_key(model): (role, model) for role, model in reversed(list(models.items()))}
    for role, model in sorted(pools.values(), key=lambda pool: list(demand(pool[1]).values()), reverse=True):
        needs = demand(model)
        for _ in range(model.spec.replicas):
            room = [
                index
                for index, node in enumerate(free)
                if all(node.get(kind, 0) + _SLACK >= n for kind, n in needs.items())
                and (not needs["GPU"] or _room(shares[index], needs["GPU"]))
            ]
            if not room:
                most = max(free, key=lambda node: [node.get(kind, 0) for kind in needs])
                raise UsageError(
                    f"models.{role} does not fit: a replica needs {in_words(needs)}, and the roomiest node has "
                    f"{in_words(most)} left. Lower its replicas, cpus, gpus or cache_tokens, choose a smaller "
                    "model or precision, or join a larger cluster with --address."
                )
            for kind, n in needs.items():
                free[room[0]][kind] = free[room[0]].get(kind, 0) - n
            _take(shares[room[0]], needs["GPU"])
    if gpus:
        room_for_units(gpus, shares)
