"""The driver's loop: send units to workers, collect outcomes, and start a unit again if its worker is lost."""

import time
from collections import Counter, deque
from functools import partial

from ray.exceptions import RayError

from cueforge.cluster.executor import TICK_SECONDS, Backlog
from cueforge.cluster.on_ray.fit import summed
from cueforge.cluster.on_ray.nodes import Nodes
from cueforge.cluster.on_ray.pending_calls import PendingCalls
from cueforge.cluster.on_ray.replicas.pools import ReplicaPools
from cueforge.cluster.on_ray.workers import WorkerHandle, WorkerPool
from cueforge.cluster.progress import Log
from cueforge.cluster.units import Outcome, Unit
from cueforge.cluster.worker import MADE, REPLAYED, Report

# Any unit may have crashed a shared worker, and one loss of a unit's own worker may be a preemption.
_SHARED_TRIES, _TRIES = 2, 4


class Dispatcher:
    """Runs a backlog's units on a pool of workers."""

    def __init__(self, backlog: Backlog, pool: WorkerPool, log: Log, calls: PendingCalls) -> None:
        self._backlog = backlog
        self._pool = pool
        self._log = log
        self._calls = calls
        self._queue: deque[Unit] = deque()
        self._solo_queue: deque[Unit] = deque()
        self._deaths: Counter[str] = Counter()
        self._furthest: Counter[str] = Counter()
        """The most calls that each unit had completed when one of its workers was lost."""

    def run(self, nodes: Nodes, replicas: ReplicaPools) -> None:
        for unit in self._backlog.startable:
            self._enqueue(unit)
        ticked = time.monotonic()
        try:
            while self._backlog.active:
                self._assign()
                self._pool.announce_replicas()
                self._calls.wait(TICK_SECONDS)
                if time.monotonic() - ticked >= TICK_SECONDS:
                    ticked = time.monotonic()
                    nodes.refresh()
                    replicas.reconcile(summed(worker.demands for worker in self._pool.workers))
                    self._yield_gpus()
                    self._pool.stop_idle(gpus_wanted=any(unit.gpus for unit in self._solo_queue))
                    self._poll(*self._pool.workers)
                    self._backlog.abort(replicas.abort_reason() or self._pool.abort_reason())
                    self._backlog.tick()
        finally:
            self._pool.stop(*self._pool.workers)

    def _enqueue(self, unit: Unit, first: bool = False) -> None:
        """Queue a unit. Its last tries get their own worker, so a unit that crashes workers cannot fail other units."""
        queue = self._solo_queue if unit.gpus or self._deaths[unit.name] >= _SHARED_TRIES else self._queue
        (queue.appendleft if first else queue.append)(unit)

    def _assign(self) -> None:
        for queue, find in ((self._solo_queue, self._pool.solo), (self._queue, self._pool.shared)):
            while queue and (worker := find(queue[0])):
                unit = queue.popleft()
                worker.units[unit.name] = unit
                if worker.started:
                    self._send(worker, unit)
        self._poll(*(worker for worker in self._pool.workers if not worker.started))

    def _send(self, worker: WorkerHandle, unit: Unit) -> None:
        self._calls.add(worker.actor.run_and_report.remote(unit), partial(self._collect, worker, unit))

    def _collect(
        self, worker: WorkerHandle, unit: Unit, result: tuple[Outcome, Counter[str], Report] | RayError
    ) -> None:
        if worker not in self._pool.workers:
            return
        if isinstance(result, RayError):
            self._lose(worker, result)
            return
        del worker.units[unit.name]
        outcome, tally, report = result
        self._backlog.read(report)
        self._backlog.progress.tallies[unit.name] = tally
        if worker.solo:
            self._pool.stop(worker)
        for next_unit in self._backlog.finish(unit, outcome):
            self._enqueue(next_unit)

    def _lose(self, worker: WorkerHandle, error: RayError) -> None:
        self._log(f"a worker was lost ({type(error).__name__}); its units continue from the journal")
        self._pool.lose(worker, error)
        for unit in reversed(worker.units.values()):
            tally = self._backlog.progress.tallies.pop(unit.name, Counter())
            if tally[MADE] + tally[REPLAYED] > self._furthest[unit.name]:  # it progressed: likely preemption
                self._furthest[unit.name], self._deaths[unit.name] = tally[MADE] + tally[REPLAYED], 0
            if worker.started:
                self._deaths[unit.name] += 1
            if self._deaths[unit.name] < _TRIES:
                self._enqueue(unit, first=True)
            else:
                lost = f"its worker was lost {_TRIES} times: {error}"
                self._backlog.finish(unit, Outcome(fingerprint=unit.fingerprint, error=lost))

    def _yield_gpus(self) -> None:
        """Stop the workers that hold extra GPUs while a model waits for one. Their units would wait for that model."""
        for worker in self._pool.holding_awaited_gpus():
            self._log("stopping a worker, since a model needs its GPUs; its unit continues from the journal")
            self._pool.stop(worker)
            for unit in worker.units.values():
                self._backlog.progress.tallies.pop(unit.name, None)
                self._enqueue(unit, first=True)

    def _poll(self, *workers: WorkerHandle) -> None:
        for worker in workers:
            if not worker.polled:
                worker.polled = True
                self._calls.add(worker.actor.poll.remote(), partial(self._read, worker))

    def _read(self, worker: WorkerHandle, result: tuple[Report, dict[str, int], str] | RayError) -> None:
        if worker not in self._pool.workers:
            return
        if isinstance(result, RayError):
            self._lose(worker, result)
            return
        report, worker.demands, worker.node = result
        worker.polled = False
        if not worker.started:
            worker.started = True
            for unit in worker.units.values():
                self._send(worker, unit)
        self._backlog.read(report)
