"""The checks of a model before it is loaded, and what all backends share."""

import sys

import numpy as np
import pytest
from backends import gather, loaded
from safetensors.numpy import save_file

from cueforge.configs.loading import load_config
from cueforge.models import protocols as p
from cueforge.models.registry import prepare
from cueforge.schemas.errors import UsageError


def test_another_revision_is_another_model():
    configs = (load_config({"models": {"embed": {"backend": "fakes:Batches", "revision": one}}}) for one in "ab")
    assert len({prepare(config.models, ["embed"])["embed"].identity for config in configs}) == 2


def test_one_bad_request_fails_alone(monkeypatch):
    monkeypatch.setattr("fakes.Batches.load", lambda self: None)  # it would sleep
    model = loaded("embed", embed={"backend": "fakes:Batches", "cpus": 1}).embed
    good, bad = gather(model, [p.EmbedRequest(text="good"), p.EmbedRequest(text="bad")])
    assert good.vector == (1,)
    assert isinstance(bad, p.ModelError) and "a bad request" in str(bad)


@pytest.mark.parametrize(
    ("role", "spec", "says"),
    [
        ("answer", {"backend": "transformer"}, "did you mean 'transformers'"),
        ("answer", {"backend": "collage"}, "can only fill draw"),
        ("answer", {"backend": "nowhere:Thing"}, "cannot be imported"),
        ("answer", {"backend": "json:JSONDecoder"}, "subclass of Backend"),
        ("answer", {"backend": "openai", "name": "m"}, "set its base_url"),
        ("answer", {"base_url": "http://127.0.0.1:1/v1"}, "set backend to openai"),
        ("answer", {"backend": "openai"}, "set its name"),
        ("answer", {"name": "./no/such/folder"}, "is not a folder, and cannot be downloaded"),
    ],
)
def test_a_wrong_model_is_refused_before_it_is_loaded(role, spec, says):
    with pytest.raises(UsageError, match=f"models.{role}: .*{says}"):
        loaded(role, **{role: spec})


@pytest.mark.parametrize(
    ("role", "says"), [("answer", "Serve it behind an endpoint"), ("spot", "not of the type siglip")]
)
def test_a_model_of_another_architecture_is_rejected(tmp_path, role, says):
    (tmp_path / "config.json").write_text('{"model_type": "whisper"}')
    save_file({"weight": np.zeros(1)}, tmp_path / "model.safetensors")
    with pytest.raises(UsageError, match=f"models.{role}: .*{says}"):
        loaded(role, **{role: {"name": str(tmp_path)}})


@pytest.mark.parametrize(
    ("role", "spec", "says"),
    [
        ("draw", {"backend": "diffusers", "options": {"stps": 4}}, r"models.draw: options.stps: .*mean 'steps'"),
        ("draw", {"backend": "diffusers", "options": {"width": 100}}, "options.width: .*multiple of 16"),
        ("speak", {"backend": "openai", "options": {"voices": {"x": "tall"}}}, "options.voices.x: .*'female'"),
        ("write", {"backend": "transformers", "options": {"top_k": 1}}, "takes no options; remove top_k"),
        ("write", {"backend": "vllm", "base_url": "http://127.0.0.1/v1"}, "takes no base_url"),
        ("judge", {"backend": "coqui"}, "can only fill speak"),
        ("judge", {"backend": "vllm"}, r"pip install 'vllm>="),
        ("sound", {"backend": "diffusers-audio"}, r"pip install .*'diffusers>="),
        ("speak", {"backend": "coqui"}, r"pip install 'coqui-tts"),
    ],
)
def test_a_wrong_spec_or_a_missing_extra_is_named(monkeypatch, role, spec, says):
    for module in ("vllm", "diffusers", "TTS"):
        monkeypatch.setitem(sys.modules, module, None)
    with pytest.raises(UsageError, match=says):
        prepare(load_config({"models": {role: spec}}).models, [role])
