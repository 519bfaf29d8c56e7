"""Photos and voice messages. Each cue is verified in the finished medium, which is remade if it fails."""

import asyncio
from collections import Counter
from dataclasses import dataclass
from typing import Literal

from cueforge.configs.model import Generate
from cueforge.factory.plan import Plan, SessionPlan, Topic
from cueforge.factory.seeds import seed_for
from cueforge.factory.words import kept
from cueforge.models import audio
from cueforge.models.protocols import (
    DrawRequest,
    HearRequest,
    Media,
    Models,
    SoundRequest,
    SpeakRequest,
    SpotRequest,
    TranscribeRequest,
)
from cueforge.schemas.base import sha256
from cueforge.schemas.catalog import Trait, Value
from cueforge.schemas.gold import Box, Cue, MediumTruth, Span
from cueforge.schemas.history import Medium, Modality

_INTELLIGIBLE = 0.6  # the share of a message's content words that a transcript must have


@dataclass(frozen=True)
class Made:
    medium: Medium
    truth: MediumTruth
    data: bytes
    intelligible: bool = True


async def is_seen(models: Models, jpeg: bytes, box: Box | None, trait: Trait, value: Value) -> bool:
    """Whether the verifier picks this value's thing from among all of the trait's."""
    assert value.thing
    if box is None:
        return False
    names = tuple(rival.thing.name for rival in trait.values if rival.thing)
    return (await models.spot(SpotRequest(image=Media.of(jpeg), boxes=(box,), names=names))).name == value.thing.name


async def lay_sound(
    models: Models, speech: bytes, trait: Trait, value: Value, decibels: float, seed: int
) -> tuple[bytes, float, bool]:
    """The speech with this value's sound under it, its seconds, and whether the verifier picks that sound."""
    assert value.sound
    voice = audio.decode(speech)
    seconds = len(audio.pad(voice)) / audio.RATE
    sound = await models.sound(SoundRequest(sound=value.sound, seconds=seconds, seed=seed))
    wav = await asyncio.to_thread(lambda: audio.encode(audio.mix(voice, audio.decode(sound.wav), decibels)))
    sounds = tuple(rival.sound for rival in trait.values if rival.sound)
    heard = await models.hear(HearRequest(audio=Media.of(wav), sounds=sounds))
    return wav, seconds, heard.name == value.sound.name


def _medium(round_id: str, kind: Modality, data: bytes) -> Medium:
    """Its file is named by its hash, which says nothing of what it holds."""
    path = f"media/{sha256(data)}.{'jpg' if kind == 'image' else 'wav'}"
    return Medium(id=f"{round_id}:{kind}", kind=kind, path=path, sha256=sha256(data))


class Studio:
    """The only part of the factory that is handed implicit values, besides the answer keys."""

    def __init__(
        self, models: Models, plan: Plan, values: dict[str, Value], settings: Generate, remade: Counter[str]
    ) -> None:
        self._models = models
        self._plan = plan
        self._values = values
        self._settings = settings
        self._remade = remade

    def _seed(self, *path: str | int) -> int:
        return seed_for(self._plan.seed, self._plan.user, *path)

    async def photo(self, session: SessionPlan) -> Made:
        assert session.edge and session.topic.stated
        subject, edge = session.topic.stated, self._values[session.edge.trait.id]
        assert subject.thing and edge.thing
        for attempt in range(1, self._settings.attempts + 1):
            request = DrawRequest(
                place=session.place,
                subject=subject.thing,
                edge=edge.thing,
                edge_size=self._settings.cue_size,
                clutter=session.clutter,
                seed=self._seed("photo", session.id, attempt),
            )
            picture = await self._models.draw(request)
            cues = (
                await self._seen(picture.jpeg, picture.subject, "subject", session.topic.trait, subject),
                await self._seen(picture.jpeg, picture.edge, "edge", session.edge.trait, edge),
            )
            if all(cue.verified for cue in cues):
                break
            self._remade["cue_not_seen"] += 1
        medium = _medium(session.round_id(0), "image", picture.jpeg)
        where = {"table": "on a", "beach": "on a"}.get(session.place, "in a")
        description = f"{subject.thing.name} {where} {session.place}, with {edge.thing.name} at the edge"
        truth = MediumTruth(
            medium=medium.id, round=session.round_id(0), description=description, cues=cues, attempts=attempt
        )
        return Made(medium, truth, picture.jpeg)

    async def _seen(
        self, jpeg: bytes, box: Box | None, role: Literal["subject", "edge"], trait: Trait, value: Value
    ) -> Cue:
        assert value.thing
        verified = await is_seen(self._models, jpeg, box, trait, value)
        return Cue(trait=trait.id, role=role, description=value.thing.name, box=box, verified=verified)

    async def voice_message(self, round_id: str, text: str, topic: Topic) -> Made:
        speech, intelligible = await self._speak(round_id, text)
        value = self._values[topic.trait.id]
        assert value.sound
        for attempt in range(1, self._settings.attempts + 1):
            seed = self._seed("sound", round_id, attempt)
            wav, seconds, verified = await lay_sound(
                self._models, speech, topic.trait, value, self._settings.cue_db, seed
            )
            if verified:
                break
            self._remade["cue_not_heard"] += 1
        medium, name = _medium(round_id, "audio", wav), value.sound.name
        span = Span(start=0, end=seconds)
        cue = Cue(trait=topic.trait.id, role="background", description=name, span=span, verified=verified)
        truth = MediumTruth(
            medium=medium.id, round=round_id, description=name, speech=text, cues=(cue,), attempts=attempt
        )
        return Made(medium, truth, wav, intelligible)

    async def _speak(self, round_id: str, text: str) -> tuple[bytes, bool]:
        """Checked before a sound is added, so that the speech does not depend on the implicit value."""
        for attempt in range(self._settings.attempts):
            seed = self._seed("speech", round_id, attempt)
            clip = await self._models.speak(SpeakRequest(text=text, voice=self._plan.person.voice, seed=seed))
            transcript = await self._models.transcribe(TranscribeRequest(audio=Media.of(clip.wav)))
            if kept(text, transcript.text) >= _INTELLIGIBLE:
                return clip.wav, True
            self._remade["speech_unclear"] += 1
        return clip.wav, False
