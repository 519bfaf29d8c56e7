"""How often the verifiers recognise the built-in catalog's cues on a first attempt, and pass a missing one."""

import asyncio
from random import Random
from typing import get_args

from cueforge.configs.loading import load_config
from cueforge.factory.catalogs import load_catalog
from cueforge.factory.media import is_seen, lay_sound
from cueforge.models import audio
from cueforge.models.protocols import DrawRequest, HearRequest, Media, SpeakRequest
from cueforge.models.registry import in_process, prepare
from cueforge.schemas.catalog import Place

SENTENCES = (
    "I overslept again and had to run for it.",
    "Yes, my aunt sent a very long letter about the wedding, and I have not answered yet.",
)


async def main():
    config, catalog, rng = load_config("demo"), load_catalog(None), Random(1)
    ready = prepare(config.models, ("draw", "spot", "speak", "sound", "hear"))
    models, voices = in_process(ready), ready["speak"].prepared.voices
    found = {name: [] for name in ("edge cue seen", "missing cue seen", "sound heard", "missing sound heard")}

    async def picture(trait, value):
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
        found["edge cue seen"].append((value.id, await is_seen(models, drawn.jpeg, drawn.edge, trait, value)))
        found["missing cue seen"].append((value.id, await is_seen(models, bare.jpeg, drawn.edge, trait, value)))

    async def clip(trait, value, text):
        speech = (await models.speak(SpeakRequest(text=text, voice=rng.choice(voices).id, seed=0))).wav
        *_, heard = await lay_sound(models, speech, trait, value, config.generate.cue_db, rng.getrandbits(31))
        clean = Media.of(audio.encode(audio.pad(audio.decode(speech))))
        found["sound heard"].append((value.id, heard))
        found["missing sound heard"].append((value.id, bool((await models.hear(HearRequest(audio=clean))).name)))

    for trait in catalog.traits:
        if trait.heard:
            await asyncio.gather(*(clip(trait, value, text) for value in trait.values for text in SENTENCES))
        elif trait.kind != "person":
            await asyncio.gather(*(picture(trait, value) for value in trait.values))
    for name, trials in found.items():
        faults = [value for value, hit in trials if hit == name.startswith("missing")]
        print(f"{name}: {sum(hit for _, hit in trials)} of {len(trials)}; wrong for: {', '.join(faults) or 'none'}")


if __name__ == "__main__":
    asyncio.run(main())
