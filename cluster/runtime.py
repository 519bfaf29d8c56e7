"""The cluster's interface for the factory and the evaluator: run these units with these models."""

import os
import signal
import threading
from collections import Counter
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, nullcontext
from functools import cached_property, partial
from types import FrameType

from cueforge.cluster.batch_files import BatchFiles
from cueforge.cluster.executor import Backlog, Executor, Followers
from cueforge.cluster.local.default import has_crashed, needs_no_cluster, noting_a_crash
from cueforge.cluster.local.executor import LocalExecutor
from cueforge.cluster.on_ray.connection import address_of_job, connect
from cueforge.cluster.progress import Log, Progress
from cueforge.cluster.spending.budget import checked_budget
from cueforge.cluster.units import CAPPED, WAITING, Outcome, Unit, finished
from cueforge.configs.model import Cluster
from cueforge.models.batch.backend import is_batch
from cueforge.models.registry import Ready
from cueforge.schemas.errors import CueforgeError, UsageError, WaitingForReplies
from cueforge.schemas.io.store import READERS, Store
from cueforge.schemas.records.spending import Spent
from cueforge.schemas.spending import summed, total
from cueforge.schemas.split import WORK

_VARIABLE = "CUEFORGE_EXECUTOR"


def _named_executor(settings: Cluster, address: str | None) -> str | None:
    """Return the executor that the user asked for, if any. The config and an address both override the environment."""
    if settings.executor == "local" and address:
        raise UsageError("cluster.executor is local, but --address names a Ray cluster. Remove one of them.")
    name = settings.executor or ("ray" if address else os.environ.get(_VARIABLE) or None)
    if name not in ("ray", "local", None):
        raise UsageError(f"{_VARIABLE} is {name!r}. Set it to ray or local.")
    return name


def _like_ctrl_c(number: int, frame: FrameType | None) -> None:
    """Handle a scheduler's SIGTERM. asyncio cancels its task at Ctrl-C, while an exception could be lost in a unit."""
    handler = signal.getsignal(signal.SIGINT)
    (handler if callable(handler) else signal.default_int_handler)(number, frame)


class Runtime(ExitStack):
    """Runs units on an executor, which starts only when there is work.

    `phases` are the sets of models that will be loaded together. `gpus` is the most that a unit of the last phase will
    need. That number is checked at the start, so that the first phase does not run in vain. `max_cost` caps
    what all calls of `run` spend together.
    """

    def __init__(
        self,
        settings: Cluster,
        address: str | None,
        phases: Sequence[Mapping[str, Ready]],
        gpus: float = 0,
        *,
        max_cost: float | None = None,
    ) -> None:
        super().__init__()
        self.log = Log()
        self._budget = None if max_cost is None else checked_budget(max_cost, phases, self.log)
        self._waiting: WaitingForReplies | None = None
        """The requests that this command has written. They must be announced, even if they have used up the cap."""
        self._spent: tuple[Spent, ...] = ()
        self.callback(self._log_spending)
        self._named = _named_executor(settings, address)
        self._local = self._named == "local"
        self._settings = settings
        self._address = address or address_of_job()
        self._phases = phases
        self._gpus = gpus
        self._batch_files: dict[str, BatchFiles] = {}
        """By output. A round of requests covers all calls of `run`."""
        self.all_finished = True
        """Whether every unit so far has finished, and would be skipped if the command were repeated."""

    @property
    def cost_left(self) -> float | None:
        """What is left of `max_cost`, or None if there is no cap."""
        return max(0, self._budget.limit - self._budget.spent) if self._budget else None

    def _log_spending(self) -> None:
        if calls := sum(entry.usage.calls for entry in self._spent):
            about = ", in part estimated" if any(entry.cost and entry.usage.estimated for entry in self._spent) else ""
            self.log(f"the cost of this command's {calls} calls{about}: {total(self._spent)}")

    @cached_property
    def executor(self) -> Executor:
        """The executor. The first use starts it."""
        executor: Executor
        if self._local:
            self.log("running in this process")
            if threading.current_thread() is threading.main_thread():
                self.callback(signal.signal, signal.SIGTERM, signal.signal(signal.SIGTERM, _like_ctrl_c))
            executor = LocalExecutor(self._settings)
        else:
            self.enter_context(connect(self._address, self.log))
            from cueforge.cluster.on_ray.executor import RayExecutor  # `connect` must be the first to import Ray

            executor = RayExecutor(self._settings, self._phases, self._gpus, self.log)
        self.callback(executor.close)
        return executor

    def run(
        self,
        units: Sequence[Unit],
        models: Mapping[str, Ready],
        store: Store,
        split: Store | None = None,
        followers: Followers | None = None,
    ) -> dict[str, Outcome]:
        """Run the units that are not finished, and return every unit's outcome by name.

        `followers` are asked for more units whenever one has finished. They are run even if they were finished before.
        `split` is a split that the units read. If a `batch` model has yet to reply, its requests are written, and
        WaitingForReplies is raised; or CueforgeError, if a unit failed too. If the cap stops a unit, CostLimitReached
        is raised, so that no caller takes the unit for failed.
        """
        batched = {role for role, model in models.items() if is_batch(model.spec)}
        if batched:
            self._read_replies(store)
        progress = Progress(self.log, units)
        with ThreadPoolExecutor(READERS) as readers:
            found = zip(units, readers.map(partial(finished, store=store), units), strict=True)
            outcomes = {unit.name: outcome for unit, outcome in found if outcome}
        for unit in units:
            if unit.name in outcomes:
                progress.tallies[unit.name] = Counter(unit.stages | {"units done before": 1})
        backlog = Backlog(units, outcomes, progress, followers)
        if backlog.active:
            if not (self._named or self._address or "executor" in vars(self)):
                self._local = self._suits_this_process(backlog, models, store)
            self.executor.check(store / WORK, split)
            try:
                with noting_a_crash(store) if self._local and not self._named else nullcontext():
                    self.executor.run(backlog, models, store, self._budget)
            finally:
                self._spent = summed([*self._spent, *backlog.spent])
        backlog.close(store, self.log)
        progress.finish()
        self.all_finished &= not any(unit.always for unit in units) and not any(one.error for one in outcomes.values())
        if self._budget and any(outcome.error == CAPPED for outcome in outcomes.values()):
            raise self._waiting or self._budget.error()
        if batched & backlog.roles:
            self._write_requests({unit.name: outcomes[unit.name] for unit in units}, models, store)
        return outcomes

    def _suits_this_process(self, backlog: Backlog, models: Mapping[str, Ready], store: Store) -> bool:
        every_model = (model for phase in (*self._phases, models) for model in phase.values())
        if not needs_no_cluster(backlog, every_model, self._gpus, self._settings):
            return False
        if crashed := has_crashed(store):
            self.log("an earlier command died while it ran in one process, so this one uses Ray")
        return not crashed

    def _read_replies(self, store: Store) -> None:
        if store.url not in self._batch_files:
            files = BatchFiles(store)
            if (new := files.read_replies()).total():
                self.log(f"read {new['replies']} new replies and {new['errors']} errors from batch files")
            self._batch_files[store.url] = files

    def _write_requests(self, outcomes: Mapping[str, Outcome], models: Mapping[str, Ready], store: Store) -> None:
        pending = [request for outcome in outcomes.values() for request in outcome.pending]
        budget = self._budget
        waiting = self._batch_files[store.url].write_requests(pending, models, budget.charge if budget else None)
        if not pending:
            return
        if budget and not waiting.requests:
            raise budget.error()
        self._waiting = waiting
        if failed := [f"{name}: {one.error}" for name, one in outcomes.items() if one.error not in (None, WAITING)]:
            raise CueforgeError(f"{len(failed)} of {len(outcomes)} units failed. {failed[0]}\n{waiting}")
        raise waiting
