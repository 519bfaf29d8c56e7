import json
import re
import unicodedata
from collections import Counter
from copy import deepcopy
from itertools import combinations
from random import Random
from typing import get_args

import jsonschema
import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st
from running import ROOT, save
from saved import SAVERS

from cueforge.configs.model import Roles
from cueforge.factory.catalog.assets import asset_ids, cue_ids, extras
from cueforge.factory.catalog.language import language_pack, named, phrased
from cueforge.factory.catalog.loading import all_words, assets, load_catalog, trait_errors
from cueforge.factory.planning.trait_selection import ReservedWords
from cueforge.models.images.collage import Collage
from cueforge.schemas.base import Language
from cueforge.schemas.documents import InvalidData
from cueforge.schemas.errors import UsageError
from cueforge.schemas.records.catalog import Catalog
from cueforge.schemas.records.gold import Subtype
from cueforge.schemas.words import Words

CATALOG = load_catalog(None)
TRAITS = {trait.id: trait for trait in CATALOG.traits}
WHOLE = CATALOG.model_dump(mode="json")
SMALL = WHOLE | {
    "traits": [TRAITS[name].model_dump(mode="json") for name in ("vehicle", "workshop", "pet", "pet-age")],
    "asides": [next(aside for aside in WHOLE["asides"] if use in aside) for use in ("frame", "arrangement", "errand")],
    "frames": WHOLE["frames"][:1],
    "clutter": {"park": WHOLE["clutter"]["park"]},
}
for value in SMALL["traits"][1]["values"]:
    value["picture"] = {"name": f"a picture of {value['label']}"}
SMALL = Catalog.model_validate(SMALL).model_dump(mode="json")
BICYCLE = SMALL["traits"][0]["values"][0]["thing"]
KITE = {"name": "a kite", "cutout": "1FA81"}


@pytest.fixture(params=get_args(Language))
def catalog(request):
    return load_catalog(None, request.param)


def stems(trait):
    return [trait.question, *trait.wordings, *filter(None, [trait.recommendation_question])]


def sentences(aside):
    records = filter(None, (aside.frame, aside.arrangement, aside.errand))
    return [text for record in records for key, text in record if key not in ("subtype", "words")]


def neutral_texts(catalog):
    return [
        *(text for aside in catalog.asides for text in (aside.noun, aside.sibling, *aside.values) if text),
        *(text for aside in catalog.asides for text in sentences(aside)),
        *(text for frame in catalog.frames for text in (frame.question, frame.fact, frame.lure)),
        *(named(thing) for things in catalog.clutter.values() for thing in things),
        *map(phrased, catalog.places),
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
    assert sum(trait.seen or trait.heard for trait in habits) >= 60
    assert sum(trait.heard for trait in habits) >= 15
    assert all(len(trait.values) >= 5 for trait in habits)
    assert sum(bool(trait.values[0].gift) for trait in habits) >= 12
    assert all(trait.wordings for trait in catalog.traits)
    introduced = [trait for trait in catalog.traits if trait.kind != "habit" and not trait.entity]
    assert Counter(trait.kind for trait in introduced) >= Counter(item=8, person=4, pet=2)
    details = Counter(trait.entity for trait in catalog.traits if trait.entity)
    assert details == {trait.id: 2 for trait in introduced if trait.kind != "item"}
    said = set(get_args(Subtype)) - {"implicit_overclaim"}
    assert Counter(aside.frame.subtype for aside in catalog.asides if aside.frame) == dict.fromkeys(said, 10)
    assert Counter(frame.subtype for frame in catalog.frames) == dict.fromkeys(said, 1)
    assert sum(bool(aside.arrangement) for aside in catalog.asides) == 18
    assert sum(bool(aside.errand) for aside in catalog.asides) == 10
    assert all(len(aside.values) >= 5 and not aside.plain for aside in catalog.asides)
    assert len({aside.noun for aside in catalog.asides}) == len(catalog.asides)
    assert len(set(catalog.occupations)) >= 60


def test_no_stem_and_no_neutral_text_holds_a_word_of_another_trait(catalog):
    neutral = " ; ".join(neutral_texts(catalog))
    for trait in catalog.traits:
        apart = [other for other in catalog.traits if not cue_ids(other) & cue_ids(trait) and other is not trait]
        others = " ; ".join(stem for other in apart for stem in stems(other))
        assert Words(all_words(trait)).find(f"{neutral} ; {others}") is None, trait.id


def test_an_asides_values_occur_nowhere_else(catalog):
    values = [value for aside in catalog.asides for value in aside.values]
    assert len(set(values)) == len(values)
    texts = [text for trait in catalog.traits for text in (*stems(trait), ReservedWords.of(trait).text)]
    texts += [text for text in neutral_texts(catalog) if text not in values]
    assert Words(values).find(" ; ".join(texts)) is None


def test_no_aside_holds_a_word_of_another(catalog):
    texts = {aside.id: " ; ".join([aside.noun, *aside.values, *sentences(aside)]) for aside in catalog.asides}
    for aside in catalog.asides:
        own = Words([*aside.values, *(aside.errand.words if aside.errand else ())])
        assert own.find(" ; ".join(text for id, text in texts.items() if id != aside.id)) is None, aside.id


def test_no_lure_is_a_denial(catalog):
    frames = [*catalog.frames, *(aside.frame for aside in catalog.asides if aside.frame)]
    assert not [frame.lure for frame in frames if re.search(language_pack(catalog.language).negation, frame.lure)]


def test_few_traits_clash(catalog):
    pairs = list(combinations(map(ReservedWords.of, catalog.traits), 2))
    assert 0 < sum(first.overlaps(second) for first, second in pairs) < 0.02 * len(pairs)


def test_all_that_is_read_in_the_chinese_catalog_is_chinese():
    catalog = load_catalog(None, "zh")
    values = [value for trait in catalog.traits for value in trait.values]
    texts = [text for trait in catalog.traits for text in (*stems(trait), *all_words(trait))]
    texts += [text for value in values for text in (value.label, value.fact, *value.recommendations)]
    texts += [named(cue) for value in values for cue in (value.thing, value.sound, value.picture, value.gift) if cue]
    assert not [text for text in texts + neutral_texts(catalog) if not re.search("[\u4e00-\u9fff]", text)]
    assert all(value.fact.startswith("我") for value in values)
    assert assets(catalog) == assets(CATALOG)


def test_openmoji_has_every_built_in_cutout():
    cutouts = {thing.cutout for thing in [*extras(CATALOG), *(one for trait in CATALOG.traits for one in trait.things)]}
    assert Collage.prepare(Roles().draw, frozenset(cutouts - {None} | {"nope"})).cannot == {"nope"}


def test_clutter_is_no_cue_picture_or_gift():
    clutter = {id for things in CATALOG.clutter.values() for thing in things for id in asset_ids(thing)}
    shown = {id for thing in extras(CATALOG.model_copy(update={"clutter": {}})) for id in asset_ids(thing)}
    assert not clutter & shown.union(*map(cue_ids, CATALOG.traits))


def test_assets_include_pictures_gifts_and_things_without_a_cutout():
    found = assets(Catalog.model_validate(SMALL))
    assert {"anvil", "a picture of blacksmithing", "1F528", "1F6B2", "a bench"} <= found


@pytest.mark.parametrize(
    ("at", "new", "pointer", "says"),
    [
        ("/traits/1/id", "vehicle", None, "make it unique"),
        ("/traits/0/values", [], None, "at least 4"),
        ("/traits/0/question", "How to get to work?", None, "must hold {name}"),
        ("/traits/0/question", "How does {name} get {there?", None, "nothing else in braces"),
        ("/traits/0/question", "Does {name} like bikes?", None, "gives a value away"),
        ("/traits/0/wordings/0", "Does {name} like bikes?", None, "gives a value away"),
        ("/traits/0/wordings/0", "How does {other} travel?", None, "must hold {name}"),
        ("/traits/2/question", "What is {name}'s pet?", None, "must hold {name} and {other}"),
        ("/traits/0/recommendation_question", None, None, "needs one"),
        ("/traits/0/values/1/label", "a bicycle", None, "make it unique"),
        ("/traits/0/values/1/thing/cutout", BICYCLE["cutout"], "/traits/0/values/1/thing", "make it unique"),
        ("/traits/1/values/1/sound/id", "anvil", "/traits/1/values/1/sound", "make it unique"),
        ("/traits/0/values/1/thing/labels", ["bicycle"], "/traits/0/values/1/thing", "make it unique"),
        ("/traits/1/values/0/sound/labels", ["hand_saw"], "/traits/1/values/1/sound", "make it unique"),
        ("/traits/0/places/0", "streat", None, "did you mean 'street'"),
        ("/clutter", {"attic": [KITE]}, "/clutter/attic", "there is no place 'attic'"),
        ("/places/1/id", "living room", None, "make it unique"),
        ("/remove", ["pet"], None, "only a catalog that extends"),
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
        ("/traits/3/entity", "vehicle", None, "introduces a pet"),
        ("/traits/3/entity", "pet-age", None, "introduces a pet"),
        ("/traits/3/entity", None, "/traits/3/values/0/thing", "needs a portrait"),
        ("/traits/3/values/0/thing", KITE, None, "can only be said"),
        ("/pet_names", [], None, "needs some"),
        ("/asides/0/id", "vehicle", None, "make it unique"),
        ("/asides/0/values/1", "Leeds", None, "make it unique"),
        ("/asides/0/frame/question", "Where is the sister going?", None, "must hold {name}"),
        ("/asides/0/frame/question", "Is {name}'s sister in Leeds?", None, "gives a value away"),
        ("/asides/0/frame/fact", "My sister {other} is moving to {value}", None, "nothing else in braces"),
        ("/asides/0/frame/lure", "My {sibling} is {value}", None, "nothing else in braces"),
        ("/asides/0/frame/lure", "My sister is moving to {value} soon", None, "would answer the question"),
        ("/asides/1/arrangement/claim", "It is in {value}", None, "must hold {name} and {value}"),
        ("/asides/2/errand/which", "Which did {name} view first?", None, "must hold {name} and {order}"),
        ("/asides/2/errand/words", [], None, "at least 1"),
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
    assert {"/traits/0/values/0/thing/local", "/clutter/park/0/local", "/places/0/local"} <= pointers


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(UsageError, match=r"nowhere\.yaml"):
        load_catalog(str(tmp_path / "nowhere.yaml"))


def test_one_traits_faults_stand_at_its_pointer():
    assert trait_errors(TRAITS["vehicle"], "/x", "draft") == []
    [fault] = trait_errors(TRAITS["vehicle"].model_copy(update={"question": "How?"}), "/x", "draft")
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


def test_an_extension_removes_traits_and_a_persons_details(tmp_path):
    document = {"extends": "zh", "remove": ["sport", "friend-job", "pet-age"]}
    left = load_catalog(str(save(tmp_path / "mine.json", document)), "zh")
    gone = TRAITS.keys() - {trait.id for trait in left.traits}
    assert gone == {"sport", "friend-job", "friend-town", "friend-quirk", "pet-age"}


def test_a_removed_trait_can_be_written_anew(tmp_path):
    own = SMALL["traits"][0] | {"id": "sport"}
    document = {"extends": "en", "remove": ["sport"], "traits": [own]}
    assert load_catalog(str(save(tmp_path / "mine.json", document))).traits[0].model_dump(mode="json") == own


@pytest.mark.parametrize(
    ("own", "pointer", "says"),
    [
        ({"remove": ["pet", "sprot"]}, "/remove/1", "did you mean 'sport'"),
        ({"remove": "sport"}, "/remove", "must be a list"),
        ({"remove": [{"id": "sport"}]}, "/remove", "must be a list"),
        ({"remove": ["pet"], "traits": [{"id": "pet-age", "domain": "Mine"}]}, "/traits/0", "which is removed"),
    ],
)
def test_a_faulty_removal_is_refused(tmp_path, own, pointer, says):
    [fault] = faults(tmp_path, {"extends": "en"} | own)
    assert fault.pointer == pointer
    assert says in fault.message


def test_an_editor_can_check_an_extension():
    schema = json.loads((ROOT / "schemas/json/catalog-extension.schema.json").read_text())
    for file in ("examples/mascot.yaml", "factory/builtin/zh.yaml"):
        jsonschema.validate(yaml.safe_load((ROOT / file).read_text(encoding="utf-8")) | {"remove": ["pet"]}, schema)
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate({"extends": "en", "remove": "pet"}, schema)


def test_a_catalog_needs_no_places_sizes_or_cue_types():
    stored = load_catalog(str(ROOT / "tests/stored/format-1/split/gold/catalog.json"))
    assert not stored.places
    assert not any(trait.size or trait.cue_type for trait in stored.traits)


def test_a_fault_in_an_extension_points_into_that_file(tmp_path):
    own = {"id": "sport", "values": [{"id": "rugby", "fact": "I tackle"}]}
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
