"""Mixing a cue's sound under speech, and verifying that it can be heard."""

import asyncio

from cueforge.models.common import audio
from cueforge.models.protocols import HearRequest, Media, Models, SoundRequest
from cueforge.schemas.records.catalog import Trait, Value


async def lay_sound(
    models: Models, speech: bytes, trait: Trait, value: Value, decibels: float, seed: int
) -> tuple[bytes, bytes, float, bool]:
    """Mix a value's sound under the speech.

    Return the mix, the sound alone, the length in seconds, and whether the verifier hears the sound.
    """
    assert value.sound
    voice = audio.decode(speech)
    seconds = len(audio.pad(voice)) / audio.RATE
    sound = await models.sound(SoundRequest(sound=value.sound, seconds=seconds, seed=seed))
    wav = await asyncio.to_thread(lambda: audio.encode(audio.mix(voice, audio.decode(sound.wav), decibels)))
    sounds = tuple(rival.sound for rival in trait.values if rival.sound)
    heard = await models.hear(HearRequest(audio=Media.of(wav), sounds=sounds))
    return wav, sound.wav, seconds, heard.name == value.sound.name
