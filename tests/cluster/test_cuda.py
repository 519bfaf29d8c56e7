"""The check of CUDA, on a machine whose GPUs are absent or only declared."""

import re
import shutil
import sys
from types import SimpleNamespace

import pytest
from fakes import fake_config
from nodes import cluster
from running import cueforge, save

from cueforge.cli.main import main
from cueforge.cluster import cuda
from cueforge.schemas.errors import UsageError


@pytest.fixture
def torch(monkeypatch):
    """The installed torch, which claims to be built for CUDA."""
    import torch

    monkeypatch.setattr(torch.version, "cuda", "13.0")
    return torch


def test_doctor_needs_torch_only_for_a_config_with_gpus(tmp_path, monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "torch", None)
    save(config := tmp_path / "config.yaml", fake_config() | {"cluster": {"executor": "local"}})
    assert main(["doctor", str(config)]) == 0
    assert main(["doctor", str(config), "--set", "models.answer.gpus=0.5"]) == 2
    assert "this machine cannot import torch" in capsys.readouterr().err


@pytest.mark.ray
@pytest.mark.skipif(bool(shutil.which("nvidia-smi")), reason="this machine may have a real GPU")
def test_doctor_computes_on_the_node_that_declares_a_gpu(tmp_path):
    """The node counts a GPU that CUDA cannot see, as one with a missing driver does."""
    save(config := tmp_path / "config.yaml", fake_config())
    with cluster() as ray:
        ray.add(gpus=1)
        arguments = "--address", ray.address, "--set", "models.answer.gpus=1"
        done = cueforge("doctor", config, *arguments, env=ray.environment)
    assert (done.returncode, "ok  cluster: every model fits" in done.stdout) == (2, True), done.stderr
    assert re.search(r"cueforge: node \w+ \(.*\) (has torch|cannot compute|cannot import torch)", done.stderr)


@pytest.mark.weights
def test_a_torch_for_cpus_is_named(torch, monkeypatch):
    monkeypatch.setattr(torch.version, "cuda", None)
    with pytest.raises(UsageError, match=r"node 1 has torch .* built for CPUs"):
        cuda.check_gpus(1, "node 1")


@pytest.mark.weights
def test_every_gpu_computes_and_a_wrong_result_fails(torch, monkeypatch):
    used, compute_on = [], cuda.compute_on
    monkeypatch.setattr(cuda, "compute_on", lambda device: used.append(device) or compute_on("cpu"))
    monkeypatch.setattr(
        torch.cuda, "get_device_properties", lambda n: SimpleNamespace(name=f"G{n}", total_memory=2**33)
    )
    assert "computes on G0 (8 GiB), G1 (8 GiB)" in cuda.check_gpus(2, "node 1")
    assert used == ["cuda:0", "cuda:1"]
    monkeypatch.setattr(torch.nn.functional, "conv2d", lambda ones, _: ones)
    with pytest.raises(UsageError, match=r"wrong results\n.*driver 580"):
        cuda.check_gpus(1, "node 1")
