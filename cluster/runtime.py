"""The cluster's interface for the factory and the evaluator: run these units with these models."""

import os
import signal
import threading
from collections import Counter
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import cached_property, partial

from cueforge.cluster.executor import Backlog, Executor
from cueforge.cluster.local import LocalExecutor
from cueforge.cluster.on_ray.connection import connect
from cueforge.cluster.progress import Log, Progress
from cueforge.cluster.units import Outcome, Unit, finished
from cueforge.configs.model import Cluster
from cueforge.models.registry import Ready
from cueforge.schemas.errors import UsageError
from cueforge.schemas.io.store import READERS, Store
from cueforge.schemas.split import WORK

_VARIABLE = "CUEFORGE_EXECUTOR"


def _is_local(settings: Cluster, address: str | None) -> bool:
    """Return whether to use the local executor. The config and an address both override the environment."""
    if settings.executor == "local" and address:
        raise UsageError("cluster.executor is local, but --address names a Ray cluster. Remove one of them.")
    name = settings.executor or ("ray" if address else os.environ.get(_VARIABLE) or "ray")
    if name not in ("ray", "local"):
        raise UsageError(f"{_VARIABLE} is {name!r}. Set it to ray or local.")
    return name == "local"


class Runtime(ExitStack):
    """Runs units on an executor, which starts only when there is work.

    `phases` are the sets of models that will be loaded together. `gpus` is the most that a unit of the last phase will
    need. That number is checked at the start, so that the first phase does not run in vain.
    """

    def __init__(
        self, settings: Cluster, address: str | None, phases: Sequence[Mapping[str, Ready]], gpus: float = 0
    ) -> None:
        super().__init__()
        self.log = Log()
        self._local = _is_local(settings, address)
        self._settings = settings
        self._address = address
        self._phases = phases
        self._gpus = gpus

    @cached_property
    def executor(self) -> Executor:
        """The executor. The first use starts it."""
        executor: Executor
        if self._local:
            self.log("running in this process")
            if threading.current_thread() is threading.main_thread():  # treat a scheduler's SIGTERM like Ctrl-C
                self.callback(signal.signal, signal.SIGTERM, signal.signal(signal.SIGTERM, signal.default_int_handler))
            executor = LocalExecutor(self._settings)
        else:
            self.enter_context(connect(self._address, self.log))
            from cueforge.cluster.on_ray.executor import RayExecutor  # `connect` must be the first to import Ray

            executor = RayExecutor(self._settings, self._phases, self._gpus, self.log, joined=bool(self._address))
        self.callback(executor.close)
        return executor

    def run(
        self, units: Sequence[Unit], models: Mapping[str, Ready], store: Store, split: Store | None = None
    ) -> dict[str, Outcome]:
        """Run the units that are not finished, and return every unit's outcome by name.

        `split` is a split that the units read.
        """
        progress = Progress(self.log, units)
        with ThreadPoolExecutor(READERS) as readers:
            found = zip(units, readers.map(partial(finished, store=store), units), strict=True)
            outcomes = {unit.name: outcome for unit, outcome in found if outcome}
        for unit in units:
            if unit.name in outcomes:
                progress.tallies[unit.name] = Counter(unit.stages | {"units done before": 1})
        backlog = Backlog(units, outcomes, progress)
        if backlog.active:
            self.executor.check(store / WORK, split)
            self.executor.run(backlog, models, store)
            backlog.close(store, self.log)
        progress.finish()
        return outcomes
