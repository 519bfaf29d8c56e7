"""The rules that the built-in catalogs keep, and that a user's catalog need not."""

from itertools import combinations
from typing import get_args

import pytest

from cueforge.configs.loading import load_config
from cueforge.factory.catalog.language import language_pack, named
from cueforge.factory.catalog.loading import load_catalog
from cueforge.factory.planner import Planner
from cueforge.factory.planning.parts import catalog_of
from cueforge.factory.planning.trait_selection import ReservedWords
from cueforge.models.sounds.synth import LIBRARY
from cueforge.schemas.base import Language
from cueforge.schemas.words import Words, content

CATALOG = load_catalog(None)
LANGUAGES = pytest.mark.parametrize("language", get_args(Language))


def cued(catalog):
    return [trait for trait in catalog.traits if trait.kind == "habit" and (trait.seen or trait.heard)]


def cues(catalog):
    return [(trait, value, value.thing or value.sound) for trait in cued(catalog) for value in trait.values]


def covered(catalog, has):
    """Return the habits of which four or more values have a cue that `has` accepts."""
    return [trait for trait in cued(catalog) if sum(bool(has(one.thing or one.sound)) for one in trait.values) >= 4]


def test_every_habit_with_cues_has_places_and_a_cue_type_and_many_are_inferred():
    habits = cued(CATALOG)
    assert all(trait.places and trait.cue_type for trait in habits)
    assert all(trait.cue_type for trait in CATALOG.traits if trait.kind == "item")
    assert sum(trait.cue_type == "inferred" for trait in habits) >= 0.4 * len(habits)


def test_an_inferred_cue_does_not_name_its_value():
    """In English only: related Chinese words often share a character."""
    for trait, value, cue in cues(CATALOG):
        if trait.cue_type == "inferred":
            assert not content(named(cue)) & content(value.label), (trait.id, value.id)


@LANGUAGES
def test_no_recommendation_shares_a_word_with_its_cue(language):
    for trait, value, cue in cues(load_catalog(None, language)):
        offered = [*value.recommendations, *map(named, filter(None, [value.gift]))]
        assert not content(named(cue)) & content(" ".join(offered)), (trait.id, value.id)


@LANGUAGES
def test_a_cues_name_is_a_give_away_word(language):
    for trait, value, cue in cues(load_catalog(None, language)):
        assert Words(value.words).find(named(cue)), (trait.id, value.id)


def test_a_habits_things_can_stand_in_the_same_spot():
    assert all(thing.size for trait in CATALOG.traits if trait.kind != "person" for thing in trait.things)
    for trait in (trait for trait in cued(CATALOG) if trait.seen):
        sizes = [thing.size for thing in trait.things]
        assert max(sizes) <= 3 * min(sizes), trait.id
        assert len({thing.rests_on for thing in trait.things}) == 1, trait.id


def test_every_place_has_clutter_for_collages_and_a_labelled_place_for_photos_too():
    assert {place.id for place in language_pack("en").places} <= {place.id for place in CATALOG.places}
    for place in CATALOG.places:
        things = CATALOG.clutter[place.id]
        assert len(things) >= 4
        assert all(thing.size for thing in things)
        assert sum(bool(thing.cutout) for thing in things) >= 3
        assert not place.labels or sum(bool(thing.labels) for thing in things) >= 2


@pytest.mark.parametrize("part", ["dev", "test"])
@pytest.mark.parametrize(("kind", "least"), [("seen", 5), ("heard", 4)])
def test_each_part_has_habits_with_labels_of_which_a_user_can_have_two(part, kind, least):
    habits = [trait for trait in covered(catalog_of(CATALOG, part), lambda cue: cue.labels) if getattr(trait, kind)]
    assert len(habits) >= least
    if kind == "seen":
        labelled = {place.id for place in CATALOG.places if place.labels}
        assert all(labelled & set(trait.places) for trait in habits)
    assert not all(first.overlaps(second) for first, second in combinations(map(ReservedWords.of, habits), 2))


def synthetic(cue):
    return getattr(cue, "cutout", None) or cue.id in LIBRARY


def test_many_habits_need_only_cutouts_or_synthesised_sounds():
    habits = covered(CATALOG, synthetic)
    assert sum(trait.seen for trait in habits) >= 28
    assert sum(trait.heard for trait in habits) >= 10


@pytest.mark.parametrize("part", ["dev", "test"])
@pytest.mark.parametrize("preset", ["api", "tasks"])
def test_a_large_preset_can_be_planned_with_those_alone(preset, part):
    settings = load_config(preset, [("generate.part", part)]).generate
    lacking = {f"{trait.id}/{value.id}" for trait, value, cue in cues(CATALOG) if not synthetic(cue)}
    planner = Planner(CATALOG, settings, 0, ruled_out=lacking, drawable=lambda thing: bool(thing.cutout))
    assert len(planner.plan(0).sessions) >= settings.sessions
