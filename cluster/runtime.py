"""What the factory and the evaluator ask of the cluster: run these units with these models."""

from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from functools import partial
from typing import TYPE_CHECKING

from cueforge.cluster.connection import connect
from cueforge.cluster.fit import check_fit, pool_key, room_for_units
from cueforge.cluster.progress import Log, Progress
from cueforge.cluster.units import Outcome, Unit, finished
from cueforge.configs.model import Cluster
from cueforge.models.registry import Ready
from cueforge.schemas.store import Store

if TYPE_CHECKING:
    from cueforge.cluster.actors import Pool


class Runtime(ExitStack):
    """Ray starts only when there is work. `phases` are the sets of models that will be loaded together.

    `gpus` is the most that a unit of the last phase will need, so that the first does not start in vain.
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
        self._nodes: list[dict[str, float]] = []
        self._pools: dict[str, Pool] = {}

    def connect(self) -> list[dict[str, float]]:
        """Connect, and check that every phase fits. Returns each node's resources."""
        if not self._nodes:
            self.enter_context(connect(self._address, self.log))
            self.callback(self._keep_pools, {})
            import ray

            self._nodes = [node["Resources"] for node in ray.nodes() if node["Alive"]]  # type: ignore[no-untyped-call]
            for number, models in enumerate(self._phases, 1):
                check_fit(models, self._nodes, self._gpus if number == len(self._phases) else 0)
        return self._nodes

    def run(
        self, units: Sequence[Unit], models: Mapping[str, Ready], store: Store, seal: Sequence[str] = ()
    ) -> dict[str, Outcome]:
        """Each unit's outcome, by name. Finished units are skipped.

        `seal` names the files that say the output is whole. They are removed before any other file changes.
        """
        progress = Progress(self.log, units)
        outcomes = {unit.name: outcome for unit in units if (outcome := finished(unit, store))}
        for unit in units:
            if unit.name in outcomes:
                progress.tallies[unit.name] = Counter(unit.stages | {"units done before": 1})
        if pending := [unit for unit in units if unit.name not in outcomes]:
            gpus = max(unit.gpus for unit in pending)
            check_fit(models, self.connect(), gpus)
            from cueforge.cluster.actors import Pool, free_gpus, start_worker
            from cueforge.cluster.dispatch import Dispatcher

            self._keep_pools(models)
            pools = {}
            for role in sorted({role for unit in pending for role in unit.roles}):
                key = pool_key(models[role])
                pools[role] = self._pools[key] = self._pools.get(key) or Pool(models[role])
            room = 0
            if gpus:  # a unit that took a model's GPU would wait for that model for ever
                self.log("the models take their GPUs first")
                room = room_for_units(gpus, free_gpus(self._pools.values()))
            for name in seal:
                store.delete(name)
            start = partial(start_worker, store, pools)
            Dispatcher(self._settings, start, room, progress, self.log).run(pending, outcomes)
        progress.finish()
        return outcomes

    def _keep_pools(self, models: Mapping[str, Ready]) -> None:
        for key in self._pools.keys() - {pool_key(model) for model in models.values()}:
            self._pools.pop(key).close()
