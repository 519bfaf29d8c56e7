"""The executor that runs units and models in this process, for debugging and for small jobs."""

import asyncio
import gc
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, nullcontext, suppress
from contextvars import Context
from functools import partial

import cloudpickle

from cueforge.cluster.cuda import check_gpus
from cueforge.cluster.executor import TICK_SECONDS, Backlog
from cueforge.cluster.scratch import LOCAL_CLEANUP
from cueforge.cluster.serving import PoolClient, Replica, Served, batch_routes, billed, pool_key
from cueforge.cluster.spending.budget import Budget
from cueforge.cluster.units import Unit
from cueforge.cluster.worker import Worker
from cueforge.configs.model import Cluster
from cueforge.models.billing.account import Terms
from cueforge.models.billing.responses import Kept
from cueforge.models.registry import Ready
from cueforge.schemas.base import Record
from cueforge.schemas.io.store import Store

_STOPPED = "the run was stopped"


def _in_event_loop() -> bool:
    """Return whether this thread already runs an event loop, as a notebook's does."""
    with suppress(RuntimeError):
        return asyncio.get_running_loop().is_running()
    return False


async def _call_in_new_context(
    replica: Replica, request: Record, caller: str, terms: Terms | None, paid: Kept | None
) -> Served:
    """Call a replica without the unit's context variables, so that the model's work is not timed as the unit's."""
    return await asyncio.create_task(replica.call(request, caller, terms, paid), context=Context())


class LocalExecutor:
    """An executor with one worker, and one replica of each model or mirror, on one event loop."""

    def __init__(self, settings: Cluster) -> None:
        self._settings = settings
        self._runner = asyncio.Runner(loop_factory=asyncio.new_event_loop)
        self._clients: dict[str, PoolClient] = {}

    def check(self, out: Store | None, split: Store | None) -> list[str]:
        return ["executor: local, so all models share this process"]

    def check_gpus(self, most: int) -> list[str]:
        return [check_gpus(most, "this machine")]

    def run(self, backlog: Backlog, models: Mapping[str, Ready], store: Store, budget: Budget | None) -> None:
        work = self._run(backlog, models, store, budget)
        if not _in_event_loop():
            self._runner.run(work)
            return
        with ThreadPoolExecutor(1) as thread:
            try:
                thread.submit(self._runner.run, work).result()
            except KeyboardInterrupt:
                backlog.abort(_STOPPED)
                raise

    def close(self) -> None:
        self._clients.clear()
        with ThreadPoolExecutor(1) as thread:  # the caller's thread may have a running loop
            thread.submit(self._runner.close).result()

    async def _run(self, backlog: Backlog, models: Mapping[str, Ready], store: Store, budget: Budget | None) -> None:
        wanted = {pool_key(model) for model in models.values()}
        if self._clients.keys() - wanted:
            self._clients = {pool: client for pool, client in self._clients.items() if pool in wanted}
            gc.collect()  # a client is in a reference cycle, which would keep its model's weights in memory
        routes = batch_routes({role: models[role] for role in backlog.roles}, store)
        for role in sorted(backlog.roles - routes.keys()):
            if error := await self._load(models[role]):
                backlog.abort(f"models.{role} cannot be loaded: {error}")
                return
            routes[role] = self._clients[pool_key(models[role])].route
        with ExitStack() as cleanup:
            LOCAL_CLEANUP.set(cleanup)
            await self._run_units(backlog, Worker(store, billed(routes, models, budget)))

    async def _load(self, model: Ready) -> str | None:
        """Load a model unless it is loaded already, and return an error message or None."""
        if pool_key(model) in self._clients:
            return None
        replicas = {}
        for number, spec in enumerate(model.spec.endpoints()):
            replica = Replica()
            if error := await replica.load(spec, model.prepared.card):
                return error
            replicas[str(number)] = partial(_call_in_new_context, replica)
        client = self._clients[pool_key(model)] = PoolClient(model)
        client.offer(replicas)
        return None

    async def _run_units(self, backlog: Backlog, worker: Worker) -> None:
        slots, gpus, ended = asyncio.Semaphore(self._settings.units_per_worker), asyncio.Lock(), asyncio.Event()

        async def run(unit: Unit) -> None:
            async with gpus if unit.gpus else nullcontext(), slots:
                # Each unit gets its own copy of its input, as it does on Ray.
                outcome, tally = await worker.run(cloudpickle.loads(cloudpickle.dumps(unit)))
            backlog.read(worker.report())
            backlog.progress.tallies[unit.name] = tally
            if backlog.active:
                for next_unit in backlog.finish(unit, outcome):
                    tasks.create_task(run(next_unit))
            if not backlog.active:
                ended.set()

        async with asyncio.TaskGroup() as tasks:
            for unit in backlog.startable:
                tasks.create_task(run(unit))
            try:
                while backlog.active:
                    with suppress(TimeoutError):
                        await asyncio.wait_for(ended.wait(), TICK_SECONDS)
                    backlog.read(worker.report())
                    backlog.tick()
            finally:
                await worker.stop(_STOPPED)
                backlog.read(worker.report()._replace(stopped=None))
