"""The replicas of one model, as the driver sees them. Ray places and restarts their actors."""

import itertools
import os
import time
import uuid
from collections import Counter
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import ray
from ray.exceptions import ActorUnavailableError, RayError

from cueforge.cluster.on_ray.connection import is_private
from cueforge.cluster.on_ray.fit import demand, lacking, min_replicas
from cueforge.cluster.on_ray.nodes import Nodes, avoiding, pinned_to
from cueforge.cluster.on_ray.pending_calls import UNBOUNDED, PendingCalls, cause_of
from cueforge.cluster.on_ray.replicas.actor import ReplicaActor, Status
from cueforge.cluster.on_ray.replicas.policy import HangLimit
from cueforge.cluster.on_ray.reservation import Reservation
from cueforge.cluster.progress import Log
from cueforge.cluster.serving import pool_key
from cueforge.models.endpoints.access import key_variable
from cueforge.models.registry import Ready

_MAX_FAILED_LOADS = 3  # of one replica in a row, before its node is given up
_MAX_FAILED_NODES = 2  # for a model that has never loaded, or an autoscaler would add nodes for ever
_POLL_SECONDS, _DRAIN_SECONDS, _SLOW_SECONDS = 1, 2, 120


@dataclass(eq=False)
class _Process:
    """One life of a replica's actor."""

    status: Status
    name: str = field(default_factory=lambda: uuid.uuid4().hex)
    """The name by which workers know it."""
    silent_since: float = field(default_factory=time.monotonic)
    replied_at: float = 0
    started_at: float | None = None
    """When it was told to load."""
    logged_slow_load: bool = False


@dataclass(eq=False)
class ReplicaHandle:
    """The driver's record of one replica's actor."""

    actor: Any
    number: int
    avoided: set[str] | None
    """The nodes on which it must not run, or None if it is in a bundle or on the driver's node."""
    node: str | None = None
    """Where it last ran."""
    process: _Process | None = None
    """None while Ray has yet to start or restart it."""
    killed: str | None = None
    """The id of a process that was killed, and may still answer."""
    leaving_since: float | None = None
    polled: bool = False

    @property
    def loaded(self) -> bool:
        return bool(self.process and self.process.status.loaded)


class Pool:
    def __init__(
        self,
        role: str,
        model: Ready,
        runtime_env: dict[str, Any],
        reservation: Reservation,
        nodes: Nodes,
        calls: PendingCalls,
        log: Log,
    ) -> None:
        self.model = model
        self.key = pool_key(model)
        self.runtime_env = runtime_env
        self.has_own_resources = bool(model.spec.gpus or model.spec.cpus) and not model.spec.base_url
        """Whether a replica has GPUs or cores of its own. If not, it takes turns on its node's cores."""
        self.replicas: list[ReplicaHandle] = []
        self._reservation = reservation
        self._nodes = nodes
        self._calls = calls
        self._log = log
        self._has_loaded = False
        self._failed_loads: Counter[tuple[int, str | None]] = Counter()
        """By replica and node, so that the losses of several nodes do not add up."""
        self._failed_nodes: dict[str | None, str] = {}
        """The cause, for each node on which a replica was given up. None stands for an unknown node."""
        self.start_phase(role)

    @property
    def placed(self) -> list[ReplicaHandle]:
        """The replicas that are loading or serving."""
        staying = (replica for replica in self.replicas if replica.leaving_since is None)
        return [replica for replica in staying if replica.process and replica.node in self._nodes.usable]

    @property
    def serving(self) -> dict[str, Any]:
        """The actors that accept requests, by name."""
        in_order = sorted(self.placed, key=lambda replica: replica.number)
        return {one.process.name: one.actor for one in in_order if one.process and one.loaded}

    @property
    def extras(self) -> list[ReplicaHandle]:
        """The replicas beyond the minimum that are not leaving, oldest first."""
        return [one for one in self.replicas if one.number >= min_replicas(self.model) and one.leaving_since is None]

    @property
    def load_error(self) -> str | None:
        """Why the first replica that was given up did not load, or None."""
        return next(iter(self._failed_nodes.values()), None)

    def cannot_load(self) -> bool:
        """Return whether there is no use in waiting for a replica."""
        has_a_place = any(one.node or self._reservation.strategy((self.key, one.number)) for one in self.replicas)
        may_return = has_a_place or not is_private()  # a shared cluster may get a new node
        if not self._failed_nodes or (self._has_loaded and may_return):
            return False
        fitting = {node for node, total in self._nodes.usable.items() if not lacking(demand(self.model), total)}
        can_move = not self.model.spec.base_url and None not in self._failed_nodes and fitting - self._avoided()
        return len(self._failed_nodes) >= _MAX_FAILED_NODES or not can_move

    def extra_to_stop(self, even_if_last: bool = False) -> ReplicaHandle | None:
        """Return the extra replica that is best stopped, or None. One that is loading goes before one that serves."""
        placed = self.placed
        extras = sorted((one for one in self.extras if one in placed), key=lambda one: not one.loaded)
        if extras and (even_if_last or not extras[-1].loaded or len(self.serving) > 1):
            return extras[-1]
        return None

    def start_phase(self, role: str) -> None:
        """Prepare for new units, whose requests may take more or less time than the last ones' did."""
        self.role = role
        self._hang_limit = HangLimit(max(self.model.spec.timeout, 3 * _POLL_SECONDS))

    def add_required(self) -> None:
        """Ask Ray for any of the minimum replicas that are missing.

        Replicas with no resources of their own start one at a time, so that each gets another node.
        """
        for number in sorted(set(range(min_replicas(self.model))) - {replica.number for replica in self.replicas}):
            if self.has_own_resources or self.model.spec.base_url or all(replica.process for replica in self.replicas):
                self._add(number)

    def has_free_node(self) -> bool:
        """Return whether a node that is there now could take a new replica."""
        avoided, needs = self._avoided(), demand(self.model)
        return any(node not in avoided and not lacking(needs, free) for node, free in self._nodes.free().items())

    def add_extra(self) -> None:
        taken = {replica.number for replica in self.replicas}
        self._add(next(number for number in itertools.count(min_replicas(self.model)) if number not in taken))

    def retire(self, replica: ReplicaHandle) -> None:
        """Send a replica no more requests, and stop it once it has answered those that it has."""
        if replica.loaded:
            replica.leaving_since = time.monotonic()
        else:
            self.remove(replica)

    def remove(self, *replicas: ReplicaHandle) -> None:
        for replica in replicas:
            self.replicas.remove(replica)
            ray.kill(replica.actor)

    def check(self) -> None:
        """Replace the replicas that have hung, and those that wait for a choice of nodes that is out of date."""
        for replica in list(self.replicas):
            if replica.process:
                self._check_silence(replica, replica.process)
            elif replica.node not in self._nodes.usable and replica.avoided not in (None, self._avoided()):
                self.remove(replica)
            self._poll(replica)

    def _check_silence(self, replica: ReplicaHandle, process: _Process) -> None:
        now = time.monotonic()
        silence = now - process.silent_since
        others = (other.process for other in self.replicas if other.process and other is not replica)
        others_replied = any(other.replied_at > process.silent_since for other in others)
        if replica.loaded and self._hang_limit.is_over(silence, others_replied):
            self._hang_limit.double()
            self._restart(replica, f"it has hung, with no reply for {silence:.0f} seconds")
        elif not replica.loaded and not process.logged_slow_load and now - (process.started_at or now) > _SLOW_SECONDS:
            process.logged_slow_load = True
            self._log(f"models.{self.role} is still loading on {self._nodes.name(process.status.node)}")

    def _avoided(self) -> set[str]:
        """Return the nodes on which a new replica must not run."""
        avoided = self._nodes.left_out | {node for node in self._failed_nodes if node}
        if self.has_own_resources:
            return avoided
        # Ray does not spread actors that reserve no cores.
        held = Counter(replica.node for replica in self.replicas if replica.process)
        allowed = self._nodes.with_cpus.keys() - avoided
        fewest = min((held[node] for node in allowed), default=0)
        return avoided | {node for node in self._nodes.usable if node not in allowed or held[node] > fewest}

    def _add(self, number: int) -> None:
        strategy: Any = self._reservation.strategy((self.key, number))
        if self.model.spec.base_url:  # it was checked from the driver's node, so it is also called from there
            strategy = pinned_to(self._nodes.driver_node)
        avoided, needs = None if strategy else self._avoided(), demand(self.model)
        actor_class = ray.remote(ReplicaActor).options(
            num_cpus=needs.get("CPU", 0),
            num_gpus=needs.get("GPU", 0),
            memory=needs.get("memory"),
            max_concurrency=UNBOUNDED,
            max_restarts=-1,
            runtime_env=self.runtime_env,
            scheduling_strategy=strategy or "DEFAULT",
            label_selector=avoiding(avoided or ()),
        )
        self.replicas.append(replica := ReplicaHandle(actor_class.remote(), number, avoided))
        self._poll(replica)

    def _poll(self, replica: ReplicaHandle) -> None:
        """Ask for a replica's status. The call waits for the actor's first start, and fails during a restart."""
        if replica in self.replicas and not replica.polled:
            replica.polled = True
            wait = _POLL_SECONDS if replica.process and replica.process.started_at else 0
            self._calls.add(replica.actor.status.remote(wait), partial(self._on_status, replica))

    def _on_status(self, replica: ReplicaHandle, status: Status | RayError) -> None:
        if replica not in self.replicas:
            return
        replica.polled = False
        if isinstance(status, ActorUnavailableError):
            if replica.process:
                self._lose(replica, "its process or its node died")
        elif isinstance(status, RayError):
            self._lose(replica, cause_of(status))
            if replica in self.replicas:
                self.remove(replica)
        elif status.process != replica.killed:
            self._read(replica, status)
            if replica.process and replica.process.started_at:  # otherwise the next `check` asks again
                self._poll(replica)

    def _read(self, replica: ReplicaHandle, status: Status) -> None:
        now, process = time.monotonic(), replica.process
        if process is None or process.status.process != status.process:
            process = replica.process = _Process(status)
        if status.replies > process.status.replies:
            process.replied_at = now
            self._hang_limit.record_reply(status.longest_silence)
        # An endpoint's client has timeouts of its own, and may wait long for a retry. It only has to answer the driver.
        process.silent_since = now if self.model.spec.base_url else now - status.silence
        process.status, replica.node = status, status.node
        if status.node in self._nodes.left_out:
            self._give_up(replica)
        elif status.problem:
            self._restart(replica, status.problem)
        elif replica.leaving_since is not None:
            if not status.requests and now - replica.leaving_since > _DRAIN_SECONDS:
                self.remove(replica)
        elif process.started_at is None and status.node in self._nodes.usable:
            process.started_at = now
            self._load(replica)
        elif status.loaded:
            self._has_loaded = True
            del self._failed_loads[replica.number, replica.node]

    def _load(self, replica: ReplicaHandle) -> None:
        endpoints = self.model.spec.endpoints()
        spec = endpoints[replica.number % len(endpoints)]
        key = key_variable(spec)  # chosen here, since a replica may not have the driver's environment
        secrets = {key: os.environ[key]} if spec.base_url and key and key in os.environ else {}
        spec = spec.model_copy(update={"api_key_env": key})
        replica.actor.start.remote(spec, self.model.prepared.card, self.model.code_version, secrets)

    def _restart(self, replica: ReplicaHandle, cause: str) -> None:
        replica.killed = replica.process.status.process if replica.process else None
        self._lose(replica, cause)
        if replica in self.replicas:
            ray.kill(replica.actor, no_restart=False)

    def _lose(self, replica: ReplicaHandle, cause: str) -> None:
        """Record that a replica's process is gone, and give the replica up if it keeps failing to load."""
        self._log(f"a replica of {self.model.prepared.card.name} was lost: {cause}")
        place = replica.number, replica.node
        if not replica.loaded:
            self._failed_loads[place] += 1
        replica.process = None
        if self._failed_loads[place] >= _MAX_FAILED_LOADS:
            del self._failed_loads[place]
            self._failed_nodes[replica.node] = cause
            if replica.node in self._nodes.usable:
                self._log(f"no new replica of it is started on {self._nodes.name(replica.node)}")
            self._give_up(replica)
        elif replica.leaving_since is not None:
            self.remove(replica)

    def _give_up(self, replica: ReplicaHandle) -> None:
        self._reservation.abandon((self.key, replica.number))
        self.remove(replica)
