"""The embedded backends and ImageBind, with `gpus: 1`, on random weights, against the CPU or the plain library."""

import io
import os
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
import tiny
import torch
import transformers
from backends import clip, gather, photo, started, vectors
from PIL import Image

from cueforge.configs.model import ModelSpec
from cueforge.models import protocols as p
from cueforge.models.common import audio
from cueforge.models.encoders import siglip
from cueforge.models.encoders.imagebind import import_model_code
from cueforge.models.sounds.synth import synthesise
from cueforge.models.speech import sound_probe
from cueforge.models.speech.whisper import Whisper
from cueforge.schemas.records.catalog import Sound
from cueforge.schemas.records.gold import Box
from cueforge.schemas.records.manifest import ModelCard


def noise():
    file = io.BytesIO()
    Image.fromarray(np.random.default_rng(0).integers(0, 256, (64, 64, 3), np.uint8)).save(file, "PNG")
    return p.Media.of(file.getvalue())


PHOTO, CLIP = photo(mark=(0, 0, 20, 30)), clip(synthesise("rain", 7, 0), synthesise("piano", 5, 0))
NOISE = noise()
ENCODED = [
    p.EncodeRequest(text="a cat " * 60),
    p.EncodeRequest(image=PHOTO),
    p.EncodeRequest(audio=CLIP),
    p.EncodeRequest(text="a cat", image=PHOTO, audio=CLIP),
]


def both(**spec):
    return [started(**spec, gpus=gpus, cpus=8)[1] for gpus in (0, 1)]


def alike(models, requests):
    on_cpu, on_gpu = (gather(model, requests) for model in models)
    assert not [reply for reply in on_cpu + on_gpu if isinstance(reply, Exception)]
    assert models[1]._model.device.type == "cuda"
    assert on_gpu == on_cpu
    return on_gpu


def close(models, requests):
    on_cpu, on_gpu = (vectors(model, requests) for model in models)
    assert on_gpu == pytest.approx(on_cpu, abs=1e-3)
    return on_gpu


def ask(text, *photos, **more):
    shown = tuple(p.Shown(kind="image", media=one, at=1) for one in photos)
    return p.ChatRequest(turns=(p.Turn(role="user", text=text, shown=shown),), **{"max_tokens": 8} | more)


@pytest.mark.parametrize("precision", ["float32", "auto"])
def test_the_chat_engine_writes_what_plain_generate_does(tmp_path, precision):
    name, dtype = tiny.chat(tmp_path), precision.replace("auto", "bfloat16")
    # First, since a load changes torch's default dtype for a moment, and the backend's runs in another thread.
    plain = transformers.AutoModelForCausalLM.from_pretrained(name, dtype=dtype).cuda()
    tokenizer = transformers.AutoTokenizer.from_pretrained(name)
    prepared, model = started(backend="transformers", name=name, gpus=1, precision=precision)
    assert prepared.card.precision == dtype
    texts = [f"{'A history that all share. ' * 4}Question {number}{'?' * number}" for number in range(12)]
    replies = gather(model, [ask(text) for text in texts[:1]]) + gather(model, [ask(text) for text in texts[1:]])
    same = 0
    for text, reply in zip(texts, replies, strict=True):
        inputs = tokenizer(f"user: {text}<end_of_utterance>assistant:", return_tensors="pt").to("cuda")
        written = plain.generate(**inputs, max_new_tokens=8, do_sample=False)[0, inputs.input_ids.shape[1] :]
        same += reply.text == tokenizer.decode(written, skip_special_tokens=True).strip()
    print(f"{precision}: {same} of {len(texts)} replies are the same")
    assert same >= (12 if precision == "float32" else 8)  # rounding to bfloat16 can turn a near tie
    assert replies[-1].reused_tokens > 0
    chosen, *sampled = gather(model, [ask("?", choices=("A", "B")), *[ask("Go on.", temperature=1, seed=3)] * 2])
    assert chosen.text in ("A", "B")
    assert sampled[0].text == sampled[1].text


def test_vision(tmp_path):
    models = both(backend="vision", name=tiny.vision(tmp_path))
    alike(models, [ask("ab", PHOTO, photo()), ask("only words"), ask("ab", PHOTO, choices=tuple("ABCD"))])
    first, again = gather(models[1], [ask("ab", PHOTO, temperature=1)] * 2)
    assert first.text == again.text


def test_sentence(tmp_path):
    models = both(backend="sentence", name=tiny.sentence(tmp_path))
    close(models, [p.EmbedRequest(text=text) for text in ("a cat", "la " * 300)])
    assert models[1]._model.device.type == "cuda"


def test_cross_encoder(tmp_path):
    requests = [p.RerankRequest(query="a cat", text=text) for text in ("a kite", "la " * 300)]
    models = both(backend="cross-encoder", name=tiny.cross_encoder(tmp_path))
    on_cpu, on_gpu = ([reply.score for reply in gather(model, requests)] for model in models)
    assert on_gpu == pytest.approx(on_cpu, abs=1e-3)
    assert models[1]._model.device.type == "cuda"


@pytest.mark.parametrize("precision", ["float32", "bfloat16"])
def test_detector(tmp_path, precision):
    models = both(backend="detector", name=tiny.detr(tmp_path), precision=precision, options={"confidence": 0})
    on_cpu, on_gpu = (gather(model, [p.DetectRequest(image=PHOTO)])[0].found for model in models)
    assert [one.score for one in on_gpu] == pytest.approx([one.score for one in on_cpu], abs=0.02)
    assert len(on_gpu) == 5 and models[1]._model.device.type == "cuda"


def test_siglip(tmp_path, monkeypatch):
    monkeypatch.setattr(siglip, "_MIN_DETECTION", 0)  # random weights must pick something
    monkeypatch.setattr(siglip, "_FOR_CROPS", siglip.Thresholds(-np.inf, np.inf, np.inf))
    box, names = Box(left=0, top=0, right=0.5, bottom=1), ("a cat", "a kite", "an anvil")
    check = p.SpotRequest(image=PHOTO, boxes=(box,), names=names)
    search = p.SpotRequest(image=NOISE, boxes=(box,), names=names, anywhere=True)
    spec = {"backend": "siglip", "name": tiny.siglip(tmp_path), "options": {"detector": tiny.owl(tmp_path / "owl")}}
    alike(both(**spec, precision="float32"), [check])
    prepared, model = started(**spec, gpus=1)
    assert prepared.card.precision == "bfloat16"
    assert all(pick.name in names for pick in gather(model, [check, search]))


@pytest.mark.parametrize("fused", [False, True])
def test_clap_alone_and_in_joint(tmp_path, fused):
    name, sounds = tiny.clap(tmp_path / "clap", fused), (Sound(id="a", name="rain"), Sound(id="b", name="a zip"))
    asked = [p.HearRequest(audio=CLIP, sounds=sounds), p.HearRequest(audio=CLIP, alone=True)]
    alike(both(backend="clap", name=name), asked)
    models = both(backend="joint", name=tiny.siglip(tmp_path / "siglip"), options={"clap": name})
    close(models, ENCODED)
    assert models[1]._siglip._model.device.type == models[1]._audio_model._model.device.type == "cuda"


def test_whisper_transcribes_and_its_probe_learns(tmp_path, monkeypatch):
    """Tones stand in for Piper, whose voices are a download."""
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    monkeypatch.setattr(sound_probe, "_LIBRARIES", ())
    card = ModelCard(backend="whisper", name=tiny.whisper(tmp_path / "whisper"))
    models = [Whisper(ModelSpec(backend="whisper", gpus=gpus, cpus=8), card) for gpus in (0, 1)]
    on_cpu, on_gpu = (gather(model, [p.TranscribeRequest(audio=CLIP)])[0] for model in models)
    assert on_gpu.text[:10] == on_cpu.text[:10] != ""
    speakers = SimpleNamespace(say=lambda text, *_, **__: np.sin(np.arange(2 * audio.RATE) * len(text) / 500))
    sounds = {one: lambda seconds, seed, one=one: synthesise(one, seconds, seed) for one in ("crickets", "siren")}
    encoder, extractor = models[1]._model.model.encoder, models[1]._processor.feature_extractor
    assert encoder.device.type == "cuda"
    with torch.no_grad():
        probe = sound_probe.SoundProbe(
            encoder, extractor, speakers, sound_probe.TrainingSetup(sounds, 12, 1, 0.1), "key"
        )
        mixes = [audio.mix(speakers.say("x" * 50), make(4, 1), -9) for make in sounds.values()]
        assert [probe.hear(audio.decode(audio.encode(one)), open_set=False) for one in mixes] == list(sounds)


def test_imagebind_at_its_full_size(tmp_path):
    if not (code := os.environ.get("CUEFORGE_IMAGEBIND")):
        pytest.skip("set CUEFORGE_IMAGEBIND to a clone of facebookresearch/ImageBind")
    torch.manual_seed(0)
    huge = import_model_code(Path(code, "imagebind"), "imagebind_model").imagebind_huge(pretrained=False)
    torch.save(huge.state_dict(), tmp_path / "huge.pth")
    models = both(backend="imagebind", name=str(tmp_path / "huge.pth"), options={"code": code})
    assert close(models, ENCODED).shape == (4, 1024)
    assert next(models[1]._model.parameters()).is_cuda
