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
from cueforge.models.speech.recordings_probe import RecordingsProbe
from cueforge.models.speech.sound_probe import SoundProbe, TrainingSetup
from cueforge.schemas.base import Record, Text, fingerprint
from cueforge.schemas.errors import UsageError

_WINDOW = 30 * audio.RATE
_MAX_TOKENS = 220
_TRACK_NOISE = 0.02  # relative to the sound, as in a voice message
_LIBRARY = TrainingSetup(
    {sound: partial(synth.synthesise, sound) for sound in synth.LIBRARY},
    examples=12,
    layers=0,
    shrinkage=0.1,
    open_set=True,
)


class Options(Record):
    recordings: Text | None = None
    """A folder of recordings. The probe is trained on its held-out half instead of the synthesised library.

    If it is not given, it is the folder of `models.sound`, if there is one."""


def _learnable(name: str) -> tuple[recordings.Folder, str]:
    """Return a folder that can train the probe, and a note on that for the model card."""
    folder = recordings.read_folder(name)
    if not folder.held_out:
        raise UsageError(f"{name} has no recording to train the probe on; give each sound two or more, in a subfolder")
    return folder, (
        f"The sound probe knows only {', '.join(sorted(folder.held_out))}. It was trained on "
        f"{sum(map(len, folder.held_out.values()))} recordings from {folders.title(name)} "
        f"(revision {folder.revision[:12]}) that the recordings backend never serves."
    )


def _library_code() -> str:
    """Return a fingerprint of everything that affects the library's probe, except Whisper's weights."""
    return fingerprint(Whisper.code_version(), revision_of(REPOSITORY, fetch_voices(REPOSITORY, None)))


def _caption(label: str) -> str:
    return synth.LIBRARY[label][0] if label in synth.LIBRARY else label.replace("-", " ")


class Whisper(Pretrained):
    roles = ("transcribe", "hear")
    version = "5d1c7be0a3f2"
    modules = ("torch", "transformers", "sklearn", "piper")
    architectures = ("whisper",)
    options = Options

    @classmethod
    def prepare(cls, spec: ModelSpec, assets: frozenset[str]) -> Prepared:
        prepared = super().prepare(spec, assets)
        if name := Options.model_validate(spec.options).recordings:
            folder, note = _learnable(name)
            code, source = fingerprint(cls.code_version(), folder.revision), recordings.card_name(name)
        else:
            note = f"The sound probe knows only the {len(synth.LIBRARY)} sounds of the synthesised library."
            code, source = _library_code(), synth.CARD_NAME
        return Prepared(
            card=prepared.card.model_copy(update={"note": note}),
            memory=prepared.memory + 300_000_000,
            cannot=frozenset() if name else assets - synth.LIBRARY.keys(),
            labels=frozenset(folder.held_out) if name else None,
            code=code,
            knows_only=source,
        )

    def load(self) -> None:
        from transformers import AutoProcessor, WhisperForConditionalGeneration

        folder, device = start_torch(self.spec, self.card)
        self._model: Any = WhisperForConditionalGeneration.from_pretrained(folder, dtype="float32")
        self._model.to(device)
        self._processor = AutoProcessor.from_pretrained(folder)

    @cached_property
    def _library_probe(self) -> SoundProbe:
        speakers = Speakers(fetch_voices(REPOSITORY, None), threads(self.spec))
        key = fingerprint(self.card.name, self.card.revision, _library_code())
        return SoundProbe(self._model.model.encoder, self._processor.feature_extractor, speakers, _LIBRARY, key)

    @cached_property
    def _recordings_probe(self) -> RecordingsProbe:
        folder, note = _learnable(str(self.spec.options["recordings"]))
        if note != self.card.note:
            raise ModelError("the probe's recordings have changed since the job checked them; give every node the same")
        key = fingerprint(self.card.name, self.card.revision, Whisper.code_version(), folder.revision)
        return RecordingsProbe(self._model.model.encoder, self._processor.feature_extractor, folder.held_out, key)

    def run(self, requests: Sequence[Any]) -> Sequence[Record]:
        if isinstance(requests[0], HearRequest):
            hear = self._hear_recording if self.spec.options.get("recordings") else self._hear_synthesised
            return [Pick(name=hear(request, audio.decode(request.audio.read()))) for request in requests]
        return self._transcribe(requests)

    def _hear_synthesised(self, request: HearRequest, samples: audio.Samples) -> str | None:
        if request.alone:  # the probe knows its sounds over a room's noise, which a sound's own track lacks
            samples = samples + _TRACK_NOISE * audio.level(samples) * np.random.default_rng(0).normal(size=len(samples))
        # The probe chooses among all its sounds, so that another known sound is not mistaken for a requested sound.
        heard = self._library_probe.hear(samples, open_set=not request.sounds)
        if request.sounds:
            return next((sound.name for sound in request.sounds if sound.id == heard), None)
        return _caption(heard) or None

    def _hear_recording(self, request: HearRequest, samples: audio.Samples) -> str | None:
        probe = self._recordings_probe
        names = {label: sound.name for sound in request.sounds for label in recordings.classes_of(sound, probe.classes)}
        # This probe has no open-set test, so it captions only a clip whose source the caller has checked.
        if request.closed_class and not request.sounds:
            names = {label: _caption(label) for label in probe.classes}
        return names.get(probe.hear(samples, names, alone=request.alone))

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
