"""A rejected request costs a counted drop at most, and no kind of question may lose much."""

import asyncio
from collections import Counter
from dataclasses import replace

import pytest
from fakes import Filtered, fake_config, fake_models
from made import settings_of

from cueforge.audit import audit
from cueforge.configs.model import ModelSpec
from cueforge.factory import generate
from cueforge.factory.assembly.users import Summary, UserJob, make_user
from cueforge.factory.catalog.loading import load_catalog
from cueforge.factory.drops import Losses
from cueforge.factory.planner import Planner
from cueforge.models.protocols import EmptyReply
from cueforge.schemas import CueforgeError, validate

SETTINGS = settings_of("demo", image_options=1, attempts=2)
PLAN = Planner(load_catalog(None), SETTINGS, 0).plan(0)


def made_with_filter(role, banned, **options):
    spec = ModelSpec(backend="fakes:Filtered", options={"banned": banned, **options})
    models = replace(fake_models(), **{role: Filtered(spec, Filtered.prepare(spec, frozenset()).card)})
    return Summary.model_validate(asyncio.run(make_user(UserJob(PLAN, SETTINGS), models, lambda stage: None)).summary)


@pytest.mark.parametrize("role", ["write", "draw", "spot", "speak", "transcribe", "sound", "hear"])
def test_one_rejection_is_tried_again_and_counted(role):
    summary = made_with_filter(role, "Request", times=1)
    assert (summary.drops, summary.remade["rejected"]) == ((), 1)


def test_an_empty_reply_of_the_writer_is_a_failed_attempt():
    models, failures = fake_models(), [EmptyReply("its reply was empty")]

    async def write(request):
        if failures:
            raise failures.pop()
        return await models.write(request)

    output = asyncio.run(make_user(UserJob(PLAN, SETTINGS), replace(models, write=write), lambda stage: None))
    assert (output.summary["drops"], output.summary["remade"]["too_short"]) == ([], 1)


@pytest.mark.parametrize(
    ("role", "banned", "lost"),
    [
        ("write", PLAN.sessions[0].topic.fact, {"session"}),
        ("write", "Age ", {"bio"}),
        ("draw", "Request", {"session", "question"}),
        ("spot", "Request", {"session", "question"}),
        ("speak", "Request", {"session"}),
        ("hear", "Request", {"session"}),
    ],
)
def test_what_is_always_rejected_is_a_counted_drop(role, banned, lost):
    summary = made_with_filter(role, banned)
    assert {drop.what for drop in summary.drops if drop.reason == "rejected"} == lost
    dropped = Counter(drop.what for drop in summary.drops)
    assert summary.entries[0].counts.questions == len(PLAN.questions) - dropped["question"]


def test_a_split_is_finished_although_a_filter_rejects_its_bios_and_a_value(tmp_path):
    trait = next(topic.trait for topic in PLAN.topics if topic.trait.kind == "habit" and topic.trait.seen)
    config = fake_config()
    for role, banned in ("write", "Age "), ("draw", f"thing=Thing(name={trait.values[0].thing.name!r}"):
        config["models"][role] = {"backend": "fakes:Filtered", "options": {"banned": banned}}
    manifest = generate(config, tmp_path).manifest
    assert validate(tmp_path).ok
    assert manifest.dropped_bios == {"rejected": 2} and "bios left out" in (tmp_path / "README.md").read_text()
    assert f"{trait.id}/{trait.values[0].id}" in manifest.ruled_out


def test_false_alarms_that_take_the_photo_questions_fail_the_split_and_its_audit(tmp_path):
    config = fake_config()
    config["models"] |= {role: {"backend": "fakes:Alarmed"} for role in ("draw", "spot")}
    settings = {"attempts": 1, "sessions": 12, "explicit": {"habits": 4, "refusals": 2}, "implicit": {"refusals": 0}}
    with pytest.raises(CueforgeError, match=r"not finished: .*\d+ of 6 implicit photo questions"):
        generate(config | {"generate": settings}, tmp_path)
    assert not (tmp_path / "manifest.json").exists()
    generate(config | {"generate": settings | {"max_dropped": 1}}, tmp_path)
    (check,) = (check for check in audit(tmp_path, models=False).checks if check.name == "drops-by-kind")
    assert check.status == "failed" and "of 6 implicit photo questions" in " ".join(check.findings)


@pytest.mark.parametrize(
    ("kept", "dropped", "failures", "exceeds"),
    [(5, 24, 9, True), (30, 10, 5, False), (2, 2, 1, False), (2, 2, 2, True), (0, 2, 1, True), (4, 0, 0, False)],
)
def test_a_kind_may_lose_its_share_or_one_trait_but_never_all(kept, dropped, failures, exceeds):
    assert Losses(kept, dropped, set(range(failures))).exceed(0.25) == exceeds
