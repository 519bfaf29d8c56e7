"""How often the sound probe names a sound under speech at a first attempt, and claims one that is not there.

With a folder of recordings it measures those that `recordings` serves; without, the synthesised library.
With --others it also counts the captions that it gives to real recordings.
"""

import argparse
import asyncio
import time
from collections import Counter
from pathlib import Path

import numpy as np

from cueforge.configs.model import ModelSpec, Roles
from cueforge.models.common import audio
from cueforge.models.protocols import HearRequest, Media, SoundRequest, SpeakRequest
from cueforge.models.registry import in_process, prepare
from cueforge.models.sounds.recordings import read_folder, sound_id
from cueforge.models.sounds.synth import LIBRARY, synthesise
from cueforge.schemas.records.catalog import Sound

# None is among the probe's training sentences.
SENTENCES = (
    "Could you remind me about the parcel tomorrow?",
    "We stayed far too long, and then the last bus had gone, so we walked the whole way back.",
    "Good idea.",
    "My cousin is visiting in March. I still have to clear the spare room. Any tips?",
    "That seems sensible, so I shall stick with it.",
    "I keep forgetting where I put the receipt, which is a bit embarrassing.",
    "Not today, thanks.",
)
# The ESC-50 class numbers for which the library has a right name.
ESC_50 = {
    0: "dog-bark",
    1: "rooster",
    10: "rain",
    11: "sea-waves",
    12: "fire-crackling",
    13: "crickets",
    14: "birds",
    20: "baby-cry",
    37: "alarm-beep",
    38: "clock-tick",
    40: "helicopter",
    41: "chainsaw",
    42: "siren",
    45: "train",
    46: "bells",
    49: "saw",
}


def real_clips(folders):
    """Yield the library id, if any, and the samples of each ESC clip whose recording id, as in 4-1235-A, is odd."""
    for file in sorted(file for folder in folders for file in Path(folder).rglob("*")):
        if file.suffix in (".flac", ".ogg") and int((parts := file.stem.split("-"))[1]) % 2:
            sound = ESC_50.get(int(parts[3])) if len(parts) > 3 else sound_id(file.parent.name)
            yield sound, audio.decode(file.read_bytes())


async def count_captions(heard, speech, others, real_speech, trials, rng):
    """Print how many clips get a right and a wrong caption, with the open-set test and without it."""
    files = sorted(Path(real_speech).rglob("*.wav")) if real_speech else []
    people, real = [audio.decode(file.read_bytes()) for file in files], list(real_clips(others))
    ids = {name: sound for sound, (name, _) in LIBRARY.items()}

    async def count(title, clips):
        tested, untested = Counter(), Counter()
        for sound, clip in clips:
            (caption,), (best,) = await heard([clip], ()), await heard([clip])
            for counts, pick in (tested, ids.get(caption)), (untested, best):
                counts["none" if not pick else "right" if pick == sound else "wrong"] += 1
        print(f"{title}, {tested.total()} clips: {dict(tested)}; without the test: {dict(untested)}", flush=True)

    def mixed(voices, level, own):
        for sound, clip in [(sound, None) for sound in LIBRARY] * trials if own else real:
            said = voices[rng.integers(len(voices))]
            under = synthesise(sound, len(audio.pad(said)) / audio.RATE, int(rng.integers(2**31))) if own else clip
            yield sound, under if level is None else audio.mix(said, under, level)

    conditions = [(f"under speech at {level} dB", speech, level) for level in (-12, -6, -20)]
    for title, voices, level in [*conditions, ("alone", speech, None), ("under real speech at -12 dB", people, -12)]:
        if voices:
            await count(f"synthesised, {title}", mixed(voices, level, own=True))
            await count(f"real, {title}", mixed(voices, level, own=False))
    await count("speech", ((None, said) for said in speech))
    await count("real speech", ((None, said) for said in people))


async def main(folder, trials, others, real_speech):
    specs = {role: getattr(Roles(), role) for role in ("speak", "sound", "hear")}
    if folder:
        specs["sound"] = ModelSpec(backend="recordings", name=folder)
        specs["hear"] = specs["hear"].model_copy(update={"options": {"recordings": folder}})
    roles = Roles(**{role: spec.model_copy(update={"cpus": 1}) for role, spec in specs.items()})
    ready, rng = prepare(roles, specs), np.random.default_rng(1)
    models, voices = in_process(ready), ready["speak"].prepared.voices
    sounds = tuple(Sound(id=sound, name=sound) for sound in (read_folder(folder).held_out if folder else LIBRARY))
    print(ready["hear"].prepared.card.note)

    async def heard(clips, sounds=sounds):
        requests = (HearRequest(audio=Media.of(audio.encode(clip)), sounds=sounds) for clip in clips)
        return [pick.name for pick in await asyncio.gather(*map(models.hear, requests))]

    speech = []
    for index in range(3 * len(voices)):
        request = SpeakRequest(text=SENTENCES[index % len(SENTENCES)], voice=voices[index % len(voices)].id, seed=0)
        speech.append(audio.decode((await models.speak(request)).wav))
    for call in ("first call, which trains the probe unless it is cached", "second call"):
        start = time.perf_counter()
        await heard(speech[:1])
        print(f"{call}: {time.perf_counter() - start:.2f} s")

    async def laid(sound):
        said = speech[rng.integers(len(speech))]
        request = SoundRequest(sound=sound, seconds=len(audio.pad(said)) / audio.RATE, seed=int(rng.integers(2**31)))
        return audio.mix(said, audio.decode((await models.sound(request)).wav), rng.uniform(-14, -10))

    picks = {sound.id: Counter(await heard([await laid(sound) for _ in range(trials)])) for sound in sounds}
    right, unnamed = sum(one[sound] for sound, one in picks.items()), sum(one[None] for one in picks.values())
    total = trials * len(sounds)
    print(f"named at -10 to -14 dB: {right} of {total}; as another: {total - right - unnamed}; as none: {unnamed}")
    for sound, one in picks.items():
        if one[sound] < trials:
            print(f"  {sound}: {dict(one.most_common())}")
    empty = {
        "clean speech": [audio.pad(said) for said in speech],
        "speech over white noise": [audio.mix(said, rng.normal(size=4 * audio.RATE), -12) for said in speech],
        "white noise": [rng.normal(size=seconds * audio.RATE) for seconds in range(1, 11)],
        "silence": [np.zeros(seconds * audio.RATE) for seconds in (1, 5)],
    }
    for name, clips in empty.items():
        claimed = [name for name in await heard(clips) if name]
        print(f"claimed in {name}: {len(claimed)} of {len(clips)}", *claimed)
    if others:
        await count_captions(heard, speech, others, real_speech, trials, rng)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    source = parser.add_mutually_exclusive_group()
    source.add_argument("folder", nargs="?")
    source.add_argument("--others", nargs="+", metavar="ESC_FOLDER", help="ESC-50 or ESC-10 clips, as FLAC or Ogg")
    parser.add_argument("--real-speech", metavar="FOLDER", help="WAV files of people speaking, for use with --others")
    parser.add_argument("--trials", type=int, default=20, help="for each sound")
    asyncio.run(main(**vars(parser.parse_args())))
