"""Recording speech in a room, with or without a cue's sound, and verifying that the sound can be heard."""

import asyncio

from cueforge.models.common import audio
from cueforge.models.protocols import HearRequest, Media, Models, SoundRequest
from cueforge.models.sounds import room
from cueforge.schemas.records.catalog import Trait, Value


def voice_message(speech: bytes, room_seed: int, sound: bytes | None = None, decibels: float = 0) -> bytes:
    """Return the finished clip. It is not normalised, since a sound would then change the level of the voice."""
    background = audio.decode(sound) if sound else None
    return audio.encode(room.record(audio.decode(speech), room_seed, background, decibels), normalise=False)


async def lay_sound(
    models: Models, speech: bytes, trait: Trait, value: Value, decibels: float, seed: int, room_seed: int = 0
) -> tuple[bytes, bytes, float, bool]:
    """Mix a value's sound under the speech. `seed` picks the sound's take, and `room_seed` the room and microphone.

    Return the mix, the sound alone, the length in seconds, and whether the verifier hears the sound.
    """
    assert value.sound
    seconds = len(audio.pad(audio.decode(speech))) / audio.RATE
    sound = await models.sound(SoundRequest(sound=value.sound, seconds=seconds, seed=seed))
    wav = await asyncio.to_thread(voice_message, speech, room_seed, sound.wav, decibels)
    sounds = tuple(rival.sound for rival in trait.values if rival.sound)
    heard = await models.hear(HearRequest(audio=Media.of(wav), sounds=sounds))
    return wav, sound.wav, seconds, heard.name == value.sound.name
