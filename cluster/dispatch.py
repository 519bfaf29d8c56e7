"""The driver's loop: hand units to workers, replace a worker that dies, collect outcomes."""

import time
from collections import Counter, deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

import ray
from ray.exceptions import RayError

from cueforge.cluster.progress import Log, Progress
from cueforge.cluster.units import Outcome, Unit
from cueforge.configs.model import Cluster

_TRIES = 3
_TIDY_SECONDS = 5


def _stop(workers: Sequence[Any]) -> None:
    try:
        ray.wait([worker.tidy.remote() for worker in workers], num_returns=len(workers), timeout=_TIDY_SECONDS)
    finally:
        for worker in workers:
            ray.kill(worker)


class Dispatcher:
    """`start` makes a worker that reserves so many GPUs. `room` is how many units that need GPUs fit at once.

    Each such unit has a worker to itself, so that it finds its GPUs empty.
    """

    def __init__(
        self, settings: Cluster, start: Callable[[float], Any], room: int, progress: Progress, log: Log
    ) -> None:
        self._settings = settings
        self._start = start
        self._room = min(room, settings.workers)
        self._progress = progress
        self._log = log
        self._workers: list[Any] = []
        self._running: dict[Any, tuple[Unit, Any]] = {}
        self._queue: deque[Unit] = deque()
        self._gpu_queue: deque[Unit] = deque()
        self._blocked: dict[str, list[Unit]] = {}
        self._deaths: Counter[str] = Counter()

    def run(self, units: Sequence[Unit], outcomes: dict[str, Outcome]) -> None:
        """Adds each unit's outcome to `outcomes`."""
        self._outcomes = outcomes
        for unit in units:
            if unit.after is None or unit.after in outcomes:
                self._queue_of(unit).append(unit)
            else:
                self._blocked.setdefault(unit.after, []).append(unit)
        self._workers = [self._start(0) for _ in range(min(self._settings.workers, sum(not one.gpus for one in units)))]
        polled = time.monotonic()
        try:
            while self._queue or self._gpu_queue or self._running:
                self._hand_out()
                for done in ray.wait(list(self._running), timeout=1)[0]:
                    self._collect(done)
                if time.monotonic() - polled > 2:
                    self._poll()
                    polled = time.monotonic()
        finally:
            _stop([*self._workers, *self._gpu_workers()])

    def _queue_of(self, unit: Unit) -> deque[Unit]:
        return self._gpu_queue if unit.gpus else self._queue

    def _gpu_workers(self) -> list[Any]:
        return [worker for unit, worker in self._running.values() if unit.gpus]

    def _hand_out(self) -> None:
        while self._gpu_queue and len(self._gpu_workers()) < self._room:
            unit = self._gpu_queue.popleft()
            worker = self._start(unit.gpus)
            self._running[worker.run.remote(unit)] = unit, worker
        while self._queue:
            loads = Counter(worker for _, worker in self._running.values())
            free = [worker for worker in self._workers if loads[worker] < self._settings.units_per_worker]
            if not free:
                return
            unit = self._queue.popleft()
            # A worker that has the scope's journal open can share calls that are still in flight.
            near = [worker for other, worker in self._running.values() if other.scope == unit.scope]
            worker = min(free, key=lambda worker: (worker not in near, loads[worker]))
            self._running[worker.run.remote(unit)] = unit, worker

    def _collect(self, done: Any) -> None:
        unit, worker = self._running.pop(done)
        try:
            outcome, self._progress.tallies[unit.name] = ray.get(done)
        except RayError as error:
            if unit.gpus or worker in self._workers:
                self._log(f"a worker was lost ({type(error).__name__}); its units go on from the journal")
                ray.kill(worker)
            if worker in self._workers:
                self._workers[self._workers.index(worker)] = self._start(0)
            self._deaths[unit.name] += 1
            if self._deaths[unit.name] < _TRIES:
                self._queue_of(unit).appendleft(unit)
                return
            outcome = Outcome(fingerprint=unit.fingerprint, error=f"its worker was lost {_TRIES} times: {error}")
        if unit.gpus:
            _stop([worker])
        self._settle(unit, outcome)

    def _settle(self, unit: Unit, outcome: Outcome) -> None:
        self._outcomes[unit.name] = outcome
        for waiting in self._blocked.pop(unit.name, ()):
            if outcome.error is None:
                self._queue_of(waiting).append(waiting)
            else:
                self._settle(waiting, Outcome(fingerprint=waiting.fingerprint, error=outcome.error))

    def _poll(self) -> None:
        asked = [worker.tallies.remote() for worker in (*self._workers, *self._gpu_workers())]
        for reply in ray.wait(asked, num_returns=len(asked), timeout=1)[0]:
            with suppress(RayError):  # a lost worker is met when its units are collected
                self._progress.tallies.update(ray.get(reply))
        self._progress.show()
