from collections import Counter
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import chisquare

from cueforge.configs.model import Generate
from cueforge.factory.catalogs import load_catalog
from cueforge.factory.planner import NOT_SAID, clash, draw_implicit, plan_user
from cueforge.factory.screening import without
from cueforge.models.piper_voices import VOICES
from cueforge.schemas.errors import UsageError

CATALOG = load_catalog(None)
TRAITS = {trait.id: trait for trait in CATALOG.traits}


@given(st.integers(), st.integers(0, 10**5), st.integers(1, 4), st.integers(1, 3), st.integers(0, 9))
def test_every_plan_keeps_the_rules(seed, index, recurrences, rounds, spare):
    settings = Generate(sessions=max(7, 4 * recurrences) + spare, recurrences=recurrences, rounds=rounds)
    plan = plan_user(CATALOG, settings, VOICES, seed, index)
    assert plan == plan_user(CATALOG, settings, VOICES, seed, index)
    dates = [session.date for session in plan.sessions]
    assert dates == sorted(set(dates))
    assert not any(clash(a.trait, b.trait) for a, b in combinations(plan.topics, 2))
    for topic in plan.topics:
        shown = sum(topic is one.edge or topic in one.sounds.values() for one in plan.sessions)
        assert shown == (0 if topic.explicit or topic.absent else recurrences)
        assert any(one.topic is topic for one in plan.sessions) == (topic.explicit and not topic.absent)
        assert (topic.stated is None) == (topic.absent or not topic.explicit)
    for session in plan.sessions:
        setting = " ; ".join([session.place, session.topic.fact, *(thing.name for thing in session.clutter)])
        assert plan.forbidden(session.topic).find(setting) is None
    for question in plan.questions:
        texts = {text for _, text in question.options}
        assert len(texts) == 4
        assert (NOT_SAID in texts) == (question.task == "answer_refusal")
    groups = Counter((topic.group, topic.absent) for topic in plan.topics if topic.group)
    assert groups == {(side, absent): 1 if absent else 3 for side in ("explicit-1", "implicit-1") for absent in (0, 1)}


def test_values_and_letters_are_uniform_so_a_blind_solver_is_at_chance():
    letters, pets, refusals = Counter(), Counter(), Counter()
    for index in range(250):
        plan = plan_user(CATALOG, Generate(), VOICES, 0, index)
        values = draw_implicit(plan, 0)
        for question in plan.questions:
            value = question.topic.stated or values.get(question.topic.trait.id)
            letters[[option for option, _ in question.options].index(value and value.id)] += 1
            if question.topic.group:
                refusals[question.topic.trait.heard, question.topic.absent] += 1
        pets.update([values["pet"].id] if "pet" in values else [])
    assert (len(letters), len(pets)) == (4, 5)
    assert chisquare(list(letters.values())).pvalue > 0.01
    assert chisquare(list(pets.values())).pvalue > 0.01
    assert 0.2 < refusals[True, True] / (refusals[True, True] + refusals[True, False]) < 0.3


def test_traits_clash_when_one_could_pass_for_the_other():
    assert clash(TRAITS["art"], TRAITS["workshop"])
    assert not clash(TRAITS["art"], TRAITS["pet"])


def test_ruling_out_removes_the_value_but_keeps_its_words_forbidden():
    left = {trait.id: trait for trait in without(CATALOG, {"pet/cat", "commute/moped"}).traits}
    assert "commute" not in left
    assert "cat" not in [value.id for value in left["pet"].values]
    assert "kitten" in left["pet"].rival_words


def test_a_catalog_that_is_too_small_is_refused():
    with pytest.raises(UsageError, match="'heard habit'"):
        plan_user(CATALOG.model_copy(update={"traits": CATALOG.traits[:3]}), Generate(), VOICES, 0, 0)
