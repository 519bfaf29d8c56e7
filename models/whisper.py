"""Whisper: transcripts, and through a probe on its encoder, background sounds."""

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from cueforge.configs.model import ModelSpec
from cueforge.models import audio, synth
from cueforge.models.backend import Prepared, source_revision
from cueforge.models.piper_voices import REPOSITORY, Speakers, fetch_voices
from cueforge.models.protocols import HearRequest, Pick, TranscribeRequest, Transcript
from cueforge.models.weights import Pretrained, start_torch, threads
from cueforge.schemas.base import Record

if TYPE_CHECKING:
    from cueforge.models.sound_probe import SoundProbe

_WINDOW = 30 * audio.RATE
_MAX_TOKENS = 220


class Whisper(Pretrained):
    roles = ("transcribe", "hear")
    modules = ("torch", "transformers", "sklearn", "piper")
    architectures = ("whisper",)

    @classmethod
    def prepare(cls, spec: ModelSpec, assets: frozenset[str]) -> Prepared:
        prepared = super().prepare(spec, assets)
        fetch_voices(REPOSITORY, None)
        note = f"The sound probe knows only the {len(synth.LIBRARY)} sounds of the synthesised library."
        return Prepared(
            card=prepared.card.model_copy(update={"note": note}),
            memory=prepared.memory + 300_000_000,
            cannot=assets - synth.LIBRARY.keys(),
            code=source_revision(cls, "sound_probe", "synth", "audio", "piper_voices"),
        )

    def load(self) -> None:
        from transformers import AutoProcessor, WhisperForConditionalGeneration

        folder, device = start_torch(self.spec, self.card)
        self._model: Any = WhisperForConditionalGeneration.from_pretrained(folder, dtype="float32")
        self._model.to(device)
        self._processor = AutoProcessor.from_pretrained(folder)

    @cached_property
    def _probe(self) -> "SoundProbe":
        from cueforge.models.sound_probe import SoundProbe

        speakers = Speakers(fetch_voices(REPOSITORY, None), threads(self.spec))
        return SoundProbe(self._model.model.encoder, self._processor.feature_extractor, speakers)

    def run(self, requests: Sequence[Any]) -> Sequence[Record]:
        if isinstance(requests[0], HearRequest):
            return [self._hear(request) for request in requests]
        return self._transcribe(requests)

    def _hear(self, request: HearRequest) -> Pick:
        names = {sound.id: sound.name for sound in request.sounds}
        names = names or {sound: name for sound, (name, _) in synth.LIBRARY.items()}
        scores = self._probe.scores(audio.decode(request.audio.read()))
        # The best of all that it knows, so that a sound that was not asked about passes for none that was.
        return Pick(name=names.get(max(scores, key=lambda sound: scores[sound])))

    def _transcribe(self, requests: Sequence[TranscribeRequest]) -> list[Transcript]:
        windows = []
        for index, request in enumerate(requests):
            samples = audio.decode(request.audio.read())
            windows += [(index, part) for part in np.array_split(samples, -(-len(samples) // _WINDOW))]
        mel = self._processor([part for _, part in windows], sampling_rate=audio.RATE, return_tensors="pt")
        languages = [requests[index].language for index, _ in windows]
        multilingual = getattr(self._model.generation_config, "is_multilingual", True)
        tokens = self._model.generate(
            mel.input_features.to(self._model.device),
            max_new_tokens=_MAX_TOKENS,
            **({"language": languages, "task": "transcribe"} if multilingual else {}),
        )
        special = set(self._processor.tokenizer.all_special_ids)
        heard: list[list[list[int]]] = [[] for _ in requests]
        for (index, _), row in zip(windows, tokens.tolist(), strict=True):
            heard[index].append([token for token in row if token not in special])
        return [
            Transcript(
                text=" ".join(self._processor.tokenizer.decode(row).strip() for row in rows),
                cut=any(len(row) >= _MAX_TOKENS for row in rows),
            )
            for rows in heard
        ]
