"""Downloading a model's weights on the nodes that may run it, before their GPUs are held."""

import time
from collections.abc import Collection
from functools import partial
from typing import Any

import ray
from ray.exceptions import RayError

from cueforge.cluster.on_ray.nodes import Nodes, pinned_to
from cueforge.cluster.on_ray.pending_calls import PendingCalls, cause_of
from cueforge.cluster.on_ray.replicas.pool import Pool
from cueforge.cluster.progress import Log
from cueforge.cluster.user_code.snapshot import prefer_copies
from cueforge.configs.model import ModelSpec
from cueforge.models.registry import backend_class


def _prepare(spec: ModelSpec, revision: str | None) -> None:
    """Fetch a model at the driver's revision. It is named only if needed, since some backends take none."""
    prefer_copies()
    backend = backend_class(spec)
    if backend.prepare(spec, frozenset()).card.revision != revision:
        backend.prepare(spec.model_copy(update={"revision": revision}), frozenset())


class Downloads:
    """The downloads of one command. None is awaited for longer than `patience` seconds."""

    def __init__(self, patience: float, nodes: Nodes, calls: PendingCalls, log: Log) -> None:
        self._patience = patience
        self._nodes = nodes
        self._calls = calls
        self._log = log
        self._tasks: dict[tuple[str, str], Any] = {}
        """By pool's key and node."""
        self._deadlines: dict[tuple[Pool, str], float] = {}
        """For the downloads that are still awaited, by pool and node."""

    def start(self, pools: Collection[Pool]) -> None:
        """Start these models' downloads on the nodes that have GPUs free for them. The driver's has them already."""
        for pool in (pool for pool in pools if pool.model.spec.gpus):
            for node, free in self._nodes.free().items():
                is_new = node != self._nodes.driver_node and (pool.key, node) not in self._tasks
                if is_new and free.get("GPU", 0) >= pool.model.spec.gpus:
                    self._start(pool, node)

    def are_done(self, pools: Collection[Pool]) -> bool:
        """Return whether each of these models' downloads has ended, or is no longer awaited."""
        for (pool, node), deadline in list(self._deadlines.items()):
            if time.monotonic() > deadline:
                self._log(f"{self._nodes.name(node)} is still fetching models.{pool.role}; the run no longer waits")
                del self._deadlines[pool, node]
        return not any(pool in pools for pool, _ in self._deadlines)

    def cancel(self) -> None:
        for task in self._tasks.values():
            ray.cancel(task, force=True)

    def _start(self, pool: Pool, node: str) -> None:
        self._log(f"fetching the weights of models.{pool.role} on {self._nodes.name(node)}")
        self._deadlines[pool, node] = time.monotonic() + self._patience
        # The process exits after its one call, which frees the libraries that it imported.
        prepare = ray.remote(max_calls=1)(_prepare).options(
            num_cpus=0, max_retries=0, runtime_env=pool.runtime_env, scheduling_strategy=pinned_to(node)
        )
        self._tasks[pool.key, node] = task = prepare.remote(pool.model.spec, pool.model.prepared.card.revision)
        self._calls.add(task, partial(self._on_ended, pool, node))

    def _on_ended(self, pool: Pool, node: str, error: RayError | None) -> None:
        self._deadlines.pop((pool, node), None)
        if error:
            cause = cause_of(error)
            self._log(f"{self._nodes.name(node)} did not fetch models.{pool.role}; a replica would try again: {cause}")
