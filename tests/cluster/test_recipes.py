"""The deployment recipes, as far as they can be checked without their platforms."""

import json
import os
import re
import shlex
import shutil
import signal
import subprocess
import sys
import time
from contextlib import nullcontext
from types import SimpleNamespace

import jsonschema
import pytest
import ray
import yaml
from ray.autoscaler._private.util import prepare_config, validate_config
from ray.scripts.scripts import start
from running import ROOT

from cueforge.cluster.recipes import drive

RECIPES = ROOT / "cluster" / "recipes"
TOKEN_MODE = {
    "Dockerfile": "RAY_AUTH_MODE=token",
    "rayjob.yaml": "mode: token",
    "slurm.sh": "RAY_AUTH_MODE=token",
    "vm.yaml": "auth_mode: token",
}


def recipe(name, old="", new=""):
    text = (RECIPES / name).read_text()
    assert old in text
    return text.replace(old, new)


def breaches(name, text):
    code = re.sub(r"(?m)^\s*#.*$", "", text)
    holds = {
        "marked": "# Not deployed" in "".join(text.splitlines()[:2]),
        "token mode": TOKEN_MODE[name] in code,
        "no secret": not re.search(r"(TOKEN|KEY|PASSWORD)(=|: |, value:)", code),
        "no statistics": re.search(r'RAY_USAGE_STATS_ENABLED(=|, value: ")0|--disable-usage-stats', code),
        "no dashboard": not re.search("NodePort|LoadBalancer|EXPOSE|dashboard-host", code)
        and ("--head" not in code or "--include-dashboard=false" in code),
        "no host": not re.search("https?://", text),
    }
    return [rule for rule, held in holds.items() if not held]


@pytest.mark.parametrize("name", TOKEN_MODE)
def test_a_recipe_keeps_the_rules(name):
    assert breaches(name, recipe(name)) == []


@pytest.mark.parametrize(
    ("name", "old", "new", "rule"),
    [
        ("slurm.sh", "Not deployed", "Deployed", "marked"),
        ("vm.yaml", "auth_mode: token", "auth_mode: disabled", "token mode"),
        ("Dockerfile", "HOME=/home/cueforge", "RAY_AUTH_TOKEN=abc", "no secret"),
        ("rayjob.yaml", "HF_HOME", "HF_TOKEN", "no secret"),
        ("rayjob.yaml", 'value: "0"', 'value: "1"', "no statistics"),
        ("rayjob.yaml", "ClusterIP", "LoadBalancer", "no dashboard"),
        ("vm.yaml", "--include-dashboard=false", "", "no dashboard"),
        ("Dockerfile", "--no-cache-dir", "--index-url https://example.invalid", "no host"),
    ],
)
def test_each_rule_catches_a_breach(name, old, new, rule):
    assert breaches(name, recipe(name, old, new)) == [rule]


@pytest.mark.parametrize(
    ("linter", "name", "old", "new"),
    [("shellcheck", "slurm.sh", '"$@"', "$@"), ("hadolint", "Dockerfile", "USER 1000", "USER root")],
)
def test_a_linter_passes_the_recipe_and_fails_a_spoilt_one(linter, name, old, new):
    program = shutil.which(linter, path=os.pathsep.join([f"{sys.prefix}/bin", os.environ["PATH"]]))
    if not program:
        pytest.skip(f"{linter} is not installed")
    good, bad = (
        subprocess.run([program, "-"], input=text, capture_output=True, text=True)
        for text in (recipe(name), recipe(name, old, new))
    )
    assert (good.returncode, bad.returncode) == (0, 1), good.stdout


def ray_start(arguments):
    """The options as Ray's own command line reads them. Nothing starts."""
    return start.make_context("start", list(arguments)).params


def test_ray_accepts_the_vm_config_and_its_commands():
    config = prepare_config(yaml.safe_load(recipe("vm.yaml")))
    validate_config(config)
    workers = config["available_node_types"]["gpu"]
    assert workers["min_workers"] == workers["max_workers"] == config["max_workers"]
    assert config["head_setup_commands"] == config["worker_setup_commands"] == []
    head, worker = (ray_start(shlex.split(config[f"{one}_start_ray_commands"][-1])[2:]) for one in ("head", "worker"))
    assert worker["address"] == f"$RAY_HEAD_IP:{head['port']}"
    assert head["disable_usage_stats"] and head["include_dashboard"] is False


def test_ray_refuses_a_misspelt_key_or_option():
    with pytest.raises(jsonschema.ValidationError, match="auth_mod"):
        validate_config(prepare_config(yaml.safe_load(recipe("vm.yaml", "auth_mode", "auth_mod"))))
    with pytest.raises(Exception, match="No such option"):
        ray_start(["--no-dashboard"])


def sizes(text):
    spec = yaml.safe_load(text)["spec"]
    (group,) = spec["rayClusterSpec"]["workerGroupSpecs"]
    awaited = int(re.search(r"--workers (\d+)", spec["entrypoint"])[1])
    return {awaited, group["replicas"], group["minReplicas"], group["maxReplicas"]}


def test_the_rayjob_waits_for_its_fixed_workers_and_names_the_images_ray():
    assert sizes(recipe("rayjob.yaml")) == {4}
    assert sizes(recipe("rayjob.yaml", "minReplicas: 4", "minReplicas: 0")) == {0, 4}
    version = yaml.safe_load(recipe("rayjob.yaml"))["spec"]["rayClusterSpec"]["rayVersion"]
    assert f"ray=={version}" in (ROOT / "constraints-extras.txt").read_text().split()


# Logs its call, then exits with the next status that was set for its name. The status "wait" waits for SIGTERM.
STUB = """
import json, os, signal, sys
from pathlib import Path

me = Path(sys.argv[0])
def log(name):
    token = Path(os.environ.get("RAY_AUTH_TOKEN_PATH", "missing"))
    call = {"name": name, "arguments": sys.argv[1:], "environment": dict(os.environ)}
    if token.exists():
        call |= {"token": token.read_text(), "mode": token.stat().st_mode & 0o777}
    with me.with_name("log").open("a") as file:
        print(json.dumps(call), file=file)

statuses = me.with_suffix(".statuses")
status, *rest = statuses.read_text().split() or ["0"]
statuses.write_text(" ".join(rest))
signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGTERM])
log(me.name)
if status == "wait":
    status = 1
    if signal.sigtimedwait([signal.SIGTERM], 60):
        log("stopped")
if status == "0":
    print({"sbatch": "77;cluster", "hostname": "localhost"}.get(me.name, ""))
if int(status) < 0:
    os.kill(os.getpid(), -int(status))
sys.exit(int(status))
"""


@pytest.fixture
def stubs(tmp_path, monkeypatch):
    folder = tmp_path / "bin"
    folder.mkdir()
    for name in ("cueforge", "hostname", "python", "ray", "sbatch", "scancel"):
        (folder / name).write_text(f"#!{sys.executable} -S\n{STUB}")
        (folder / name).chmod(0o755)
        (folder / f"{name}.statuses").touch()
    (folder / "log").touch()
    monkeypatch.setenv("PATH", str(folder), prepend=os.pathsep)

    def calls():
        return [SimpleNamespace(**json.loads(line)) for line in (folder / "log").read_text().split("\n")[:-1]]

    def reach(name):
        deadline = time.monotonic() + 60
        while name not in [call.name for call in calls()]:
            assert time.monotonic() < deadline
            time.sleep(0.05)

    return SimpleNamespace(
        calls=calls,
        names=lambda: [call.name for call in calls()],
        reach=reach,
        exits=lambda name, statuses: (folder / f"{name}.statuses").write_text(statuses),
    )


def slurm(home, *arguments, **variables):
    environment = {"PATH": os.environ["PATH"], "HOME": str(home), "SLURM_JOB_ID": "123456"} | variables
    return subprocess.Popen(["bash", RECIPES / "slurm.sh", *arguments], env=environment)


def test_slurm_starts_a_head_submits_workers_and_drives_the_run(stubs, tmp_path):
    job = slurm(tmp_path, "spot", "gpu", "--out", "my out", WORKERS="3", WORKER_GPUS="2", RAY_AUTH_TOKEN="stale")
    assert job.wait() == 0
    _, head, array, driver, cancel = calls = stubs.calls()
    options = ray_start(head.arguments[1:])
    assert (options["head"], options["num_cpus"], options["port"]) == (True, 0, 23456)
    assert {"--partition=spot", "--array=1-3", "--gres=gpu:2", "--requeue"} <= set(array.arguments)
    options = ray_start(shlex.split(array.arguments[-1].removeprefix("--wrap=exec ray start")))
    assert (options["address"], options["num_gpus"], options["block"]) == ("localhost:23456", 2, True)
    assert driver.arguments[:6] == ["-m", drive.__name__, "--workers", "3", "--address", "localhost:23456"]
    assert driver.arguments[-4:] == ["--", "gpu", "--out", "my out"]
    assert (cancel.name, cancel.arguments) == ("scancel", ["77"])
    assert re.fullmatch("[0-9a-f]{64}", head.token)
    for call in (head, array, driver):
        assert (call.token, call.mode, call.environment["RAY_AUTH_MODE"]) == (head.token, 0o600, "token")
        assert "RAY_AUTH_TOKEN" not in call.environment
    assert not any(head.token in str([call.arguments, call.environment]) for call in calls)
    assert not list((tmp_path / ".ray").iterdir())
    assert head.environment["HOME"] != str(tmp_path) and not os.path.lexists(head.environment["HOME"])


@pytest.mark.parametrize(
    ("failing", "called"),
    [("ray", ["ray"]), ("sbatch", ["ray", "sbatch"]), ("python", ["ray", "sbatch", "python", "scancel"])],
)
def test_slurm_ends_with_a_failed_step_and_leaves_nothing(stubs, tmp_path, failing, called):
    stubs.exits(failing, "3")
    assert slurm(tmp_path, "spot", "gpu").wait() == 3
    assert stubs.names() == ["hostname", *called]
    assert not list((tmp_path / ".ray").iterdir())


def test_slurm_refuses_a_wrong_call(stubs, tmp_path):
    assert slurm(tmp_path, "spot").wait() == slurm(tmp_path, "spot", "gpu", SLURM_JOB_ID="").wait() == 2
    assert stubs.names() == []


def test_slurm_stops_the_run_before_its_workers(stubs, tmp_path):
    stubs.exits("python", "wait")
    job = slurm(tmp_path, "spot", "gpu")
    stubs.reach("python")
    job.terminate()
    assert job.wait() == 128 + signal.SIGTERM
    assert stubs.names()[-2:] == ["stopped", "scancel"]


@pytest.mark.parametrize(
    ("statuses", "runs", "status"),
    [
        ("0", 1, 0),
        ("1 -9 2 0", 4, 0),
        ("2 2 0", 2, 2),
        ("2 1 2 0", 4, 0),
        ("1 1 1 1 -9 0", 5, 137),
        ("130 0", 1, 130),
        ("3 0", 1, 3),
    ],
)
def test_a_run_is_repeated_until_done_stopped_or_refused_twice(stubs, monkeypatch, statuses, runs, status):
    steps = []
    monkeypatch.setattr(drive, "wait_for_workers", lambda *arguments: steps.append(arguments))
    monkeypatch.setattr(drive, "time", SimpleNamespace(sleep=steps.append))
    stubs.exits("cueforge", statuses)
    assert drive.main(["--workers", "2", "--", "gpu", "--out", "x"]) == status
    assert [call.arguments for call in stubs.calls()] == [["run", "gpu", "--out", "x", "--address", "auto"]] * runs
    assert steps == ([("auto", 2, 3600), 100] * runs)[:-1]


def test_sigterm_reaches_the_run_and_is_not_retried(stubs):
    stubs.exits("cueforge", "wait")
    code = f"import {drive.__name__} as d; d.wait_for_workers = lambda *_: 0; exit(d.main())"
    driver = subprocess.Popen([sys.executable, "-c", code, "--workers", "0", "--pause", "0", "gpu"])
    stubs.reach("cueforge")
    driver.terminate()
    assert driver.wait() == 1
    assert stubs.names() == ["cueforge", "stopped"]


def test_a_stop_while_the_run_starts_reaches_it(monkeypatch):
    popen = subprocess.Popen

    def start_and_stop(command):
        signal.raise_signal(signal.SIGINT)
        return popen([sys.executable, "-c", "import time; time.sleep(60)"])

    monkeypatch.setattr(drive, "wait_for_workers", lambda *_: 0)
    monkeypatch.setattr(subprocess, "Popen", start_and_stop)
    assert drive.main(["--workers", "0", "gpu"]) == 128 + signal.SIGTERM


@pytest.mark.parametrize(("seconds", "present"), [(60, 2), (0, 1)])
def test_only_live_workers_count_and_the_wait_ends(monkeypatch, seconds, present):
    views = iter([[True, True, False], [True, True, False], [True, True, False, True]])
    monkeypatch.setattr(ray, "init", lambda *_, **__: nullcontext())
    monkeypatch.setattr(ray, "nodes", lambda: [{"Alive": alive} for alive in next(views)])
    monkeypatch.setattr(drive, "_POLL", 0)
    assert drive.wait_for_workers("auto", 2, seconds) == present


@pytest.mark.parametrize("wrong", [["--attempts", "0"], ["--pause", "-1"]])
def test_the_driver_refuses_a_wrong_number(wrong):
    with pytest.raises(SystemExit, match="2"):
        drive.main(["--workers", "1", *wrong, "gpu"])
