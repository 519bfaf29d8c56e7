"""The nodes that a run may use: those that are alive, run the driver's code and see its storage."""

import time
import uuid
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, partial
from typing import Any

import ray
from ray._private.state import available_resources_per_node
from ray.exceptions import RayError
from ray.util.scheduling_strategies import NodeAffinitySchedulingStrategy

from cueforge.cluster.cuda import check_gpus
from cueforge.cluster.on_ray.fit import Resources, format_resources
from cueforge.cluster.on_ray.pending_calls import PendingCalls, cause_of
from cueforge.cluster.progress import Log
from cueforge.schemas.base import sha256, source_hash
from cueforge.schemas.errors import CueforgeError, UsageError
from cueforge.schemas.io.store import PARTIAL, Store
from cueforge.schemas.split import MANIFEST

_PACKAGES = "audit", "cluster", "configs", "evaluate", "factory", "models", "schemas"
_CHECK_SECONDS = 120
_JOB_FOLDER = "/runtime_resources/working_dir_files/"
_LAGS = (0.5, 1, 2, 0)  # a network file system may show a new file late
_SHARE_ADVICE = "Use a folder that every node mounts at that path, or an s3:// URL whose credentials every node has."


def pinned_to(node: str) -> NodeAffinitySchedulingStrategy:
    """Return the scheduling strategy that pins a task or an actor to this node."""
    return NodeAffinitySchedulingStrategy(node, soft=False)


def avoiding(nodes: Collection[str]) -> dict[str, str]:
    """Return the label selector that allows every node but these, and so also nodes that have yet to join."""
    return {"ray.io/node-id": f"!in({','.join(sorted(nodes))})"} if nodes else {}


@cache
def _code_hash() -> str:
    return source_hash(_PACKAGES, "*.py", "*.yaml")


def _read_problem(url: str, name: str, digest: str) -> str | None:
    """Return why this node cannot read the expected file, or None if it can."""
    for lag in _LAGS:
        try:
            return None if sha256(Store(url).read(name)) == digest else f"has other files in {url}"
        except (OSError, CueforgeError) as error:
            problem = f"cannot read {url} ({type(error).__name__}: {error})"
        time.sleep(lag)
    return problem


@dataclass(frozen=True)
class _Probe:
    """A test of one node: the node must read a file that the driver wrote, and write an answer."""

    code: str
    out: str | None
    name: str
    reads: Sequence[tuple[str, str, str]]


def _run_probe(probe: _Probe) -> str | None:
    """Check the node on which this runs. Return an error message, or None if the node is usable."""
    if _code_hash() != probe.code:
        return "has another version of Cueforge than the driver. Install the same on every node."
    if problem := next(filter(None, (_read_problem(*read) for read in probe.reads)), None):
        return f"{problem}. {_SHARE_ADVICE}"
    try:
        if probe.out:
            Store(probe.out).write(f"{probe.name}-answer", probe.name.encode())
    except OSError as error:
        return f"cannot write to {probe.out} ({error}). {_SHARE_ADVICE}"
    return None


class Nodes:
    def __init__(self, calls: PendingCalls, log: Log) -> None:
        self._calls = calls
        self._log = log
        self.driver_node: str = ray.get_runtime_context().get_node_id()
        self.usable: dict[str, Resources] = {}
        self._known: dict[str, Mapping[str, Any]] = {}
        self._errors: dict[str, str | None] = {}
        """The error message, or None, of each node that has answered its probe."""
        self._probed: set[str] = set()
        self._out: Store | None = None
        self._split: Store | None = None

    def name(self, node: str) -> str:
        return f"node {node[:8]} ({self._known[node]['NodeManagerHostname']})"

    @property
    def left_out(self) -> set[str]:
        """The nodes that have failed their check."""
        return {node for node, problem in self._errors.items() if problem}

    @property
    def with_cpus(self) -> dict[str, float]:
        """The CPUs of the usable nodes that have some. A head with none is used only if there is no other node."""
        cpus = {node: resources.get("CPU", 0) for node, resources in self.usable.items()}
        return {node: count for node, count in cpus.items() if count or not any(cpus.values())}

    def free(self) -> dict[str, Resources]:
        """Return the resources that no job holds, for each usable node."""
        free = available_resources_per_node()  # type: ignore[no-untyped-call]
        return {node: free.get(node, {}) for node in self.usable}

    def alive(self) -> dict[str, Resources]:
        found = {node["NodeID"]: node for node in ray.nodes() if node["Alive"]}  # type: ignore[no-untyped-call]
        self._known |= found
        return {name: node["Resources"] for name, node in found.items()}

    def check(self, out: Store | None, split: Store | None, trust_driver: bool) -> None:
        """Check that each node can write to `out` and read `split`.

        In the first check, any failure raises UsageError. Later, a failing node other than the driver's is left out.
        """
        if out and _JOB_FOLDER in out.url:
            raise UsageError(
                f"{out.url} is inside the job's working folder, which Ray deletes. Give --out as an absolute path that "
                "every node mounts, or as a URL."
            )
        self._out, self._split = out, split
        alive = self.alive()
        self._errors = {self.driver_node: None} if trust_driver else {}
        self._probed = set(alive)
        for node in alive.keys() - self._errors.keys():
            self._send_probe(node, late=False)
        self.wait_for_checks()
        checked_before = bool(self.usable)
        self.usable = {node: resources for node, resources in self.alive().items() if node in alive}
        for node in list(self.usable):
            if problem := self._errors.setdefault(node, f"did not answer within {_CHECK_SECONDS} seconds. Restart it."):
                if not checked_before or node == self.driver_node:
                    raise UsageError(f"{self.name(node)} {problem}")
                self._log(f"left out: {self.name(node)} {problem}")
                del self.usable[node]

    def wait_for_checks(self) -> None:
        """Wait, for a limited time, until every node has answered its probe."""
        deadline = time.monotonic() + _CHECK_SECONDS
        while self._probed - self._errors.keys() and time.monotonic() < deadline:
            self._calls.wait(1)

    def check_gpus(self) -> list[str]:
        """Compute on every GPU of every usable node. Return a line for each node, or raise UsageError."""
        calls = {
            node: ray.remote(check_gpus)
            .options(num_cpus=0, num_gpus=count, max_retries=0, scheduling_strategy=pinned_to(node))
            .remote(count, self.name(node))
            for node, resources in self.usable.items()
            if (count := int(resources.get("GPU", 0)))
        }
        lines = []
        for node, call in calls.items():
            try:
                lines.append(ray.get(call, timeout=_CHECK_SECONDS))
            except RayError as error:
                if isinstance(cause := getattr(error, "cause", None), UsageError):
                    raise cause from None
                raise UsageError(
                    f"{self.name(node)} did not finish computing on its GPUs ({type(error).__name__}). "
                    "Check them with nvidia-smi, and that no other job holds them."
                ) from error
        return lines

    def refresh(self) -> None:
        """Remove lost nodes, and check new ones."""
        alive = self.alive()
        for node in self.usable.keys() - alive.keys():
            self._log(f"{self.name(node)} has left the cluster")
            del self.usable[node]
        for node in alive.keys() - self._probed:
            self._probed.add(node)
            self._send_probe(node, late=True)

    def _send_probe(self, node: str, late: bool) -> None:
        name, reads = f"{PARTIAL}{uuid.uuid4().hex}", []
        if self._out:
            self._out.write(name, name.encode())
            reads.append((self._out.url, name, sha256(name.encode())))
        if self._split:
            reads.append((self._split.url, MANIFEST, sha256(self._split.read(MANIFEST))))
        probe = _Probe(_code_hash(), self._out.url if self._out else None, name, reads)
        call = ray.remote(_run_probe).options(num_cpus=0, scheduling_strategy=pinned_to(node)).remote(probe)
        self._calls.add(call, partial(self._on_probe_result, node, probe, late))

    def _on_probe_result(self, node: str, probe: _Probe, late: bool, reply: str | RayError | None) -> None:
        problem = reply
        if isinstance(problem, RayError):
            problem = f"cannot run Cueforge ({cause_of(problem)}). Install the same on every node."
        if probe.out:
            if not problem and _read_problem(probe.out, f"{probe.name}-answer", sha256(probe.name.encode())):
                problem = f"writes to another {probe.out} than the driver reads. {_SHARE_ADVICE}"
            for name in (probe.name, f"{probe.name}-answer"):
                with suppress(OSError):
                    Store(probe.out).delete(name)
        self._errors[node] = problem
        if late and problem:
            self._log(f"left out: {self.name(node)} {problem}")
        elif late:
            self.usable[node] = self._known[node]["Resources"]
            self._log(f"{self.name(node)} joined, with {format_resources(self.usable[node])}")
