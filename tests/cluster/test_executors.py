"""The contract that every executor meets, and how one is chosen."""

import asyncio
import os
import signal
import subprocess
import sys
import time

import pytest
from fakes import calls, embed_texts, fail, fake_config
from running import COMMAND, outputs, save

from cueforge.cli.main import main
from cueforge.cluster.runtime import Runtime
from cueforge.cluster.units import Output, Unit
from cueforge.configs.loading import load_config
from cueforge.configs.model import Cluster
from cueforge.models.registry import prepare
from cueforge.schemas.errors import UsageError
from cueforge.schemas.io.store import Store


def unit(name, job, work=embed_texts, after=None, fingerprint="1"):
    return Unit(name, work, job, ("embed",), name, fingerprint, {}, after)


def run(units, folder, backend="fakes:Fake", **options):
    models = load_config({"models": {"embed": {"backend": backend, "options": options}}}).models
    ready = prepare(models, ["embed"])
    with Runtime(Cluster(), None, [ready]) as runtime:
        return runtime.run(units, ready, Store(folder))


def test_a_unit_starts_after_the_files_of_the_one_that_it_waits_for(executor, tmp_path):
    async def write(job, models, tick):
        await asyncio.sleep(0.2)
        return Output({"first.txt": b"written"})

    async def read(path, models, tick):
        return Output(summary=path.read_text())

    outcomes = run([unit("second", tmp_path / "first.txt", read, after="first"), unit("first", None, write)], tmp_path)
    assert outcomes["second"].summary == "written"


def test_a_failure_stops_only_the_units_that_wait_for_it(executor, tmp_path):
    outcomes = run([unit("waits", ["a"], after="fails"), unit("fails", None, fail), unit("free", ["b"])], tmp_path)
    assert outcomes["free"].error is None
    assert "ZeroDivisionError" in outcomes["fails"].error
    assert outcomes["waits"].error == outcomes["fails"].error


def test_a_unit_that_awaits_a_cancelled_task_fails(executor, tmp_path):
    async def work(job, models, tick):
        task = asyncio.create_task(asyncio.sleep(60))
        task.cancel()
        await task

    assert "CancelledError" in run([unit("u", None, work)], tmp_path)["u"].error


def test_a_finished_unit_is_skipped_and_a_changed_one_replays_its_calls(executor, tmp_path, capsys):
    log, out = tmp_path / "log", tmp_path / "out"
    first = run([unit("u", ["a", "b", "a"])], out, log=str(log))
    assert len(calls(log)) == 2
    assert run([unit("u", ["a", "b", "a"])], out, log=str(log)) == first
    assert "1 units done before" in capsys.readouterr().err
    changed = run([unit("u", ["a", "b", "c"], fingerprint="2")], out, log=str(log))
    assert changed["u"].summary[:2] == first["u"].summary[:2]
    assert len(calls(log)) == 3


def test_a_model_error_fails_its_unit_and_the_next_run_tries_again(executor, tmp_path):
    (down := tmp_path / "down").write_text("EmbedRequest")
    assert run([unit("u", ["a"])], tmp_path / "out", fail_while=str(down))["u"].error == "the fake is down"
    down.unlink()
    assert run([unit("u", ["a"])], tmp_path / "out", fail_while=str(down))["u"].error is None


def test_a_unit_cannot_change_the_input_of_another(executor, tmp_path):
    async def append(items, models, tick):
        items.append("own")
        return Output(summary=items)

    shared = []
    outcomes = run([unit("a", shared, append), unit("b", shared, append, after="a")], tmp_path)
    assert (outcomes["b"].summary, shared) == (["own"], [])


def test_a_model_that_cannot_load_stops_the_run(executor, tmp_path):
    error = run([unit("a", ["a"])], tmp_path, "fakes:Unloadable")["a"].error
    assert error == "stopped early, since models.embed cannot be loaded: MemoryError: no room"


def test_a_caller_may_have_an_event_loop_of_its_own(executor, tmp_path):
    async def notebook_cell():
        return run([unit("u", ["a"])], tmp_path)

    assert len(asyncio.run(notebook_cell())["u"].summary) == 1


def test_a_whole_job_on_ray_writes_the_same_files_as_a_local_one(ray_connection, finished, tmp_path, capsys):
    config = save(tmp_path / "config.yaml", fake_config())
    assert main(["run", str(config), "--out", str(tmp_path / "out")]) == 0
    assert "Ray connection" in capsys.readouterr().err and "running in this process" in finished.stderr
    assert outputs(tmp_path / "out") == outputs(finished.out)


IN_ONE_PROCESS = """
import os, sys
from fakes import calls, fake_config
from pathlib import Path
from cueforge.evaluate import evaluate
from cueforge.factory import generate

config = fake_config(log="log") | {"cluster": {"executor": "local"}, "generate": {"users": 1}}
traced = set()
sys.settrace(lambda frame, event, argument: traced.add(frame.f_code.co_qualname))
generate(config, "split")
evaluate("split", "run", config | {"evaluate": {"memories": ["fakes:Latest"]}})
sys.settrace(None)
assert {"Fake.__call__", "Latest.recall"} <= traced
assert {call["pid"] for call in calls(Path("log"))} == {os.getpid()}
assert "ray" not in sys.modules
"""


@pytest.mark.slow
def test_a_debugger_sees_the_models_and_the_memory_of_a_local_job(tmp_path):
    env = os.environ | {"CUEFORGE_EXECUTOR": "ray"}
    done = subprocess.run([sys.executable, "-c", IN_ONE_PROCESS], cwd=tmp_path, env=env, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


@pytest.mark.slow
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupted_local_job_goes_on_from_its_journal(tmp_path, stop, capsys):
    log = tmp_path / "log"
    arguments = ["generate", str(save(tmp_path / "c.yaml", fake_config(log=str(log), delay=0.2))), "--out"]
    with subprocess.Popen([*COMMAND, *arguments, tmp_path / "out"], stderr=subprocess.PIPE, text=True) as process:
        while len(calls(log)) < 100 and process.poll() is None:
            time.sleep(0.02)
        process.send_signal(stop)
        said = process.communicate(timeout=60)[1]
    assert process.returncode == 130 and "Traceback" not in said
    assert main([*arguments, str(tmp_path / "out")]) == 0
    assert "replayed from the journal" in capsys.readouterr().err


TERMINATED = """
import asyncio, signal, weakref
from cueforge.cluster.runtime import Runtime
from cueforge.cluster.units import Output, Unit
from cueforge.configs.model import Cluster
from cueforge.schemas.io.store import Store

async def work(job, models, tick):
    weakref.finalize(set(), signal.raise_signal, signal.SIGTERM)
    await asyncio.sleep(5)
    return Output()

signal.signal(signal.SIGINT, signal.default_int_handler)
try:
    with Runtime(Cluster(executor="local"), None, [{}]) as runtime:
        runtime.run([Unit("u", work, None, (), "u", "1", {})], {}, Store("out"))
except KeyboardInterrupt:
    print("interrupted")
"""


def test_sigterm_stops_a_local_job_even_in_a_finalizer_which_ignores_exceptions(tmp_path):
    done = subprocess.run([sys.executable, "-c", TERMINATED], cwd=tmp_path, capture_output=True, text=True, timeout=100)
    assert done.stdout == "interrupted\n", done.stderr


def test_an_address_and_the_local_executor_contradict_each_other():
    with pytest.raises(UsageError, match="Remove one of them"):
        Runtime(Cluster(executor="local"), "auto", [])


def test_an_unknown_executor_in_the_environment_is_named(monkeypatch):
    monkeypatch.setenv("CUEFORGE_EXECUTOR", "locale")
    with pytest.raises(UsageError, match="CUEFORGE_EXECUTOR is 'locale'"):
        Runtime(Cluster(), None, [])
