"""The wheel, and what works when it is installed alone, with no extra and outside a checkout."""

import os
import shlex
import shutil
import subprocess
import sys
import venv
import zipfile

import pytest
from endpoint import completion, endpoint
from published import data_set, sibling
from running import PACKAGES, ROOT, read

pytestmark = pytest.mark.packaging


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    ignored = shutil.ignore_patterns(".*", "build", "out", "*.egg-info", "__pycache__")
    source = shutil.copytree(ROOT, folder / "source", symlinks=True, ignore=ignored)
    subprocess.run([sys.executable, "-m", "build", "--outdir", folder, source], check=True, capture_output=True)
    return next(folder.glob("*.whl"))


@pytest.fixture(scope="module")
def installed(wheel):
    """Return a function that runs a program of a new environment, which has only the wheel and its dependencies."""
    folder = wheel.parent / "environment"
    venv.create(folder, with_pip=True)
    env = {name: value for name, value in os.environ.items() if name not in ("PYTHONPATH", "CUEFORGE_EXECUTOR")}
    env |= {"HF_HUB_OFFLINE": "1", "HF_HOME": str(wheel.parent / "no-models")}

    def run(program, *arguments):
        command = [folder / "bin" / program, *arguments]
        return subprocess.run(command, cwd=folder, env=env, capture_output=True, text=True)

    done = run("pip", "install", "--no-compile", "--constraint", ROOT / "constraints.txt", wheel)
    assert done.returncode == 0, done.stderr
    assert run("python", "-c", "import torch").returncode
    return run


def test_the_wheel_holds_every_file_under_one_name(wheel):
    source = wheel.parent / "source"
    files = [file for package in PACKAGES for file in (source / package).rglob("*") if file.is_file()]
    names = {name for name in zipfile.ZipFile(wheel).namelist() if ".dist-info/" not in name}
    assert names == {f"cueforge/{file.relative_to(source)}" for file in files}


@pytest.mark.parametrize("write_data", [data_set, lambda root: sibling(root, "locomo")], ids=["cue-mem", "locomo"])
def test_an_endpoint_is_evaluated_with_the_defaults_and_no_download(installed, tmp_path, write_data):
    data = write_data(tmp_path / "data")
    with endpoint(lambda body: completion("A")) as server:
        arguments = ["--out", tmp_path / "run", "--model", "m", "--base-url", server.url]
        done = installed("cueforge", "evaluate", data, *arguments)
    assert done.returncode == 0, done.stderr
    rows = read(tmp_path / "run/result.json")["rows"]
    assert [(row["memory"], row["errors"]) for row in rows] == [
        ("no-context", 0),
        ("oracle", 0),
        ("full", 0),
        ("bm25", 0),
    ]


def test_one_message_lists_all_that_is_missing_with_a_command_that_pip_takes(installed, tmp_path):
    done = installed("cueforge", "run", "demo", "--out", tmp_path / "out", "--set", "models.speak.backend=coqui")
    assert done.returncode == 2 and not (tmp_path / "out").exists()
    for named in ("models.answer", "models.draw", "models.speak", "models.see", "cueforge[coqui,embedded]", "base_url"):
        assert named in done.stderr
    (command,) = (shlex.split(line) for line in done.stderr.splitlines() if line.strip().startswith("pip install"))
    assert {"torch>=2.13", "resvg-py>=0.5", "torchaudio>=2.11"} < set(command)
    small = [word for word in command if not word.startswith(("torch", "coqui"))]
    assert installed(*small, "--dry-run", "--no-deps").returncode == 0
