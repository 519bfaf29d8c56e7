"""A Ray cluster of real nodes on loopback, with its token on. A process of its own starts them, one for each line."""

import json
import os
import secrets
import subprocess
import sys
import tempfile
from contextlib import contextmanager, suppress

import psutil

from cueforge.cluster.on_ray.private_ray import without_dashboard_process

_SETTINGS = {
    "RAY_AUTH_MODE": "token",
    "RAY_USAGE_STATS_ENABLED": "0",
    "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0",  # every address is then 127.0.0.1
    "RAY_health_check_period_ms": "500",
    "RAY_health_check_initial_delay_ms": "500",
}


def kill(processes):
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            process.kill()


class Cluster:
    """Its head has no CPUs. A driver needs its `environment`. GPUs are only counted, and need not exist."""

    def __init__(self, process, environment):
        self._process, self.environment, self.nodes = process, environment, []
        self.address = self._ask(cpus=0, gpus=0, environment={})["address"]

    def _ask(self, **node):
        print(json.dumps(node), file=self._process.stdin, flush=True)
        return json.loads(self._process.stdout.readline())

    def add(self, cpus=1, gpus=0, **environment):
        self.nodes.append(psutil.Process(self._ask(cpus=cpus, gpus=gpus, environment=environment)["raylet"]))
        return self.nodes[-1]

    def remove(self, node):
        """As a preemption does, with no warning."""
        self.nodes.remove(node)
        kill([node, *node.children(recursive=True)])

    def actors(self, kind, node=None):
        found = []
        for process in (node or psutil.Process(self._process.pid)).children(recursive=True):
            with suppress(psutil.Error):
                found += [process] * "".join(process.cmdline()).startswith(f"ray::{kind}")
        return found


@contextmanager
def cluster(**environment):
    environment = os.environ | _SETTINGS | {"RAY_AUTH_TOKEN": secrets.token_hex(32)} | environment
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    folder = tempfile.TemporaryDirectory(dir="/tmp", ignore_cleanup_errors=True)  # sockets need a short path
    environment["RAY_TMPDIR"] = folder.name
    with folder, subprocess.Popen([sys.executable, __file__], env=environment, **pipes) as process:
        try:
            yield Cluster(process, environment)
        finally:
            kill(psutil.Process(process.pid).children(recursive=True))
            process.kill()


def _serve():
    replies = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)
    from ray.cluster_utils import Cluster

    nodes, base = Cluster(), dict(os.environ)
    for asked in map(json.loads, sys.stdin):
        os.environ.clear()
        os.environ.update(base, CUDA_VISIBLE_DEVICES=",".join(map(str, range(asked["gpus"]))), **asked["environment"])
        head = {} if nodes.head_node else {"include_dashboard": False}
        with without_dashboard_process():
            node = nodes.add_node(num_cpus=asked["cpus"], num_gpus=asked["gpus"], node_ip_address="127.0.0.1", **head)
        raylet = node.all_processes["raylet"][0].process.pid
        print(json.dumps({"address": nodes.address, "raylet": raylet}), file=replies, flush=True)


if __name__ == "__main__":
    _serve()
