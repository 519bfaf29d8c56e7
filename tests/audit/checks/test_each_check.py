"""Each check that needs no model, on the smallest fault that it is there to catch."""

import io
import shutil
from dataclasses import replace
from random import Random

import numpy as np
import pytest
from handmade import handmade, swap_medium
from PIL import Image
from running import edit, read

from cueforge.audit.checks.cues import cue_evidence, cues_verified
from cueforge.audit.checks.drops import drops_by_value
from cueforge.audit.checks.duplicates import near_duplicates
from cueforge.audit.checks.leaks import leaks
from cueforge.audit.checks.media import media
from cueforge.audit.checks.structure import refusal_groups, twins_alike
from cueforge.audit.common.subjects import Item, read_catalog, read_subject
from cueforge.audit.common.verdicts import corrected, overall, verdict
from cueforge.audit.solvers.blind import at_chance, model_free, paired_without_media
from cueforge.audit.solvers.classifier import cross_validated
from cueforge.audit.solvers.oracles import oracle_checks
from cueforge.models.common import audio
from cueforge.schemas import Key, load_split
from cueforge.schemas.io.store import Store
from cueforge.schemas.records.gold import Drop

GOLD, QUESTIONS, DIALOGUES = (
    "gold/users/u0/gold.json",
    "public/users/u0/questions.json",
    "public/users/u0/dialogues.json",
)


@pytest.fixture(scope="module")
def sound(tmp_path_factory):
    return handmade(tmp_path_factory.mktemp("sound"), users=2)


@pytest.fixture
def split(sound, tmp_path):
    return shutil.copytree(sound, tmp_path, dirs_exist_ok=True)


@pytest.fixture(scope="module")
def catalog(sound):
    return read_catalog(Store(sound))


def subjects(split):
    return [read_subject(user) for user in load_split(split).users]


def items(split):
    return [item for subject in subjects(split) for item in subject.items]


def other(letter):
    return "B" if letter == "A" else "A"


def add_decoy(gold):
    gold["media"][-1]["cues"] = [gold["media"][0]["cues"][0] | {"description": "a rival", "decoy": True}]


def copy_session(sessions):
    sessions[1]["rounds"][0]["messages"] = sessions[0]["rounds"][0]["messages"]


@pytest.mark.parametrize(
    ("check", "file", "change", "says"),
    [
        ("leaks", GOLD, lambda gold: gold["media"][2].update(speech="My pet is asleep."), "'pet' gives away pet"),
        ("leaks", GOLD, lambda gold: gold["facts"][3].update(value=None), "gives away fruit"),
        ("leaks", GOLD, lambda gold: gold["facts"][0].update(trait="yacht"), "yacht is not in gold/catalog.json"),
        ("leaks", QUESTIONS, lambda asked: asked[3].update(text="Not lemons?"), "its stem contains 'lemons'"),
        ("leaks", QUESTIONS, lambda asked: asked[5].update(text="The Volga?"), "its stem contains 'volga'"),
        ("cues", GOLD, lambda gold: gold["media"][1]["cues"][0].update(verified=False), "no verified cue of ride"),
        ("cues", GOLD, lambda gold: gold["media"][1]["cues"][0].update(description="a sled"), "no verified cue"),
        ("cues", GOLD, lambda gold: gold["media"][1]["cues"][0].update(decoy=True), "no verified cue"),
        ("cues", GOLD, lambda gold: gold["keys"][2].update(evidence_media=[]), "no medium as evidence"),
        ("cues", GOLD, lambda gold: gold["keys"][4].update(answer=other(gold["keys"][4]["answer"])), "another value"),
        ("cues", GOLD, add_decoy, "a decoy of pet occurs as often"),
        ("twins", GOLD, lambda gold: gold["media"][2].update(speech="Other words."), "words differ in round S2:1"),
        ("twins", GOLD, lambda gold: gold["keys"][3].update(answer=other(gold["keys"][3]["answer"])), "be the same"),
        ("twins", QUESTIONS, lambda asked: asked[1]["options"].reverse(), "question Q1 differs"),
        ("twins", QUESTIONS, lambda asked: asked.pop(), "only one has question Q8"),
        ("groups", QUESTIONS, lambda asked: asked.pop(), "as many questions as each has options"),
        ("groups", GOLD, lambda gold: gold["keys"][5].update(group=None), "a refusal question in no group"),
        ("duplicates", QUESTIONS, lambda asked: asked[1].update(asked[0] | {"id": "Q1"}), "Q1: it repeats Q0"),
        ("duplicates", DIALOGUES, copy_session, "session S1: it repeats S0"),
    ],
)
def test_a_fault_is_found_and_placed(split, catalog, check, file, change, says):
    run = {
        "leaks": lambda: leaks(subjects(split), catalog),
        "cues": lambda: cue_evidence(subjects(split), catalog),
        "twins": lambda: twins_alike(subjects(split)),
        "groups": lambda: refusal_groups(items(split)),
        "duplicates": lambda: near_duplicates(subjects(split)),
    }[check]
    assert run().ok is True
    edit(split / file, change)
    found = run()
    assert found.ok is False
    assert any("u0" in finding and says in finding for finding in found.findings), found.findings


def test_without_a_catalog_the_checks_that_need_one_are_not_run(split):
    assert {check(subjects(split), None).status for check in (leaks, cue_evidence)} == {"not_run"}


def test_a_twin_who_is_not_declared_is_a_duplicate(split):
    edit(split / "manifest.json", lambda manifest: manifest["users"][1].update(twin_of=None))
    assert near_duplicates(subjects(split)).findings == ("u0-twin: their history repeats that of u0",)


def test_verified_options_do_not_make_up_for_unverified_cues(split):
    edit(split / GOLD, lambda gold: gold["media"][1]["cues"][0].update(verified=False))
    found = cues_verified(subjects(split))
    assert (found.ok, found.value, found.parts["option"].value) == (False, 11 / 12, 1)


def test_a_silent_clip_a_painted_out_cue_and_a_twins_file_are_found(split):
    image = Image.linear_gradient("L")
    image.paste(90, (0, 160, 70, 250))
    image.save(painted := io.BytesIO(), "PNG")
    swap_medium(split, "u0", "S0:1:image", painted.getvalue())
    swap_medium(split, "u0", "S2:1:audio", audio.encode(np.zeros(8000)))
    twins = split / "public" / read(split / "public/users/u1-twin/media.json")[1]["path"]
    swap_medium(split, "u1", "S1:1:image", twins.read_bytes())
    assert media(subjects(split), Store(split)).findings == (
        "u0, medium S0:1:image: the picture is flat where a cue should be",
        "u0, medium S2:1:audio: the clip is silent",
        "u1-twin, medium S1:1:image: it is the same file as u1, medium S1:1:image, which has other cues",
    )


@pytest.mark.parametrize("by_value", [True, False])
def test_drops_fail_only_if_they_follow_a_value(split, by_value):
    first, many = subjects(split)[0], []
    for number in range(40):
        facts = (first.gold.facts[0].model_copy(update={"value": f"v{number % 4}"}),)
        dropped = number % 4 == 0 if by_value else number < 10
        drops = (Drop(what="question", trait="pet", reason="cue_not_verified"),) * dropped
        gold = first.gold.model_copy(update={"facts": facts, "drops": drops})
        many.append(replace(first, files=replace(first.files, id=f"u{number}"), gold=gold))
    (found,) = corrected([drops_by_value(many)])
    assert (found.ok, found.value) == (not by_value, 0.25)
    assert [finding[:7] for finding in found.findings] == ["pet/v0:"] * by_value
    assert "v0" not in found.message


def drawn(families, option=lambda question, place, right: f"thing {place}", questions=20):
    """Random answers, with a twin who shares them all."""
    rng, made = Random(0), []
    for family in map(str, range(families)):
        for question in range(questions):
            right, order = rng.randrange(4), rng.sample(range(4), 4)
            options = tuple(option(f"{family}x{question}", place, place == right) for place in order)
            key = Key(question=f"Q{question}", task="t", explicitness="implicit", answer="ABCD"[order.index(right)])
            made += [
                Item(user, family, f"Which {question}?", options, key, "implicit") for user in (family, "twin" + family)
            ]
    return made


def failing(items):
    return {
        check.name for check in corrected([at_chance(*solver) for solver in model_free(items)]) if check.ok is False
    }


def test_the_longest_option_and_the_classifier_each_catch_their_tell():
    assert failing(drawn(10)) == set()
    assert "longest-option" in failing(drawn(10, lambda name, place, right: f"{place}" + " x" * (9 * right)))
    assert failing(drawn(10, lambda name, place, right: f"{name} {place} {'对错'[right]}")) == {"classifier"}


def test_the_classifier_learns_nothing_from_a_twin():
    made = drawn(12, lambda name, place, right: f"{name}x{place}")
    made += [item._replace(user=f"again{item.user}") for item in made]
    choices = cross_validated(made)
    assert np.mean([choice == item.key.answer for item, choice in zip(made, choices, strict=True)]) < 0.35


def test_a_solver_passes_only_when_a_lead_is_ruled_out_and_its_replies_were_read():
    few, many = ([(item, "A") for item in drawn(families)] for families in (3, 60))
    unread = [(item, None) for item, _ in many]
    assert [at_chance("s", choices).ok for choices in (few, many, unread)] == [None, True, None]


def test_only_passed_checks_make_a_pass():
    statuses = ("passed", "measured", "not_applicable", "inconclusive", "not_run", "incomplete", "failed")
    found = [overall([verdict("a", "passed", "-"), verdict("b", status, "-")]) for status in statuses]
    assert found == [True, True, True, None, None, None, False]


def test_paired_accuracy_fails_a_solver_that_tells_twins_apart(split):
    found = paired_without_media({"peeking": [(item, item.key.answer) for item in items(split)]})
    assert (found.ok, found.value, found.n) == (False, 1, 8)


@pytest.mark.parametrize(("helped", "status"), [(20, "passed"), (5, "inconclusive"), (0, "failed")])
def test_the_oracle_must_lead(helped, status):
    blind = [(item, "A") for item in drawn(10)]
    oracle = [(item, item.key.answer if int(item.key.question[1:]) < helped else "A") for item, _ in blind]
    assert [check.status for check in oracle_checks("oracle", oracle, blind)] == ["measured", status]
    assert [check.ok for check in oracle_checks("oracle-perceived", oracle, blind)] == [None, None]


def test_a_group_of_both_sides_is_on_neither(split):
    edit(split / GOLD, lambda gold: gold["keys"][5].update(explicitness="implicit"))
    assert [item.side for item in subjects(split)[0].items[3:]] == ["explicit", "implicit", *["mixed"] * 4]
