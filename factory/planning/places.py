"""The places and background things that a user's sessions and photos may have, because they reveal no trait."""

from collections.abc import Sequence
from itertools import chain
from random import Random

from cueforge.factory.catalog.language import named, phrased, places_of
from cueforge.schemas.records.catalog import Catalog, Place, Thing, Trait
from cueforge.schemas.words import Words, neutral

SIMILAR_SIZE = 1.5
"""The largest ratio of sizes at which one thing looks right in another's spot."""


def size_ratio(thing: Thing, trait: Trait) -> float:
    """Return how many times larger or smaller a thing is than a trait's things, or 1 if that is not known.

    The ratio of a larger thing is squared, because in their spot it would look like a miniature.
    """
    return max((thing.size / trait.size) ** 2, trait.size / thing.size) if thing.size and trait.size else 1


def closest_in_size(things: Sequence[Thing], trait: Trait) -> Thing:
    """Return the first of the things that can stand in for a trait's, or else the one whose size is nearest."""
    return min(things, key=lambda thing: max(SIMILAR_SIZE, size_ratio(thing, trait)))


class NeutralPlaces:
    """A catalog's places and clutter, without those whose names contain one of the `taken` words."""

    def __init__(self, catalog: Catalog, taken: Words) -> None:
        self.all = neutral(list(places_of(catalog).values()), taken, "places", phrased)
        self._clutter = {
            place: [thing for thing in catalog.clutter.get(place.id, ()) if not taken.find(named(thing))]
            for place in self.all
        }

    def of(self, trait: Trait) -> list[Place]:
        """Return the places in which a trait belongs."""
        return [place for place in self.all if place.id in trait.places or not trait.places]

    def has_stand_in(self, place: Place, trait: Trait) -> bool:
        """Return whether a place has a neutral thing of about the size of a trait's things."""
        return any(size_ratio(thing, trait) <= SIMILAR_SIZE for thing in self._clutter[place])

    def clutter(self, place: Place, rng: Random) -> tuple[Thing, ...]:
        """Return a place's clutter, shuffled. A place that has none borrows that of the other places."""
        things = self._clutter.get(place) or list(dict.fromkeys(chain.from_iterable(self._clutter.values())))
        return tuple(rng.sample(things, len(things)))
