"""Re-rolls: the same words, with new implicit values and media."""

import json
import shutil
from collections import Counter
from pathlib import Path

import pytest
from fakes import ROLES, calls, fake_config
from made import SMALL, settings_of
from running import call_main, outputs, save

from cueforge.audit import audit
from cueforge.configs.loading import load_config, load_reroll_config
from cueforge.factory import generate
from cueforge.factory.planner import Planner
from cueforge.factory.planning.truth import draw_truths
from cueforge.factory.scripts import sources
from cueforge.schemas import CueforgeError, load_split, validate

DIALOGUES, QUESTIONS = "public/users/u0001/dialogues.json", "public/users/u0001/questions.json"
SCRIPT = "gold/users/u0001/script.json"
NO_WRITER = {"backend": "fakes:Unloadable"}


def media(seed=0, generate=None, **options):
    models = {role: {"backend": "fakes:Fake", "options": options} for role in ROLES}
    return {"seed": seed, "generate": generate or {}, "models": models | {"write": NO_WRITER, "judge": NO_WRITER}}


def written(folder, preset, **changes):
    config = fake_config() | {"generate": settings_of(preset, **changes).model_dump(mode="json")}
    split = generate(config, folder)
    shutil.rmtree(folder / ".work")
    return split


@pytest.fixture(scope="module")
def old(tmp_path_factory):
    explicit = {"habits": 1, "people": 1, "items": 0, "refusals": 1}
    return written(tmp_path_factory.mktemp("old"), "script", users=2, sessions=7, rounds=3, explicit=explicit)


@pytest.fixture(scope="module")
def with_tasks(tmp_path_factory):
    implicit = {"seen": 1, "heard": 1, "items": 0, "refusals": 2}
    folder = tmp_path_factory.mktemp("tasks")
    return written(folder, "tasks", users=1, sessions=10, rounds=4, implicit=implicit, image_options=0.5)


@pytest.fixture
def copy(old, tmp_path):
    return shutil.copytree(old.url, tmp_path / "copy")


def words(user):
    speech = {truth.round: truth.speech for truth in user.gold().media if truth.speech}
    rounds = [round_ for session in user.sessions() for round_ in session.rounds]
    return [(round_.id, message.text or speech[round_.id]) for round_ in rounds for message in round_.messages]


def answers(user, explicitness):
    """Each key with text options, by question: its stem, the text of its answer and its evidence."""
    questions = {question.id: question for question in user.questions()}
    found = {}
    for key in user.gold().keys:
        right = next(option for option in questions[key.question].options if option.letter == key.answer)
        if key.explicitness == explicitness and right.text:
            found[key.question] = questions[key.question].text, right.text, key.evidence
    return found


def failed(split):
    return [check.name for check in audit(split, models=False).checks if check.ok is False]


def edit(file, change):
    document = json.loads(file.read_text())
    change(document)
    file.write_text(json.dumps(document))


@pytest.mark.parametrize("source", ["old", "with_tasks"])
def test_a_reroll_keeps_the_words_and_explicit_answers_and_calls_no_writer(request, tmp_path, source):
    old = request.getfixturevalue(source)
    new = generate(media(), tmp_path, source=old.url)
    assert validate(new.url).ok and failed(new) == []
    assert new.counts == old.counts
    for before, after in zip(old.users, new.users, strict=True):
        assert words(before) == words(after) and before.profile() == after.profile()
        assert answers(before, "explicit") == answers(after, "explicit") != {}
        assert answers(before, "implicit").keys() == answers(after, "implicit").keys()
    assert [answers(user, "implicit") for user in old.users] != [answers(user, "implicit") for user in new.users]
    assert new.manifest.models["write"] == old.manifest.models["write"]
    card = (tmp_path / "README.md").read_text()
    assert f"re-roll of the split with the hash {old.hash}" in card and old.url not in card


def test_a_reroll_can_be_rerolled_and_differs_even_with_one_seed(old, tmp_path):
    first = generate(media(), tmp_path / "first", source=old.url)
    second = generate(media(), tmp_path / "second", source=first.url)
    assert words(second.users[0]) == words(old.users[0])
    assert [user.gold().facts for user in first.users] != [user.gold().facts for user in second.users]


def test_the_old_answers_score_at_chance(with_tasks):
    settings = sources.settings_of(with_tasks.url)
    source = sources.source_for(settings, with_tasks.url)
    old = {fact.trait: fact.value for fact in with_tasks.users[0].gold().facts}
    right, asked, absent = 0, 0, Counter()
    for seed in range(80):
        plan = Planner(source.catalog, settings, seed, source=source).plan(0)
        truth = draw_truths(plan)[0]
        absent.update(topic.trait.id for topic in plan.topics if topic.absent)
        for topic in (one for one in plan.topics if not (one.explicit or one.group or one.labels)):
            right, asked = right + (truth.value(topic).id == old[topic.trait.id]), asked + 1
    assert 0.15 < right / asked < 0.3
    assert len(absent) == 4, "which trait of a swap group is absent is drawn again"


def test_a_script_holds_no_implicit_value(old):
    stored = json.loads(Path(old.url, SCRIPT).read_text())
    hidden = [topic for topic in stored["topics"] if not topic.get("explicit")]
    assert len(hidden) == 4 and all(list(topic) == ["trait"] for topic in hidden)
    assert not any("choices" in question for question in stored["questions"] if {"trait": question["topic"]} in hidden)


def test_the_difficulty_may_change(old, tmp_path):
    harder = {"recurrences": 2, "decoy_objects": 1, "decoy_sounds": 1, "cue_size": 0.1, "cue_db": -20, "twins": False}
    new = generate(media(generate=harder | {"users": 1, "image_options": 1}), tmp_path, source=old.url)
    (user,) = new.users
    cues = [cue for truth in user.gold().media for cue in truth.cues if cue.role != "subject"]
    assert Counter(cue.decoy for cue in cues) == {False: 8, True: 4}
    assert {cue.size for cue in cues} == {None, 0.1} and max(cue.decibels or -99 for cue in cues) <= -18
    assert any(option.image for question in user.questions() for option in question.options)
    assert failed(new) == []


def test_a_spare_trait_replaces_one_that_the_models_cannot_render(old, tmp_path):
    catalog = {trait.id: trait for trait in old.users[0].catalog().traits}
    hidden = [catalog[fact.trait] for fact in old.users[0].gold().facts if fact.explicitness == "implicit"]
    lost = next(trait for trait in hidden if trait.heard)
    new = generate(media(lacks=[value.sound.id for value in lost.values]), tmp_path, source=old.url)
    user = new.users[0]
    now = {fact.trait for fact in user.gold().facts if fact.explicitness == "implicit"}
    (spare,) = now - {trait.id for trait in hidden}
    assert lost.id not in now and catalog[spare].heard and new.counts == old.counts
    assert failed(new) == []
    asked = {key.question for key in user.gold().keys if key.trait == spare}
    stems = {question.text.replace(user.name, "{name}") for question in user.questions() if question.id in asked}
    assert stems <= {catalog[spare].question, *catalog[spare].wordings, catalog[spare].recommendation_question}


def test_spare_traits_become_implicit_only_where_their_cues_fit(old, tmp_path):
    def implicit(name, **settings):
        new = generate(media(generate={"users": 1, "extra_traits": 4} | settings), tmp_path / name, source=old.url)
        assert failed(new) == [] and answers(new.users[0], "explicit") == answers(old.users[0], "explicit")
        return len(answers(new.users[0], "implicit"))

    assert implicit("full") == 8
    assert implicit("room", recurrences=2) in (10, 12)
    assert implicit("limited", recurrences=1, extra_traits=1) == 10
    again = generate(media(), tmp_path / "again", source=tmp_path / "limited")
    assert again.counts == load_split(tmp_path / "limited").counts, "they are not added a second time"


def test_a_stated_trait_that_the_models_cannot_draw_keeps_its_words(old, tmp_path):
    catalog = {trait.id: trait for trait in old.users[0].catalog().traits}
    stated = [catalog.get(fact.trait) for fact in old.users[0].gold().facts if fact.explicitness == "explicit"]
    lacks = [thing.id for trait in filter(None, stated) for thing in trait.things]
    new = generate(media(lacks=lacks, generate={"users": 1}), tmp_path, source=old.url)
    assert lacks and answers(new.users[0], "explicit") == answers(old.users[0], "explicit")
    assert not [cue for truth in new.users[0].gold().media for cue in truth.cues if cue.role == "subject"]


def test_a_trait_that_lost_its_questions_gets_no_cues(old, copy, tmp_path):
    gold = old.users[0].gold()
    lost = next(fact.trait for fact in gold.facts if fact.explicitness == "implicit")
    gone = {key.question for key in gold.keys if key.trait == lost}
    edit(copy / QUESTIONS, lambda all: [all.remove(q) for q in all[:] if q["id"] in gone])
    new = generate(media(), tmp_path / "new", source=copy).users[0].gold()
    assert len(new.keys) == len(gold.keys) - 2
    assert lost not in {cue.trait for truth in new.media for cue in truth.cues}


def test_padding_is_kept_and_gets_no_cue(tmp_path):
    old = written(tmp_path / "old", "demo", **SMALL, users=1, history_tokens=700)
    new = generate(media(), tmp_path / "new", source=old.url)
    assert any(event.padding for event in new.users[0].events()) and new.users[0].events() == old.users[0].events()
    assert words(new.users[0]) == words(old.users[0]) and failed(new) == []


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"recurrences": 4}, "script has 7 photos"),
        ({"sound_rounds": 3}, "script has 7 voice messages"),
        ({"users": 3}, "generate.users is at most 2"),
        ({"language": "zh"}, "generate.language is 'en'"),
        ({"implicit": {"seen": 1}}, "generate.implicit.seen is 2"),
    ],
)
def test_settings_that_do_not_fit_the_script_are_refused(old, tmp_path, changes, message):
    with pytest.raises(CueforgeError, match=message):
        generate(media(generate=changes), tmp_path / "new", source=old.url)
    assert not (tmp_path / "new").exists()


def test_models_that_render_too_little_are_refused(old, with_tasks, tmp_path):
    traits = old.users[0].catalog().traits
    with pytest.raises(CueforgeError, match=r"models\.sound can render too few"):
        sounds = [value.sound.id for trait in traits for value in trait.values if value.sound]
        generate(media(lacks=sounds), tmp_path, source=old.url)
    with pytest.raises(CueforgeError, match="cannot render all of"):
        generate(media(lacks=[thing.id for trait in traits for thing in trait.things]), tmp_path, source=with_tasks.url)


def test_a_preset_gives_a_reroll_its_models_alone(old):
    config = load_reroll_config("api", [("generate.cue_db", -15)], sources.settings_of(old.url))
    assert (config.generate.users, config.generate.sessions, config.generate.cue_db) == (2, 7, -15)
    assert (config.generate.script, config.models.draw.backend) == ("split", "openai")


def test_edits_to_the_split_carry_over_unless_they_leak(old, copy, tmp_path):
    def say(text):
        edit(copy / DIALOGUES, lambda all: all[0]["rounds"][0]["messages"][1].update(text=text))

    say("Mended.")
    edit(copy / QUESTIONS, lambda all: all[0].update(text="Reworded?"))
    new = generate(media(), tmp_path / "new", source=copy)
    assert words(new.users[0])[1][1] == "Mended." and new.users[0].questions()[0].text == "Reworded?"
    say("Have some pizza.")
    with pytest.raises(CueforgeError, match="round S01:1 says 'pizza', which gives away"):
        generate(media(), tmp_path / "other", source=copy)


@pytest.mark.parametrize(
    ("file", "change", "message"),
    [
        (DIALOGUES, lambda all: all.pop(), "lacks a message of round S07:1"),
        (SCRIPT, lambda one: one["sessions"].pop(), "has the round S07:1, which its script"),
        (SCRIPT, lambda one: one["topics"][0].update(trait="x"), "lacks the trait 'x'"),
        (SCRIPT, lambda one: one["sessions"][0].update(place="x"), "lacks the place 'x'"),
        (SCRIPT, lambda one: one.pop("called"), "called"),
        (DIALOGUES, lambda all: all[0].update(date="2001-01-01"), "the date of S01"),
        ("gold/users/u0001/gold.json", lambda gold: [key.update(answer="A") for key in gold["keys"]], "the answer to"),
        ("gold/users/u0001/gold.json", lambda gold: [key.update(evidence=[]) for key in gold["keys"]], "the evidence"),
        (
            QUESTIONS,
            lambda all: [one["options"][0].update(text="x") for one in all],
            "an option",
        ),
        (
            QUESTIONS,
            lambda all: [one.update(text="Bees, a dog, rain or a church?") for one in all],
            "the stem of",
        ),
    ],
)
def test_a_damaged_source_is_refused(copy, tmp_path, file, change, message):
    edit(copy / file, change)
    with pytest.raises(CueforgeError, match=message):
        generate(media(), tmp_path / "new", source=copy)


def test_a_split_with_no_script_is_refused_and_a_damaged_script_is_invalid(copy, tmp_path):
    (copy / "gold/users/u0002/script.json").write_text("{}")
    assert {error.file for error in validate(copy).errors} == {"gold/users/u0002/script.json"}
    (copy / "gold/users/u0002/script.json").unlink()
    with pytest.raises(CueforgeError, match=r"has no gold/users/u0002/script\.json"):
        generate(media(), tmp_path / "new", source=copy)
    with pytest.raises(CueforgeError, match="Name the split with --from"):
        generate(media(generate={"script": "split"}), tmp_path / "new")


def test_the_command_resumes_and_replaces_no_other_work(old, copy, tmp_path):
    config, out = save(tmp_path / "media.yaml", media(log=str(tmp_path / "log"))), tmp_path / "new"
    dry = call_main("generate", config, "--from", copy, "--dry-run")
    assert "no writer is called" in dry.stdout and "write (" not in dry.stdout
    assert call_main("generate", config, "--from", copy, "--out", out).returncode == 0
    made, before = len(calls(tmp_path / "log")), outputs(out)
    assert call_main("generate", config, "--from", old.url, "--out", out).returncode == 0
    shutil.rmtree(out / ".work")
    edit(copy / QUESTIONS, lambda all: all[0].update(text="Reworded?"))
    assert "a re-roll of other words" in call_main("generate", config, "--from", copy, "--out", out).stderr
    assert "is the split to re-roll" in call_main("generate", config, "--from", out, "--out", out, "--overwrite").stderr
    assert (len(calls(tmp_path / "log")), outputs(out)) == (made, before) and load_split(out).counts == old.counts


@pytest.mark.parametrize(
    ("key", "value", "script"),
    [
        ("generate.users", 10, "builtin"),
        ("generate.cue_db", -20, "builtin"),
        ("generate.language", "en", "builtin"),
        ("models.answer.name", "other", "builtin"),
        ("generate.users", 11, None),
        ("generate.language", "zh", None),
        ("generate.part", "dev", None),
        ("generate.tasks.updates", 1, None),
        ("models.write.name", "other", None),
        ("generate.script", None, None),
    ],
)
def test_a_preset_keeps_its_script_unless_the_words_must_differ(key, value, script):
    config = load_config("demo", [(key, value)])
    assert (config.generate.script, config.generate.sessions) == (script, 12 if script else 8)
    assert load_config(config) == config


def test_asking_for_the_built_in_script_and_for_other_words_is_refused():
    with pytest.raises(CueforgeError, match=r"generate\.sessions is 12"):
        load_config({"generate": {"script": "builtin", "sessions": 20}})
    with pytest.raises(CueforgeError, match=r"generate\.users is at most 10"):
        load_config({"generate": {"script": "builtin"}}, [("generate.users", 11)])
