"""A command's budget as a Ray actor, which every replica asks. It exists only under a cap."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import Any

import ray
from ray.exceptions import ActorDiedError, RayError

from cueforge.cluster.on_ray.nodes import pinned_to
from cueforge.cluster.on_ray.pending_calls import UNBOUNDED
from cueforge.cluster.on_ray.replicas.actor import process_id
from cueforge.cluster.spending.budget import Budget
from cueforge.schemas.errors import CueforgeError


class _BudgetActor:
    def __init__(self, budget: Budget) -> None:
        self._budget = budget
        self._watching: dict[str, asyncio.Task[None]] = {}

    async def reserve(self, name: str, replica: Any, call: str, amount: float, begun: bool) -> bool:
        if name not in self._watching:
            self._watching[name] = asyncio.create_task(self._watch(name, replica))
        return await self._budget.reserve(name + call, amount, begun)

    async def settle(self, name: str, call: str, cost: float, keep: float) -> None:
        await self._budget.settle(name + call, cost, keep)

    async def _watch(self, name: str, replica: Any) -> None:
        """Wait until a replica's process is lost. Other calls would otherwise wait for ever for what it reserved."""
        with suppress(RayError):
            await replica.wait_for_death.remote(name)
        self._budget.forfeit(name)
        del self._watching[name]

    async def close(self) -> Budget:
        self._budget.forfeit()
        return self._budget


@dataclass(frozen=True)
class RemoteCap:
    """The budget, as a replica's actor reaches it. If the budget is lost, no request is admitted."""

    actor: Any

    async def reserve(self, call: str, amount: float, begun: bool) -> bool:
        replica = ray.get_runtime_context().current_actor
        with suppress(RayError):
            return bool(await self.actor.reserve.remote(process_id(), replica, call, amount, begun))
        return False

    async def settle(self, call: str, cost: float, keep: float) -> None:
        while True:
            try:
                await self.actor.settle.remote(process_id(), call, cost, keep)
            except ActorDiedError:
                return
            except RayError:  # other calls wait for this one's reservation
                await asyncio.sleep(1)
            else:
                return


@contextmanager
def budget_actor(budget: Budget | None, node: str) -> Iterator[RemoteCap | None]:
    """Serve a budget from an actor on this node, and bring `budget` up to date afterwards."""
    if budget is None:
        yield None
        return
    actor_class = ray.remote(_BudgetActor).options(
        num_cpus=0, max_concurrency=UNBOUNDED, scheduling_strategy=pinned_to(node)
    )
    actor: Any = actor_class.remote(budget)
    try:
        yield RemoteCap(actor)
        try:
            vars(budget).update(vars(ray.get(actor.close.remote())))
        except RayError as error:
            raise CueforgeError(
                "The process that keeps --max-cost was lost, so no more calls were made. The replies so far are kept. "
                "Repeat the command to go on."
            ) from error
    finally:
        ray.kill(actor)
