"""Dividing a split's source material between the dev and test parts.

The division uses no seed, so any dev split and any test split are disjoint.
"""

from collections import Counter
from collections.abc import Sequence
from typing import TypeVar

from cueforge.factory.catalog.assets import asset_ids, cue_ids, with_extras
from cueforge.factory.common.seeds import seed_for
from cueforge.models.backend import Voice
from cueforge.schemas.records.catalog import Aside, Catalog, Trait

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
    return {*cue_ids(trait), f"trait {trait.entity or trait.id}"}


def _kind(trait: Trait) -> tuple[object, ...]:
    """Return what each part should have equally much of.

    Only cues with labels are in real photos and recordings, and only those with cut-outs are in collages.
    """
    labelled = sum(bool(cue.labels) for value in trait.values for cue in (value.thing, value.sound) if cue) >= 4
    cut_out = sum(bool(thing.cutout) for thing in trait.things) >= 4
    return trait.kind, trait.seen, trait.heard, labelled, cut_out


def _families(traits: Sequence[Trait]) -> list[tuple[set[str], list[Trait]]]:
    """Return the groups of traits that are connected by shared ids, each with those ids. The largest come first."""
    families: list[tuple[set[str], list[Trait]]] = []
    for trait in traits:
        shared_ids, members = _shared_ids(trait), [trait]
        for family in [family for family in families if family[0] & shared_ids]:
            families.remove(family)
            shared_ids, members = shared_ids | family[0], family[1] + members
        families.append((shared_ids, members))
    return sorted(families, key=lambda family: -len(family[1]))


def _owners(catalog: Catalog) -> dict[str, str]:
    """Return the part that owns each trait, cut-out, class of objects and sound.

    Each kind of trait is divided as evenly as shared cues and entities allow.
    """
    owners: dict[str, str] = {}
    counts: dict[str, Counter[object]] = {part: Counter() for part in _PARTS}
    for shared_ids, members in _families(catalog.traits):
        kinds = [_kind(trait) for trait in members]
        part = min(_PARTS, key=lambda part: sum(counts[part][kind] for kind in kinds))
        counts[part].update(kinds)
        owners |= dict.fromkeys(shared_ids, part)
    for trait in catalog.traits:
        for value in trait.values:
            for thing in filter(None, (value.picture, value.gift)):
                owners = dict.fromkeys(asset_ids(thing), owners[f"trait {trait.entity or trait.id}"]) | owners
    for things in catalog.clutter.values():
        for thing in things:
            alike = [other for other in things if bool(other.labels) == bool(thing.labels)]
            held = Counter(owners.get(asset_ids(other)[0]) for other in alike)
            part = next((owners[id] for id in asset_ids(thing) if id in owners), min(_PARTS, key=held.__getitem__))
            owners = dict.fromkeys(asset_ids(thing), part) | owners
    return owners


def _use(aside: Aside) -> tuple[str, bool, bool, bool]:
    """Return what an aside can be used for. Each part gets half of the asides of each use."""
    return aside.frame.subtype if aside.frame else "", bool(aside.arrangement), bool(aside.errand), not aside.sibling


def catalog_of(catalog: Catalog, part: str) -> Catalog:
    """Return the share of the catalog that belongs to this part."""
    if part not in _PARTS:
        return catalog
    theirs = {name for name, owner in _owners(catalog).items() if owner != part}
    catalog = with_extras(catalog, lambda thing: theirs.isdisjoint(asset_ids(thing)))
    traits = tuple(trait for trait in catalog.traits if not _shared_ids(trait) & theirs)
    asides = tuple(share_of(sorted(catalog.asides, key=_use), part))
    return catalog.model_copy(update={"traits": traits, "asides": asides})
