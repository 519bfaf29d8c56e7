"""Faults in the real command, on several real Ray nodes. `make faults` runs the cases that `make test` leaves out."""

import os
import shutil
import signal
import subprocess
import threading
import time
from collections import Counter
from contextlib import suppress
from functools import partial
from random import Random

import objectstore
import psutil
import pytest
from disturbed import Disturbed, journal
from endpoint import completion, endpoint
from fakes import calls, fake_config
from nodes import cluster, kill
from running import cueforge, edit, outputs, save

from cueforge.schemas.base import fingerprint

pytestmark = pytest.mark.ray

thorough = pytest.mark.skipif(not os.environ.get("CUEFORGE_ALL_FAULTS"), reason="make faults runs it")


@pytest.fixture(scope="module")
def s3(tmp_path_factory):
    if not shutil.which("weed"):
        yield {}, None
        return
    from seaweed import seaweed

    with seaweed(tmp_path_factory.mktemp("s3")) as server:
        yield server


@pytest.fixture(scope="module")
def ray(s3, tmp_path_factory):
    objectstore.install(site := tmp_path_factory.mktemp("site"))
    with cluster(**s3[0], PYTHONPATH=f"{os.environ['PYTHONPATH']}:{site}") as started:
        started.add(gpus=1)
        started.add(gpus=1)
        yield started


def gone(processes):
    for process in psutil.wait_procs(processes, timeout=20)[1]:
        with suppress(psutil.NoSuchProcess):
            assert process.status() == psutil.STATUS_ZOMBIE, process.cmdline()


@pytest.mark.parametrize(("seed", "kills"), [(0, 2), *(pytest.param(seed, 6, marks=thorough) for seed in (1, 2, 3))])
def test_a_driver_killed_at_seeded_moments(ray, finished, tmp_path, seed, kills):
    """The moments lie among the calls. With more kills, one is before the first call and one after the last."""
    draw, total = Random(seed), len(calls(finished.log))
    moments = sorted(draw.sample(range(1, total - 50), max(2, kills - 2)))
    with Disturbed(tmp_path, ray, gpus=1) as run:
        for moment in [0, *moments, total] if kills > 2 else moments:
            kept, before = journal(run.out).total(), run.made
            run.start()
            run.after_calls(before + max(moment - kept, 0))
            time.sleep(draw.uniform(0, 0.3 if moment else 4))
            assert run.driver.poll() is None
            run.fault(run.driver.kill)
            run.driver.wait()
            gone(ray.actors("Worker") + ray.actors("Replica"))
            assert not (run.out / "run/result.json").exists() or moment == total
        run.start()
        run.ends()
        run.check(finished)


def test_a_model_a_worker_and_a_node_are_killed_and_another_node_joins(ray, finished, tmp_path):
    with Disturbed(tmp_path, ray, delay=1, gpus=1) as run:
        run.start()
        run.until(lambda: journal(run.out, "u*").total() > 5)
        serving = calls(run.log)[0]["pid"]
        run.fault(kill, [replica for replica in ray.actors("Replica") if replica.pid == serving])
        run.until(lambda: "a replica of fake was lost" in run.said)
        run.fault(kill, ray.actors("Worker")[:1])
        run.until(lambda: "a worker was lost" in run.said)
        run.after_calls(run.made + 20)
        for node in list(ray.nodes):
            run.fault(ray.remove, node)
        run.until(lambda: "waiting up to 600 seconds for room for models." in run.said)

        second = cueforge("run", tmp_path / "config.yaml", "--out", run.out)
        assert (second.returncode, "is being written by process" in second.stderr) == (2, True)

        ray.add(gpus=1), ray.add(gpus=1)
        run.ends()
        assert run.said.count("joined, with 1 CPUs, 1 GPUs") == 2
        run.check(finished)


@pytest.mark.parametrize(
    ("private", "sign"),
    [(True, signal.SIGINT), pytest.param(False, signal.SIGINT, marks=thorough), (False, signal.SIGTERM)],
)
def test_a_stopped_run_leaves_no_process(ray, finished, tmp_path, private, sign):
    with Disturbed(tmp_path, None if private else ray) as run:
        run.start()
        run.after_calls(len(calls(finished.log)) // 2)
        family = psutil.Process(run.driver.pid).children(recursive=True) + ray.actors("Worker") + ray.actors("Replica")
        assert len(family) >= 2
        run.fault(os.killpg, run.driver.pid, sign)  # as a terminal does
        run.ends(130)
        assert "Repeat the command to continue" in run.said and "Traceback" not in run.said
        gone(family)
        run.start()
        run.ends()
        run.check(finished)


@pytest.fixture
def small_disk(tmp_path):
    (folder := tmp_path / "disk").mkdir()

    def mount(options):
        return subprocess.run(["mount", "-t", "tmpfs", "-o", options, "tmpfs", folder], capture_output=True).returncode

    if not shutil.which("mount") or mount("size=8m"):
        pytest.skip("mounting a small disk needs root")
    yield folder, lambda: mount("remount,size=200m")
    subprocess.run(["umount", "--lazy", folder], check=True)


def test_a_full_disk_stops_the_calls_and_a_torn_journal_loses_one(ray, finished, tmp_path, small_disk):
    disk, enlarge = small_disk
    with Disturbed(tmp_path, ray, disk / "out", delay=1) as run:
        run.start()
        run.until(lambda: journal(run.out))
        with pytest.raises(OSError, match="No space"):
            (disk / "ballast").write_bytes(bytes(8 * 2**20))
        run.ends(1)
        assert "No space left on device" in run.said and str(disk) in run.said and "Traceback" not in run.said
        assert run.made < len(calls(finished.log)) / 2
        run.faults.append(calls(run.log)[-1]["at"])
        enlarge()
        unfinished = list(run.out.glob("split/.work/journal-1/u*/[!.]*"))
        segments = unfinished or run.out.glob("split/.work/journal-1/*/[!.]*")
        segment = max(segments, key=lambda one: one.stat().st_mtime)
        segment.write_bytes(segment.read_bytes()[:-5])
        shutil.rmtree(run.out / "split/.work/done", ignore_errors=True)
        run.start()
        run.ends()
        assert "1 damaged journal lines" in run.said
        run.check(finished, torn=1)


def test_a_run_on_s3_is_killed_and_goes_on(ray, s3, finished, tmp_path):
    if not (client := s3[1]):
        pytest.skip("it needs SeaweedFS's weed on PATH")
    with Disturbed(tmp_path, ray, "s3://bucket/out") as run:
        run.start()
        run.after_calls(len(calls(finished.log)) // 2)
        run.fault(run.driver.kill)
        gone(ray.actors("Worker") + ray.actors("Replica"))
        run.start()
        run.ends()
        client.get("bucket/out/", str(tmp_path / "copy"), recursive=True)
        run.check(finished, tmp_path / "copy")
    for url, wrong in ("s3://other/out", {}), ("s3://bucket/new", {"AWS_SECRET_ACCESS_KEY": "wrong"}):
        done = cueforge("doctor", tmp_path / "config.yaml", "--out", url, env=ray.environment | wrong)
        assert (done.returncode, url in done.stderr, "your credentials" in done.stderr) == (2, True, True), done.stderr


def test_a_node_with_other_storage_is_refused_at_the_start_and_left_out_later(ray, finished, tmp_path):
    with Disturbed(tmp_path, ray, f"objects://{tmp_path}/out", delay=1) as run:
        run.start()
        run.after_calls(1)
        stranger = ray.add(OBJECTS_UNDER=str(tmp_path / "elsewhere"))
        try:
            run.ends()
            assert "left out: node" in run.said
            run.check(finished, tmp_path / "out")
            made = run.made
            for command in "doctor", "run":
                arguments = tmp_path / "config.yaml", "--out", f"objects://{tmp_path}/new", "--address", ray.address
                done = cueforge(command, *arguments, env=ray.environment)
                assert (done.returncode, "every node mounts" in done.stderr) == (2, True), done.stderr
            assert run.made == made
        finally:
            ray.remove(stranger)


def test_a_driver_without_the_token_is_refused(ray, tmp_path):
    config = save(tmp_path / "config.yaml", fake_config())
    done = cueforge("doctor", config, "--address", ray.address, env=ray.environment | {"RAY_AUTH_TOKEN": "wrong"})
    assert (done.returncode, "RAY_AUTH_TOKEN" in done.stderr, "Traceback" in done.stderr) == (2, True, False), (
        done.stderr
    )


def test_endpoints_that_refuse_fail_hang_cut_and_reorder(ray, finished, tmp_path):
    stormy, tries, served, lock = threading.Event(), Counter(), Counter(), threading.Lock()
    reached, spread = {}, threading.Event()  # the endpoints of a run, in the order of their first request

    def respond(number, body):
        # The clients start one by one, and the first could do the whole run. So it is slow until a second has started,
        # and it is that second one whose endpoint is down in the storm.
        with lock:
            place = reached.setdefault(number, len(reached))
        if place:
            spread.set()
        spread.wait(1.5)
        if stormy.is_set() and place == 1:
            return 503, {}
        with lock:
            tries[key := fingerprint(body)] += 1
            draw = Random(f"{key}{tries[key]}")
        reply = completion("ABCD"[int(key, 16) % 4])
        if stormy.is_set():
            time.sleep(draw.uniform(0, 0.3))
            if tries[key] == 1 and (fault := draw.randrange(5)):
                time.sleep(4 * (fault == 1))
                return [reply, (429, {}), (500, {}), (200, b'{"choices": [{"message": {"content": "A')][fault - 1]
        served[key] += 1
        return reply

    def evaluate(name):
        tries.clear(), served.clear(), reached.clear(), spread.clear()
        urls = [part for one in (first, second, third) for part in ("--base-url", one.url)]
        arguments = "--memory", "no-context,oracle", "--model", "m", *urls, "--address", ray.address
        settings = ["--set", "models.answer.timeout=3", "--set", "models.answer.retries=2"]
        arguments += "--config", finished.config, *settings, "--out", tmp_path / name
        done = cueforge("evaluate", finished.out / "split", *arguments, env=ray.environment)
        assert done.returncode == 0, done.stderr
        return done.stderr, served.copy()

    with (
        endpoint(partial(respond, 0)) as first,
        endpoint(partial(respond, 1)) as second,
        endpoint(partial(respond, 2)) as third,
    ):
        _, calm = evaluate("calm")
        # The calm run is short, and may end before the last endpoint's client has started.
        assert sum(bool(one.seen) for one in (first, second, third)) >= 2
        stormy.set()
        said, rough = evaluate("rough")
    spent = {}
    for name in ("rough", "calm"):
        edit(tmp_path / name / "result.json", lambda result, name=name: spent.update({name: result.pop("spending")}))
    assert outputs(tmp_path / "rough") == outputs(tmp_path / "calm")
    usage, calm_usage = (spent[name][0]["usage"] for name in ("rough", "calm"))
    assert usage["calls"] - usage["estimated"] == calm_usage["calls"], "a reply that hung or broke off may be billed"
    assert rough == calm, "each call was answered once"
    for trouble in "HTTP 429", "HTTP 500", "no reply within 3 seconds", "not a chat completion", "sent to a mirror":
        assert trouble in said
