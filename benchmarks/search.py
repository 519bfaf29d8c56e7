"""How often SigLIP finds a collage's cue when its box is withheld, and claims one in the same scene without it."""

import argparse
import asyncio
from random import Random
from typing import get_args

from cueforge.configs.model import Roles
from cueforge.factory.catalog.loading import load_catalog
from cueforge.factory.media.verification import find_edge
from cueforge.models.protocols import DrawRequest, Picture
from cueforge.models.registry import in_process, prepare
from cueforge.schemas.records.catalog import Place


async def main(pictures, size):
    specs = {role: getattr(Roles(), role).model_copy(update={"cpus": 1}) for role in ("draw", "spot")}
    models, catalog, rng = in_process(prepare(Roles(**specs), specs)), load_catalog(None), Random(1)
    traits, places = [trait for trait in catalog.traits if trait.seen and trait.kind != "person"], get_args(Place)
    found = placed = claimed = 0
    for index in range(pictures):
        trait, place = rng.choice(traits), places[index % len(places)]
        thing, clutter = rng.choice(trait.values).thing, catalog.clutter[place]
        request = DrawRequest(
            place=place, subject=clutter[-1], edge=thing, edge_size=size, clutter=clutter[:2], seed=rng.getrandbits(31)
        )
        drawn, bare = await models.draw(request), await models.draw(request.model_copy(update={"edge": None}))
        if box := await find_edge(models, Picture(jpeg=drawn.jpeg), thing, trait):
            x, y = (drawn.edge.left + drawn.edge.right) / 2, (drawn.edge.top + drawn.edge.bottom) / 2
            found += 1
            placed += box.left <= x <= box.right and box.top <= y <= box.bottom
        else:
            print(f"missed: {thing.name} ({place})")
        if await find_edge(models, Picture(jpeg=bare.jpeg), thing, trait):
            claimed += 1
            print(f"claimed: {thing.name} ({place})")
    print(f"of {pictures}: found {found}, in a window that holds its middle {placed}; claimed when absent {claimed}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pictures", type=int, default=12)
    parser.add_argument("--size", type=float, default=0.24, help="the cue's, as a share of the picture's height")
    asyncio.run(main(**vars(parser.parse_args())))
