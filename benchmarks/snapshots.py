"""Renders photos with the photos backend, for a person to rate, and counts the scenes that each habit has.

Two photos in three get a cue of a habit, and the third gets a neutral thing. `index.tsv` says what was pasted where.
"""

import argparse
import asyncio
import time
from pathlib import Path
from random import Random

from cueforge.configs.model import Generate, ModelSpec
from cueforge.factory.catalog.language import places_of
from cueforge.factory.catalog.loading import load_catalog
from cueforge.factory.media.editing import space_for
from cueforge.factory.planning.parts import catalog_of
from cueforge.factory.planning.places import SIMILAR_SIZE, size_ratio
from cueforge.models.photographs.backend import Photos
from cueforge.models.protocols import DrawRequest, EditRequest, Media, Rejected

LEAST_VALUES = 4
SEEDS_COUNTED = 20


async def scenes(draw, request, seeds):
    """Return the sources of the photographs that these seeds give."""
    try:
        return {(await draw(request.model_copy(update={"seed": seed}))).credits for seed in range(seeds)}
    except Rejected:
        return set()


async def usable(draw, prepared, catalog, arguments):
    """Return the cues and the neutral things that can be rendered, as lists of a request and its things."""
    places, cues, neutral = places_of(catalog), [], []
    for trait in catalog.traits:
        things = tuple(filter(prepared.has, trait.things))
        if trait.kind != "habit" or len(things) < LEAST_VALUES:
            continue
        space = space_for(trait, arguments.share, central=False)
        for place in (places[name] for name in trait.places):
            request = DrawRequest(place=place, subject=None, space=space, without=things, part=arguments.part, seed=0)
            if found := await scenes(draw, request, SEEDS_COUNTED if arguments.count else 1):
                cues.append((request, things))
                clutter = filter(prepared.has, catalog.clutter.get(place.id, ()))
                if stand_ins := tuple(thing for thing in clutter if size_ratio(thing, trait) <= SIMILAR_SIZE):
                    neutral.append((request, stand_ins))
            if arguments.count and place.labels:
                print(f"{trait.id} ({len(things)} values, {space.size} cm), {place.id}: {len(found)} photographs")
    return cues, neutral


async def main(arguments):
    spec, start = ModelSpec(backend="photos", name=arguments.folder, cpus=1), time.process_time()
    prepared = Photos.prepare(spec, frozenset())
    print(f"prepared in {time.process_time() - start:.1f} s of CPU")
    draw, rng = Photos(spec, prepared.card), Random(arguments.seed)
    cues, neutral = await usable(draw, prepared, catalog_of(load_catalog(arguments.catalog), arguments.part), arguments)
    if not cues:
        raise SystemExit("No habit of the catalog can be rendered from these photographs.")
    arguments.out.mkdir(parents=True, exist_ok=True)
    lines, start = ["photo\tplace\tthing\tleft\ttop\tscene\tcut-out"], time.process_time()
    for number in range(arguments.photos):
        request, things = rng.choice(neutral if number % 3 == 2 and neutral else cues)
        thing, seed = rng.choice(things), rng.getrandbits(31)
        scene = await draw(request.model_copy(update={"seed": seed}))
        where = {"scene": Media.of(scene.jpeg), "place": request.place, "spot": scene.spot, "credits": scene.credits}
        photo = await draw(EditRequest(**where, thing=thing, seed=seed))
        (arguments.out / f"{number:02}.jpg").write_bytes(photo.jpeg)
        sources = (credit.source for credit in (*scene.credits, *photo.credits))
        row = (f"{number:02}", request.place.id, thing.name, scene.spot.left, scene.spot.top, *sources)
        lines.append("\t".join(map(str, row)))
    (arguments.out / "index.tsv").write_text("\n".join(lines) + "\n")
    print(f"{arguments.photos} photos in {time.process_time() - start:.1f} s of CPU")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", help="a folder with images/ and instances.json")
    parser.add_argument("out", type=Path)
    parser.add_argument("--photos", type=int, default=50)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--part", choices=("all", "dev", "test"), default="all")
    parser.add_argument("--share", type=float, default=Generate().cue_size)
    parser.add_argument("--catalog")
    parser.add_argument("--count", action="store_true", help=f"count the photographs that {SEEDS_COUNTED} seeds give")
    asyncio.run(main(parser.parse_args()))
