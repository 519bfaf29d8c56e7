"""How often the verifiers recognise the built-in catalog's cues on a first attempt, and pass a missing one.

Give traits' ids as arguments to try only those.
"""

import asyncio
import sys
from collections import defaultdict
from random import Random
from typing import get_args

from cueforge.configs.loading import load_config
from cueforge.factory.catalog.loading import load_catalog
from cueforge.factory.media.verification import find_edge, find_subject, lay_sound
from cueforge.models.common import audio
from cueforge.models.protocols import DrawRequest, HearRequest, Media, SpeakRequest
from cueforge.models.registry import in_process, prepare
from cueforge.schemas.records.catalog import Place

SENTENCES = (
    "I overslept again and had to run for it.",
    "Yes, my aunt sent a very long letter about the wedding, and I have not answered yet.",
)


async def main(only):
    config, catalog, rng = load_config("demo"), load_catalog(None), Random(1)
    if unknown := only - {trait.id for trait in catalog.traits}:
        sys.exit(f"The catalog has no trait {', '.join(sorted(unknown))}.")
    traits = [trait for trait in catalog.traits if trait.id in only or not only]
    heard = ("speak", "sound", "hear") if any(trait.heard for trait in traits) else ()
    ready = prepare(config.models, ("draw", "spot", *heard))
    models, found = in_process(ready), defaultdict(dict)

    async def edge(trait, value):
        place = rng.choice(get_args(Place))
        request = DrawRequest(
            place=place,
            subject=rng.choice(catalog.clutter[place]),
            edge=value.thing,
            edge_size=config.generate.cue_size,
            clutter=catalog.clutter[place][:1],
            seed=rng.getrandbits(31),
        )
        drawn = await models.draw(request)
        bare = await models.draw(request.model_copy(update={"edge": None}))
        for name, picture in (("edge cue", drawn), ("missing cue", bare.model_copy(update={"edge": drawn.edge}))):
            found[f"{name} seen"][f"{trait.id}/{value.id}"] = await find_edge(models, picture, value.thing, trait)

    async def subject(trait, value, key):
        thing, among = getattr(value, key), [getattr(rival, key) for rival in trait.values]
        place = rng.choice(get_args(Place)) if key == "thing" else None
        drawn = await models.draw(DrawRequest(place=place, subject=thing, seed=rng.getrandbits(31)))
        name = "person or pet" if key == "thing" else key
        found[f"{name} seen"][f"{trait.id}/{value.id}"] = await find_subject(models, drawn, thing, among)

    async def clip(trait, value, number):
        voice = rng.choice([voice for voice in ready["speak"].prepared.voices if "en" in voice.languages])
        seed, name = rng.getrandbits(31), f"{trait.id}/{value.id} ({number + 1})"
        speech = (await models.speak(SpeakRequest(text=SENTENCES[number], voice=voice.id, seed=0))).wav
        *_, found["sound heard"][name] = await lay_sound(models, speech, trait, value, config.generate.cue_db, seed)
        clean = Media.of(audio.encode(audio.pad(audio.decode(speech))))
        found["missing sound heard"][name] = (await models.hear(HearRequest(audio=clean))).name

    for trait in traits:
        if trait.heard:
            await asyncio.gather(*(clip(trait, value, n) for value in trait.values for n in range(len(SENTENCES))))
        elif trait.seen and trait.kind in ("habit", "item"):
            await asyncio.gather(*(edge(trait, value) for value in trait.values))
        elif trait.seen:
            await asyncio.gather(*(subject(trait, value, "thing") for value in trait.values))
        for key in ("picture", "gift"):
            await asyncio.gather(*(subject(trait, value, key) for value in trait.values if getattr(value, key)))
    for name, trials in found.items():
        hits = sum(map(bool, trials.values()))
        faults = [value for value, hit in trials.items() if bool(hit) == name.startswith("missing")]
        print(f"{name}: {hits} of {len(trials)}; wrong for: {', '.join(faults) or 'none'}")


if __name__ == "__main__":
    asyncio.run(main(set(sys.argv[1:])))
