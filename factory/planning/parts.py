"""Dividing a split's source material between the dev and test parts.

The division uses no seed, so any dev split and any test split are disjoint.
"""

from collections import Counter
from collections.abc import Collection, Sequence
from typing import TypeVar

from cueforge.factory.common.seeds import seed_for
from cueforge.models.backend import Voice
from cueforge.schemas.records.catalog import Catalog, Thing, Trait, Value

T = TypeVar("T")
_PARTS = ("dev", "test")


def share_of(things: Sequence[T], part: str) -> Sequence[T]:
    """Return every second item for dev, the other items for test, and all items for any other part."""
    return things[_PARTS.index(part) :: 2] if part in _PARTS else things


def owns(part: str, name: str) -> bool:
    """Return whether a part may use this name. A hash assigns each name to either dev or test."""
    return part not in _PARTS or _PARTS[seed_for("part", name) % 2] == part


def voices_of(voices: Sequence[Voice], part: str) -> Sequence[Voice]:
    return share_of(sorted(voices, key=lambda voice: voice.gender), part)


def _shared_ids(trait: Trait) -> set[str]:
    """Return a trait's cue ids and entity. Traits that share any of these must be in the same part."""
    cues = {value.thing.cutout for value in trait.values if value.thing}
    return cues | {value.sound.id for value in trait.values if value.sound} | {f"trait {trait.entity or trait.id}"}


def _owners(catalog: Catalog) -> dict[str, str]:
    """Return the part that owns each trait, cut-out and sound.

    Each kind of trait is divided as evenly as shared cues and entities allow.
    """
    families: list[tuple[set[str], list[Trait]]] = []
    for trait in catalog.traits:
        shared_ids, members = _shared_ids(trait), [trait]
        for family in [family for family in families if family[0] & shared_ids]:
            families.remove(family)
            shared_ids, members = shared_ids | family[0], family[1] + members
        families.append((shared_ids, members))
    owners: dict[str, str] = {}
    counts: dict[str, Counter[tuple[str, bool, bool]]] = {part: Counter() for part in _PARTS}
    for shared_ids, members in sorted(families, key=lambda family: -len(family[1])):
        kinds = [(trait.kind, trait.seen, trait.heard) for trait in members]
        part = min(_PARTS, key=lambda part: counts[part][kinds[0]])
        counts[part].update(kinds)
        owners |= dict.fromkeys(shared_ids, part)
    for trait in catalog.traits:
        for value in trait.values:
            for thing in filter(None, (value.picture, value.gift)):
                owners.setdefault(thing.cutout, owners[f"trait {trait.entity or trait.id}"])
    for things in catalog.clutter.values():
        for thing in things:
            held = Counter(owners.get(other.cutout) for other in things)
            owners.setdefault(thing.cutout, min(_PARTS, key=held.__getitem__))
    return owners


def _extras(catalog: Catalog) -> list[Thing]:
    """Return the things that are not cues: option pictures, gifts and clutter."""
    shown = [thing for trait in catalog.traits for value in trait.values for thing in (value.picture, value.gift)]
    return [*filter(None, shown), *(thing for things in catalog.clutter.values() for thing in things)]


def pictures_using(catalog: Catalog, cutouts: Collection[str]) -> list[str]:
    """Return the names of the clutter, pictures and gifts that use these cut-outs."""
    return sorted({f"{thing.name} ({thing.cutout})" for thing in _extras(catalog) if thing.cutout in cutouts})


def without_pictures(catalog: Catalog, cutouts: Collection[str]) -> Catalog:
    """Return the catalog without the clutter, pictures and gifts that use these cut-outs."""

    def less(value: Value) -> Value:
        things = {"picture": value.picture, "gift": value.gift}
        return value.model_copy(
            update={key: None for key, thing in things.items() if thing and thing.cutout in cutouts}
        )

    traits = tuple(trait.model_copy(update={"values": tuple(map(less, trait.values))}) for trait in catalog.traits)
    clutter = {
        place: tuple(thing for thing in things if thing.cutout not in cutouts)
        for place, things in catalog.clutter.items()
    }
    return catalog.model_copy(update={"traits": traits, "clutter": clutter})


def catalog_of(catalog: Catalog, part: str) -> Catalog:
    """Return the share of the catalog that belongs to this part."""
    if part not in _PARTS:
        return catalog
    theirs = {name for name, owner in _owners(catalog).items() if owner != part}
    catalog = without_pictures(catalog, theirs)
    traits = tuple(trait for trait in catalog.traits if not _shared_ids(trait) & theirs)
    asides = tuple(share_of(sorted(catalog.asides, key=lambda aside: not aside.sibling), part))
    return catalog.model_copy(update={"traits": traits, "asides": asides})
