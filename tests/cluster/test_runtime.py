import os
import signal
import threading
import time

import pytest
import ray
from fakes import calls, embed_texts, fail, kill_own_process

from cueforge.cluster.fit import check_fit
from cueforge.cluster.runtime import Runtime
from cueforge.cluster.units import Unit
from cueforge.configs.loading import load_config
from cueforge.configs.model import Cluster
from cueforge.models.registry import Ready, prepare
from cueforge.schemas.errors import UsageError
from cueforge.schemas.store import Store


def models(backend="fakes:Fake", **spec):
    roles = ("embed", "answer")
    return prepare(load_config({"models": {role: {"backend": backend, **spec} for role in roles}}).models, roles)


def unit(name, job, work=embed_texts, after=None):
    return Unit(name, work, job, ("embed",), name, "1", {}, after)


def run(units, ready, folder, workers=1):
    with Runtime(Cluster(workers=workers), None, [ready]) as runtime:
        return runtime.run(units, ready, Store(folder))


def test_a_pool_batches_across_units_and_workers(ray_connection, tmp_path):
    outcomes = run([unit(f"u{n}", [f"text {n}"]) for n in range(8)], models("fakes:Batches"), tmp_path, workers=2)
    assert max(outcome.summary[0] for outcome in outcomes.values()) >= 4  # each unit sent only one request
    assert ray.is_initialized(), "the caller's connection stays open"


def test_a_killed_model_starts_again(ray_connection, tmp_path):
    log, killed = tmp_path / "log", []

    def kill():
        deadline = time.monotonic() + 120
        while not calls(log) and time.monotonic() < deadline:
            time.sleep(0.02)
        killed.append(calls(log)[0]["pid"])
        os.kill(killed[0], signal.SIGKILL)

    threading.Thread(target=kill).start()
    ready = models(options={"log": str(log), "delay": 2})
    (outcome,) = run([unit("u", [f"text {n}" for n in range(20)])], ready, tmp_path / "out").values()
    assert (outcome.error, len(outcome.summary)) == (None, 20)
    assert calls(log)[-1]["pid"] != killed[0]


def test_a_failure_stops_only_the_units_that_wait_for_it(ray_connection, tmp_path):
    units = [unit("waits", ["a"], after="fails"), unit("fails", None, fail), unit("free", ["b"])]
    outcomes = run(units, models(), tmp_path)
    assert outcomes["free"].error is None
    assert "ZeroDivisionError" in outcomes["fails"].error
    assert outcomes["waits"].error == outcomes["fails"].error


def test_a_unit_that_kills_every_worker_is_given_up(ray_connection, tmp_path):
    assert "lost 3 times" in run([unit("u", None, kill_own_process)], models(), tmp_path)["u"].error


def test_roles_share_a_pool_and_a_plan_that_cannot_fit_is_refused():
    check_fit(models(), [{"CPU": 1}])
    check_fit(models(gpus=0.5, replicas=4), [{"GPU": 1}, {"GPU": 1}])
    with pytest.raises(UsageError, match=r"models\.embed does not fit: a replica needs 0 CPUs, 2 GPUs"):
        check_fit(models(gpus=2), [{"GPU": 1}, {"GPU": 1}])
    small = models()["embed"]
    large = Ready(small.spec, small.prepared.model_copy(update={"memory": 9 * 10**9}))
    with pytest.raises(UsageError, match=r"9\.0 GB"):
        check_fit({"embed": large}, [{"CPU": 1, "memory": 8e9}])
