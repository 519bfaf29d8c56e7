"""The photo verifier's error rates on the scenes and edits that the photos backend makes from a COCO-format folder.

The thresholds were set on the dev part, with cut-outs of that part only. Each interval is a 95% Wilson interval that
allows for trials sharing a photograph.
"""

import argparse
import asyncio
from collections import defaultdict
from contextlib import suppress
from itertools import cycle, islice, product
from random import Random

from cueforge.configs.model import Generate, ModelSpec, Roles
from cueforge.factory.catalog.language import places_of
from cueforge.factory.catalog.loading import load_catalog
from cueforge.factory.media.editing import space_for
from cueforge.models.photographs.coco import read_folder
from cueforge.models.photographs.library import classes_of
from cueforge.models.protocols import DrawRequest, EditRequest, Media, Rejected, SpotRequest
from cueforge.models.registry import in_process, prepare
from cueforge.schemas.intervals import interval
from cueforge.schemas.records.gold import Box

DEFAULTS = Generate()
WHOLE = Box(left=0, top=0, right=1, bottom=1)
NOTICEABLE = 0.15  # a thing's longer side, as a fraction of the photo's height


class Bench:
    def __init__(self, folder, part):
        roles = Roles(
            draw=ModelSpec(backend="photos", name=folder, cpus=1), spot=Roles().spot.model_copy(update={"cpus": 1})
        )
        ready, self.catalog = prepare(roles, ("draw", "spot")), load_catalog(None)
        self.models, self.has, self.part = in_process(ready), ready["draw"].prepared.has, part
        self.photos = [photo for photo in read_folder(folder).photos if photo.part == part]
        self.own_credits = {photo.credit for photo in self.photos}
        self.seen = [trait for trait in self.catalog.traits if trait.seen and trait.kind in ("habit", "item")]
        self.pastable = [trait for trait in self.seen if sum(map(self.has, trait.things)) >= 4]
        self.places, self.rng = places_of(self.catalog), Random(part)
        self.results = defaultdict(lambda: defaultdict(list))

    def note(self, measure, credit, happened):
        self.results[measure][credit].append(bool(happened))

    async def scene(self, trait, without):
        """Return a request and its scene, in one of the trait's places, or None if no photograph has room for it."""
        for place in self.rng.sample(trait.places, len(trait.places)):
            request = DrawRequest(
                place=self.places[place],
                subject=None,
                space=space_for(trait, DEFAULTS.cue_size),
                without=tuple(without),
                part=self.part,
                seed=self.rng.getrandbits(31),
            )
            try:
                return request, await self.models.draw(request)
            except Rejected:
                continue
        return None

    async def pasted(self, request, scene, thing):
        edit = EditRequest(
            scene=Media.of(scene.jpeg),
            place=request.place,
            spot=scene.spot,
            thing=thing,
            credits=scene.credits,
            seed=self.rng.getrandbits(31),
        )
        return await self.models.draw(edit)

    async def pick(self, picture, scene, trait):
        request = SpotRequest(
            image=Media.of(picture.jpeg),
            boxes=(scene.spot,),
            names=tuple(thing.name for thing in trait.things),
            before=Media.of(scene.jpeg),
        )
        return (await self.models.spot(request)).name

    async def cues(self, trait):
        """Try each of a trait's things in one scene, and then the same spot with a neutral thing and with nothing."""
        if not (drawn := await self.scene(trait, trait.things)):
            return
        request, scene = drawn
        (source,) = scene.credits
        for thing in filter(self.has, trait.things):
            picture = await self.pasted(request, scene, thing)
            name = await self.pick(picture, scene, trait)
            self.note("cue confirmed", source, name == thing.name)
            self.note("cue taken for a rival", source, name not in (thing.name, None))
            if self.own_credits.issuperset(picture.credits):
                self.note("cue confirmed, cut-out of this part", source, name == thing.name)
            if name != thing.name:
                print(f"missed: {thing.name} from {picture.credits[0].source}; picked {name}")
        others = [one for one in self.pastable if one is trait or request.place.id in one.places]
        neutral = list(filter(self.has, self.catalog.clutter.get(request.place.id, ())))
        self.note("any of five claimed in an unedited spot", source, await self.pick(scene, scene, trait))
        for thing in self.rng.sample(neutral, min(1, len(neutral))):
            picture = await self.pasted(request, scene, thing)
            for other in others:
                self.note("any of five claimed in a neutral thing", source, await self.pick(picture, scene, other))

    def hidden(self, traits, names=None):
        """Return this many things of random traits, as a user's implicit traits would give."""
        things = {thing.name: thing for trait in self.rng.sample(traits, len(traits)) for thing in trait.things}
        return list(things.values())[:names]

    async def stray(self, image, things):
        names = tuple(thing.name for thing in things)
        return (await self.models.spot(SpotRequest(image=image, boxes=(WHOLE,), names=names, anywhere=True))).name

    async def retakes(self, trait, names):
        """Draw scenes whose labels have none of this many things until one raises no alarm, as the factory does."""
        things = self.hidden(self.pastable, names)
        if not (drawn := await self.scene(trait, things)):
            return
        request, scene = drawn
        (source,) = scene.credits
        alarm = await self.stray(Media.of(scene.jpeg), things)
        self.note(f"alarm in a scene, {names} names", source, alarm)
        for _ in range(DEFAULTS.attempts - 1):
            if alarm:
                retake = {"seed": self.rng.getrandbits(31), "not_from": request.not_from + scene.credits}
                request = request.model_copy(update=retake)
                with suppress(Rejected):
                    scene = await self.models.draw(request)
                    alarm = await self.stray(Media.of(scene.jpeg), things)
        self.note(f"alarm at every attempt, {names} names", source, alarm)

    async def search(self, photo):
        """Search a photograph for things that its labels lack, and for each noticeable thing that it holds."""
        image, labels = Media.of(photo.file.read_bytes()), {one.label for one in photo.instances}
        large = {one.label for one in photo.instances if max(one.width, one.height) >= NOTICEABLE * photo.size[1]}
        labelled = [thing for thing in self.hidden(self.seen) if thing.labels]
        absent = [thing for thing in labelled if not classes_of([thing]) & labels]
        lists = {"COCO's classes": absent, "other things": [one for one in self.hidden(self.seen) if not one.labels]}
        for (origin, things), names in product(lists.items(), (10, 30)):
            alarm = await self.stray(image, things[:names])
            self.note(f"alarm in a photograph, {names} names of {origin}", photo.credit, alarm)
        for thing in (thing for thing in labelled if classes_of([thing]) & large):
            name = await self.stray(image, [thing, *absent[:29]])
            self.note("stray named, 30 names", photo.credit, name == thing.name)

    def report(self):
        for measure, sources in self.results.items():
            counts = [(sum(trials), len(trials)) for trials in sources.values()]
            hits, trials = map(sum, zip(*counts, strict=True))
            low, high = interval(counts) or (0, 1)
            print(f"{measure}: {hits} of {trials}, {hits / trials:.1%} ({low:.1%} to {high:.1%}); {len(counts)} photos")
        self.results.clear()


async def main(folder, part, edits, photos, scenes):
    bench = Bench(folder, part)
    for trait in islice(cycle(bench.pastable), edits):
        await bench.cues(trait)
    bench.report()
    for photo in bench.rng.sample(bench.photos, min(photos, len(bench.photos))):
        await bench.search(photo)
    bench.report()
    for names, trait in product((15, 30), islice(cycle(bench.pastable), scenes)):
        await bench.retakes(trait, names)
    bench.report()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder")
    parser.add_argument("--part", choices=("dev", "test"), default="test")
    parser.add_argument("--edits", type=int, default=36, help="scenes to put cues into")
    parser.add_argument("--scenes", type=int, default=24, help="scenes to search for strays")
    parser.add_argument("--photos", type=int, default=50, help="whole photographs to search")
    asyncio.run(main(**vars(parser.parse_args())))
