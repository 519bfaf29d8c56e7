"""The adapter on ImageBind's real model code, with random weights. Nothing here measures what it finds."""

import os
import sys
from pathlib import Path

import numpy as np
import pytest
import torch
from backends import clip, gather, photo, started, vectors
from PIL import Image
from torchaudio.compliance.kaldi import fbank
from torchvision import transforms

from cueforge.models.common import audio
from cueforge.models.common.photos import decode_rgb
from cueforge.models.common.windows import mean
from cueforge.models.encoders.imagebind import import_model_code
from cueforge.models.protocols import EmbedRequest, EncodeRequest, ModelError
from cueforge.models.sounds.synth import synthesise
from cueforge.schemas.errors import UsageError

CODE = os.environ.get("CUEFORGE_IMAGEBIND")
SIZES = {"out_embed_dim": 24} | {
    f"{tower}_{key}": value
    for tower in ("vision", "audio", "text", "depth", "thermal", "imu")
    for key, value in {"embed_dim": 16, "num_blocks": 2, "num_heads": 2}.items()
}


@pytest.fixture(scope="module")
def real():
    if not CODE:
        pytest.skip("set CUEFORGE_IMAGEBIND to a clone of facebookresearch/ImageBind")
    torch.manual_seed(0)
    model = import_model_code(Path(CODE, "imagebind"), "imagebind_model").ImageBindModel(**SIZES).eval()
    for weights in model.modality_trunks.parameters():  # its own start is so small that inputs barely count
        torch.nn.init.normal_(weights, std=0.3)
    return model.requires_grad_(False)


@pytest.fixture(scope="module")
def spec(real, tmp_path_factory):
    torch.save(real.state_dict(), file := tmp_path_factory.mktemp("imagebind") / "small.pth")
    return {"backend": "imagebind", "name": str(file), "options": {"code": CODE, "sizes": SIZES}}


@pytest.fixture(scope="module")
def model(spec):
    return started(**spec)[1]


def test_an_input_of_the_trained_size_gives_the_models_own_vector(real, model):
    words, square, sound = (
        "A dog's  CAFÉ.",
        photo(size=(300, 300), mark=(9, 9, 99, 200)),
        clip(synthesise("rain", 2, 0)),
    )
    package = Path(CODE, "imagebind")
    tokenizer = import_model_code(package, "multimodal_preprocessors").SimpleTokenizer(
        str(next(package.glob("bpe/*.gz")))
    )
    pixels = transforms.functional.to_tensor(
        transforms.Resize(224, Image.Resampling.BICUBIC)(decode_rgb(square.read()))
    )
    pixels = transforms.Normalize((0.48145466, 0.4578275, 0.40821073), (0.26862954, 0.26130258, 0.27577711))(pixels)
    wave = torch.tensor(audio.decode(sound.read()))[None]
    bands = fbank(
        wave - wave.mean(), htk_compat=True, window_type="hanning", num_mel_bins=128, dither=0, frame_shift=10
    )
    bands = (torch.cat([bands, torch.zeros(6, 128)]).T + 4.268) / 9.138
    own = real({"text": tokenizer(words)[None], "vision": pixels[None], "audio": bands[None, None, None]})
    asked = [{"text": words}, {"image": square}, {"audio": sound}]
    *alone, together = vectors(model, [EncodeRequest(**one) for one in (*asked, asked[0] | asked[1] | asked[2])])
    assert float(own["audio"].norm()) == pytest.approx(20, abs=0.01)
    assert np.array(alone) == pytest.approx(np.array([mean(one) for one in own.values()]), abs=1e-5)
    assert together == pytest.approx(mean(alone), abs=1e-5)
    assert vectors(model, [EmbedRequest(text=words)])[0] == pytest.approx(alone[0], abs=1e-5)
    assert not {"pytorchvideo", "imagebind.data"} & sys.modules.keys()


def test_the_rim_of_a_photo_every_second_of_a_clip_and_the_end_of_a_text_count(model):
    rain, piano = synthesise("rain", 1, 0), synthesise("piano", 1, 0)
    for plain, *changed in (
        [EncodeRequest(image=photo(size=(96, 32), mark=mark)) for mark in (None, (0, 0, 9, 32), (87, 0, 96, 32))],
        [EncodeRequest(audio=clip(*(piano if at == one else rain for at in range(11)))) for one in range(-1, 11)],
        [EncodeRequest(text="la " * 200 + end) for end in ("cat", "tax")],
        [EncodeRequest(text=f"<|endoftext|> {end}") for end in ("cat", "tax")],
    ):
        first, *others = vectors(model, [plain, *changed])
        assert np.abs(others - first).max(axis=1).min() > 1e-4


def test_each_window_of_a_long_text_ends_as_a_text_does(model):
    asked = [EmbedRequest(text=text) for text in ("cat " * 75, "tax " * 75, "cat " * 75 + "tax " * 75)]
    cat, tax, both = vectors(model, asked)
    assert both == pytest.approx(mean([cat, tax]), abs=1e-5)
    assert gather(model, asked)[2].prompt_tokens == 150


def test_the_smallest_inputs_have_vectors(model):
    asked = [EncodeRequest(), EncodeRequest(audio=clip(np.zeros(3))), EncodeRequest(image=photo(size=(1, 1)))]
    assert np.linalg.norm(vectors(model, asked), axis=1) == pytest.approx(1)


def test_the_card_has_the_licence_and_follows_the_checkpoint(spec, tmp_path):
    (tmp_path / "other.pth").write_bytes(b"no checkpoint")
    (prepared, _), (other, broken) = started(**spec), started(**spec | {"name": str(tmp_path / "other.pth")})
    assert (prepared.card.licence, prepared.senses) == ("CC-BY-NC-SA-4.0", {"image", "audio"})
    assert prepared.card.revision != other.card.revision
    wider = started(**spec | {"options": {"code": CODE, "sizes": SIZES | {"out_embed_dim": 32}}})[1]
    for wrong in (broken, wider):
        (error,) = gather(wrong, [EmbedRequest(text="hi")])
        assert isinstance(error, ModelError) and "not a checkpoint of these sizes" in str(error)


def test_missing_code_or_weights_are_refused_before_any_work(spec, tmp_path):
    with pytest.raises(UsageError, match="Clone facebookresearch/ImageBind"):
        started(**spec | {"options": {"code": str(tmp_path)}})
    with pytest.raises(UsageError, match="set name to ImageBind's checkpoint"):
        started(**spec | {"name": str(tmp_path / "absent.pth")})
