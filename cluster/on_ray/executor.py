"""The executor that runs units and models as Ray actors."""

from collections.abc import Mapping, Sequence

from cueforge.cluster.executor import Backlog
from cueforge.cluster.on_ray.budget import budget_actor
from cueforge.cluster.on_ray.connection import is_private
from cueforge.cluster.on_ray.dispatch import Dispatcher
from cueforge.cluster.on_ray.fit import check_fit, format_nodes
from cueforge.cluster.on_ray.nodes import Nodes
from cueforge.cluster.on_ray.pending_calls import PendingCalls
from cueforge.cluster.on_ray.replicas.pools import ReplicaPools
from cueforge.cluster.on_ray.runtime_env import runtime_env
from cueforge.cluster.on_ray.workers import WorkerPool
from cueforge.cluster.progress import Log
from cueforge.cluster.spending.budget import Budget
from cueforge.configs.model import Cluster
from cueforge.models.batch.backend import is_batch
from cueforge.models.registry import Ready
from cueforge.schemas.errors import UsageError
from cueforge.schemas.io.store import Store


class RayExecutor:
    """An executor on the open Ray connection. The arguments are those of `Runtime`.

    A private Ray cannot grow, so the constructor rejects a job that does not fit on it. On a cluster, the job waits.
    """

    def __init__(self, settings: Cluster, phases: Sequence[Mapping[str, Ready]], gpus: float, log: Log) -> None:
        self._settings = settings
        self._phases = phases
        self._gpus = gpus
        self._log = log
        self._private = is_private()
        self._calls = PendingCalls()
        self._nodes = Nodes(self._calls, log)
        self._pools = ReplicaPools(settings, self._nodes, self._calls, log)
        self._checked: tuple[str, ...] | None = None
        try:
            self._check_phases()
        except UsageError as error:
            if self._private:
                raise
            log(f"the job will wait for more nodes, since {str(error).partition('. ')[0]}")

    def _check_phases(self) -> None:
        for number, models in enumerate(self._phases, 1):
            check_fit(models, self._nodes.alive().values(), self._gpus if number == len(self._phases) else 0)

    def check_fit(self) -> str:
        try:
            self._check_phases()
        except UsageError as error:
            raise UsageError(f"{error} If the cluster has an autoscaler, a run will ask it for nodes.") from error
        return f"cluster: every model fits on {format_nodes(self._nodes.alive().values())}"

    def check(self, out: Store | None, split: Store | None) -> list[str]:
        stores = [store for store in (out, split) if store]
        if self._checked != (urls := tuple(store.url for store in stores)):
            self._nodes.check(out, split, trust_driver=self._private and all(store.local for store in stores))
            self._checked = urls
        return ["nodes: each has this version of Cueforge" + (", and sees that storage" if out else "")]

    def check_gpus(self, most: int) -> list[str]:
        return self._nodes.check_gpus()

    def run(self, backlog: Backlog, models: Mapping[str, Ready], store: Store, budget: Budget | None) -> None:
        gpus = max(unit.gpus for unit in backlog.units)
        if self._private:
            check_fit(models, self._nodes.usable.values(), gpus)
        served = {role: model for role, model in models.items() if not is_batch(model.spec)}
        backlog.abort(self._pools.start_phase(served, backlog.roles, gpus))
        if not backlog.active:
            return
        used, code = {role: models[role] for role in backlog.roles}, runtime_env(backlog.code)
        with budget_actor(budget, self._nodes.driver_node) as cap:
            workers = WorkerPool(self._settings, self._nodes, self._pools, (store, used, cap), code)
            Dispatcher(backlog, workers, self._log, self._calls).run(self._nodes, self._pools)
        self._pools.end_phase()

    def close(self) -> None:
        self._pools.close()
