"""The executor that runs units and models as Ray actors."""

from collections.abc import Mapping, Sequence

from cueforge.cluster.executor import Backlog
from cueforge.cluster.on_ray.budget import shared
from cueforge.cluster.on_ray.dispatch import Dispatcher
from cueforge.cluster.on_ray.fit import format_nodes
from cueforge.cluster.on_ray.layout import check_fit
from cueforge.cluster.on_ray.nodes import Nodes
from cueforge.cluster.on_ray.pending_calls import PendingCalls
from cueforge.cluster.on_ray.pools import ReplicaPools
from cueforge.cluster.on_ray.workers import WorkerPool
from cueforge.cluster.progress import Log
from cueforge.cluster.spending.budget import Budget
from cueforge.configs.model import Cluster
from cueforge.models.batch.backend import is_batch
from cueforge.models.registry import Ready
from cueforge.schemas.io.store import Store


class RayExecutor:
    """An executor on the open Ray connection. The constructor checks that the models of every phase fit.

    `joined` is whether the user named a cluster to join. The other arguments are those of `Runtime`.
    """

    def __init__(
        self, settings: Cluster, phases: Sequence[Mapping[str, Ready]], gpus: float, log: Log, *, joined: bool
    ) -> None:
        self._settings = settings
        self._phases = phases
        self._log = log
        self._joined = joined
        self._calls = PendingCalls()
        self._nodes = Nodes(self._calls, log)
        self._pools = ReplicaPools(settings, self._nodes, self._calls, log)
        self._checked: tuple[str, ...] | None = None
        for number, models in enumerate(phases, 1):
            check_fit(models, self._nodes.alive(), gpus if number == len(phases) else 0)

    def check(self, out: Store | None, split: Store | None) -> list[str]:
        stores = [store for store in (out, split) if store]
        if self._checked != (urls := tuple(store.url for store in stores)):
            self._nodes.check(out, split, trust_home=not self._joined and all(store.local for store in stores))
            self._checked = urls
        return [
            f"cluster: every model fits on {format_nodes(self._nodes.usable.values())}",
            "nodes: each has this version of Cueforge" + (", and sees that storage" if out else ""),
        ]

    def check_gpus(self, most: int) -> list[str]:
        return self._nodes.check_gpus()

    def run(self, backlog: Backlog, models: Mapping[str, Ready], store: Store, budget: Budget | None) -> None:
        gpus = max(unit.gpus for unit in backlog.units)
        if gpus or models not in self._phases:
            check_fit(models, self._nodes.usable, gpus)
        used = {role: models[role] for role in backlog.roles}
        self._pools.use(models, [role for role in used if not is_batch(used[role].spec)], grow=not gpus)
        with shared(budget, self._nodes.home) as cap:
            workers = WorkerPool(self._settings, self._nodes, self._pools, store, used, cap)
            Dispatcher(backlog, workers, self._log, self._calls).run(self._nodes, self._pools)

    def close(self) -> None:
        self._pools.close()
