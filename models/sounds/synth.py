"""Synthesised background sounds. The seed of each call varies the pitch, pace and timing."""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.random import Generator

from cueforge.configs.model import ModelSpec
from cueforge.models.backend import Prepared
from cueforge.models.common import audio
from cueforge.models.common.audio import RATE, Samples
from cueforge.models.common.batching import Batching
from cueforge.models.protocols import Clip, SoundRequest
from cueforge.models.sounds import hands, machines, music, nature
from cueforge.schemas.records.manifest import ModelCard

Synthesiser = Callable[[Generator, int], Samples]
CARD_NAME = "synthesised sounds"

# For each sound id: the name that a listener would use, and the function that synthesises the sound.
LIBRARY: dict[str, tuple[str, Synthesiser]] = {
    "alarm-beep": ("an alarm clock beeping", music.alarm),
    "anvil": ("a hammer on an anvil", hands.anvil),
    "baby-cry": ("a baby crying", nature.baby),
    "basketball": ("a basketball bouncing", hands.basketball),
    "bees": ("bees buzzing", nature.bees),
    "bells": ("church bells", music.bells),
    "birds": ("birdsong", nature.birds),
    "blender": ("a blender running", machines.blender),
    "bubbles": ("water bubbling", nature.bubbles),
    "chainsaw": ("a chainsaw", machines.chainsaw),
    "checkout-beeps": ("a checkout scanner beeping", music.checkout),
    "chimes": ("wind chimes", music.chimes),
    "chopping": ("a knife chopping on a board", hands.chopping),
    "clock-tick": ("clocks ticking", music.clocks),
    "crickets": ("crickets chirping", nature.crickets),
    "cuckoo": ("a cuckoo clock", music.cuckoo),
    "dental-drill": ("a dental drill", machines.dental_drill),
    "dog-bark": ("a dog barking", nature.dog),
    "drums": ("drums", music.drums),
    "fire-crackling": ("a fire crackling", nature.fire),
    "flute": ("a flute", music.flute),
    "gong": ("a gong", music.gong),
    "helicopter": ("a helicopter", machines.helicopter),
    "hooves": ("a horse's hooves", nature.hooves),
    "microwave": ("a microwave oven humming", machines.microwave),
    "morse": ("Morse code beeping", music.morse),
    "motorbike": ("a motorbike engine", machines.motorbike),
    "piano": ("a piano", music.piano),
    "ping-pong": ("a ping-pong rally", hands.ping_pong),
    "rain": ("rain", nature.rain),
    "rooster": ("a rooster crowing", nature.rooster),
    "saw": ("a handsaw cutting wood", hands.saw),
    "sea-waves": ("sea waves", nature.waves),
    "sewing": ("a sewing machine", machines.sewing),
    "ship-horn": ("a ship's horn", machines.ship_horn),
    "siren": ("a siren", music.siren),
    "sizzling": ("food sizzling in a pan", hands.sizzling),
    "skipping-rope": ("a skipping rope", hands.skipping_rope),
    "telephone": ("a telephone ringing", music.telephone),
    "train": ("a train passing", machines.train),
    "treadmill": ("running on a treadmill", machines.treadmill),
    "typing": ("a typewriter", hands.typing),
    "violin": ("a violin", music.violin),
}


def synthesise(sound: str, seconds: float, seed: int) -> Samples:
    return LIBRARY[sound][1](np.random.default_rng(seed), round(seconds * RATE))


class Synth(Batching):
    roles = ("sound",)
    version = "7f4f1681b121"

    @classmethod
    def prepare(cls, spec: ModelSpec, assets: frozenset[str]) -> Prepared:
        card = ModelCard(
            backend=spec.backend,
            name=CARD_NAME,
            revision=cls.code_version(),
            licence="Apache-2.0",
            note="Background sounds are synthesised, not recorded.",
        )
        return Prepared(card=card, memory=150_000_000, cannot=assets - LIBRARY.keys())

    def load(self) -> None:
        """Do nothing, since this backend has no weights."""

    def run(self, requests: Sequence[SoundRequest]) -> list[Clip]:
        sounds = (synthesise(request.sound.id, request.seconds, request.seed) for request in requests)
        return [Clip(wav=audio.encode(sound)) for sound in sounds]
