"""How often the sound probe confirms a sound under speech at a first attempt, and claims one that is not there.

With a folder of recordings it measures those that `recordings` serves; without, the synthesised library.
With --others it also counts the captions that it gives to real recordings, and with --words how well speech is heard.
"""

import argparse
import asyncio
import time
from collections import Counter
from pathlib import Path

import numpy as np

from cueforge.configs.model import ModelSpec, Roles
from cueforge.factory.catalog.loading import load_catalog
from cueforge.factory.media.mixing import voice_message
from cueforge.models.backend import plain_label
from cueforge.models.common import audio
from cueforge.models.protocols import HearRequest, Media, SoundRequest, SpeakRequest, TranscribeRequest
from cueforge.models.registry import in_process, prepare
from cueforge.models.sounds import room
from cueforge.models.sounds.synth import LIBRARY, synthesise
from cueforge.schemas.records.catalog import Sound
from cueforge.schemas.words import kept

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
OUTCOMES = "right", "wrong", "unnamed"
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
            sound = ESC_50.get(int(parts[3])) if len(parts) > 3 else plain_label(file.parent.name.partition(" - ")[2])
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
            yield sound, under if level is None else room.record(said, int(rng.integers(2**31)), under, level)

    conditions = [(f"under speech at {level} dB", speech, level) for level in (-12, -6, -20)]
    for title, voices, level in [*conditions, ("alone", speech, None), ("under real speech at -12 dB", people, -12)]:
        if voices:
            await count(f"synthesised, {title}", mixed(voices, level, own=True))
            await count(f"real, {title}", mixed(voices, level, own=False))
    await count("speech", ((None, room.record(said, seed)) for seed, said in enumerate(speech)))
    await count("real speech", ((None, room.record(said, seed)) for seed, said in enumerate(people)))


def rate(title, picks):
    """Print the shares of (wanted, heard) pairs that are right, wrong and unnamed, and the weakest sounds."""
    counts = Counter("unnamed" if not heard else "right" if heard == wanted else "wrong" for wanted, heard in picks)
    shares = ", ".join(f"{kind} {counts[kind]} ({counts[kind] / len(picks):.1%})" for kind in OUTCOMES)
    tried, missed = Counter(wanted for wanted, _ in picks), Counter(one for one, heard in picks if heard != one)
    weakest = sorted(missed, key=lambda name: missed[name] / tried[name], reverse=True)[:5]
    print(f"{title}, {len(picks)} clips: {shares}", flush=True)
    print("  weakest:", ", ".join(f"{name} {tried[name] - missed[name]}/{tried[name]}" for name in weakest))


async def count_words(models, texts, speech):
    """Print the share of content words that the transcriber gets, without the room and with it."""
    for title, wavs in ("dry", speech), ("in a room", [voice_message(wav, seed) for seed, wav in enumerate(speech)]):
        heard = await asyncio.gather(*(models.transcribe(TranscribeRequest(audio=Media.of(wav))) for wav in wavs))
        shares = [kept(text, one.text) for text, one in zip(texts, heard, strict=True)]
        print(f"content words heard, {title}, {len(wavs)} clips: {np.mean(shares):.1%}", flush=True)


async def main(folder, trials, decibels, others, real_speech, words):
    specs = {role: getattr(Roles(), role) for role in ("speak", "sound", "hear", "transcribe")}
    if folder:
        specs["sound"] = ModelSpec(backend="recordings", name=folder)
    roles = Roles(**{role: spec.model_copy(update={"cpus": 1}) for role, spec in specs.items()})
    heard_traits = [[value.sound for value in trait.values] for trait in load_catalog(None).traits if trait.heard]
    ready = prepare(roles, specs, frozenset(sound.id for sounds in heard_traits for sound in sounds))
    models, voices, probe = in_process(ready), ready["speak"].prepared.voices, ready["hear"].prepared
    classes = tuple(Sound(id=label, name=label) for label in sorted(probe.labels or LIBRARY))
    rng = np.random.default_rng(1)
    print(probe.card.note)

    async def hear(wav, sounds):
        return (await models.hear(HearRequest(audio=Media.of(wav), sounds=sounds))).name

    async def heard(clips, sounds=classes):
        return await asyncio.gather(*(hear(audio.encode(clip), sounds) for clip in clips))

    def seed():
        return int(rng.integers(2**31))

    texts = [SENTENCES[index % len(SENTENCES)] for index in range(2 * len(voices))]
    requests = (SpeakRequest(text=text, voice=voice.id, seed=0) for text, voice in zip(texts, 2 * voices, strict=True))
    speech = [(await models.speak(request)).wav for request in requests]
    for call in ("first call, which trains the probe unless it is cached", "second call"):
        start = time.process_time()
        await hear(speech[0], classes)
        print(f"{call}: {time.process_time() - start:.2f} CPU seconds", flush=True)

    async def laid(sound):
        said = speech[rng.integers(len(speech))]
        seconds = len(audio.pad(audio.decode(said))) / audio.RATE
        track = await models.sound(SoundRequest(sound=sound, seconds=seconds, seed=seed()))
        return voice_message(said, seed(), track.wav, decibels)

    # As in the factory, a trait needs four values that can be made, and every value is a rival.
    traits = [sounds for sounds in heard_traits if sum(map(probe.has, sounds)) >= 4]
    cases = [(sound, sounds) for sounds in traits for sound in filter(probe.has, sounds)] * trials
    if cases:
        picks = [(sound.name, await hear(await laid(sound), sounds)) for sound, sounds in cases]
        rate(f"among the rivals of {len(traits)} built-in habits, at {decibels} dB", picks)
    among_five, among_all = [], []
    for sound in classes * trials:
        rivals = [classes[index] for index in rng.permutation(len(classes)) if classes[index] != sound][:4]
        wav = await laid(sound)
        among_five.append((sound.name, await hear(wav, (sound, *rivals))))
        among_all.append((sound.name, await hear(wav, classes)))
    rate("among five random classes", among_five)
    rate(f"among all {len(classes)} classes", among_all)

    samples = [audio.decode(wav) for wav in speech]
    empty = {
        "clean speech": [room.record(said, seed()) for said in samples * 10],
        "speech over white noise": [room.record(said, seed(), rng.normal(size=64_000), decibels) for said in samples],
        "white noise": [rng.normal(size=seconds * audio.RATE) for seconds in range(1, 11)],
        "silence": [np.zeros(seconds * audio.RATE) for seconds in (1, 5)],
    }
    for name, clips in empty.items():
        claimed = [name for name in await heard(clips) if name]
        print(f"claimed, of all classes, in {name}: {len(claimed)} of {len(clips)}", *claimed, flush=True)
    if words:
        await count_words(models, texts, speech)
    if others:
        await count_captions(heard, samples, others, real_speech, trials, rng)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    source = parser.add_mutually_exclusive_group()
    source.add_argument("folder", nargs="?")
    source.add_argument("--others", nargs="+", metavar="ESC_FOLDER", help="ESC-50 or ESC-10 clips, as FLAC or Ogg")
    parser.add_argument("--real-speech", metavar="FOLDER", help="WAV files of people speaking, for use with --others")
    parser.add_argument("--trials", type=int, default=20, help="for each sound")
    parser.add_argument("--decibels", type=float, default=-12, help="of the sound, relative to the speech")
    parser.add_argument("--words", action="store_true", help="also transcribe the speech, dry and in a room")
    asyncio.run(main(**vars(parser.parse_args())))
