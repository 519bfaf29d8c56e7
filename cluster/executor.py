"""The protocol of an executor, and the backlog of units that it works through."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from typing import Protocol

from cueforge.cluster.health import Health
from cueforge.cluster.progress import Log, Progress
from cueforge.cluster.spending.budget import Budget
from cueforge.cluster.units import Outcome, Unit, forget
from cueforge.cluster.user_code.snapshot import Snapshot
from cueforge.cluster.worker import Report
from cueforge.models.registry import Ready
from cueforge.schemas.io.store import Store
from cueforge.schemas.records.spending import Spent
from cueforge.schemas.spending import summed

TICK_SECONDS = 0.5
"""How often an executor reads its workers' reports."""


class Followers(Protocol):
    """A source of units whose inputs depend on other units' outcomes. They need no GPU and no user's code."""

    roles: Collection[str]

    def release(self, outcomes: Mapping[str, Outcome]) -> list[Unit]:
        """Return the units that may start, and have not been returned before. Each must have a scope of its own."""


class Backlog:
    """The unfinished units of one run: which may start, how each ended, and whether to abort.

    `outcomes` holds the units that finished earlier, and receives the others' outcomes.
    """

    def __init__(
        self,
        units: Sequence[Unit],
        outcomes: dict[str, Outcome],
        progress: Progress,
        followers: Followers | None = None,
    ) -> None:
        self.units = [unit for unit in units if unit.name not in outcomes]
        self.roles = {role for unit in self.units for role in unit.roles}.union(followers.roles if followers else ())
        self._followers = followers
        self.code = Snapshot.merged(unit.code for unit in self.units if unit.code)
        self.progress = progress
        self.spent: tuple[Spent, ...] = ()
        """What the workers have reported."""
        self._outcomes = outcomes
        self._done_before = [unit for unit in units if unit.name in outcomes]
        self._health = Health(units, outcomes)
        self._left = len(self.units)
        self._abort_reason: str | None = None
        self.startable: list[Unit] = []
        """The units that wait for no other unit at the start."""
        self._waiting_for: defaultdict[str, list[Unit]] = defaultdict(list)
        for unit in self.units:
            if unit.after is None or unit.after in outcomes:
                self.startable.append(unit)
            else:
                self._waiting_for[unit.after].append(unit)

    @property
    def active(self) -> bool:
        """Whether units are left, and the run is not aborted."""
        return bool(self._left) and not self._abort_reason

    def finish(self, unit: Unit, outcome: Outcome) -> list[Unit]:
        """Record a unit's outcome, and return the units that may start now. If it failed, those fail with it."""
        self._outcomes[unit.name] = outcome
        self._left -= 1
        self._health.record_finished(unit)
        waiting = self._waiting_for.pop(unit.name, [])
        if outcome.error is None:
            return waiting + self._released()
        for other in waiting:
            self.finish(other, Outcome(fingerprint=other.fingerprint, error=outcome.error))
        return []

    def _released(self) -> list[Unit]:
        units = self._followers.release(self._outcomes) if self._followers and not self._abort_reason else []
        for unit in units:
            self.units.append(unit)
            self._left += 1
            self._health.add(unit)
            self.progress.add(unit)
        return units

    def read(self, report: Report) -> None:
        """Take in a worker's progress, spending and error counts."""
        self.progress.tallies |= {name: tally for name, tally in report.tallies.items() if name not in self._outcomes}
        self.spent = summed([*self.spent, *report.spent])
        self._health.read(report.counts)
        self.abort(report.stopped)

    def tick(self) -> None:
        """Show the progress, and abort if the errors so far mean that the run cannot succeed."""
        self.progress.show()
        self.abort(self._health.abort_reason())

    def abort(self, reason: str | None) -> None:
        """Abort the run if there is a reason. The first reason is the one reported."""
        self._abort_reason = self._abort_reason or reason

    def close(self, store: Store, log: Log) -> None:
        """After an abort, give every unfinished unit an outcome with the reason."""
        unusable_roles = set(self._health.unusable_roles())
        if not self._left and not unusable_roles:
            return
        log(error := f"stopped early, since {self._abort_reason or self._health.abort_reason()}")
        for unit in (*self._done_before, *self.units):
            # If this unit stayed finished, a repeated run would not ask again for the replies that were not journalled.
            if unusable_roles.intersection(unit.roles):
                forget(unit, store)
                self._outcomes.pop(unit.name, None)
            self._outcomes.setdefault(unit.name, Outcome(fingerprint=unit.fingerprint, error=error))


class Executor(Protocol):
    """Where units and models run. Every executor gives the same outcomes and the same files."""

    def check_fit(self) -> str:
        """Check that the models fit on the nodes that are there now. Return a line that says so, or raise."""

    def check(self, out: Store | None, split: Store | None) -> list[str]:
        """Check that every node can run units and reach this storage. Return a line for each check, or raise."""

    def check_gpus(self, most: int) -> list[str]:
        """Compute on the GPUs that models may get; no replica needs more than `most`. Return a line for each node."""

    def run(self, backlog: Backlog, models: Mapping[str, Ready], store: Store, budget: Budget | None) -> None:
        """Run units while the backlog is active. Models stay loaded for the next call, if it has them too."""

    def close(self) -> None:
        """Unload the models, and stop all that this executor started."""
