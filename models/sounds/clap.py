"""CLAP as the sound verifier. It picks which of a few named sounds is in a clip, behind speech or alone."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from cueforge.configs.model import ModelSpec
from cueforge.models.backend import Prepared
from cueforge.models.common import audio
from cueforge.models.common.batching import Batching
from cueforge.models.common.weights import fetch, revision_of, start_torch, with_libraries
from cueforge.models.protocols import HearRequest, Pick
from cueforge.schemas.errors import UsageError
from cueforge.schemas.records.manifest import ModelCard

_DEFAULT = "laion/clap-htsat-unfused"
_CHECKPOINT = "pytorch_model.bin"
# A voice message contains speech, so each sound's prompt mentions speech too. Otherwise the speech-only prompt would
# always match best.
_BEHIND_SPEECH = "a person speaking, with the sound of {} in the background"
_NEGATIVE_PROMPTS = (
    "a person speaking alone in a quiet room",
    "silence",
    "white noise",
    _BEHIND_SPEECH.format("white noise"),
)
_ALONE = "the sound of {}"
_WINDOWS_PER_PASS = 8


def _fetch_weights(name: str, revision: str | None) -> list[Path]:
    """Return the files of weights. Not every CLAP has safetensors; transformers reads the older format safely."""
    safetensors = list(fetch(name, revision).glob("*.safetensors"))
    return safetensors or list(fetch(name, revision, [_CHECKPOINT]).glob(_CHECKPOINT))


class Clap(Batching):
    roles = ("hear",)
    version = "dce4f2cf36e2"
    modules = ("torch", "transformers")

    @classmethod
    def prepare(cls, spec: ModelSpec, assets: frozenset[str]) -> Prepared:
        name = spec.name or _DEFAULT
        folder = fetch(name, spec.revision)
        config = folder / "config.json"
        if not config.exists() or json.loads(config.read_bytes()).get("model_type") != "clap":
            raise UsageError(f"{name} is not of the type clap; name one that is, such as {_DEFAULT}")
        revision = revision_of(name, folder)
        if not (weights := _fetch_weights(name, revision)):
            raise UsageError(f"{name} has neither safetensors weights nor {_CHECKPOINT}; give a complete copy")
        return Prepared(
            card=ModelCard(backend=spec.backend, name=name, revision=revision, precision="float32"),
            memory=with_libraries(2 * sum(file.stat().st_size for file in weights)),
            code=cls.code_version(),
            knows_only="the sounds of a generated split's catalog",
        )

    def load(self) -> None:
        from transformers import AutoProcessor, ClapModel

        folder, device = start_torch(self.spec, self.card)
        _fetch_weights(self.card.name, self.card.revision)  # this node may not be the one that prepared the model
        self._model: Any = ClapModel.from_pretrained(folder, dtype="float32")
        self._model.to(device)
        self._processor = AutoProcessor.from_pretrained(folder)
        self._text_cache: dict[str, Any] = {}

    def run(self, requests: Sequence[HearRequest]) -> list[Pick]:
        clips = [audio.decode(request.audio.read()) for request in requests]
        audible = [
            index
            for index, (request, clip) in enumerate(zip(requests, clips, strict=True))
            if request.sounds and not audio.is_silent(clip)
        ]
        picks = [Pick(name=None)] * len(requests)
        for index, vector in zip(audible, self._clip_vectors([clips[index] for index in audible]), strict=True):
            names = [sound.name for sound in requests[index].sounds]
            template = _ALONE if requests[index].alone else _BEHIND_SPEECH
            # The negative prompts come first, so that they win a tie.
            best = int((self._text_vectors([*_NEGATIVE_PROMPTS, *map(template.format, names)]) @ vector).argmax())
            if best >= len(_NEGATIVE_PROMPTS):
                picks[index] = Pick(name=names[best - len(_NEGATIVE_PROMPTS)])
        return picks

    def _text_vectors(self, texts: Sequence[str]) -> Any:
        import torch

        if new := sorted(set(texts) - self._text_cache.keys()):
            tokens = self._processor.tokenizer(new, padding=True, return_tensors="pt").to(self._model.device)
            self._text_cache |= zip(new, self._model.get_text_features(**tokens).pooler_output, strict=True)
        return torch.stack([self._text_cache[text] for text in texts])

    def _clip_vectors(self, clips: Sequence[audio.Samples]) -> list[Any]:
        """Return each clip's mean vector over windows that cover it. The extractor would crop a long clip at random."""
        import torch
        from scipy.signal import resample_poly

        model, extractor = self._model, self._processor.feature_extractor
        rate, fused = extractor.sampling_rate, model.config.audio_config.enable_fusion
        parts = [
            (index, window)
            for index, clip in enumerate(clips)
            for window in audio.windows(resample_poly(clip, rate, audio.RATE), extractor.nb_max_samples)
        ]
        vectors: list[list[Any]] = [[] for _ in clips]
        for first in range(0, len(parts), _WINDOWS_PER_PASS):
            indexes, windows = zip(*parts[first : first + _WINDOWS_PER_PASS], strict=True)
            mel = extractor(
                list(windows), sampling_rate=rate, truncation="fusion" if fused else "rand_trunc", return_tensors="pt"
            ).to(model.device)
            # For a fused model, the extractor sets `is_longer` on one random window of a batch, and so always on a
            # single window. All windows get the same flag here instead.
            output = model.get_audio_features(mel.input_features.float(), torch.full_like(mel.is_longer, fused))
            for index, vector in zip(indexes, output.pooler_output, strict=True):
                vectors[index].append(vector)
        return [torch.stack(rows).mean(dim=0) for rows in vectors]
