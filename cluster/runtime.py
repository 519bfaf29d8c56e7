"""The cluster's interface for the factory and the evaluator: run these units with these models."""

from collections import Counter
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial

from cueforge.cluster.on_ray.connection import connect
from cueforge.cluster.on_ray.fit import Resources
from cueforge.cluster.on_ray.layout import check_fit
from cueforge.cluster.progress import Log, Progress
from cueforge.cluster.units import Outcome, Unit, finished
from cueforge.configs.model import Cluster
from cueforge.models.registry import Ready
from cueforge.schemas.io.store import READERS, Store
from cueforge.schemas.split import WORK


class Runtime(ExitStack):
    """Runs units on Ray, which starts only when there is work.

    `phases` are the sets of models that will be loaded together. `gpus` is the most that a unit of the last phase will
    need. That number is checked at the start, so that the first phase does not run in vain.
    """

    def __init__(
        self, settings: Cluster, address: str | None, phases: Sequence[Mapping[str, Ready]], gpus: float = 0
    ) -> None:
        super().__init__()
        self.log = Log()
        self._settings = settings
        self._address = address
        self._phases = phases
        self._gpus = gpus
        self._checked: tuple[str | None, ...] | None = None

    def connect(self, out: Store | None = None, split: Store | None = None) -> Mapping[str, Resources]:
        """Connect, check that every phase fits and every node sees this storage, and return each node's resources."""
        if self._checked is None:
            self.enter_context(connect(self._address, self.log))
            from cueforge.cluster.on_ray.nodes import Nodes
            from cueforge.cluster.on_ray.pools import Pools
            from cueforge.cluster.on_ray.watch import Watch

            self._watch = Watch()
            self._nodes = Nodes(self._watch, self.log)
            self._pools = Pools(self._settings, self._nodes, self._watch, self.log)
            self.callback(self._pools.close)
            for number, models in enumerate(self._phases, 1):
                check_fit(models, self._nodes.alive(), self._gpus if number == len(self._phases) else 0)
        stores = [store for store in (out, split) if store]
        if self._checked != (urls := tuple(store.url for store in stores)):
            self._nodes.check(out, split, trust_home=not self._address and all(store.local for store in stores))
            self._checked = urls
        return self._nodes.usable

    def run(
        self,
        units: Sequence[Unit],
        models: Mapping[str, Ready],
        store: Store,
        seal: Sequence[str] = (),
        split: Store | None = None,
    ) -> dict[str, Outcome]:
        """Run the units that are not finished, and return every unit's outcome by name.

        `split` is a split that the units read. `seal` names the files that mark the output as complete. They are
        removed before any other file changes.
        """
        progress = Progress(self.log, units)
        with ThreadPoolExecutor(READERS) as readers:
            found = zip(units, readers.map(partial(finished, store=store), units), strict=True)
            outcomes = {unit.name: outcome for unit, outcome in found if outcome}
        for unit in units:
            if unit.name in outcomes:
                progress.tallies[unit.name] = Counter(unit.stages | {"units done before": 1})
        if pending := [unit for unit in units if unit.name not in outcomes]:
            gpus, used = max(unit.gpus for unit in pending), {role for unit in pending for role in unit.roles}
            self.connect(store / WORK, split)
            if gpus or models not in self._phases:
                check_fit(models, self._nodes.usable, gpus)
            from cueforge.cluster.on_ray.dispatch import Dispatcher
            from cueforge.cluster.on_ray.workers import Crew

            self._pools.use(models, used, grow=not gpus)
            for name in seal:
                store.delete(name)
            crew = Crew(self._settings, self._nodes, self._pools, store, {role: models[role] for role in used})
            Dispatcher(units, outcomes, crew, progress, self.log, self._watch).run(self._nodes, self._pools)
        progress.finish()
        return outcomes
