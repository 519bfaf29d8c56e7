import json
import os
import signal
import subprocess
import sys
import threading
import time

import pytest
import ray
from fakes import calls, embed_texts

from cueforge.cluster.on_ray import workers
from cueforge.cluster.on_ray.fit import check_fit, could_hold, scarce
from cueforge.cluster.runtime import Runtime
from cueforge.cluster.units import Unit
from cueforge.configs.loading import load_config
from cueforge.configs.model import Cluster
from cueforge.models.registry import Ready, prepare
from cueforge.schemas.errors import UsageError
from cueforge.schemas.io.store import Store


def models(backend="fakes:Fake", **spec):
    roles = ("embed", "answer")
    return prepare(load_config({"models": {role: {"backend": backend, **spec} for role in roles}}).models, roles)


def unit(name, job, work=embed_texts, after=None):
    return Unit(name, work, job, ("embed",), name, "1", {}, after)


def run(units, ready, folder, **settings):
    with Runtime(Cluster(**{"workers": 1} | settings), None, [ready]) as runtime:
        return runtime.run(units, ready, Store(folder))


def test_a_pool_batches_across_units_and_workers(ray_connection, tmp_path):
    ready = models("fakes:Batches", options={"delay": 2})  # requests that miss the first batch all join the second
    outcomes = run([unit(f"u{n}", [f"text {n}"]) for n in range(8)], ready, tmp_path, workers=2)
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


def test_a_model_that_no_longer_loads_ends_a_run_on_a_private_ray_without_a_wait(ray_connection, tmp_path):
    spec = {"backend": "chains:Hashing", "options": {"folder": str(tmp_path)}}
    ready = prepare(load_config({"models": {"embed": spec}}).models, ["embed"])
    with Runtime(Cluster(patience=3600), None, [ready]) as runtime:
        assert not runtime.run([unit("a", ["a"])], ready, Store(tmp_path / "out"))["a"].error
        (tmp_path / "broken").touch()
        os.kill(json.loads((tmp_path / "events").read_text().splitlines()[-1])["pid"], signal.SIGKILL)
        error = runtime.run([unit("b", ["b"])], ready, Store(tmp_path / "out"))["b"].error
    assert "models.embed cannot be loaded: MemoryError" in error


def test_a_run_whose_workers_never_start_ends_with_their_error(ray_connection, tmp_path, monkeypatch):
    class Broken:
        def __init__(self, *arguments):
            raise OSError("too many open files")

        async def poll(self):
            pass

    monkeypatch.setattr(workers, "WorkerActor", Broken)
    (outcome,) = run([Unit("u", embed_texts, [], (), "u", "1", {})], {}, tmp_path, patience=20).values()
    assert "no worker has started" in outcome.error and "too many open files" in outcome.error


def test_roles_share_a_pool_and_a_plan_that_cannot_fit_is_refused():
    check_fit(models(), [{"CPU": 1}])
    check_fit(models(gpus=0.5, replicas=4), [{"GPU": 1}, {"GPU": 1}])
    with pytest.raises(UsageError, match=r"models\.embed does not fit: a replica needs 0 CPUs, 2 GPUs"):
        check_fit(models(gpus=2), [{"GPU": 1}, {"GPU": 1}])
    small = models()["embed"]
    large = Ready(small.spec, small.prepared.model_copy(update={"memory": 9 * 10**9}))
    with pytest.raises(UsageError, match=r"9\.0 GB"):
        check_fit({"embed": large}, [{"CPU": 1, "memory": 8e9}])


@pytest.mark.parametrize(
    ("model", "replicas", "nodes", "fits", "too_many"),
    [(0, 1, [1], 1, 2), (0.5, 1, [1], 0.5, 0.6), (0.6, 2, [2], 0.4, 0.5), (1, 1, [2, 1], 1, 2), (0.7, 1, [1], 0.3, 1)],
)
def test_a_unit_needs_its_gpus_in_one_place_beside_the_models(model, replicas, nodes, fits, too_many):
    plan = models(gpus=model, replicas=replicas), [{"GPU": gpus} for gpus in nodes]
    check_fit(*plan, fits)
    with pytest.raises(UsageError, match=f"asks for {too_many} GPUs, and beside the models at most {fits} are free"):
        check_fit(*plan, too_many)


def test_a_reservation_waits_for_other_runs_only_if_the_nodes_could_hold_it():
    nodes = {node: {"GPU": 4, "memory": 9} for node in "ab"}
    assert could_hold(nodes, [{"GPU": 4}, {"GPU": 4}]) and not could_hold(nodes, [{"GPU": 8}])
    reserved = [("a", {"GPU": 0.5}), ("left out", {"GPU": 4})]
    assert could_hold(nodes, [{"GPU": 1}] * 7, reserved) and not could_hold(nodes, [{"GPU": 1}] * 8, reserved)
    needs = {"GPU": 2, "memory": 5}
    assert (scarce(needs, {"GPU": 2, "memory": 1}), scarce(needs, {"GPU": 2, "memory": 9})) == ({"memory"}, {"GPU"})


def test_shares_of_two_gpus_do_not_make_one_replica():
    with pytest.raises(UsageError, match=r"models\.embed does not fit"):
        check_fit(models(gpus=0.6, replicas=3), [{"GPU": 2}])


def test_units_that_cannot_have_their_gpus_are_refused_with_nothing_lost(ray_connection, tmp_path):
    (tmp_path / "result").write_text("kept")
    greedy = Unit("u", embed_texts, ["a"], ("embed",), "u", "1", {}, gpus=99)
    with pytest.raises(UsageError, match="99 GPUs"), Runtime(Cluster(), None, [models()]) as runtime:
        runtime.run([greedy], models(), Store(tmp_path))
    assert [file.name for file in tmp_path.iterdir()] == ["result"]
    with pytest.raises(UsageError, match="99 GPUs"), Runtime(Cluster(), None, [{}, {}], gpus=99) as runtime:
        runtime.executor.check(None, None)


ON_GPUS = """
import json, os, sys, time
from pathlib import Path
from cueforge.cluster.runtime import Runtime
from cueforge.cluster.units import Output, Unit
from cueforge.configs.model import Cluster, ModelSpec
from cueforge.models.backend import Prepared
from cueforge.models.protocols import EmbedRequest
from cueforge.models.registry import Ready
from cueforge.schemas.records.manifest import ModelCard
from cueforge.schemas.io.store import Store

async def work(die_once, models, tick):
    if die_once and not die_once.exists():
        die_once.touch()
        os._exit(1)
    start = time.time()
    model = (await models.embed(EmbedRequest(text="which?"))).vector[0]
    replica = (await models.embed(EmbedRequest(text="pid"))).vector[0]
    seen = os.environ.get("CUDA_VISIBLE_DEVICES")
    summary = {"model": f"{model:g}", "replica": replica, "own": seen, "pid": os.getpid()}
    return Output(summary=summary | {"span": [start, time.time()]})

card = ModelCard(backend="which:Gpu", name="which")
ready = {"embed": Ready(ModelSpec(backend="which:Gpu", gpus=1), Prepared(card=card))}
units = [
    Unit("dies", work, Path("died").absolute(), ("embed",), "a", "1", {}, gpus=1),
    Unit("queues", work, None, ("embed",), "b", "1", {}, gpus=1),
    Unit("plain", work, None, ("embed",), "c", "1", {}, after="queues"),
]
with Runtime(Cluster(workers=2), None, [ready], gpus=1) as runtime:
    outcomes = runtime.run(units, ready, Store("out"))
    outcomes |= runtime.run([Unit("later", work, None, ("embed",), "d", "1", {})], ready, Store("out"))
Path("seen").write_text(json.dumps({name: one.error or one.summary for name, one in outcomes.items()}))
"""
WHICH = """
import asyncio, os, time
from cueforge.models.backend import Backend
from cueforge.models.common.batching import Batching
from cueforge.models.protocols import Embedding

class Gpu(Backend):
    async def __call__(self, request):
        await asyncio.sleep(0.1)
        if request.text == "pid":
            return Embedding(vector=(os.getpid(),))
        return Embedding(vector=tuple(map(int, os.environ["CUDA_VISIBLE_DEVICES"].split(","))))

class SecondBreaks(Batching):
    def load(self):
        self.gpu = int(os.environ["CUDA_VISIBLE_DEVICES"])
        if self.gpu and os.path.exists("broken"):
            print(file=open("broken", "a"))
            raise RuntimeError("no such device")

    def run(self, requests):
        time.sleep(0.2)
        if self.gpu:
            open("broken", "a").close()
            raise RuntimeError("CUDA error: an illegal memory access was encountered")
        return [Embedding(vector=(self.gpu,))] * len(requests)
"""
BREAKING = (
    ON_GPUS.partition("async def work")[0]
    + """
import asyncio

async def work(job, models, tick):
    seen, broken, end = set(), Path("broken"), float("inf")
    while time.monotonic() < end:
        replies = await asyncio.gather(*(models.embed(EmbedRequest(text=os.urandom(8).hex())) for _ in range(64)))
        seen |= {reply.vector[0] for reply in replies}
        if broken.exists() and len(broken.read_text()) == 3:  # loads that failed
            end = min(end, time.monotonic() + 2)
    return Output(summary=list(seen))

async def once(job, models, tick):
    return Output(summary=list((await models.embed(EmbedRequest(text="later"))).vector))

card = ModelCard(backend="b", name="b")
ready = {"embed": Ready(ModelSpec(backend="which:SecondBreaks", gpus=1, concurrency=8), Prepared(card=card))}
later = ready | {"rerank": Ready(ModelSpec(backend="which:Gpu", cpus=1), Prepared(card=card))}  # a new reservation
with Runtime(Cluster(), None, [ready, later]) as runtime:
    outcomes = runtime.run([Unit("u", work, None, ("embed",), "u", "1", {})], ready, Store("out"))
    outcomes |= runtime.run([Unit("v", once, None, ("embed",), "v", "1", {})], later, Store("out"))
Path("seen").write_text(json.dumps([one.error or one.summary for one in outcomes.values()]))
"""
)


MOVING = (
    ON_GPUS.partition("async def work")[0]
    + """
import asyncio

async def work(job, models, tick):
    async def gpus(model, count):
        replies = await asyncio.gather(*(model(EmbedRequest(text=os.urandom(8).hex())) for _ in range(count)))
        return {reply.vector for reply in replies}

    seen = {"pair": await gpus(models.encode, 1), "busy": set(), "idle": set()}
    while len(seen["idle"]) < 3:
        seen["idle"] |= await gpus(models.rerank, 40)
    while len(seen["busy"]) < 3:
        seen["busy"] |= await gpus(models.embed, 40)
    await gpus(models.embed, 40)  # long enough for the driver's next line about its replicas
    seen["idle"] = await gpus(models.rerank, 1)
    return Output(summary={name: [list(one) for one in found] for name, found in seen.items()})

def model(name, **spec):
    return Ready(ModelSpec(backend="which:Gpu", name=name, **spec), Prepared(card=ModelCard(backend="b", name=name)))

ready = {
    "embed": model("busy", gpus=1, concurrency=1),
    "rerank": model("idle", gpus=1, concurrency=1),
    "encode": model("pair", gpus=2, replicas=1),
}
with Runtime(Cluster(rebalance=2), None, [ready]) as runtime:
    (outcome,) = runtime.run([Unit("u", work, None, tuple(ready), "u", "1", {})], ready, Store("out")).values()
Path("seen").write_text(json.dumps(outcome.error or outcome.summary))
"""
)


SHARING = (
    ON_GPUS.partition("async def work")[0]
    + """
SHARES = {"write": 1, "sound": 0.4, "speak": 0.1, "spot": 0.1, "hear": 0.1, "transcribe": 0.2, "draw": 1}

async def work(job, models, tick):
    return Output(summary={role: (await getattr(models, role)(EmbedRequest(text=role))).vector[0] for role in job})

card = ModelCard(backend="b", name="b")
specs = {role: ModelSpec(backend="which:Gpu", name=role, gpus=share) for role, share in SHARES.items()}
ready = {role: Ready(spec, Prepared(card=card)) for role, spec in specs.items()}
with Runtime(Cluster(), None, [ready]) as runtime:
    (outcome,) = runtime.run([Unit("u", work, list(ready), tuple(ready), "u", "1", {})], ready, Store("out")).values()
Path("seen").write_text(json.dumps(outcome.error or outcome.summary))
"""
)


def on_gpus(folder, script, count):
    """The GPUs are logical ones, so this Ray is not the one that the other tests share."""
    (folder / "main.py").write_text(script)
    (folder / "which.py").write_text(WHICH)
    devices = ",".join(map(str, range(count)))
    env = {**os.environ, "RAY_OVERRIDE_RESOURCES": json.dumps({"GPU": count}), "CUDA_VISIBLE_DEVICES": devices}
    done = subprocess.run([sys.executable, "main.py"], cwd=folder, env=env, capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stderr
    return json.loads((folder / "seen").read_text()), done.stderr


@pytest.mark.ray
def test_gpus_move_from_an_idle_model_to_one_with_a_queue_beside_one_that_holds_two(tmp_path):
    seen, said = on_gpus(tmp_path, MOVING, 6)
    assert said.index("rerank 3") < said.index("embed 3") and "lost" not in said
    assert [len(seen[name]) for name in ("busy", "idle", "pair")] == [3, 1, 1]
    assert sorted(gpu for replicas in seen.values() for gpus in replicas for gpu in gpus) == list(range(6))


@pytest.mark.ray
def test_small_models_share_one_gpu_and_leave_a_free_one_whole(tmp_path):
    seen, _ = on_gpus(tmp_path, SHARING, 4)
    large = {seen.pop("write"), seen.pop("draw")}
    assert len(large) == 2 and len(set(seen.values())) == 1 and large.isdisjoint(seen.values())


@pytest.mark.ray
def test_a_gpu_that_breaks_is_given_up_and_the_others_finish_this_phase_and_the_next(tmp_path):
    seen, said = on_gpus(tmp_path, BREAKING, 2)
    assert seen == [[0], [0]] and "CUDA error" in said and "no new replica of it is started" in said


@pytest.mark.ray
def test_units_take_turns_on_the_gpu_that_the_model_leaves(tmp_path):
    seen, said = on_gpus(tmp_path, ON_GPUS, 2)
    assert "a worker was lost" in said
    for name in ("dies", "queues"):
        assert {seen[name]["own"], seen[name]["model"]} == {"0", "1"}
    assert seen["dies"]["span"][1] < seen["queues"]["span"][0]
    assert len({one["pid"] for one in seen.values()}) == 4
    assert len({one["replica"] for one in seen.values()}) == 1, "the model stays loaded for units without GPUs"
