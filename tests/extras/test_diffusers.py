"""Both diffusers backends through the real pipelines, with tiny random weights. Their output means nothing."""

import importlib
import inspect
import io
import shutil
from pathlib import Path

import diffusers as d
import numpy as np
import pytest
import tiny_pipelines
import torch
from backends import assert_only_the_spot_differs, gather, opened, started
from PIL import Image, ImageStat

from cueforge.models.common import audio
from cueforge.models.images.diffusion_photos import INPAINTERS
from cueforge.models.protocols import (
    DrawRequest,
    EditRequest,
    Media,
    ModelError,
    Picture,
    Rejected,
    SoundRequest,
    Space,
)
from cueforge.schemas.errors import UsageError
from cueforge.schemas.records.catalog import Place, Sound, Thing
from cueforge.schemas.records.gold import Box

SMALL = {"width": 96, "height": 64}
CAT, KITE, PARK = Thing(name="a cat"), Thing(name="a kite"), Place(id="park", phrase="in a park")


@pytest.fixture(scope="module")
def klein(tmp_path_factory):
    return tiny_pipelines.klein(tmp_path_factory.mktemp("klein"))


@pytest.fixture(scope="module")
def plain(tmp_path_factory):
    return tiny_pipelines.stable_diffusion(tmp_path_factory.mktemp("plain"), flags=False)


@pytest.fixture(scope="module")
def stable_audio(tmp_path_factory):
    return tiny_pipelines.stable_audio(tmp_path_factory.mktemp("stable_audio"))


def portrait(colour):
    file = io.BytesIO()
    Image.new("RGB", (64, 64), colour).save(file, "JPEG")
    return Media.of(file.getvalue())


def photo(**changes):
    return DrawRequest(**{"place": PARK, "subject": CAT, "space": Space(share=0.4), "seed": 1} | changes)


def edit(scene, **changes):
    request = {"scene": Media.of(scene.jpeg), "place": PARK, "spot": scene.spot, "thing": KITE, "seed": 1}
    return EditRequest(**request | changes)


def test_a_photo_follows_its_seed_prompt_and_each_reference(load, klein):
    prepared, draw = load("draw", backend="diffusers", name=klein, options=SMALL)
    assert (prepared.card.licence, prepared.card.precision, prepared.card.note) == ("tiny-terms", "float32", None)
    red, blue = portrait("red"), portrait("blue")
    requests = [
        photo(),
        photo(seed=2),
        photo(subject=None),
        photo(place=None, space=None),
        photo(subject_portrait=red),
        photo(subject_portrait=blue),
    ]
    pictures = [draw(request) for request in requests]
    assert len({picture.jpeg for picture in pictures}) == len(requests)
    assert {(opened(one).size, opened(one).format, one.subject, one.edge) for one in pictures} == {
        ((96, 64), "JPEG", None, None)
    }
    assert draw(requests[0]) == pictures[0]


def test_an_edit_follows_its_thing_seed_and_reference_and_stays_in_the_spot(load, klein):
    _, draw = load("draw", backend="diffusers", name=klein, options=SMALL)
    scene = draw(photo())
    changes = [{}, {"seed": 2}, {"thing": CAT}, {"portrait": portrait("red")}, {"portrait": portrait("blue")}]
    pictures = [draw(edit(scene, **change)) for change in changes]
    assert_only_the_spot_differs(scene, pictures)
    assert (draw(edit(scene)), draw(photo())) == (pictures[0], scene)


def test_edits_use_the_scenes_weights_in_their_precision(klein):
    _, backend = started(backend="diffusers", name=klein, precision="bfloat16", options=SMALL)
    scene = Picture(jpeg=portrait("red").read(), spot=Box(left=0, top=0, right=0.5, bottom=0.5))
    assert gather(backend, [edit(scene)])[0].jpeg != scene.jpeg
    assert backend._inpainter.transformer is backend._pipeline.transformer
    assert (backend._inpainter.transformer.dtype, backend._inpainter.config.is_distilled) == (torch.bfloat16, True)


@pytest.mark.parametrize(("drawing", "editing"), INPAINTERS.items())
def test_each_inpainting_pipeline_takes_our_arguments_and_its_familys_components(drawing, editing):
    drawing, editing = getattr(d, drawing), getattr(d, editing)
    arguments = {"image", "mask_image", "width", "height", "strength", "num_inference_steps", "guidance_scale"}
    assert arguments <= inspect.signature(editing.__call__).parameters.keys()
    assert set(editing._get_signature_keys(editing)[0]) <= set(drawing._get_signature_keys(drawing)[0])


def test_a_pipeline_with_a_negative_prompt_gets_what_must_be_absent_and_edits_too(load, plain):
    options = SMALL | {"references": False, "steps": 2, "cut_prompts": True}
    _, draw = load("draw", backend="diffusers", name=plain, options=options)
    scene = draw(photo())
    assert draw(photo(without=(KITE,))) != scene
    assert_only_the_spot_differs(scene, [draw(edit(scene)), draw(edit(scene, thing=CAT, portrait=portrait("red")))])


def test_a_distilled_pipeline_takes_four_steps_unless_told(load, klein):
    pictures = [
        load("draw", backend="diffusers", name=klein, options=SMALL | steps)[1](photo())
        for steps in ({}, {"steps": 4}, {"steps": 2})
    ]
    assert pictures[0] == pictures[1] != pictures[2]


def test_a_prompt_beyond_the_pipelines_own_limit_is_an_error(load, klein):
    _, draw = load("draw", backend="diffusers", name=klein, options=SMALL)
    with pytest.raises(ModelError, match="reads only 448 of"):
        draw(photo(clutter=(CAT,) * 200))


def test_a_pipeline_without_references_runs_only_when_told_and_its_card_says_so(load, plain):
    with pytest.raises(UsageError, match=r"StableDiffusionPipeline, which takes no reference.*options.references"):
        load("draw", backend="diffusers", name=plain)
    options = SMALL | {"references": False}
    with pytest.raises(UsageError, match=r"set options\.steps"):
        load("draw", backend="diffusers", name=plain, options=options)
    with pytest.raises(ModelError, match=r"reads only 40 of .*options.cut_prompts"):
        load("draw", backend="diffusers", name=plain, options=options | {"steps": 2})[1](photo())
    prepared, draw = load("draw", backend="diffusers", name=plain, options=options | {"steps": 2, "cut_prompts": True})
    assert "without reference images" in prepared.card.note
    assert "end of a long prompt" in prepared.card.note
    assert draw(photo(subject_portrait=portrait("red"))) == draw(photo())
    assert max(ImageStat.Stat(opened(draw(photo()))).stddev) > 2


def test_a_scene_that_cannot_be_read_fails_only_its_own_edit(klein):
    _, backend = started(backend="diffusers", name=klein, options=SMALL)
    broken = Picture(jpeg=b"no picture", spot=Box(left=0, top=0, right=0.5, bottom=0.5))
    failure, picture = gather(backend, [edit(broken), photo()])
    assert isinstance(failure, ModelError) and str(failure).startswith(klein)
    assert opened(picture).size == (96, 64)


def test_the_gpu_benchmark_compares_with_the_bare_pipelines(klein, monkeypatch, capsys):
    monkeypatch.syspath_prepend(Path(__file__).parents[2] / "benchmarks")
    gpu = importlib.import_module("gpu")
    monkeypatch.setattr(gpu, "PICTURES", 2)
    draw = {"backend": "diffusers", "name": klein, "options": SMALL | {"steps": 1}}
    gpu.measure("draw", {"models": {"draw": draw}, "cluster": {"executor": "local"}})
    out = capsys.readouterr().out
    assert out.count("bare diffusers, ") == out.count("Cueforge has") == 4


def test_a_flagged_picture_is_rejected(load, tmp_path):
    options = SMALL | {"references": False, "steps": 2, "cut_prompts": True}
    _, draw = load(
        "draw", backend="diffusers", name=tiny_pipelines.stable_diffusion(tmp_path, flags=True), options=options
    )
    with pytest.raises(Rejected, match="safety checker"):
        draw(photo())


def rain(name="rain", seconds=0.5, seed=1):
    return SoundRequest(sound=Sound(id="rain", name=name), seconds=seconds, seed=seed)


def test_a_sound_has_our_rate_and_its_length_and_follows_its_seed(load, stable_audio):
    _, sound = load("sound", backend="diffusers-audio", name=stable_audio, options={"steps": 3})
    first = sound(rain())
    assert len({first, sound(rain(seed=2)), sound(rain("a barking dog"))}) == 3
    assert sound(rain()) == first
    samples = audio.decode(first.wav)
    assert len(samples) == audio.RATE // 2
    spectrum = np.abs(np.fft.rfft(samples - samples.mean())) ** 2
    assert spectrum[2400:].sum() < 0.01 * spectrum.sum()  # 8 kHz audio has nothing above 4 kHz
    long = audio.decode(sound(rain(seconds=2.5)).wav)
    assert len(long) == 2.5 * audio.RATE
    assert np.array_equal(long[: audio.RATE], long[audio.RATE : 2 * audio.RATE])
    with pytest.raises(ModelError, match="reads only 32 of"):
        sound(rain("rain " * 40))


def test_a_sound_survives_a_last_noise_level_that_rounds_up(load, stable_audio, monkeypatch):
    """Some machines round it to just above sigma_min, where the library alone fails."""
    exact = d.CosineDPMSolverMultistepScheduler._compute_exponential_sigmas
    _, sound = load("sound", backend="diffusers-audio", name=stable_audio, options={"steps": 3})
    usual = audio.decode(sound(rain()).wav)
    monkeypatch.setattr(
        d.CosineDPMSolverMultistepScheduler,
        "_compute_exponential_sigmas",
        lambda *arguments: exact(*arguments).clamp(min=0.30000004),
    )
    with pytest.raises(RecursionError):
        d.StableAudioPipeline.from_pretrained(stable_audio)("rain", num_inference_steps=3)
    assert audio.decode(sound(rain()).wav) == pytest.approx(usual, abs=0.01)


def test_the_wrong_kind_of_folder_is_refused(load, klein, stable_audio, tmp_path):
    with pytest.raises(UsageError, match="StableAudioPipeline, which has no inpainting pipeline"):
        load("draw", backend="diffusers", name=stable_audio)
    with pytest.raises(UsageError, match="Flux2KleinPipeline; name a StableAudioPipeline"):
        load("sound", backend="diffusers-audio", name=klein)
    with pytest.raises(UsageError, match=r"no readable model_index\.json"):
        load("draw", backend="diffusers", name=str(tmp_path))
    shutil.copytree(klein, tmp_path, dirs_exist_ok=True)
    next(tmp_path.glob("vae/*.safetensors")).write_bytes(b"cut")
    with pytest.raises(UsageError, match=r"vae/.* is damaged"):
        load("draw", backend="diffusers", name=str(tmp_path))
