import os
import shutil
import signal
from pathlib import Path
from types import SimpleNamespace

import pytest
from fakes import fake_config
from hypothesis import settings
from running import cueforge, save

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


def pytest_collection_modifyitems(items):
    """The longest test starts first, so that the others run beside it."""
    items.sort(key=lambda item: item.path.name != "test_whole_job.py")


@pytest.fixture(scope="session")
def ray_connection():
    with connect(None, Log()):
        yield


@pytest.fixture(scope="session")
def finished(tmp_path_factory):
    """An undisturbed `cueforge run` at the demo's size, with fake models. Tests only read it."""
    folder = tmp_path_factory.mktemp("finished")
    log = folder / "calls.jsonl"
    config = save(folder / "config.yaml", fake_config(log=str(log)))
    done = cueforge("run", config, "--out", folder / "out")
    assert done.returncode == 0, done.stderr
    return SimpleNamespace(out=folder / "out", config=config, log=log, stdout=done.stdout, stderr=done.stderr)


@pytest.fixture
def split(finished, tmp_path):
    """A valid split to spoil."""
    return shutil.copytree(finished.out / "split", tmp_path / "split")
