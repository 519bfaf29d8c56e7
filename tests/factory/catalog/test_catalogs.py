import json
import re
import unicodedata
from collections import Counter
from copy import deepcopy
from itertools import combinations
from random import Random
from typing import get_args

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st
from running import save
from saved import SAVERS

from cueforge.configs.model import Roles
from cueforge.factory.catalog.language import language_pack, named
from cueforge.factory.catalog.loading import all_words, assets, load_catalog, trait_errors
from cueforge.factory.planning.trait_selection import ReservedWords
from cueforge.models.images.collage import Collage
from cueforge.models.sounds.synth import LIBRARY
from cueforge.schemas.base import Language
from cueforge.schemas.documents import InvalidData
from cueforge.schemas.errors import UsageError
from cueforge.schemas.records.gold import Subtype
from cueforge.schemas.words import Words

CATALOG = load_catalog(None)
TRAITS = {trait.id: trait for trait in CATALOG.traits}
WHOLE = CATALOG.model_dump(mode="json")
SMALL = WHOLE | {
    "traits": [TRAITS[name].model_dump(mode="json") for name in ("commute", "pastime", "pet", "pet-age")],
    "asides": WHOLE["asides"][:1],
    "frames": WHOLE["frames"][:1],
    "clutter": {"park": WHOLE["clutter"]["park"]},
}
BICYCLE = SMALL["traits"][0]["values"][0]["thing"]
KITE = {"name": "a kite", "cutout": "1FA81"}


@pytest.fixture(params=get_args(Language))
def catalog(request):
    return load_catalog(None, request.param)


def stems(trait):
    return [trait.question, *trait.wordings, *filter(None, [trait.recommendation_question])]


def neutral_texts(catalog):
    return [
        *(text for aside in catalog.asides for text in (aside.noun, aside.sibling, *aside.values) if text),
        *(text for frame in catalog.frames for text in (frame.question, frame.fact, frame.lure)),
        *(named(thing) for things in catalog.clutter.values() for thing in things),
        *catalog.occupations,
        *catalog.temperaments,
        *catalog.occasions,
        *catalog.pet_names,
    ]


def faults(tmp_path, document, language="en"):
    with pytest.raises(InvalidData) as caught:
        load_catalog(str(save(tmp_path / "mine.json", document)), language)
    return caught.value.faults


def test_a_built_in_catalog_passes_every_check(tmp_path, catalog):
    path = save(tmp_path / "mine.json", {"extends": catalog.language})
    assert load_catalog(str(path), catalog.language) == catalog


def test_a_built_in_catalog_has_its_counts(catalog):
    habits = [trait for trait in catalog.traits if trait.kind == "habit"]
    assert len({trait.domain for trait in habits}) == 6
    assert len({(trait.domain, trait.subcategory) for trait in habits}) == 28
    assert len(habits) >= 44
    assert sum(trait.seen for trait in habits) >= 28
    assert sum(trait.heard for trait in habits) >= 12
    assert sum(bool(trait.values[0].gift) for trait in habits) >= 12
    assert all(trait.wordings for trait in catalog.traits)
    introduced = [trait for trait in catalog.traits if trait.kind != "habit" and not trait.entity]
    assert Counter(trait.kind for trait in introduced) >= Counter(item=8, person=4, pet=2)
    details = Counter(trait.entity for trait in catalog.traits if trait.entity)
    assert details == {trait.id: 2 for trait in introduced if trait.kind != "item"}
    assert len(catalog.asides) >= 40
    assert sum(bool(aside.sibling) for aside in catalog.asides) >= 20
    framed = Counter(frame.subtype for frame in catalog.frames)
    assert framed == dict.fromkeys(set(get_args(Subtype)) - {"implicit_overclaim"}, 2)
    assert len(set(catalog.occupations)) >= 60


def test_no_stem_and_no_neutral_text_holds_a_word_of_another_trait(catalog):
    nouns = {text for aside in catalog.asides for text in (aside.noun, aside.sibling)}  # the planner keeps these apart
    neutral = " ; ".join(text for text in neutral_texts(catalog) if text not in nouns)
    for trait in catalog.traits:
        others = " ; ".join(stem for other in catalog.traits if other is not trait for stem in stems(other))
        assert Words(all_words(trait)).find(f"{neutral} ; {others}") is None, trait.id


def test_an_asides_values_occur_nowhere_else(catalog):
    values = [value for aside in catalog.asides for value in aside.values]
    assert len(set(values)) == len(values)
    texts = [text for trait in catalog.traits for text in (*stems(trait), ReservedWords.of(trait).text)]
    texts += [text for text in neutral_texts(catalog) if text not in values]
    assert Words(values).find(" ; ".join(texts)) is None


def test_no_lure_is_a_denial(catalog):
    assert not [
        frame.lure for frame in catalog.frames if re.search(language_pack(catalog.language).negation, frame.lure)
    ]


def test_few_traits_clash(catalog):
    pairs = list(combinations(map(ReservedWords.of, catalog.traits), 2))
    assert 0 < sum(first.overlaps(second) for first, second in pairs) < 0.01 * len(pairs)


def test_all_that_is_read_in_the_chinese_catalog_is_chinese():
    catalog = load_catalog(None, "zh")
    values = [value for trait in catalog.traits for value in trait.values]
    texts = [text for trait in catalog.traits for text in (*stems(trait), *all_words(trait))]
    texts += [text for value in values for text in (value.label, value.fact, *value.recommendations)]
    texts += [named(cue) for value in values for cue in (value.thing, value.sound, value.picture, value.gift) if cue]
    assert not [text for text in texts + neutral_texts(catalog) if not re.search("[\u4e00-\u9fff]", text)]
    assert all(value.fact.startswith("我") for value in values)
    assert assets(catalog) == assets(CATALOG)


def test_every_built_in_cue_has_a_cutout_or_a_sound():
    sounds = {value.sound.id for trait in CATALOG.traits for value in trait.values if value.sound}
    assert Collage.prepare(Roles().draw, assets(CATALOG) | {"nope"}).cannot == {*sounds, "nope"}
    assert sounds <= LIBRARY.keys()


def test_clutter_is_no_cue_picture_or_gift():
    clutter = {thing.cutout for things in CATALOG.clutter.values() for thing in things}
    assert clutter <= assets(CATALOG)
    assert not clutter & assets(CATALOG.model_copy(update={"clutter": {}}))


def test_assets_include_pictures_and_gifts():
    bees = next(value for value in TRAITS["pastime"].values if value.id == "bees")
    found = assets(CATALOG.model_copy(update={"traits": (TRAITS["pastime"],)}))
    assert {bees.sound.id, bees.picture.cutout, bees.gift.cutout} <= found


@pytest.mark.parametrize(
    ("at", "new", "pointer", "says"),
    [
        ("/traits/1/id", "commute", None, "make it unique"),
        ("/traits/0/values", [], None, "at least 4"),
        ("/traits/0/question", "How to get to work?", None, "must hold {name}"),
        ("/traits/0/question", "How does {name} get {there?", None, "nothing else in braces"),
        ("/traits/0/question", "Does {name} like bikes?", None, "gives a value away"),
        ("/traits/0/wordings/0", "Does {name} like bikes?", None, "gives a value away"),
        ("/traits/0/wordings/0", "How does {other} travel?", None, "must hold {name}"),
        ("/traits/2/question", "What is {name}'s pet?", None, "must hold {name} and {other}"),
        ("/traits/0/recommendation_question", None, None, "needs one"),
        ("/traits/0/values/1/label", "by bicycle", None, "make it unique"),
        ("/traits/0/values/1/thing/cutout", BICYCLE["cutout"], "/traits/0/values/1/thing", "make it unique"),
        ("/traits/1/values/1/sound/id", "bubbles", "/traits/1/values/1/sound", "make it unique"),
        ("/traits/0/values/1/thing", None, "/traits/0/values/1", "a thing, or every value a sound"),
        ("/traits/1/values/0/thing", KITE, "/traits/1/values/0", "a thing, or every value a sound"),
        ("/traits/0/values/0/recommendations", [], None, "at least one"),
        ("/traits/0/values/0/fact", "I pedal", None, "none of the value's words"),
        ("/traits/0/values/0/fact", "{name} has a bike", None, "first person"),
        ("/traits/2/values/0/fact", "My pet is a cat", None, "with {other}"),
        ("/traits/0/values/0/fact", "My bike beats a moped", None, "a word of another value"),
        ("/traits/1/kind", "item", "/traits/1/values/0/sound", "only a habit"),
        ("/traits/1/values/1/picture", None, None, "a picture, or none"),
        ("/traits/1/values/1/gift", None, None, "a gift, or none"),
        ("/traits/1/values/1/gift", SMALL["traits"][1]["values"][0]["gift"], None, "make it unique"),
        ("/traits/1/values/1/picture", SMALL["traits"][1]["values"][0]["picture"], None, "make it unique"),
        ("/traits/0/values/0/picture", KITE, None, "remove the picture"),
        ("/traits/0/values/1/gift", BICYCLE, None, "something new"),
        ("/traits/0/entity", "pet", None, "only a person or a pet"),
        ("/traits/3/entity", "commute", None, "introduces a pet"),
        ("/traits/3/entity", "pet-age", None, "introduces a pet"),
        ("/traits/3/entity", None, "/traits/3/values/0/thing", "needs a portrait"),
        ("/traits/3/values/0/thing", KITE, None, "can only be said"),
        ("/pet_names", [], None, "needs some"),
        ("/asides/0/id", "commute", None, "make it unique"),
        ("/asides/0/values/1", "Jupiter", None, "make it unique"),
        ("/frames/0/subtype", "implicit_overclaim", None, "not from frames"),
        ("/frames/0/question", "Which does {name} like?", None, "must hold {name} and {noun}"),
        ("/frames/0/question", "Is {name}'s {noun} {value}?", None, "nothing else in braces"),
        ("/frames/0/fact", "I like a {noun}", None, "must hold {value}"),
        ("/frames/0/lure", SMALL["frames"][0]["fact"] + " by far", None, "would answer the question"),
        ("/language", "zh", None, "is to be in 'en'"),
        ("/extends", "fr", None, "use one of: en, zh"),
        ("/extends", ["en"], None, "use one of: en, zh"),
    ],
)
def test_a_faulty_catalog_is_refused(tmp_path, at, new, pointer, says):
    document = parent = deepcopy(SMALL)
    *steps, last = (int(step) if step.isdigit() else step for step in at.split("/")[1:])
    for step in steps:
        parent = parent[step]
    parent[last] = new
    found = faults(tmp_path, document)
    assert any(fault.pointer == (pointer or at) and says in fault.message for fault in found), found


def test_a_catalog_in_another_language_needs_local_names(tmp_path):
    pointers = {fault.pointer for fault in faults(tmp_path, SMALL | {"language": "zh"}, "zh")}
    assert {f"/traits/1/values/0/{key}/local" for key in ("sound", "picture", "gift")} <= pointers
    assert {"/traits/0/values/0/thing/local", "/clutter/park/0/local"} <= pointers


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(UsageError, match=r"nowhere\.yaml"):
        load_catalog(str(tmp_path / "nowhere.yaml"))


def test_one_traits_faults_stand_at_its_pointer():
    assert trait_errors(TRAITS["commute"], "/x", "draft") == []
    [fault] = trait_errors(TRAITS["commute"].model_copy(update={"question": "How?"}), "/x", "draft")
    assert (fault.file, fault.pointer) == ("draft", "/x/question")


def test_extending_merges_by_id_and_by_key_and_replaces_other_lists(tmp_path):
    chosen = Random(0).sample(CATALOG.traits, 5)
    own = [
        {"id": trait.id, "domain": "Mine", "values": [{"id": trait.values[-1].id, "label": "new"}]} for trait in chosen
    ]
    own.append(SMALL["traits"][0] | {"id": "mine"})
    document = {"extends": "en", "traits": own, "clutter": {"park": [KITE]}, "occasions": ["one"], "asides": []}
    merged = load_catalog(str(save(tmp_path / "mine.json", document)))
    for old, new in zip(chosen, merged.traits, strict=False):
        values = (old.values[-1].model_copy(update={"label": "new"}), *old.values[:-1])
        assert new == old.model_copy(update={"domain": "Mine", "values": values})
    assert merged.traits[5].id == "mine"
    assert list(merged.traits[6:]) == [trait for trait in CATALOG.traits if trait not in chosen]
    assert [thing.name for thing in merged.clutter["park"]] == ["a kite"]
    assert merged.clutter["beach"] == CATALOG.clutter["beach"]
    assert (merged.occasions, merged.asides, merged.frames) == (("one",), (), CATALOG.frames)
    assert load_catalog(None).model_dump(mode="json") == WHOLE


def test_a_fault_in_an_extension_points_into_that_file(tmp_path):
    own = {"id": "sport", "values": [{"id": "golf", "fact": "I putt"}]}
    [fault] = faults(tmp_path, {"extends": "en", "traits": [own]})
    assert fault.pointer == "/traits/0/values/0/fact"


@settings(max_examples=15)
@given(SAVERS, st.sampled_from(["NFC", "NFD"]), st.booleans())
def test_a_catalog_is_the_same_however_it_is_saved(tmp_path_factory, saver, accents, as_json):
    document = SMALL | {"occasions": ["a café with 😀"]}
    text = json.dumps(document, indent="\t") if as_json else yaml.safe_dump(document, allow_unicode=True)
    file = tmp_path_factory.mktemp("catalog") / ("a.json" if as_json else "a.yaml")
    file.write_bytes(saver(unicodedata.normalize(accents, text)))
    assert load_catalog(str(file)).model_dump(mode="json") == document
