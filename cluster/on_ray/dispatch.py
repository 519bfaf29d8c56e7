"""The driver's loop: send units to workers, collect outcomes, and abort a run that cannot succeed."""

import time
from collections import Counter, deque
from collections.abc import Sequence
from functools import partial

from ray.exceptions import RayError

from cueforge.cluster.health import Health
from cueforge.cluster.on_ray.nodes import Nodes
from cueforge.cluster.on_ray.pools import Pools
from cueforge.cluster.on_ray.watch import Watch
from cueforge.cluster.on_ray.workers import Crew, Member
from cueforge.cluster.progress import Log, Progress
from cueforge.cluster.units import Outcome, Unit, forget
from cueforge.cluster.worker import MADE, REPLAYED, Report

_TRIES = 3
_TICK_SECONDS = 0.5


class Dispatcher:
    """Runs each unit that has no entry in `outcomes`, and adds its outcome there."""

    def __init__(
        self,
        units: Sequence[Unit],
        outcomes: dict[str, Outcome],
        crew: Crew,
        progress: Progress,
        log: Log,
        watch: Watch,
    ) -> None:
        self._pending = [unit for unit in units if unit.name not in outcomes]
        self._outcomes = outcomes
        self._crew = crew
        self._progress = progress
        self._log = log
        self._watch = watch
        self._health = Health(units, self._pending)
        self._queue: deque[Unit] = deque()
        self._solo_queue: deque[Unit] = deque()
        self._blocked: dict[str, list[Unit]] = {}
        self._deaths: Counter[str] = Counter()
        self._furthest: Counter[str] = Counter()
        self._left = len(self._pending)
        self._doom: str | None = None

    def run(self, nodes: Nodes, pools: Pools) -> None:
        for unit in self._pending:
            if unit.after is None or unit.after in self._outcomes:
                self._enqueue(unit)
            else:
                self._blocked.setdefault(unit.after, []).append(unit)
        ticked = time.monotonic()
        try:
            while self._left and not self._doom:
                self._hand_out()
                self._crew.inform()
                self._watch.turn(_TICK_SECONDS)
                if time.monotonic() - ticked >= _TICK_SECONDS:
                    ticked = time.monotonic()
                    nodes.refresh()
                    pools.tend(sum((Counter(member.demands) for member in self._crew.members), Counter[str]()))
                    self._poll(*self._crew.members)
                    self._progress.show()
                    self._doom = self._doom or pools.doom() or self._crew.doom() or self._health.doom()
        finally:
            self._crew.dismiss(*self._crew.members)
        useless = set(self._health.useless())
        if self._left or useless:
            self._log(error := f"stopped early, since {self._doom or self._health.doom()}")
            for unit in self._pending:
                # If this unit stayed finished, a repeated run would not see its bad replies, and would not abort.
                if useless.intersection(unit.roles):
                    forget(unit, self._crew.store)
                    self._outcomes.pop(unit.name, None)
                self._outcomes.setdefault(unit.name, Outcome(fingerprint=unit.fingerprint, error=error))

    def _enqueue(self, unit: Unit, first: bool = False) -> None:
        """Queue a unit. Its last try gets its own worker, so a unit that crashes workers cannot fail other units."""
        queue = self._solo_queue if unit.gpus or self._deaths[unit.name] == _TRIES - 1 else self._queue
        (queue.appendleft if first else queue.append)(unit)

    def _hand_out(self) -> None:
        for queue, find in ((self._solo_queue, self._crew.solo), (self._queue, self._crew.shared)):
            while queue and (member := find(queue[0])):
                unit = queue.popleft()
                member.units[unit.name] = unit
                if member.started:
                    self._send(member, unit)
                else:
                    self._poll(member)

    def _send(self, member: Member, unit: Unit) -> None:
        self._watch.add(member.actor.run_and_report.remote(unit), partial(self._collect, member, unit))

    def _collect(self, member: Member, unit: Unit, result: tuple[Outcome, Counter[str], Report] | RayError) -> None:
        if member not in self._crew.members:
            return
        if isinstance(result, RayError):
            self._lose(member, result)
            return
        del member.units[unit.name]
        outcome, self._progress.tallies[unit.name], report = result
        self._health.read(report.signs)
        if member.solo:
            self._crew.dismiss(member)
        self._settle(unit, outcome)

    def _lose(self, member: Member, error: RayError) -> None:
        self._log(f"a worker was lost ({type(error).__name__}); its units go on from the journal")
        self._crew.lose(member, error)
        for unit in reversed(member.units.values()):
            tally = self._progress.tallies.pop(unit.name, Counter())
            if tally[MADE] + tally[REPLAYED] > self._furthest[unit.name]:  # it progressed: likely preemption
                self._furthest[unit.name], self._deaths[unit.name] = tally[MADE] + tally[REPLAYED], 0
            self._deaths[unit.name] += member.started
            if self._deaths[unit.name] < _TRIES:
                self._enqueue(unit, first=True)
            else:
                lost = f"its worker was lost {_TRIES} times: {error}"
                self._settle(unit, Outcome(fingerprint=unit.fingerprint, error=lost))

    def _settle(self, unit: Unit, outcome: Outcome) -> None:
        self._outcomes[unit.name] = outcome
        self._left -= 1
        self._health.settled(unit)
        for waiting in self._blocked.pop(unit.name, ()):
            if outcome.error is None:
                self._enqueue(waiting)
            else:
                self._settle(waiting, Outcome(fingerprint=waiting.fingerprint, error=outcome.error))

    def _poll(self, *members: Member) -> None:
        for member in members:
            if not member.polled:
                member.polled = True
                self._watch.add(member.actor.poll.remote(), partial(self._read, member))

    def _read(self, member: Member, result: tuple[Report, dict[str, int]] | RayError) -> None:
        if member not in self._crew.members:
            return
        if isinstance(result, RayError):
            self._lose(member, result)
            return
        report, member.demands = result
        member.polled = False
        if not member.started:
            member.started = True
            for unit in member.units.values():
                self._send(member, unit)
        self._progress.tallies |= {name: tally for name, tally in report.tallies.items() if name in member.units}
        self._health.read(report.signs)
        self._doom = self._doom or report.stopped
