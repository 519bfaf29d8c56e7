"""A whole split whose writer is a real model behind a real server, `transformers serve`."""

import os
import subprocess
import sys
import time
from pathlib import Path

import httpx
import pytest
from endpoint import closed_port
from fakes import fake_config
from running import cueforge, read, save

from cueforge.models.common.weights import fetch
from cueforge.models.protocols import ChatRequest, Turn
from cueforge.schemas import validate

MODEL = "HuggingFaceTB/SmolLM2-360M-Instruct"


@pytest.fixture
def server(tmp_path):
    """Its address, the name of its model, and its log."""
    with closed_port() as port:
        url, name, log = f"http://127.0.0.1:{port}", str(fetch(MODEL, None)), tmp_path / "server.log"
    command = [Path(sys.executable).with_name("transformers"), "serve", name, "--host", "127.0.0.1", "--port", port]
    command += ["--device", "cpu", "--dtype", "float32", "--log-level", "info"]
    offline = os.environ | {"HF_HUB_OFFLINE": "1", "HF_HUB_DISABLE_UPDATE_CHECK": "1"}
    with log.open("w") as file, subprocess.Popen(map(str, command), stdout=file, stderr=file, env=offline) as process:
        try:
            deadline = time.monotonic() + 600
            while True:
                assert process.poll() is None and time.monotonic() < deadline, log.read_text()
                try:
                    httpx.get(f"{url}/health", timeout=60)
                    break
                except httpx.TransportError:
                    time.sleep(0.5)
            yield f"{url}/v1", name, log
        finally:
            process.kill()


@pytest.mark.ray
def test_a_whole_split_is_written_through_a_server(server, tmp_path, load):
    url, name, log = server
    served = {"backend": "openai", "name": name, "base_url": url, "api_key_env": "NO_KEY", "concurrency": 1}
    config = {
        "seed": 0,  # the server decodes this model greedily, so a fact that it cannot state fails every attempt
        "generate": {
            "users": 1,
            "sessions": 2,
            "rounds": 1,
            "recurrences": 1,
            "attempts": 16,
            "judge": False,  # a model this small finds a leak in every dialogue
            "explicit": {"habits": 1, "people": 0, "items": 0, "refusals": 0},
            "implicit": {"seen": 1, "heard": 1, "items": 0, "refusals": 0},
        },
        "models": fake_config()["models"] | {"write": served},
    }
    command = ["generate", save(tmp_path / "config.yaml", config), "--out", tmp_path / "split"]
    done = cueforge(*command)
    assert done.returncode == 0, done.stderr

    found = validate(tmp_path / "split")
    assert found.ok
    assert (found.counts["sessions"], found.counts["images"], found.counts["clips"]) == (2, 1, 1)
    assert read(tmp_path / "split/manifest.json")["models"]["write"]["backend"] == "openai"
    calls = log.read_text().count("POST /v1/chat/completions")
    assert calls >= 5  # a profile, and at least two texts for each session
    assert cueforge(*command).returncode == 0
    assert log.read_text().count("POST /v1/chat/completions") == calls

    question = Turn(role="user", text="Is Paris in France? Answer Yes or No.")
    reply = load("judge", **served)[1](ChatRequest(turns=(question,), max_tokens=4, choices=("Yes", "No")))
    assert reply.text.startswith("Yes")
