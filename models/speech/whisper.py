"""Whisper for transcription and, through a probe on its encoder, for classifying background sounds."""

import math
from collections.abc import Sequence
from functools import cached_property, partial
from typing import Any

import numpy as np

from cueforge.configs.model import ModelSpec
from cueforge.models.backend import Prepared
from cueforge.models.common import audio, folders
from cueforge.models.common.weights import Pretrained, revision_of, start_torch, threads
from cueforge.models.protocols import HearRequest, ModelError, Pick, TranscribeRequest, Transcript
from cueforge.models.sounds import recordings, synth
from cueforge.models.speech.piper_voices import REPOSITORY, Speakers, fetch_voices
from cueforge.models.speech.sound_probe import SoundProbe, TrainingSetup
from cueforge.schemas.base import Record, Text, fingerprint
from cueforge.schemas.errors import UsageError

_WINDOW = 30 * audio.RATE
_MAX_TOKENS = 220
# Recordings of a sound vary far more than synthesised clips, so they need more examples and deeper features.
_ON_LIBRARY: dict[str, Any] = {"examples": 12, "layers": 0, "shrinkage": 0.1, "open_set": True}
_ON_RECORDINGS: dict[str, Any] = {"examples": 48, "layers": 1, "shrinkage": 0.6}


class Options(Record):
    recordings: Text | None = None
    """A folder of recordings. The probe is trained on its held-out half instead of the synthesised library."""


def _training_setup(spec: ModelSpec) -> tuple[TrainingSetup, str, str]:
    """Return the probe's training setup, a note for the model card, and a fingerprint.

    The fingerprint covers everything that affects the probe, except Whisper's weights.
    """
    code = Whisper.code_version()
    voices = revision_of(REPOSITORY, fetch_voices(REPOSITORY, None))
    if (name := Options.model_validate(spec.options).recordings) is None:
        sounds = {sound: partial(synth.synthesise, sound) for sound in synth.LIBRARY}
        note = f"The sound probe knows only the {len(sounds)} sounds of the synthesised library."
        return TrainingSetup(sounds, **_ON_LIBRARY), note, fingerprint(code, voices)
    folder = recordings.read_folder(name)
    if not folder.held_out:
        raise UsageError(f"{name} has no recording to train the probe on; give each sound two or more, in a subfolder")
    sounds = {sound: partial(recordings.excerpt, files) for sound, files in folder.held_out.items()}
    note = (
        f"The sound probe knows only {', '.join(sorted(sounds))}. It was trained on "
        f"{sum(map(len, folder.held_out.values()))} recordings from {folders.title(name)} "
        f"(revision {folder.revision[:12]}) that the recordings backend never serves."
    )
    return TrainingSetup(sounds, **_ON_RECORDINGS), note, fingerprint(code, voices, folder.revision)


class Whisper(Pretrained):
    roles = ("transcribe", "hear")
    version = "984443b0ba98"
    modules = ("torch", "transformers", "sklearn", "piper")
    architectures = ("whisper",)
    options = Options

    @classmethod
    def prepare(cls, spec: ModelSpec, assets: frozenset[str]) -> Prepared:
        prepared = super().prepare(spec, assets)
        setup, note, code = _training_setup(spec)
        folder = Options.model_validate(spec.options).recordings
        return Prepared(
            card=prepared.card.model_copy(update={"note": note}),
            memory=prepared.memory + 300_000_000,
            cannot=recordings.missing_sounds(assets, setup.sounds),
            code=code,
            knows_only=recordings.card_name(folder) if folder else synth.CARD_NAME,
        )

    def load(self) -> None:
        from transformers import AutoProcessor, WhisperForConditionalGeneration

        folder, device = start_torch(self.spec, self.card)
        self._model: Any = WhisperForConditionalGeneration.from_pretrained(folder, dtype="float32")
        self._model.to(device)
        self._processor = AutoProcessor.from_pretrained(folder)

    @cached_property
    def _probe(self) -> SoundProbe:
        setup, note, code = _training_setup(self.spec)
        if note != self.card.note:
            raise ModelError("the probe's recordings have changed since the job checked them; give every node the same")
        speakers = Speakers(fetch_voices(REPOSITORY, None), threads(self.spec))
        key = fingerprint(self.card.name, self.card.revision, code)
        return SoundProbe(self._model.model.encoder, self._processor.feature_extractor, speakers, setup, key)

    def run(self, requests: Sequence[Any]) -> Sequence[Record]:
        if isinstance(requests[0], HearRequest):
            return [self._hear(request) for request in requests]
        return self._transcribe(requests)

    def _hear(self, request: HearRequest) -> Pick:
        # A probe on recordings has no open-set test, so it captions only a clip whose source the caller has checked.
        trusted = request.closed_class and Options.model_validate(self.spec.options).recordings
        # The probe chooses among all its sounds, so that another known sound is not mistaken for a requested sound.
        heard = self._probe.hear(audio.decode(request.audio.read()), open_set=not (request.sounds or trusted))
        if not heard:
            return Pick(name=None)
        if not request.sounds:
            return Pick(name=synth.LIBRARY[heard][0] if heard in synth.LIBRARY else heard.replace("-", " "))
        return Pick(name=next((sound.name for sound in request.sounds if recordings.sound_id(sound.id) == heard), None))

    def _transcribe(self, requests: Sequence[TranscribeRequest]) -> list[Transcript]:
        windows = []
        for index, request in enumerate(requests):
            samples = audio.decode(request.audio.read())
            windows += [(index, part) for part in np.array_split(samples, math.ceil(len(samples) / _WINDOW))]
        mel = self._processor([part for _, part in windows], sampling_rate=audio.RATE, return_tensors="pt")
        languages = [requests[index].language for index, _ in windows]
        multilingual = getattr(self._model.generation_config, "is_multilingual", True)
        tokens = self._model.generate(
            mel.input_features.to(self._model.device),
            max_new_tokens=_MAX_TOKENS,
            **({"language": languages, "task": "transcribe"} if multilingual else {}),
        )
        special = set(self._processor.tokenizer.all_special_ids)
        texts: list[list[list[int]]] = [[] for _ in requests]
        for (index, _), row in zip(windows, tokens.tolist(), strict=True):
            texts[index].append([token for token in row if token not in special])
        return [
            Transcript(
                text=" ".join(self._processor.tokenizer.decode(row).strip() for row in rows),
                cut=any(len(row) >= _MAX_TOKENS for row in rows),
            )
            for rows in texts
        ]
