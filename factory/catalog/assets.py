"""The pictures and sounds that a catalog needs, and what is left of a catalog when a model lacks some of them."""

from collections.abc import Callable

from cueforge.factory.catalog.language import places_of
from cueforge.models.backend import Prepared, plain_label
from cueforge.schemas.records.catalog import Catalog, Sound, Thing, Trait, Value


def asset_ids(cue: Thing | Sound) -> list[str]:
    """Return a cue's id and labels. Two cues that share any of these may be made from the same picture or recording."""
    kind = "sound" if isinstance(cue, Sound) else "thing"
    return [f"{kind} {plain_label(name)}" for name in (cue.id, *cue.labels)]


def cue_ids(trait: Trait) -> frozenset[str]:
    cues = [cue for value in trait.values for cue in (value.thing, value.sound) if cue]
    return frozenset(id for cue in cues for id in asset_ids(cue))


def extras(catalog: Catalog) -> list[Thing]:
    """Return the things that are not cues: option pictures, gifts and clutter."""
    shown = [thing for trait in catalog.traits for value in trait.values for thing in (value.picture, value.gift)]
    return [*filter(None, shown), *(thing for things in catalog.clutter.values() for thing in things)]


def with_extras(catalog: Catalog, keep: Callable[[Thing], bool]) -> Catalog:
    """Return the catalog with only the option pictures, gifts and clutter that `keep` accepts."""

    def less(value: Value) -> Value:
        things = {"picture": value.picture, "gift": value.gift}
        return value.model_copy(update={key: None for key, thing in things.items() if thing and not keep(thing)})

    traits = tuple(trait.model_copy(update={"values": tuple(map(less, trait.values))}) for trait in catalog.traits)
    clutter = {place: tuple(filter(keep, things)) for place, things in catalog.clutter.items()}
    return catalog.model_copy(update={"traits": traits, "clutter": clutter})


def lacking(catalog: Catalog, draw: Prepared, *audio: Prepared) -> set[str]:
    """Return what these models say that they lack: values as "trait/value", and places as "trait@place"."""
    places, found = places_of(catalog), set[str]()
    for trait in catalog.traits:
        missing = {
            f"{trait.id}/{value.id}"
            for value in trait.values
            if (value.thing and not draw.has(value.thing))
            or (value.sound and not all(model.has(value.sound) for model in audio))
        }
        found |= missing
        if trait.seen and len(trait.values) - len(missing) >= 4:
            found |= {f"{trait.id}@{id}" for id in trait.places or places if not draw.has(places[id])}
    return found
