"""SIGKILL in the middle of the real command, on a disk and on a store with neither append nor rename."""

import os
import subprocess
import time
from collections import Counter
from contextlib import suppress

import objectstore
import psutil
import pytest
from fakes import calls, fake_config
from running import COMMAND, cueforge, outputs, save


def wait_until(process, reached):
    deadline = time.monotonic() + 300
    while not reached():
        assert process.poll() is None and time.monotonic() < deadline
        time.sleep(0.05)


def is_not_agent(process):
    with suppress(psutil.NoSuchProcess):
        return not "".join(process.cmdline()).endswith("Agent")


def journalled(out, scope="*"):
    return sum(len(segment.read_bytes().splitlines()) for segment in out.glob(f"*/.work/journal-1/{scope}/[!.]*"))


@pytest.mark.parametrize("scheme", ["", "objects://"])
def test_a_killed_worker_and_a_killed_driver_lose_only_their_last_calls(finished, tmp_path, scheme):
    log, out = tmp_path / "log", tmp_path / "out"
    objectstore.install(tmp_path / "site")
    environment = os.environ | {"PYTHONPATH": f"{os.environ['PYTHONPATH']}:{tmp_path / 'site'}"}
    config = save(tmp_path / "config.yaml", fake_config(log=str(log), delay=0.8))
    arguments = ["run", str(config), "--out", f"{scheme}{out}"]
    total = len(calls(finished.log))
    with (tmp_path / "stderr").open("w") as stderr:
        driver = subprocess.Popen([*COMMAND, *arguments], env=environment, stderr=stderr)
    try:
        wait_until(driver, lambda: journalled(out, "u*") > 20)
        family = psutil.Process(driver.pid).children(recursive=True)
        (worker,) = (one for one in family if "".join(one.cmdline()).startswith("ray::Worker"))
        worker.kill()
        before = len(calls(log))
        wait_until(driver, lambda: journalled(out) > before + 20)
        # Ray's two agents do no work, and take up to a minute to notice that they are alone.
        family = [one for one in psutil.Process(driver.pid).children(recursive=True) if is_not_agent(one)]
    finally:
        driver.kill()
        driver.wait()
    assert "a worker was lost" in (tmp_path / "stderr").read_text()
    for process in psutil.wait_procs(family, timeout=20)[1]:
        with suppress(psutil.NoSuchProcess):
            assert process.status() == psutil.STATUS_ZOMBIE, "Ray's processes die with their driver"
    assert not (out / "run/result.json").exists()
    made, saved = len(calls(log)), journalled(out)
    assert before < saved < total

    again = cueforge(*arguments, env=environment)
    assert again.returncode == 0, again.stderr
    assert outputs(out) == outputs(finished.out)
    assert len(calls(log)) - made == total - saved, "exactly the calls that were not journalled"
    assert Counter(call["key"] for call in calls(log)).keys() == {call["key"] for call in calls(finished.log)}
