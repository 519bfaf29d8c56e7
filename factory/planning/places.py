"""The places and background things that a user's sessions and photos may have, because they reveal no trait."""

from collections.abc import Sequence
from random import Random

from cueforge.factory.catalog.language import named, phrased, places_of
from cueforge.schemas.records.catalog import Catalog, Place, Thing, Trait
from cueforge.schemas.words import Words, neutral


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

    def with_clutter(self, places: Sequence[Place]) -> list[Place]:
        """Return those of the places that have clutter, or all of them if none has."""
        return [place for place in places if self._clutter[place]] or list(places)

    def clutter(self, place: Place, rng: Random) -> tuple[Thing, ...]:
        """Return all of a place's clutter, shuffled."""
        return tuple(rng.sample(self._clutter[place], len(self._clutter[place])))
