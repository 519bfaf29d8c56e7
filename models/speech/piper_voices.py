"""Speech from Piper. Piper has no seed, so only the journal can reproduce a clip."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from cueforge.configs.model import ModelSpec
from cueforge.models.backend import Prepared, Voice, required_name
from cueforge.models.common import audio
from cueforge.models.common.batching import Batching
from cueforge.models.common.weights import check_unchanged, fetch, revision_of, threads
from cueforge.models.protocols import Clip, ModelError, SpeakRequest
from cueforge.schemas.errors import UsageError
from cueforge.schemas.records.manifest import ModelCard

REPOSITORY = "rhasspy/piper-voices"
_SPEAKERS = {"ljspeech": "female", "kristin": "female", "john": "male", "norman": "male"}
# A voice is a speaker and a pitch in percent, so that users who share a speaker still sound different.
VOICES = tuple(
    Voice(id=f"{speaker}-{pitch}", gender=gender) for pitch in (100, 94, 106) for speaker, gender in _SPEAKERS.items()
)


def _file(speaker: str) -> str:
    return f"en/en_US/{speaker}/medium/en_US-{speaker}-medium.onnx"


def fetch_voices(name: str, revision: str | None) -> Path:
    files = [_file(speaker) + ending for speaker in _SPEAKERS for ending in ("", ".json")]
    folder = fetch(name, revision, files)
    if missing := [file for file in files if not (folder / file).exists()]:
        raise UsageError(f"{name} lacks {missing[0]}; give a copy of {REPOSITORY} that has it")
    return folder


class Speakers:
    """Piper's speakers, each loaded on first use."""

    def __init__(self, folder: Path, cores: int) -> None:
        self._folder = folder
        self._cores = cores
        self._loaded: dict[str, Any] = {}

    def _load(self, speaker: str) -> Any:
        import onnxruntime
        from piper import PiperConfig, PiperVoice

        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = self._cores
        options.enable_cpu_mem_arena = False
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        path = self._folder / _file(speaker)
        config = PiperConfig.from_dict(json.loads(Path(f"{path}.json").read_bytes()))
        session = onnxruntime.InferenceSession(str(path), options, providers=["CPUExecutionProvider"])
        return PiperVoice(session=session, config=config)

    def say(self, text: str, voice: str, *, steady: bool = False) -> audio.Samples:
        """Return the text as speech. `steady` turns off Piper's random variation, so the result is always the same."""
        from piper import SynthesisConfig

        speaker, _, percent = voice.partition("-")
        if speaker not in self._loaded:
            self._loaded[speaker] = self._load(speaker)
        # Synthesise slower and play back faster, or the reverse. This changes the pitch but not the pace.
        noise = 0.0 if steady else None
        config = SynthesisConfig(length_scale=int(percent) / 100, noise_scale=noise, noise_w_scale=noise)
        chunks = list(self._loaded[speaker].synthesize(text, config))
        rate = chunks[0].sample_rate
        samples = np.concatenate([np.pad(chunk.audio_float_array, (0, rate // 6)) for chunk in chunks])
        return audio.resample(samples, int(round(rate * int(percent) / 100, -2)))


class Piper(Batching):
    roles = ("speak",)
    version = "1ff48ab22c55"
    modules = ("piper", "huggingface_hub")
    batch_size = 1

    @classmethod
    def prepare(cls, spec: ModelSpec, assets: frozenset[str]) -> Prepared:
        name = required_name(spec)
        revision = revision_of(name, fetch_voices(name, spec.revision))
        licence = "Piper is GPL-3.0; each voice has its own model card"
        card = ModelCard(backend=spec.backend, name=name, revision=revision, licence=licence)
        return Prepared(card=card, memory=600_000_000, voices=VOICES, code=cls.code_version())

    def load(self) -> None:
        folder = fetch_voices(self.card.name, self.card.revision)
        check_unchanged(self.card, revision_of(self.card.name, folder))
        self._speakers = Speakers(folder, threads(self.spec))

    def run(self, requests: Sequence[SpeakRequest]) -> list[Clip]:
        if other := next((request.language for request in requests if request.language != "en"), None):
            raise ModelError(f"these voices speak only English, not {other}; choose another backend for models.speak")
        return [Clip(wav=audio.encode(self._speakers.say(request.text, request.voice))) for request in requests]
