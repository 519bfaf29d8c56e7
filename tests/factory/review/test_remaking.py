"""Making a medium again."""

import shutil

import pytest
from fakes import calls, fake_config, shown
from made import SMALL, THREAD_TASKS, settings_of
from reviewing import changed, decide, published, user_of
from running import apart_from_spending, call_main, save

from cueforge.audit import audit, review
from cueforge.factory import generate
from cueforge.formats.exporting import export_split
from cueforge.models.protocols import Media
from cueforge.schemas import load_split, validate
from cueforge.schemas.errors import UsageError
from cueforge.schemas.io.store import Store
from cueforge.schemas.review.originals import Originals

pytestmark = pytest.mark.slow
TWINS = ("u0001", "u0001-twin")
SETTINGS = {"generate": SMALL | {"users": 1, "twins": True, "image_options": 1}}


@pytest.fixture(autouse=True)
def no_audit(monkeypatch):
    monkeypatch.setattr("cueforge.audit.reviewing._audit_again", lambda *arguments: None)
    monkeypatch.setattr("cueforge.audit.reviewing.audit_without_models", lambda *arguments: None)


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    generate(fake_config() | SETTINGS, out := tmp_path_factory.mktemp("made") / "split")
    return out


@pytest.fixture
def out(made, tmp_path):
    return shutil.copytree(made, tmp_path / "split")


def cue_of(split, kind):
    """An implicit question, and its medium of this kind."""
    keys = (key for key in user_of(split, "u0001").gold().keys if key.explicitness == "implicit")
    return next((key.question, id) for key in keys for id in key.evidence_media if id.endswith(kind))


def hashes(split):
    return {(user, medium.id): medium.sha256 for user in TWINS for medium in user_of(split, user).media()}


def shown_in(split, user, medium):
    record = next(one for one in user_of(split, user).media() if one.id == medium)
    return shown(Media.of((split / "public" / record.path).read_bytes()))


def told(split):
    """All that gold says about the media, apart from where the cues are and which files hold them."""
    return [
        (
            truth.medium,
            truth.description,
            truth.speech,
            [(c.description, c.decoy, c.decibels, c.verified) for c in truth.cues],
        )
        for user in TWINS
        for truth in user_of(split, user).gold().media
    ]


@pytest.mark.parametrize("kind", ["image", "audio", "option"])
def test_only_that_medium_changes_for_both_twins_and_it_can_be_undone(out, made, tmp_path, kind):
    pictured = next(one for one in user_of(out, "u0001").questions() if one.options[0].image)
    question, medium = (pictured.id, pictured.options[1].image) if kind == "option" else cue_of(out, kind)
    shutil.rmtree(out / ".work")
    decide(out, "u0001", question, "remake", medium=medium)
    done = review(out, config := fake_config(log=str(log := tmp_path / "calls")))
    assert (done.totals.remade, done.unmade) == (1, ()) and validate(out).ok
    assert changed(hashes(made), hashes(out)) == {(user, medium) for user in TWINS} and told(out) == told(made)
    assert not any(
        name.endswith(("questions.json", "dialogues.json")) for name in changed(published(made), published(out))
    )
    asked = [call["request"] for call in calls(log)]
    assert not any("turns" in request for request in asked) and any({"names", "sounds"} & set(one) for one in asked)
    assert len([name for name in published(out) if "media/" in name]) == len(set(hashes(out).values()))

    first, paid = published(out), len(asked)
    shutil.rmtree(out / ".work")
    review(out, config)
    assert published(out) == first and len(calls(log)) == paid
    decide(out, "u0001", question, "remake", medium=medium)
    review(out, config)
    assert published(out) not in (first, published(made))
    decide(out, "u0001", question, "undo")
    review(out)
    assert apart_from_spending(published(out)) == apart_from_spending(published(made))  # the takes were paid for


def test_twins_get_edits_of_one_new_scene(out, made):
    question, medium = cue_of(out, "image")
    decide(out, "u0001", question, "remake")
    review(out, fake_config())
    old, new = ([shown_in(split, user, medium) for user in TWINS] for split in (made, out))
    assert new[0]["seed"] == new[1]["seed"] != old[0]["seed"]
    assert [photo | {"seed": 0} for photo in new] == [photo | {"seed": 0} for photo in old]


@pytest.mark.parametrize("kind", ["image", "audio"])
def test_a_medium_that_fails_its_check_for_one_twin_stays_as_it_was(out, made, tmp_path, kind):
    question, medium = cue_of(out, kind)
    truth = next(one for one in user_of(out, TWINS[1]).gold().media if one.medium == medium)
    decide(out, "u0001", question, "remake", medium=medium)
    done = review(out, fake_config(blind_to=[truth.cues[-1].description]))
    assert "every attempt failed (cue_not_" in done.unmade[0].message and hashes(out) == hashes(made)
    with pytest.raises(UsageError, match="not applied"):
        export_split(out, tmp_path / "export", "split")
    decide(out, "u0001", question, "remake", medium=medium)
    assert len(review(out, fake_config(blind_to=[truth.cues[-1].description])).unmade) == 1
    decide(out, "u0001", question, "drop")
    assert not review(out).unmade


def test_a_remake_needs_the_splits_models_and_trust_in_their_code_but_a_drop_does_not(out, made, tmp_path):
    decide(out, "u0001", cue_of(out, "image")[0], "remake")
    decide(out, "u0001", cue_of(out, "audio")[0], "drop")
    done = call_main("review", out)
    assert done.returncode == 1 and "a class to import" in done.stderr and "questions dropped: 1" in done.stdout
    config = save(tmp_path / "config.yaml", fake_config())
    assert "Leave out --no-models" in call_main("review", out, "--config", config, "--no-models").stderr
    done = call_main("review", out, "--config", config, "--set", "models.draw.name=other")
    assert done.returncode == 1 and "would be other" in done.stderr
    (down := tmp_path / "down").write_text("DrawRequest")
    assert "the fake is down" in review(out, fake_config(fail_while=str(down))).unmade[0].message
    assert "media made again: 1" in call_main("review", out, "--config", config).stdout


def test_generate_makes_the_medium_and_keeps_it_when_it_overwrites(out, made):
    decide(out, "u0001", cue_of(out, "image")[0], "remake")
    generate(fake_config() | SETTINGS, out)
    remade, audited = published(out), audit(out, models=False)
    generate(fake_config() | SETTINGS, out, overwrite=True)
    assert published(out) == remade != published(made) and audited.verdict in (out / "README.md").read_text()


def test_a_new_scene_is_credited_for_as_long_as_it_is_used(tmp_path):
    config = fake_config() | SETTINGS
    config["models"]["draw"] = {"backend": "reviewing:Credited"}
    credits = generate(config, out := tmp_path / "split").manifest.credits
    question, medium = cue_of(out, "image")
    decide(out, "u0001", question, "remake")
    review(out, config)
    truth = next(one for one in user_of(out, "u0001").gold().media if one.medium == medium)
    assert set(load_split(out).manifest.credits) - set(credits) == set(truth.credits) != set()
    decide(out, "u0001", question, "undo")
    review(out)
    assert load_split(out).manifest.credits == credits


def test_every_kind_of_medium_can_be_made_again_and_the_audit_finds_no_fault(tmp_path, monkeypatch):
    monkeypatch.undo()
    tasks = dict.fromkeys(("shared_photos", "other_homes", "pictured_entities"), 1)
    implicit = {"seen": 1, "heard": 1, "items": 0, "refusals": 1}
    settings = settings_of(users=1, twins=True, sessions=14, rounds=3, recurrences=2, tasks=tasks, implicit=implicit)
    config = fake_config() | {"generate": settings.model_dump(mode="json")}
    config["models"] |= {role: {"backend": "reviewing:Collages"} for role in ("draw", "spot")}
    generate(config, out := tmp_path / "split")
    family, before, said = Originals(Store(out))["u0001"], hashes(out), told(out)
    kinds = {}
    for key in family.own.gold.keys:
        for truth in map(family.own.truth.get, family.media_of(key.question)):
            cues = tuple((cue.role, cue.decoy, bool(cue.size)) for cue in truth.cues)
            kinds[key.task in THREAD_TASKS and key.task, bool(truth.round), bool(truth.speech), cues] = (
                key.question,
                truth.medium,
            )
    for question, medium in kinds.values():
        decide(out, "u0001", question, "remake", medium=medium)
    done = review(out, config)
    assert not done.unmade and len(kinds) >= 7 and told(out) == said
    assert changed(before, hashes(out)) >= {(user, medium) for user in TWINS for _, medium in kinds.values()}
    exact = {"schema", "edits", "twins", "threads", "media", "cue-evidence", "cue-geometry"}
    assert {one.name for one in done.audit.checks if one.ok} >= exact
    assert done.audit.split_hash == load_split(out).hash


def test_a_photo_and_a_clip_with_no_cue_keep_their_neutral_thing_and_sound(tmp_path, monkeypatch):
    implicit = {"seen": 0, "heard": 0, "items": 0, "refusals": 1}
    settings = SMALL | {"users": 1, "twins": True, "sessions": 8, "rounds": 3, "implicit": implicit, "plain_photos": 1}
    config = fake_config() | {"seed": 1, "generate": settings_of("demo", **settings).model_dump(mode="json")}
    truths = generate(config, out := tmp_path / "split").users[0].gold().media
    photo = next(one.medium for one in truths if one.edited and not any(cue.size for cue in one.cues))
    clip = next(one.medium for one in truths if one.track and not one.cues)
    # Whether such media fall into a question's evidence is up to the seed.
    monkeypatch.setattr("cueforge.schemas.review.originals.Family.media_of", lambda self, question: [photo, clip])
    before, said, drawn = hashes(out), told(out), shown_in(out, "u0001", photo)
    for medium in (photo, clip):
        decide(out, "u0001", "Q001", "remake", medium=medium)
    assert not review(out, config).unmade and told(out) == said
    assert changed(before, after := hashes(out)) == {(user, medium) for user in TWINS for medium in (photo, clip)}
    assert all(after[TWINS[0], medium] == after[TWINS[1], medium] for medium in (photo, clip))
    assert shown_in(out, "u0001", photo) | {"seed": 0} == drawn | {"seed": 0}


def test_one_cap_covers_the_remakes_and_the_audit(out, tmp_path, monkeypatch):
    left = []
    monkeypatch.setattr("cueforge.audit.reviewing._audit_again", lambda *arguments: left.append(arguments[-1]))
    question, medium = cue_of(out, "image")
    decide(out, "u0001", question, "remake", medium=medium)
    config, before = save(tmp_path / "config.yaml", fake_config()), published(out)
    command = "review", out, "--config", config, "--set", "models.draw.price={picture: 1}", "--max-cost"
    stopped = call_main(*command, 1.5)
    assert (stopped.returncode, "Stopped before --max-cost 1.5" in stopped.stderr) == (1, True)
    assert published(out) == before and left == []
    assert call_main(*command, 10).returncode == 0
    assert left == [8] and load_split(out).manifest.review.remade == 1  # the twins' two edits; the scene was paid for
