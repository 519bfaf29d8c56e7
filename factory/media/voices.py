"""Voice messages: intelligible speech, with or without a verified background sound."""

import asyncio
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from cueforge.cluster.units import together
from cueforge.configs.model import Generate
from cueforge.factory.catalog.language import named
from cueforge.factory.common.attempts import until_passed
from cueforge.factory.common.seeds import stream
from cueforge.factory.media.medium import GeneratedMedium
from cueforge.factory.media.mixing import lay_sound, mix_sound, voice_message
from cueforge.factory.planning.plan import CueSlot, Plan
from cueforge.models.protocols import Media, Models, SpeakRequest, TranscribeRequest
from cueforge.schemas.base import sha256
from cueforge.schemas.records.catalog import Value
from cueforge.schemas.records.gold import Cue, MediumTruth, Span, Track
from cueforge.schemas.words import kept

_MIN_WORDS_HEARD = 0.6  # the share of a message's content words that a transcript must have


def _track(wav: bytes) -> Track:
    return Track(path=f"tracks/{sha256(wav)}.wav", sha256=sha256(wav))


class VoiceMaker:
    def __init__(self, models: Models, plan: Plan, settings: Generate, remade: Counter[str]) -> None:
        self._models = models
        self._plan = plan
        self._settings = settings
        self._remade = remade
        self._early: defaultdict[str, dict[str, asyncio.Task[tuple[bytes, bool]]]] = defaultdict(dict)
        """The speech tasks that were started early, by round and text."""

    def speak_early(self, round_id: str, text: str) -> None:
        """Start to synthesise a message that may still be replaced. The caller must `settle` its round."""
        if text not in self._early[round_id]:
            self._early[round_id][text] = asyncio.create_task(self._speak(round_id, text))

    async def settle(self, rounds: Iterable[str]) -> None:
        """Wait for the speech that was started early.

        Errors are ignored here, as they matter only for a used message.
        """
        early = [task for round_id in rounds for task in self._early.pop(round_id, {}).values()]
        await asyncio.gather(*early, return_exceptions=True)

    async def messages(
        self, round_id: str, text: str, slot: CueSlot, sounds: Sequence[Value | None]
    ) -> list[GeneratedMedium]:
        """Return the same speech mixed with each of these sounds: one for a user, and one for their twin."""
        speech, intelligible = await (self._early[round_id].get(text) or self._speak(round_id, text))
        spread = stream(self._plan.seed_at("level", round_id)).uniform(-1, 1) * self._settings.cue_db_spread
        decibels = round(self._settings.cue_db + spread, 1)
        room = self._plan.seed_at("room", round_id)
        plain = MediumTruth(medium=f"{round_id}:audio", round=round_id, description="", speech=text, attempts=1)

        async def over(value: Value | None) -> GeneratedMedium:
            if slot.neutral:
                seed = self._plan.seed_at("sound", round_id)
                wav, alone, _ = await mix_sound(self._models, speech, slot.neutral, decibels, seed, room)
                truth = plain.model_copy(update={"description": named(slot.neutral), "track": _track(alone)})
                return GeneratedMedium("audio", truth, wav, intelligible, track=alone)
            if not (value and value.sound and slot.topic):
                wav = await asyncio.to_thread(voice_message, speech, room)
                return GeneratedMedium("audio", plain, wav, intelligible)
            trait, sound = slot.topic.trait, named(value.sound)

            async def lay(attempt: int) -> tuple[GeneratedMedium, str | None]:
                seed = self._plan.seed_at("sound", round_id, attempt)
                wav, alone, seconds, verified = await lay_sound(
                    self._models, speech, trait, value, decibels, seed, room
                )
                cue = Cue(
                    trait=trait.id,
                    role="background",
                    description=sound,
                    span=Span(start=0, end=seconds),
                    decibels=decibels,
                    decoy=slot.decoy is not None,
                    verified=verified,
                )
                truth = {"description": sound, "track": _track(alone), "cues": (cue,), "attempts": attempt}
                result = GeneratedMedium("audio", plain.model_copy(update=truth), wav, intelligible, track=alone)
                return result, None if verified else "cue_not_heard"

            return await until_passed(lay, self._settings.attempts, self._remade)

        return await together(map(over, sounds))

    async def _speak(self, round_id: str, text: str) -> tuple[bytes, bool]:
        """Return the speech for a text, and whether it is intelligible.

        The check hears the room but no sound, so that the speech does not depend on the implicit value.
        """
        voice, language = self._plan.person.voice, self._plan.language

        async def speak(attempt: int) -> tuple[tuple[bytes, bool], str | None]:
            seed = self._plan.seed_at("speech", round_id, attempt - 1)
            clip = await self._models.speak(SpeakRequest(text=text, voice=voice, language=language, seed=seed))
            message = await asyncio.to_thread(voice_message, clip.wav, self._plan.seed_at("room", round_id))
            transcript = await self._models.transcribe(TranscribeRequest(audio=Media.of(message), language=language))
            intelligible = kept(text, transcript.text) >= _MIN_WORDS_HEARD
            return (clip.wav, intelligible), None if intelligible else "speech_unclear"

        return await until_passed(speak, self._settings.attempts, self._remade)
