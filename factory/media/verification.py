"""Verifying what a picture shows: a perception model must pick a thing from among its rivals."""

from collections.abc import Iterable, Sequence

from cueforge.models.protocols import Media, Models, Picture, SpotRequest
from cueforge.schemas.records.catalog import Thing, Trait
from cueforge.schemas.records.gold import Box

MIDDLE = Box(left=0.15, top=0.15, right=0.85, bottom=0.85)
WHOLE = Box(left=0, top=0, right=1, bottom=1)


async def shows(
    models: Models, jpeg: bytes, box: Box, thing: Thing, among: Iterable[Thing], before: Media | None = None
) -> bool:
    """Return whether the verifier picks `thing` in the box. `before` is the picture before the box was edited."""
    names = tuple(rival.name for rival in among)
    pick = await models.spot(SpotRequest(image=Media.of(jpeg), boxes=(box,), names=names, before=before))
    return pick.name == thing.name


async def find_subject(models: Models, picture: Picture, thing: Thing, among: Iterable[Thing]) -> Box | None:
    """Return the box of a picture's subject, or None if the verifier does not pick it there."""
    box = picture.subject or MIDDLE
    return box if await shows(models, picture.jpeg, box, thing, among) else None


async def strays(models: Models, scene: Picture, traits: Sequence[Trait]) -> frozenset[str]:
    """Return the ids of the traits of which the scene already shows a value."""
    if scene.exact or not traits:
        return frozenset()
    owners = {thing.name: trait.id for trait in traits for thing in trait.things}
    pick = await models.spot(
        SpotRequest(image=Media.of(scene.jpeg), boxes=(WHOLE,), names=tuple(owners), anywhere=True)
    )
    if pick.name not in owners:
        return frozenset()
    found = owners[pick.name]
    return await strays(models, scene, [trait for trait in traits if trait.id != found]) | {found}
