"""The executor that runs units and models in this process, for debugging and for small jobs."""

import asyncio
import gc
import sys
from collections import Counter
from collections.abc import Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, nullcontext, suppress
from contextvars import Context
from dataclasses import dataclass, replace
from functools import partial

import cloudpickle

from cueforge.cluster.cuda import check_gpus
from cueforge.cluster.executor import TICK_SECONDS, Backlog
from cueforge.cluster.local.loop_thread import LoopThread
from cueforge.cluster.routes import batch_routes, billed
from cueforge.cluster.serving import CallReplica, PoolClient, Replica, Served, pool_key
from cueforge.cluster.spending.budget import Budget
from cueforge.cluster.units import Unit
from cueforge.cluster.worker import ModelCall, Route, Worker
from cueforge.configs.model import Cluster, ModelSpec
from cueforge.models.billing.account import Terms
from cueforge.models.billing.responses import Kept
from cueforge.models.registry import Ready
from cueforge.schemas.base import Record
from cueforge.schemas.io.processes import collect_garbage_rarely
from cueforge.schemas.io.store import Store

_STOPPED = "the run was stopped"
_OPEN_FILES = 65_536
_SWITCH_SECONDS = 0.0005


def is_endpoint(spec: ModelSpec) -> bool:
    """Return whether a model is behind a server, and is reached by a built-in backend."""
    return bool(spec.base_url) and not spec.has_own_backend


@contextmanager
def _tuned_interpreter() -> Iterator[None]:
    """Make garbage collection rare, and let the endpoints' thread take its turn soon when a unit is computing."""
    with ExitStack() as stack:
        stack.callback(gc.set_threshold, *gc.get_threshold())
        stack.callback(sys.setswitchinterval, sys.getswitchinterval())
        stack.callback(gc.unfreeze)
        collect_garbage_rarely()
        sys.setswitchinterval(_SWITCH_SECONDS)
        yield


def _allow_many_connections() -> None:
    """Raise the limit on open files, which is often 1,024 or less, as Ray does for its processes."""
    with suppress(ImportError, ValueError, OSError):
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= soft < _OPEN_FILES:  # a negative limit means none
            resource.setrlimit(resource.RLIMIT_NOFILE, (hard if 0 <= hard < _OPEN_FILES else _OPEN_FILES, hard))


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


async def _send_on(thread: LoopThread, route: Route, call: ModelCall) -> Record:
    """Queue and send a call on the endpoints' thread. Only the worker's thread changes the unit's counters."""
    tally: Counter[str] = Counter()

    async def send() -> Record:
        return await route.send(call._replace(tally=tally))

    try:
        return await thread.run(send())
    finally:
        call.tally.update(tally)


@dataclass(frozen=True)
class _SharedBudget:
    """A budget that models on any event loop can use, since it runs on one."""

    budget: Budget
    thread: LoopThread

    async def reserve(self, call: str, amount: float, begun: bool) -> bool:
        return await self.thread.run(self.budget.reserve(call, amount, begun))

    async def settle(self, call: str, cost: float, keep: float) -> None:
        await self.thread.run(self.budget.settle(call, cost, keep))


class LocalExecutor:
    """An executor with one worker, and one replica of each model or mirror.

    Endpoints are called from a thread of their own. So a unit that blocks the worker's event loop neither leaves them
    idle nor adds to their latencies.
    """

    def __init__(self, settings: Cluster) -> None:
        self._settings = settings
        self._runner = asyncio.Runner(loop_factory=asyncio.new_event_loop)
        self._endpoints = LoopThread("endpoints")
        self._routes: dict[str, Route] = {}
        """The route to each loaded model, by pool."""
        _allow_many_connections()

    def check_fit(self) -> str:
        return "executor: local, so all models share this process"

    def check(self, out: Store | None, split: Store | None) -> list[str]:
        return []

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
        self._routes.clear()
        with ThreadPoolExecutor(1) as thread:  # the caller's thread may have a running loop
            thread.submit(self._runner.close).result()
        self._endpoints.close()

    async def _run(self, backlog: Backlog, models: Mapping[str, Ready], store: Store, budget: Budget | None) -> None:
        wanted = {pool_key(model) for model in models.values()}
        if self._routes.keys() - wanted:
            self._routes = {pool: route for pool, route in self._routes.items() if pool in wanted}
            gc.collect()  # a client is in a reference cycle, which would keep its model's weights in memory
        routes = batch_routes({role: models[role] for role in backlog.roles}, store)
        for role in sorted(backlog.roles - routes.keys()):
            loading = self._load(models[role])
            if error := await (self._endpoints.run(loading) if is_endpoint(models[role].spec) else loading):
                backlog.abort(f"models.{role} cannot be loaded: {error}")
                return
            routes[role] = self._routes[pool_key(models[role])]
        cap = _SharedBudget(budget, self._endpoints) if budget else None
        with _tuned_interpreter(), backlog.code.imported():
            await self._run_units(backlog, Worker(store, billed(routes, models, cap)))

    async def _load(self, model: Ready) -> str | None:
        """Load a model unless it is loaded already, and return an error message or None."""
        if pool_key(model) in self._routes:
            return None
        replicas: dict[str, CallReplica] = {}
        for number, spec in enumerate(model.spec.endpoints()):
            replica = Replica()
            if error := await replica.load(spec, model.prepared.card):
                return error
            replicas[str(number)] = replica.call if is_endpoint(spec) else partial(_call_in_new_context, replica)
        client = PoolClient(model)
        client.offer(replicas)
        route = client.route
        if is_endpoint(model.spec):
            route = replace(route, send=partial(_send_on, self._endpoints, route))
        self._routes[pool_key(model)] = route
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
                        async with asyncio.timeout(TICK_SECONDS):  # Python 3.11's wait_for can swallow a Ctrl-C
                            await ended.wait()
                    backlog.read(worker.report())
                    backlog.tick()
            finally:
                await worker.stop(_STOPPED)
                backlog.read(worker.report()._replace(stopped=None))
