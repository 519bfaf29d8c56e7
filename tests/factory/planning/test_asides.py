"""Asides take their own sentences, and plain asides take general ones."""

import json
from collections import Counter

import pytest

from cueforge.configs.loading import load_config
from cueforge.factory.catalog.loading import load_catalog
from cueforge.factory.planner import Planner
from cueforge.factory.planning.parts import catalog_of
from cueforge.schemas.words import content

CATALOG = load_catalog(None)
GPU, TASKS = (load_config(name).generate for name in ("gpu", "tasks"))
PLAIN = [{"id": f"own-{n}", "noun": f"kind{n}", "values": [f"zor{n}{end}" for end in "abcd"]} for n in range(40)]
ONE_GROUP = GPU.model_copy(update={"explicit": GPU.explicit.model_copy(update={"refusals": 1})})


def extended(tmp_path, **own):
    (tmp_path / "mine.json").write_text(json.dumps({"extends": "en"} | own))
    return load_catalog(str(tmp_path / "mine.json"))


def said_asides(plan):
    return [topic for topic in plan.topics if topic.group and topic.group.id.startswith("explicit")]


def remarks(plan):
    return [remark for session in plan.sessions for _, remark in session.remarked()]


@pytest.mark.parametrize("part", ["all", "dev", "test"])
@pytest.mark.parametrize("language", ["en", "zh"])
def test_the_presets_need_only_the_asides_own_sentences(language, part):
    catalog, update = load_catalog(None, language), {"language": language, "part": part}
    asides = {aside.id: aside for aside in catalog.asides}
    for seed in range(2):
        topics = said_asides(Planner(catalog, GPU.model_copy(update=update), seed).plan(seed))
        assert len({topic.trait.id for topic in topics}) == 28
        for topic in topics:
            aside = asides[topic.trait.id]
            said = aside.frame.lure if topic.unanswerable else aside.frame.fact
            assert aside.frame.subtype == topic.group.subtype
            assert topic.fact == said.format(value=topic.stated.label, noun=aside.noun, sibling=aside.sibling)
            assert bool(topic.premise) == topic.unanswerable and not topic.premise & content(topic.fact)
        plan = Planner(catalog, TASKS.model_copy(update=update), seed).plan(seed)
        reserved = {word for topic in plan.topics for word in topic.reserved}
        used = Counter(
            (bool(one.arrangement), bool(one.errand)) for one in asides.values() if one.values[0] in reserved
        )
        assert used == {(True, False): 8, (False, True): 4}


def test_dev_and_test_each_get_half_of_the_asides_of_each_use():
    dev, test = (catalog_of(CATALOG, part).asides for part in ("dev", "test"))
    uses = [Counter((one.frame and one.frame.subtype, bool(one.errand)) for one in half) for half in (dev, test)]
    assert uses[0] == uses[1] and not {one.id for one in dev} & {one.id for one in test}


def test_an_added_plain_aside_takes_the_catalogs_frame(tmp_path):
    topics = said_asides(Planner(extended(tmp_path, asides=PLAIN), ONE_GROUP, 0).plan(0))
    own = [topic for topic in topics if topic.trait.id.startswith("own-")]
    assert own and all("favourite kind" in topic.fact and topic.other for topic in own)


def test_an_extensions_frames_replace_those_of_the_built_in_asides(tmp_path):
    frame = {
        "subtype": "person_owner_swap",
        "question": "Which {noun} did {name}'s twin pick?",
        "fact": "My twin picked {value}",
        "lure": "I picked {value}",
    }
    topics = said_asides(Planner(extended(tmp_path, frames=[frame]), ONE_GROUP, 0).plan(0))
    assert Counter(topic.fact.partition(" picked ")[0] for topic in topics) == {"My twin": 3, "I": 1}


def test_asides_with_their_own_frames_need_none_from_the_catalog():
    assert len(said_asides(Planner(CATALOG.model_copy(update={"frames": ()}), GPU, 0).plan(0))) == 28


def test_threads_about_plain_asides_take_general_sentences(tmp_path):
    catalog = extended(tmp_path, asides=PLAIN)
    plan = Planner(catalog.model_copy(update={"asides": catalog.asides[: len(PLAIN)]}), TASKS, 0).plan(0)
    said = [(remark.topic.rule, remark.text) for remark in remarks(plan)]
    assert sum(text.startswith("My favourite kind") for rule, text in said if rule == "conflict") == 8
    assert sum(" about zor" in text for _, text in said) == 14
    assert not any("{" in text for text in [*(text for _, text in said), *(one.stem for one in plan.questions)])
