"""The Ray actors: replicas of a model, and workers that call them."""

import os
import zlib
from collections import defaultdict
from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any

import ray
from ray.exceptions import RayError

from cueforge.cluster.fit import demand
from cueforge.cluster.scratch import remove_scratch
from cueforge.cluster.worker import Route, Worker
from cueforge.models.backend import Backend
from cueforge.models.protocols import ModelError
from cueforge.models.registry import Ready, backend_class
from cueforge.schemas.base import Record
from cueforge.schemas.store import Store

_RESTARTS = 3
_UNBOUNDED = 100_000  # backends and the driver bound the work themselves


class Replica:
    def __init__(self, model: Ready, secrets: Mapping[str, str]) -> None:
        os.environ.update(secrets)
        os.environ.setdefault("THP_MEM_ALLOC_ENABLE", "1")  # torch then takes far fewer page faults
        self._name = model.prepared.card.name
        self._backend: Backend | Exception
        try:
            self._backend = backend_class(model.spec)(model.spec, model.prepared.card)
        except Exception as error:  # each call reports it, which a dead actor could not
            self._backend = error

    async def place(self) -> tuple[str, list[str]]:
        """Its node, and its GPUs there."""
        return ray.get_runtime_context().get_node_id(), [str(gpu) for gpu in ray.get_gpu_ids()]

    async def call(self, request: Record) -> Record | str:
        """The reply, or what went wrong."""
        try:
            if isinstance(self._backend, Exception):
                raise self._backend
            reply, seconds = await self._backend.timed(request)
            return reply.model_copy(update={"seconds": seconds})
        except ModelError as error:
            return str(error)
        except Exception as error:
            return f"{self._name}: {type(error).__name__}: {error}"


class Pool:
    """A scope's requests go to one replica, which has its prefixes, until that one is full."""

    def __init__(self, model: Ready) -> None:
        needs, key = demand(model), model.spec.api_key_env
        actor = ray.remote(Replica).options(
            num_cpus=needs["CPU"],
            num_gpus=needs["GPU"],
            memory=needs["memory"] or None,
            max_restarts=_RESTARTS,
            max_task_retries=_RESTARTS,
            max_concurrency=_UNBOUNDED,
        )
        # As an argument, not in a runtime environment, which Ray would write to its logs.
        secrets = {key: os.environ[key]} if model.spec.base_url and key in os.environ else {}
        self.model = model
        self._replicas: list[Any] = [actor.remote(model, secrets) for _ in range(model.spec.replicas)]
        self._load = [0] * model.spec.replicas

    async def send(self, request: Record, scope: str) -> Record:
        index = zlib.crc32(scope.encode()) % len(self._replicas)
        if self._load[index] >= self.model.spec.concurrency:
            index = self._load.index(min(self._load))
        self._load[index] += 1
        try:
            reply: Record | str = await self._replicas[index].call.remote(request)
        except RayError as error:
            name = self.model.prepared.card.name
            reply = f"{name}: its process died again and again ({type(error).__name__}); is memory short?"
        finally:
            self._load[index] -= 1
        if isinstance(reply, str):
            raise ModelError(reply)
        return reply

    def places(self) -> list[tuple[str, list[str]]]:
        """Waits until every replica has started."""
        found = []
        for reply in [replica.place.remote() for replica in self._replicas]:
            with suppress(RayError):  # one that cannot start holds nothing, and its calls will say so
                found.append(ray.get(reply))
        return found

    def close(self) -> None:
        for replica in self._replicas:
            ray.kill(replica)


class WorkerProcess(Worker):
    async def tidy(self) -> None:
        remove_scratch()


def free_gpus(pools: Iterable[Pool]) -> list[list[float]]:
    """By node, the share of each GPU that the pools leave, once they hold theirs."""
    held: defaultdict[str, defaultdict[str, float]] = defaultdict(lambda: defaultdict(float))
    for pool in pools:
        for node, gpus in pool.places() if pool.model.spec.gpus else ():
            for gpu in gpus:
                held[node][gpu] += min(pool.model.spec.gpus, 1)
    free = []
    for node in ray.nodes():  # type: ignore[no-untyped-call]
        if node["Alive"]:
            shares = [1 - share for share in held[node["NodeID"]].values()]
            free.append(shares + [1.0] * (int(node["Resources"].get("GPU", 0)) - len(shares)))
    return free


def start_worker(store: Store, pools: Mapping[str, Pool], gpus: float) -> Any:
    routes = {role: Route(pool.model.identity, pool.send) for role, pool in pools.items()}
    actor = ray.remote(WorkerProcess).options(num_cpus=0, num_gpus=gpus, max_concurrency=_UNBOUNDED)
    return actor.remote(store, routes)
