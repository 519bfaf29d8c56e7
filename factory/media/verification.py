"""Verifying that a cue is in a finished medium: a perception model must pick the cue from among its rivals."""

from collections.abc import Iterable, Sequence

from cueforge.cluster.units import together
from cueforge.models.protocols import Media, Models, Picture, SpotRequest
from cueforge.schemas.records.catalog import Thing, Trait
from cueforge.schemas.records.gold import Box

# The regions to search when an image generator chose the positions.
_MIDDLE = Box(left=0.15, top=0.15, right=0.85, bottom=0.85)
_CENTRE = Box(left=0.35, top=0.35, right=0.65, bottom=0.65)
_RIM = tuple(
    Box(left=left, top=top, right=round(left + 0.3, 2), bottom=round(top + 0.3, 2))
    for left, tops in ((0, (0, 0.2, 0.4, 0.55, 0.7)), (0.7, (0, 0.2, 0.4, 0.55, 0.7)), (0.35, (0, 0.7)))
    for top in tops
)


def things_of(trait: Trait) -> list[Thing]:
    return [value.thing for value in trait.values if value.thing]


async def _find(
    models: Models, jpeg: bytes, boxes: tuple[Box, ...], thing: Thing, among: Iterable[Thing]
) -> Box | None:
    names = tuple(candidate.name for candidate in among)
    pick = await models.spot(SpotRequest(image=Media.of(jpeg), boxes=boxes, names=names))
    if pick.name != thing.name:
        return None
    return pick.box or boxes[0]


async def find_subject(models: Models, picture: Picture, thing: Thing, among: Iterable[Thing]) -> Box | None:
    return await _find(models, picture.jpeg, (picture.subject or _MIDDLE,), thing, among)


async def find_edge(models: Models, picture: Picture, thing: Thing, trait: Trait) -> Box | None:
    """Return the box of an edge cue, or None if the cue is not found.

    A cue that a generator placed must be on the rim of the picture, and not in the centre.
    """
    among = things_of(trait)
    if picture.edge:
        return await _find(models, picture.jpeg, (picture.edge,), thing, among)
    box = await _find(models, picture.jpeg, _RIM, thing, among)
    return None if box and await _find(models, picture.jpeg, (_CENTRE,), thing, among) else box


async def strays(models: Models, picture: Picture, traits: Sequence[Trait]) -> frozenset[str]:
    """Return the ids of the traits for which a generator drew an unplanned cue. A collage has no such cues."""

    async def shows(trait: Trait) -> bool:
        names = tuple(thing.name for thing in things_of(trait))
        return bool((await models.spot(SpotRequest(image=Media.of(picture.jpeg), boxes=_RIM, names=names))).name)

    if picture.subject:  # only a collage reports where its subject is
        return frozenset()
    found = await together(map(shows, traits))
    return frozenset(trait.id for trait, shown in zip(traits, found, strict=True) if shown)
