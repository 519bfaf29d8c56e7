"""ImageBind: the official model code, which the user supplies, with preprocessing that covers the whole input."""

import importlib
import importlib.machinery
import importlib.util
import sys
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image
from pydantic import Field

from cueforge.configs.model import ModelSpec
from cueforge.models.backend import Prepared
from cueforge.models.common import audio
from cueforge.models.common.batching import Batching
from cueforge.models.common.weights import check_unchanged, file_hash, limit_threads, with_libraries
from cueforge.models.common.windows import mean, pooled, tiles, token_chunks
from cueforge.models.protocols import Embedding, EmbedRequest, EncodeRequest, Media, ModelError
from cueforge.schemas.base import Positive, Record, Text, fingerprint
from cueforge.schemas.errors import UsageError
from cueforge.schemas.records.manifest import ModelCard

_VOCABULARY = "bpe/bpe_simple_vocab_16e6.txt.gz"
_NOTE = "ImageBind reads English only. Its code and weights are not for commercial use."
# The input sizes and normalisation that ImageBind was trained with.
_TOKENS = 77
_SIDE = 224
_PIXEL_MEAN, _PIXEL_DEVIATION = (0.48145466, 0.4578275, 0.40821073), (0.26862954, 0.26130258, 0.27577711)
_WINDOW, _FRAME = 2 * audio.RATE, 400  # samples
_FRAMES, _BANDS = 204, 128
_BAND_MEAN, _BAND_DEVIATION = -4.268, 9.138


class Options(Record):
    code: Text | None = None
    """The folder of a clone of facebookresearch/ImageBind. None means the installed package."""
    sizes: dict[Text, Positive] = Field(default_factory=dict)
    """The arguments of ImageBindModel, for a checkpoint that is not imagebind_huge."""


def _package(spec: ModelSpec) -> Path:
    if code := Options.model_validate(spec.options).code:
        folders = [Path(code).expanduser() / "imagebind"]
    else:
        found = importlib.util.find_spec("imagebind")
        folders = [Path(folder) for folder in (found and found.submodule_search_locations) or ()]
    for folder in folders:
        if (folder / "models/imagebind_model.py").is_file() and (folder / _VOCABULARY).is_file():
            return folder
    raise UsageError(
        f"ImageBind's code and vocabulary are not {f'in {code}' if code else 'installed'}. "
        "Clone facebookresearch/ImageBind from GitHub, and name the clone's folder in options.code."
    )


def import_model_code(package: Path, module: str) -> Any:
    """Import and return a module of ImageBind's model code.

    The package's __init__ is skipped, because it imports pytorchvideo and pkg_resources.
    """
    if "imagebind" not in sys.modules:
        empty = importlib.machinery.ModuleSpec("imagebind", None, is_package=True)
        empty.submodule_search_locations = [str(package)]
        sys.modules["imagebind"] = importlib.util.module_from_spec(empty)
    return importlib.import_module(f"imagebind.models.{module}")


def _pixels(photo: Media) -> list[Any]:
    squares = (np.asarray(tile.resize((_SIDE, _SIDE), Image.Resampling.BICUBIC)) / 255 for tile in tiles(photo))
    return [((square - _PIXEL_MEAN) / _PIXEL_DEVIATION).transpose(2, 0, 1).astype(np.float32) for square in squares]


def _spectrograms(clip: Media) -> list[Any]:
    import torch
    from torchaudio.compliance.kaldi import fbank

    samples = audio.decode(clip.read())
    spectrograms = []
    for window in audio.windows(np.pad(samples, (0, max(0, _FRAME - len(samples)))), _WINDOW):
        wave = torch.tensor(window - window.mean(), dtype=torch.float32)[None]
        bands = fbank(wave, htk_compat=True, num_mel_bins=_BANDS, window_type="hanning").numpy().T
        padded = np.pad(bands, ((0, 0), (0, _FRAMES - bands.shape[1])))
        spectrograms.append((padded[None] - _BAND_MEAN) / _BAND_DEVIATION)
    return spectrograms


class ImageBind(Batching):
    roles = ("encode", "embed")
    version = "747ddd657ca2"
    modules = ("torch", "torchaudio", "timm", "einops", "ftfy", "iopath", "regex")
    extra = "imagebind"
    options = Options

    @classmethod
    def prepare(cls, spec: ModelSpec, assets: frozenset[str]) -> Prepared:
        package = _package(spec)
        if not spec.name or not (checkpoint := Path(spec.name).expanduser()).is_file():
            raise UsageError(
                f"{spec.name or 'name'} is not a file; "
                "set name to ImageBind's checkpoint: the file imagebind_huge.pth, which its README links"
            )
        card = ModelCard(
            backend=spec.backend,
            name=spec.name,
            revision=file_hash(checkpoint)[:40],
            precision="float32",
            licence="CC-BY-NC-SA-4.0",
            note=_NOTE,
        )
        files = [*sorted(package.glob("models/*.py")), package / _VOCABULARY]
        return Prepared(
            card=card,
            memory=with_libraries(2 * checkpoint.stat().st_size),  # the model and its checkpoint, while it loads
            senses=frozenset({"image", "audio"}),
            code=fingerprint(cls.code_version(), [file_hash(file) for file in files]),
        )

    def load(self) -> None:
        import torch

        limit_threads(self.spec)
        torch.set_grad_enabled(False)
        checkpoint = Path(self.card.name).expanduser()
        check_unchanged(self.card, file_hash(checkpoint)[:40])
        package, sizes = _package(self.spec), Options.model_validate(self.spec.options).sizes
        code = import_model_code(package, "imagebind_model")
        model = code.ImageBindModel(**sizes) if sizes else code.imagebind_huge(pretrained=False)
        try:
            model.load_state_dict(torch.load(checkpoint, map_location="cpu", weights_only=True))
        except Exception as error:  # the message for a mismatch would list every tensor
            raise ModelError(
                f"it is not a checkpoint of {'these sizes' if sizes else 'imagebind_huge'} ({type(error).__name__}); "
                "download it again, or correct options.sizes"
            ) from error
        self._device = "cuda" if self.spec.gpus else "cpu"
        self._model = model.eval().to(self._device)
        preprocessors = import_model_code(package, "multimodal_preprocessors")
        self._tokenizer = preprocessors.SimpleTokenizer(str(package / _VOCABULARY))

    def _forward(self, modality: str, pieces: list[Any]) -> Any:
        import torch

        return self._model({modality: torch.from_numpy(np.stack(pieces)).to(self._device)})[modality]

    def run(self, requests: Sequence[EmbedRequest | EncodeRequest]) -> list[Embedding]:
        start, end = self._tokenizer.encoder["<|startoftext|>"], self._tokenizer.encoder["<|endoftext|>"]
        tokens, texts, photos, clips = [], [], [], []
        for request in requests:
            image, sound = (request.image, request.audio) if isinstance(request, EncodeRequest) else (None, None)
            # ImageBind pools at the first end token, so an end token inside a text would hide the rest of the text.
            row = [token for token in self._tokenizer.encode(request.text) if token not in (start, end)]
            chunks = token_chunks(row, _TOKENS - 2) if row or not (image or sound) else []
            tokens.append(row)
            texts.append([np.pad([start, *chunk, end], (0, _TOKENS - 2 - len(chunk))) for chunk in chunks])
            photos.append(_pixels(image) if image else [])
            clips.append(_spectrograms(sound) if sound else [])
        parts = zip(
            pooled(texts, partial(self._forward, "text")),
            pooled(photos, partial(self._forward, "vision")),
            pooled(clips, partial(self._forward, "audio")),
            tokens,
            strict=True,
        )
        return [
            Embedding(vector=mean(text + photo + clip).tolist(), prompt_tokens=len(row) if text else None)
            for text, photo, clip, row in parts
        ]
