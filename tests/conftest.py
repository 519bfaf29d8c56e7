import os
import shutil
import signal
from pathlib import Path
from types import SimpleNamespace

import pytest
from fakes import fake_config
from hypothesis import settings
from running import call_main, save

from cueforge.cluster.on_ray.connection import connect
from cueforge.cluster.progress import Log

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=40)
settings.load_profile("seeded")
# Ray's processes and the command line must find the fakes too.
os.environ["PYTHONPATH"] = str(Path(__file__).parent / "support")
# Two test processes share the cores, so torch's threads must not spin while they wait.
os.environ["OMP_WAIT_POLICY"] = "PASSIVE"
# A shell's background job ignores Ctrl-C, and so would the commands that tests interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)
# No test needs its files to survive a power cut.
os.fsync = lambda descriptor: None

SLOW = ("ray", "weights", "browser", "packaging", "slow")
FIXTURE_MARKS = {"ray_connection": "ray"}


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Mark tests by their fixtures, lift the time limit of marked tests, and start the longest test first."""
    for item in items:
        for fixture in FIXTURE_MARKS.keys() & item.fixturenames:
            item.add_marker(FIXTURE_MARKS[fixture])
        if any(item.get_closest_marker(name) for name in SLOW):
            item.add_marker(pytest.mark.timeout(1800))
    items.sort(key=lambda item: item.path.name != "test_whole_job.py")


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_setup(item):
    """Only a test with the mark `ray` runs its jobs on Ray."""
    os.environ["CUEFORGE_EXECUTOR"] = "ray" if item.get_closest_marker("ray") else "local"


@pytest.fixture(scope="session")
def ray_connection():
    with connect(None, Log()):
        yield


@pytest.fixture(params=["local", pytest.param("ray", marks=pytest.mark.ray)])
def executor(request):
    """Run the test once on each executor."""
    if request.param == "ray":
        request.getfixturevalue("ray_connection")
    return request.param


@pytest.fixture
def with_plots():
    """Draw the plots of this test's reports. Other tests skip them, since they take most of a small report's time."""


@pytest.fixture(autouse=True)
def skip_plots(request, monkeypatch):
    if "with_plots" not in request.fixturenames:
        monkeypatch.setattr("cueforge.evaluate.report.drawing.draw_plots", lambda runs: [])


@pytest.fixture(scope="session")
def finished(tmp_path_factory):
    """An undisturbed `cueforge run` at the demo's size, with fake models. Tests only read it."""
    folder = tmp_path_factory.mktemp("finished")
    log = folder / "calls.jsonl"
    config = save(folder / "config.yaml", fake_config(log=str(log)))
    done = call_main("run", config, "--out", folder / "out", "--set", "cluster.executor=local")
    assert done.returncode == 0, done.stderr
    return SimpleNamespace(out=folder / "out", config=config, log=log, stdout=done.stdout, stderr=done.stderr)


@pytest.fixture
def split(finished, tmp_path):
    """A copy of a valid split, which a test may change."""
    return shutil.copytree(finished.out / "split", tmp_path / "split")
