"""The logic of benchmarks/gpu.py, with fake models."""

import asyncio
import importlib.util
import os
import re
import subprocess
import sys
from functools import partial
from types import SimpleNamespace

import pytest
from fakes import calls, fake_config, fake_models
from running import ROOT, save

from cueforge.configs.loading import load_config
from cueforge.models.protocols import ChatReply

SPEC = importlib.util.spec_from_file_location("gpu_benchmark", ROOT / "benchmarks" / "gpu.py")
gpu = importlib.util.module_from_spec(SPEC)
SPEC.loader.exec_module(gpu)


class Clocked:
    """A model on its own clock: each call takes a second, but the first takes a thousand. It caches histories."""

    def __init__(self):
        self.now, self.running, self.widths, self.seen, self.requests = 0, 0, [], set(), []

    async def __call__(self, request):
        self.now += 1 if self.now else 1000
        self.requests.append(request)
        self.running += 1
        self.widths.append(self.running)
        await asyncio.sleep(0)
        self.running -= 1
        if not hasattr(request, "turns"):
            return await fake_models().draw(request)
        opening = request.turns[-1].text[:20]
        reused = 1000 * (opening in self.seen)
        self.seen.add(opening)
        return ChatReply(text="A", prompt_tokens=1000, reused_tokens=reused, output_tokens=7)


@pytest.fixture
def model(monkeypatch):
    model = Clocked()
    monkeypatch.setattr(gpu, "perf_counter", lambda: model.now)
    monkeypatch.setattr(gpu, "PICTURES", 8)
    return model


def lines(role, model, *overrides):
    found = asyncio.run(gpu.figures(role, partial(gpu.timed, model), load_config("demo", overrides)))
    return ["{}: {:g} {}/s ({})".format(*figure) for figure in found]


def test_writing_is_timed_after_a_warm_up_alone_and_with_a_full_queue(model):
    assert lines("write", model, ("models.write.concurrency", 5)) == [
        "1 at a time: 7 output tokens/s (16 replies, 112 tokens)",
        "5 at a time: 7 output tokens/s (120 replies, 840 tokens)",
    ]
    assert (max(model.widths[:17]), max(model.widths)) == (1, 40)
    assert len({request.turns[-1].text for request in model.requests}) == len(model.requests)


def test_only_the_shared_history_is_reused_and_its_first_reading_is_timed(model):
    assert lines("answer", model, ("generate.sessions", 30), ("generate.rounds", 8)) == [
        "a history each: 1000 prompt tokens/s (32 answers to 1000 tokens, 0% reused)",
        "one shared history: 1000 prompt tokens/s (32 answers to 1000 tokens, 97% reused)",
    ]
    assert {request.turns[-1].text.count("User: ") for request in model.requests} == {240}


def test_pictures_are_timed_with_a_portrait_only_if_the_model_takes_one(model):
    plain = [
        "scenes without a portrait: 1 pictures/s (8 pictures)",
        "edits without a portrait: 1 pictures/s (8 pictures, 8 of the right size)",
    ]
    assert lines("draw", model) == [*plain, *(line.replace("without", "with") for line in plain)]
    for field in ("subject_portrait", "portrait"):
        assert sum(getattr(request, field, None) is not None for request in model.requests) == 9
    assert lines("draw", model, ("models.draw.options.references", False)) == plain


@pytest.mark.parametrize(
    ("seconds", "verdict"), [(0.9, "90.0% of that, which misses"), (1, "100.0% of that, which meets")]
)
def test_the_share_is_cueforges_rate_over_the_bare_librarys(model, monkeypatch, capsys, seconds, verdict):
    async def bare(requests):
        replies, _ = await gpu.timed(Clocked(), requests)
        return replies, seconds * len(requests)

    def ours(role, ready, config):
        return asyncio.run(gpu.figures(role, partial(gpu.timed, model), config))

    monkeypatch.setattr(gpu, "through_cueforge", ours)
    monkeypatch.setitem(gpu.BARE, "fakes:Fake", lambda spec, card: bare)
    gpu.measure("write", fake_config())
    assert capsys.readouterr().out.count(f"Cueforge has {verdict} the aim of 95%") == 2


@pytest.mark.slow
def test_each_model_has_its_own_process_and_a_failed_one_does_not_stop_the_rest(tmp_path, capfd):
    log = tmp_path / "calls.jsonl"
    assert gpu.main([str(save(tmp_path / "config.yaml", fake_config(log=str(log))))]) == 1
    out, err = capfd.readouterr()
    assert re.search("write was not measured: .*the backend does not count output tokens", err)
    assert re.findall(r"(?m)^(\w+): fake \(fakes:Fake\) on no GPU.*\n  cueforge \d", out) == list(gpu.MEASURES)
    assert out.count("reuse not reported") == out.count("of the right size") == out.count("no share") == 2
    assert len({call["pid"] for call in calls(log)} - {os.getpid()}) == 3


@pytest.mark.ray
def test_a_model_is_measured_through_ray(tmp_path):
    config = save(tmp_path / "config.yaml", fake_config() | {"cluster": {"executor": "ray"}})
    command = [sys.executable, SPEC.origin, config, "--only", "draw"]
    done = subprocess.run(command, capture_output=True, text=True, timeout=600)
    assert "starting a private Ray" in done.stderr and done.stdout.count("pictures/s") == 4, done.stderr


def test_the_gpu_is_named_and_without_one_nothing_is_fetched(monkeypatch, capsys):
    cuda = SimpleNamespace(device_count=lambda: 1, get_device_name=lambda: "Card")
    torch = SimpleNamespace(__spec__=SPEC, __version__="2", cuda=cuda, version=SimpleNamespace(cuda="13"))
    monkeypatch.setitem(sys.modules, "torch", torch)
    monkeypatch.setattr(gpu, "prepare", None)
    assert gpu.device("draw", 0.5) == "1 x Card, CUDA 13"
    cuda.device_count = lambda: 0
    assert gpu.main(["--only", "write"]) == 2
    assert "models.write needs 1 GPU, and torch 2 finds 0" in capsys.readouterr().err
