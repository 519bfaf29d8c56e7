"""The unit that makes a user, run without Ray."""

import asyncio
import json
from collections import Counter
from dataclasses import replace

import pytest
from fakes import Fake, calls, fake_models, shown

from cueforge.configs.loading import load_config
from cueforge.factory.catalogs import load_catalog
from cueforge.factory.planner import draw_implicit, plan_user
from cueforge.factory.screening import Screening, screen
from cueforge.factory.users import build_user
from cueforge.factory.writing import Unwritable
from cueforge.models.protocols import ChatReply, HearRequest, Media, Transcript
from cueforge.schemas import Gold

CATALOG, SETTINGS = load_catalog(None), load_config("demo").generate
VOICES = Fake.prepare(fake_models().write.spec, frozenset()).voices
PLAN = plan_user(CATALOG, SETTINGS, VOICES, 0, 0)
VALUES = draw_implicit(PLAN, 0)


def build(models, plan=PLAN, values=VALUES):
    output = asyncio.run(build_user(plan, values, SETTINGS, models, lambda stage: None))
    files = {name.rpartition("/")[2]: data for name, data in output.files.items()}
    return files, Gold.model_validate_json(files["gold.json"]), output.summary


def spoiling(spoil):
    """Models whose writer's replies pass through `spoil`."""
    models = fake_models()

    async def write(request):
        return ChatReply(text=spoil(request, (await models.write(request)).text))

    return replace(models, write=write)


def test_other_implicit_values_change_no_word_and_no_speech(tmp_path):
    others = {
        topic.trait.id: next(v for v in topic.options if v != VALUES[topic.trait.id])
        for topic in PLAN.topics
        if topic.trait.id in VALUES
    }
    (one, gold, _), (two, other_gold, _) = (
        build(fake_models(log=str(tmp_path / name)), values=values) for name, values in (("a", VALUES), ("b", others))
    )
    worded = [{c["key"] for c in calls(tmp_path / name) if c["request"].keys() & {"turns", "voice"}} for name in "ab"]
    assert worded[0] == worded[1] != set()
    for name in ("dialogues.json", "questions.json", "profile.json", "events.json"):
        assert one[name] == two[name]
    for key, other in zip(gold.keys, other_gold.keys, strict=True):
        assert (key.answer != other.answer) == (key.explicitness == "implicit" and not key.unanswerable)


@pytest.mark.parametrize("seed", range(6))
def test_every_key_is_borne_out_by_the_finished_history(seed):
    """Read back from the files alone, with the catalog as the only other source."""
    plan = plan_user(CATALOG, SETTINGS, VOICES, seed, 0)
    files, gold, _ = build(fake_models(), plan, draw_implicit(plan, seed))
    questions = {question["id"]: question for question in json.loads(files["questions.json"])}
    media = {one["id"]: Media.of(files[one["path"].removeprefix("media/")]) for one in json.loads(files["media.json"])}
    said = {
        one["id"]: one["messages"][0]["text"]
        for session in json.loads(files["dialogues.json"])
        for one in session["rounds"]
    }
    said |= {truth.round: truth.speech for truth in gold.media if truth.speech}
    assert len(gold.keys) == 17
    assert len({(key.task, key.explicitness) for key in gold.keys}) == 8
    for key in gold.keys:
        trait = next(trait for trait in CATALOG.traits if trait.id == key.trait)
        right = questions[key.question]["options"]["ABCD".index(key.answer)]["text"]
        value = next((value for value in trait.values if right in (value.label, *value.recommendations)), None)
        assert key.evidence
        if key.unanswerable:
            assert right == "the history does not say"
            assert all(cue.trait != trait.id for truth in gold.media for cue in truth.cues)
        elif key.explicitness == "explicit":
            assert value.fact.split("{other}")[-1] in said[key.evidence[0]]
        else:
            assert len(key.evidence_media) == SETTINGS.recurrences
            for medium in map(media.get, key.evidence_media):
                if trait.heard:
                    assert fake_models().hear.HearRequest(HearRequest(audio=medium, sounds=(value.sound,))).name
                else:
                    assert shown(medium)["edge"] == value.thing.name


def test_a_user_keeps_one_voice_and_a_voice_message_has_no_text(tmp_path):
    files, gold, _ = build(fake_models(log=str(tmp_path / "log")))
    assert {c["request"]["voice"] for c in calls(tmp_path / "log") if "voice" in c["request"]} == {PLAN.person.voice}
    rounds = {one["id"]: one for session in json.loads(files["dialogues.json"]) for one in session["rounds"]}
    assert {rounds[truth.round]["messages"][0]["text"] for truth in gold.media if truth.speech} == {None}


def test_a_word_of_any_value_is_rewritten_even_a_false_one():
    topic = next(topic for topic in PLAN.topics if topic.trait.id in VALUES and topic.trait.kind == "habit")
    word = next(value for value in topic.trait.values if value != VALUES[topic.trait.id]).words[0].rstrip("*")
    files, gold, summary = build(
        spoiling(
            lambda request, text: (
                f"{word.upper()}, {text}"
                if request.temperature < 0.65 and "Reword" not in request.turns[0].text
                else text
            )
        )
    )
    assert summary["remade"]["leak"] >= 41
    assert not gold.drops
    assert word.upper().encode() not in b"".join(files[name] for name in ("dialogues.json", "gold.json"))


def test_a_session_that_cannot_be_written_is_dropped_with_its_questions():
    topic = next(topic for topic in PLAN.topics if topic.stated and topic.trait.kind == "person")
    files, gold, _ = build(spoiling(lambda request, text: "Hm." if topic.fact in request.turns[-1].text else text))
    lost = {session.id for session in PLAN.sessions if session.topic is topic}
    assert {one["id"] for one in json.loads(files["dialogues.json"])} == {one.id for one in PLAN.sessions} - lost
    drops = {(drop.what, drop.trait, drop.reason) for drop in gold.drops}
    assert {
        ("session", topic.trait.id, "too_short"),
        ("question", topic.trait.id, "session_dropped"),
    } <= drops
    assert not any(round_[:3] in lost for key in gold.keys for round_ in key.evidence)


def test_a_message_that_keeps_overrunning_gives_up_its_event_early():
    models = fake_models()

    async def write(request):
        return (await models.write(request)).model_copy(update={"cut": "user's next" in request.turns[0].text})

    _, gold, summary = build(replace(models, write=write))
    assert summary["remade"]["cut"] == 8 * 3 * 2, "sessions, events, overruns"
    assert Counter(drop.reason for drop in gold.drops if drop.what == "session") == {"cut": 8}


def test_a_question_that_cannot_be_worded_is_dropped_and_a_profile_is_an_error():
    _, gold, _ = build(spoiling(lambda request, text: "Who is that?" if "What colour" in text else text))
    assert Counter(drop.reason for drop in gold.drops) == {"wording_failed": 2}
    with pytest.raises(Unwritable, match="no profile passed"):
        build(fake_models(say="Hm."))


@pytest.mark.parametrize("heard", [False, True])
def test_an_unverified_cue_is_remade_then_drops_its_whole_refusal_group(heard):
    topic = next(one for one in PLAN.topics if one.group and one.trait.id in VALUES and one.trait.heard == heard)
    value = VALUES[topic.trait.id]
    _, gold, summary = build(fake_models(blind_to=[(value.sound or value.thing).name]))
    assert Counter(drop.reason for drop in gold.drops) == {"cue_not_verified": 1, "companion_dropped": 3}
    assert summary["remade"]["cue_not_heard" if heard else "cue_not_seen"] == SETTINGS.attempts * SETTINGS.recurrences
    assert all(key.group != topic.group for key in gold.keys)


def test_a_fact_that_cannot_be_made_out_in_speech_is_not_asked_about():
    async def mumble(request):
        return Transcript(text="mumble")

    _, gold, _ = build(replace(fake_models(), transcribe=mumble))
    spoken = {session.topic.trait.id for session in PLAN.sessions if 0 in session.sounds}
    assert {drop.trait for drop in gold.drops if drop.reason == "speech_unclear"} == spoken != set()


@pytest.mark.parametrize(("trait", "name", "value"), [("pet", "a dog", "dog"), ("instrument", "a flute", "flute")])
def test_screening_names_the_values_that_are_not_recognised(trait, name, value):
    job = Screening(next(one for one in CATALOG.traits if one.id == trait), 0.2, -12, "male-1")
    assert asyncio.run(screen(job, fake_models(blind_to=[name]), lambda stage: None)).summary == [f"{trait}/{value}"]
