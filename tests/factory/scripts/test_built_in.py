"""The built-in script: what it is made of, and that each kind of backend can render it."""

import runpy
from functools import cache

import pytest
from fakes import ROLES
from running import ROOT

from cueforge.audit import audit
from cueforge.configs.loading import load_config
from cueforge.factory import generate
from cueforge.factory.catalog.assets import lacking
from cueforge.factory.catalog.loading import assets
from cueforge.factory.planner import Planner
from cueforge.factory.scripts.sources import errors_in, source_for
from cueforge.factory.text.form import FormChecks
from cueforge.models.registry import prepare

SETTINGS = load_config("photo").generate


@cache
def built_in():
    return source_for(SETTINGS, None)


@pytest.fixture(scope="module")
def split(tmp_path_factory):
    models = {role: {"backend": "fakes:Fake"} for role in ROLES if role not in ("write", "judge")}
    config = {"extends": "photo", "seed": 0, "generate": {"twins": False}, "models": models}
    return generate(config, tmp_path_factory.mktemp("built-in"))


def test_it_has_the_users_and_sessions_of_its_preset():
    written_with = load_config("script").generate
    assert [len(script.sessions) for script in built_in().scripts] == [written_with.sessions] * written_with.users


def test_it_fits_the_built_in_catalog_and_passes_the_checks_of_words():
    source = built_in()
    for script, plan in zip(source.scripts, Planner(source.catalog, SETTINGS, 0, source=source).plans(), strict=True):
        assert errors_in(script, source.catalog) == []
        checks = FormChecks("en", plan.person)
        for round_ in (round_ for session in script.sessions for round_ in session.rounds):
            assert (checks.user_turn(round_.user), checks.assistant_turn(round_.assistant, ())) == (None, None)


def test_collages_and_synthesised_sounds_can_render_it():
    source, config = built_in(), load_config("demo", [("generate.users", 10)])
    models = prepare(config.models, ["draw", "sound"], assets(source.catalog))
    draw, sound = (models[role].prepared for role in ("draw", "sound"))
    ruled_out = lacking(source.catalog, draw, sound)
    plans = Planner(source.catalog, config.generate, 0, ruled_out=ruled_out, drawable=draw.has, source=source).plans()
    for plan, script in zip(plans, source.scripts, strict=True):
        assert [topic.trait.id for topic in plan.topics] == [topic.id for topic in script.topics], "with no spare"


def test_its_dialogues_measure_like_published_ones(split):
    benchmark = runpy.run_path(str(ROOT / "benchmarks" / "dialogues.py"))
    found = benchmark["measure"](benchmark["read_chats"](split.url))
    assert found["user_words"] >= 18 and found["assistant_words"] >= 30
    assert 6 <= found["least_rounds"] < found["most_rounds"]
    assert found["questions"] >= 0.2 and found["photos_spoken_of"] >= 0.5 and found["distinct_bigrams"] >= 0.9


def test_its_reroll_fails_no_check_and_says_who_wrote_it(split):
    checks = {check.name: check for check in audit(split, models=False).checks}
    assert [name for name, check in checks.items() if check.ok is False] == []
    assert checks["word-match"].value < 0.5
    assert not split.manifest.dropped_questions and "model-written" in split.manifest.models["write"].note
