"""How often the verifiers recognise the built-in catalog's cues on a first attempt, and pass a missing one.

Give traits' ids as arguments to try only those.
"""

import asyncio
import sys
from collections import defaultdict
from random import Random

from cueforge.configs.loading import load_config
from cueforge.factory.catalog.language import places_of
from cueforge.factory.catalog.loading import load_catalog
from cueforge.factory.media.editing import Addition, edit, space_for
from cueforge.factory.media.mixing import lay_sound, voice_message
from cueforge.factory.media.verification import find_subject, shows
from cueforge.models.protocols import DrawRequest, HearRequest, Media, SpeakRequest
from cueforge.models.registry import in_process, prepare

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
    values = [value for trait in traits for value in trait.values]
    things = [thing for value in values for thing in (value.thing, value.picture, value.gift) if thing]
    things += [thing for clutter in catalog.clutter.values() for thing in clutter]
    ready = prepare(config.models, ("draw", "spot", *heard), frozenset(thing.id for thing in things))
    models, found, places = in_process(ready), defaultdict(dict), places_of(catalog)

    def can_draw(thing):
        return thing and ready["draw"].prepared.has(thing)

    def place_for(trait):
        return places[rng.choice(trait.places or list(places))]

    async def edge(trait, value):
        place, space = place_for(trait), space_for(trait, config.generate.cue_size)
        neutral = rng.choice([thing for thing in catalog.clutter[place.id] if can_draw(thing)])
        request = DrawRequest(place=place, subject=None, space=space, seed=rng.getrandbits(31))
        scene, name = await models.draw(request), f"{trait.id}/{value.id}"
        cue = await edit(models, request, scene, Addition(value.thing, trait.things))
        other = await edit(models, request, scene, Addition(neutral))
        found["edge cue seen"][name] = not cue.failure
        found["missing cue seen"][name] = await shows(models, other.picture.jpeg, scene.spot, value.thing, trait.things)

    async def subject(trait, value, key):
        thing, among = getattr(value, key), [getattr(rival, key) for rival in trait.values]
        place = place_for(trait) if key == "thing" else None
        drawn = await models.draw(DrawRequest(place=place, subject=thing, seed=rng.getrandbits(31)))
        name = "person or pet" if key == "thing" else key
        found[f"{name} seen"][f"{trait.id}/{value.id}"] = await find_subject(models, drawn, thing, among)

    async def clip(trait, value, number):
        voice = rng.choice([voice for voice in ready["speak"].prepared.voices if "en" in voice.languages])
        seed, name = rng.getrandbits(31), f"{trait.id}/{value.id} ({number + 1})"
        speech = (await models.speak(SpeakRequest(text=SENTENCES[number], voice=voice.id, seed=0))).wav
        *_, found["sound heard"][name] = await lay_sound(models, speech, trait, value, config.generate.cue_db, seed)
        clean = Media.of(voice_message(speech, seed))
        found["missing sound heard"][name] = (await models.hear(HearRequest(audio=clean))).name

    for trait in traits:
        drawable = [value for value in trait.values if can_draw(value.thing)]
        if trait.heard:
            await asyncio.gather(*(clip(trait, value, n) for value in trait.values for n in range(len(SENTENCES))))
        elif trait.seen and trait.kind in ("habit", "item"):
            await asyncio.gather(*(edge(trait, value) for value in drawable))
        elif trait.seen:
            await asyncio.gather(*(subject(trait, value, "thing") for value in drawable))
        for key in ("picture", "gift"):
            shown = [value for value in trait.values if can_draw(getattr(value, key))]
            await asyncio.gather(*(subject(trait, value, key) for value in shown))
    for name, trials in found.items():
        hits = sum(map(bool, trials.values()))
        faults = [value for value, hit in trials.items() if bool(hit) == name.startswith("missing")]
        print(f"{name}: {hits} of {len(trials)}; wrong for: {', '.join(faults) or 'none'}")


if __name__ == "__main__":
    asyncio.run(main(set(sys.argv[1:])))
