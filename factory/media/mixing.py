"""Recording speech in a room, with or without a cue's sound, and verifying that the sound can be heard."""

import asyncio

from cueforge.models.common import audio
from cueforge.models.protocols import HearRequest, Media, Models, SoundRequest
from cueforge.models.sounds import room
from cueforge.schemas.records.catalog import Sound, Trait, Value


def voice_message(speech: bytes, room_seed: int, sound: bytes | None = None, decibels: float = 0) -> bytes:
    """Return the finished clip. It is not normalised, since a sound would then change the level of the voice."""
    background = audio.decode(sound) if sound else None
    return audio.encode(room.record(audio.decode(speech), room_seed, background, decibels), normalise=False)


async def mix_sound(
    models: Models, speech: bytes, sound: Sound, decibels: float, seed: int, room_seed: int
) -> tuple[bytes, bytes, float]:
    """Return the speech with a sound under it, the sound alone, and the length in seconds.

    `seed` picks the sound's take, and `room_seed` the room and microphone.
    """
    seconds = len(audio.pad(audio.decode(speech))) / audio.RATE
    alone = await models.sound(SoundRequest(sound=sound, seconds=seconds, seed=seed))
    return await asyncio.to_thread(voice_message, speech, room_seed, alone.wav, decibels), alone.wav, seconds


async def lay_sound(
    models: Models, speech: bytes, trait: Trait, value: Value, decibels: float, seed: int, room_seed: int = 0
) -> tuple[bytes, bytes, float, bool]:
    """Return what `mix_sound` returns for a value's sound, and whether the verifier picks it among the trait's."""
    assert value.sound
    wav, alone, seconds = await mix_sound(models, speech, value.sound, decibels, seed, room_seed)
    sounds = tuple(rival.sound for rival in trait.values if rival.sound)
    heard = await models.hear(HearRequest(audio=Media.of(wav), sounds=sounds))
    return wav, alone, seconds, heard.name == value.sound.name
