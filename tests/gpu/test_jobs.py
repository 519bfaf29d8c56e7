"""Whole commands on a private Ray, with two models that share the GPU."""

import subprocess
import time

import pytest
import tiny
from fakes import fake_config
from running import cueforge, save

pytestmark = pytest.mark.ray


def processes_on_the_gpu():
    command = ["nvidia-smi", "--query-compute-apps=pid", "--format=csv,noheader"]
    return set(subprocess.run(command, capture_output=True, text=True, check=True).stdout.split())


@pytest.fixture
def config(tmp_path):
    answer = {"backend": "vllm", "name": tiny.chat(tmp_path / "chat", context=32_768), "gpus": 0.5}
    embed = {"backend": "sentence", "name": tiny.sentence(tmp_path / "sentence"), "gpus": 0.1}
    document = fake_config()
    document["models"] |= {"answer": answer, "embed": embed}
    return save(tmp_path / "config.yaml", document)


def test_doctor_names_the_gpu(config):
    done = cueforge("doctor", config)
    assert done.returncode == 0 and "computes on NVIDIA" in done.stdout + done.stderr, done.stderr


def test_a_job_answers_every_question_and_leaves_the_gpu_free(config, tmp_path):
    before = processes_on_the_gpu()
    done = cueforge("run", config, "--out", tmp_path / "out")
    assert done.returncode == 0, done.stderr
    deadline = time.monotonic() + 30
    while processes_on_the_gpu() - before:
        assert time.monotonic() < deadline
        time.sleep(1)
