"""How many labelled rim objects `edges` captions name in a COCO-format folder, and how many of its names are wrong.

A rim object is no person or crowd. Its centre is within a quarter of the width or height from a border, and its longer
side is 10% to 35% of the photo's height. It is named if one of the photo's things ends in the name of its class.
"""

import argparse
import asyncio
import json
from collections import Counter, defaultdict
from pathlib import Path

from cueforge.configs.evaluation import Evaluate
from cueforge.configs.model import Roles
from cueforge.evaluate.common.stemming import stems
from cueforge.evaluate.perception import edges
from cueforge.models.common.photos import decode_rgb
from cueforge.models.protocols import ChatRequest, DetectRequest, Media, Shown, Turn
from cueforge.models.registry import in_process, prepare

DEFAULTS = Evaluate()


def corners(annotation):
    left, top, width, height = annotation["bbox"]
    return left, top, left + width, top + height


def area(box):
    return max(0, box[2] - box[0]) * max(0, box[3] - box[1])


def shared(one, other):
    return area((*map(max, one[:2], other[:2]), *map(min, one[2:], other[2:])))


def is_rim_object(annotation, width, height):
    left, top, right, bottom = corners(annotation)
    across, down = (left + right) / 2 / width, (top + bottom) / 2 / height
    return (
        annotation["name"] != "person"
        and not annotation.get("iscrowd")
        and min(across, 1 - across, down, 1 - down) <= 0.25
        and 0.1 <= max(right - left, bottom - top) / height <= 0.35
    )


def names(thing, label):
    return stems(thing)[-len(stems(label)) :] == stems(label)


def locates(detection, annotation, width, height):
    """Whether the detection has the object's class, and an intersection over union of 0.5 with its box."""
    box, truth = detection.box, corners(annotation)
    box = box.left * width, box.top * height, box.right * width, box.bottom * height
    return names(detection.name, annotation["name"]) and 3 * shared(box, truth) >= area(box) + area(truth)


async def describe(close_up, models):
    turn = Turn(role="user", text=edges.PROMPT, shown=(Shown(kind="image", media=Media.of(close_up)),))
    return await models.see(ChatRequest(turns=(turn,), max_tokens=DEFAULTS.caption_tokens.edges))


async def measure(photo, annotations, models):
    """One photo's counts."""
    image = decode_rgb(photo)
    rim = [one for one in annotations if is_rim_object(one, *image.size)]
    squares = edges.squares(image, DEFAULTS.close_ups)
    detected = (await models.detect(DetectRequest(image=Media.of(photo)))).found
    ways = {"the detector": edges.things([], detected)}
    if models.see:
        replies = await asyncio.gather(*(describe(one, models) for one in edges.close_ups(photo, DEFAULTS.close_ups)))
        described = [edges.thing_in(reply.text) for reply in replies]
        ways |= {"close-ups": edges.things(described, []), "both": edges.things(described, detected)}
    counts = Counter({"photos": 1, "rim objects": len(rim)})
    for one in rim:
        half = area(corners(one)) / 2
        counts["  half inside a close-up"] += any(shared(corners(one), square) >= half for square in squares)
        counts["  named and located"] += any(locates(found, one, *image.size) for found in edges.at_the_rim(detected))
        for way, things in ways.items():
            counts[f"  named by {way}"] += any(names(thing, one["name"]) for thing in things)
    for way, things in ways.items():
        counts[f"names from {way}"] = len(things)
        unlabelled = [thing for thing in things if not any(names(thing, one["name"]) for one in annotations)]
        counts[f"  of no labelled object, from {way}"] = len(unlabelled)
    return counts


async def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="has images/ and instances.json")
    parser.add_argument("--part", default="val2017", help="a text in the coco_url of the photos to use")
    parser.add_argument("--every", type=int, default=1, help="use every nth photo")
    parser.add_argument("--close-ups", action="store_true", help="also name the close-ups, which is slow")
    arguments = parser.parse_args()
    data = json.loads((arguments.folder / "instances.json").read_bytes())
    classes, annotations = {one["id"]: one["name"] for one in data["categories"]}, defaultdict(list)
    for one in data["annotations"]:
        annotations[one["image_id"]].append(one | {"name": classes[one["category_id"]]})
    roles = ["detect", "see"] if arguments.close_ups else ["detect"]
    specs = {role: Roles().spec(role).model_copy(update={"cpus": 1, "precision": "fastest"}) for role in roles}
    models, total = in_process(prepare(Roles(**specs), roles)), Counter()
    for image in [one for one in data["images"] if arguments.part in one.get("coco_url", "")][:: arguments.every]:
        photo = (arguments.folder / "images" / image["file_name"]).read_bytes()
        total.update(await measure(photo, annotations[image["id"]], models))
    for title, count in total.items():
        print(f"{title:46}{count:5}")


if __name__ == "__main__":
    asyncio.run(main())
