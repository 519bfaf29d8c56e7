"""The unit that makes a user and their twin, run without Ray."""

import asyncio
import json
from collections import Counter
from dataclasses import replace
from types import SimpleNamespace

import pytest
from fakes import calls, fake_models, kind_of, shown

from cueforge.configs.loading import load_config
from cueforge.factory import forecast
from cueforge.factory.assembly import users
from cueforge.factory.assembly.users import UserJob, make_user
from cueforge.factory.catalog.loading import load_catalog
from cueforge.factory.planner import Planner
from cueforge.factory.planning.truth import Truth, draw_truths
from cueforge.factory.text.writing import WritingError
from cueforge.models.protocols import ChatReply, HearRequest, Media, Pick, Transcript
from cueforge.schemas import Gold
from cueforge.schemas.words import content

CATALOG, SETTINGS = load_catalog(None), load_config("cpu").generate
PLAN = Planner(CATALOG, SETTINGS, 0).plan(0)
TRUTH, TWIN = draw_truths(PLAN)


def build(models, plan=PLAN, settings=SETTINGS):
    """The user and the twin, each read back from the files alone."""
    output = asyncio.run(make_user(UserJob(plan, settings), models, lambda stage: None))
    made = []
    for entry in output.summary["entries"]:
        files = {name.rpartition("/")[2]: data for name, data in output.files.items() if f"/{entry['id']}/" in name}
        rounds = [one for session in json.loads(files["dialogues.json"]) for one in session["rounds"]]
        gold = Gold.model_validate_json(files["gold.json"])
        made.append(
            SimpleNamespace(
                files=files,
                gold=gold,
                remade=output.summary["remade"],
                media={
                    one["id"]: Media.of(output.files[f"public/{one['path']}"])
                    for one in json.loads(files["media.json"])
                },
                questions={one["id"]: one for one in json.loads(files["questions.json"])},
                typed={one["id"]: one["messages"][0]["text"] for one in rounds},
                spoken={truth.round: truth.speech for truth in gold.media if truth.speech},
                dropped=Counter(drop.reason for drop in gold.drops if drop.what == "question"),
            )
        )
    return made


def spoiling(spoil, role="write"):
    """Models whose replies in one role pass through `spoil`."""
    models = fake_models()

    async def chat(request):
        return ChatReply(text=spoil(request, (await models.write(request)).text))

    return replace(models, **{role: chat})


def test_a_twin_has_the_same_words_speech_and_options_but_other_answers():
    own, twin = build(fake_models())
    for name in ("dialogues.json", "questions.json", "profile.json", "events.json"):
        assert own.files[name] == twin.files[name]
    assert own.spoken == twin.spoken != {}
    cued = {truth.medium for truth in own.gold.media if any(cue.role != "subject" for cue in truth.cues)}
    assert {name for name in own.media if own.media[name] != twin.media[name]} == cued != set()
    for key, other in zip(own.gold.keys, twin.gold.keys, strict=True):
        assert (key.answer != other.answer) == (key.explicitness == "implicit" and not key.unanswerable)


def test_no_writer_judge_or_speaker_is_asked_anything_that_depends_on_an_implicit_value(tmp_path, monkeypatch):
    alone = SETTINGS.model_copy(update={"twins": False})
    build(fake_models(log=str(tmp_path / "a")), settings=alone)
    monkeypatch.setattr(users, "draw_truths", lambda plan: (Truth(PLAN.user, TWIN.ranked), TRUTH))
    build(fake_models(log=str(tmp_path / "b")), settings=alone)
    worded = [{c["key"] for c in calls(tmp_path / name) if c["request"].keys() & {"turns", "voice"}} for name in "ab"]
    assert worded[0] == worded[1] != set()
    assert {c["key"] for c in calls(tmp_path / "a")} != {c["key"] for c in calls(tmp_path / "b")}


@pytest.mark.parametrize(
    ("preset", "language", "index"),
    [("cpu", "en", 0), ("cpu", "zh", 1), pytest.param("gpu", "en", 2, marks=pytest.mark.slow)],
)
def test_every_key_is_borne_out_by_the_finished_history(preset, language, index):
    settings = load_config(preset).generate.model_copy(update={"twins": True, "plain_voice_messages": 1})
    plan = Planner(load_catalog(None, language), settings, 0).plan(index)
    topics = {topic.trait.id: topic for topic in plan.topics}
    for user in build(fake_models(), plan, settings):
        assert len(user.gold.keys) == len(plan.questions)
        said = user.typed | user.spoken
        for key in user.gold.keys:
            topic, option = topics[key.trait], user.questions[key.question]["options"]["ABCD".index(key.answer)]
            right = option["text"] or shown(user.media[option["image"]])["subject"]
            values = [
                value
                for value in topic.trait.values
                if right in (value.label, *value.recommendations)
                or right in [thing.name for thing in (value.thing, value.picture, value.gift) if thing]
            ]
            assert key.evidence
            if key.unanswerable:
                assert right in ("the history does not say", "聊天记录里没有提到")
                assert topic.absent == all(cue.trait != key.trait for one in user.gold.media for cue in one.cues) or (
                    topic.stated
                )
            elif key.explicitness == "explicit":
                assert values[0].fact.replace("{other}", topic.other) in said[key.evidence[0]]
            else:
                assert len({round_[:3] for round_ in key.evidence}) == settings.recurrences
                for medium in map(user.media.get, key.evidence_media):
                    if sound := values[0].sound:
                        assert fake_models().hear.HearRequest(HearRequest(audio=medium, sounds=(sound,))).name
                    else:
                        assert shown(medium)["edge"] == values[0].thing.name
        true = {
            (cue.trait, cue.description) for one in user.gold.media for cue in one.cues if one.round and not cue.decoy
        }
        decoys = {(cue.trait, cue.description) for one in user.gold.media for cue in one.cues if cue.decoy}
        assert (len(decoys), decoys & true) == (6 if preset == "gpu" else 0, set())


@pytest.mark.parametrize("language", ["en", "zh"])
def test_a_lure_lacks_something_that_its_companions_say(language):
    plans = Planner(load_catalog(None, language), load_config("gpu", [("generate.users", 4)]).generate, 0).plans()
    lures = [topic for plan in plans for topic in plan.topics if topic.unanswerable and topic.stated]
    assert len({topic.group.subtype for topic in lures}) == 7
    assert all(topic.premise and not topic.premise & content(topic.fact) for topic in lures)


def test_the_dry_run_counts_the_calls_that_are_made(tmp_path):
    own, _ = build(fake_models(log=str(tmp_path / "log")))
    made = Counter(tuple(call["request"])[:2] for call in calls(tmp_path / "log"))
    expected = forecast.calls([PLAN], SETTINGS)
    seen = [topic.trait for topic in PLAN.topics if topic.trait.seen]
    screened, scenes = sum(len(trait.values) for trait in seen), sum(one.kind in ("habit", "item") for one in seen)
    assert made["turns", "max_tokens"] == expected["write"] + expected["judge"] + sum(own.remade.values())
    assert made["place", "subject"] + made["scene", "place"] == expected["draw"] - screened - scenes
    assert made["image", "boxes"] == expected["spot"] - screened
    assert made["audio", "language"] == expected["transcribe"]
    planned = forecast.counts([PLAN], SETTINGS)
    assert planned["photos"] + planned["voice messages"] + planned["option pictures"] == 2 * len(own.media)


def test_a_user_keeps_one_voice_and_a_voice_message_has_no_text(tmp_path):
    own, _ = build(fake_models(log=str(tmp_path / "log")))
    assert {c["request"]["voice"] for c in calls(tmp_path / "log") if "voice" in c["request"]} == {PLAN.person.voice}
    assert {own.typed[round_] for round_ in own.spoken} == {None}
    assert any(truth.speech and not truth.cues for truth in own.gold.media)
    levels = {cue.decibels for truth in own.gold.media for cue in truth.cues} - {None}
    assert len(levels) > 1
    assert all(-14 <= level <= -10 for level in levels)


def test_each_photo_is_drawn_from_its_portraits_and_no_option_is(tmp_path):
    own, twin = build(fake_models(log=str(tmp_path / "log")))
    portraits = {(one.description, one.sha256) for one in own.gold.portraits + twin.gold.portraits}
    assert {one.name for one in own.gold.portraits} == {None} | {t.other for t in PLAN.topics if t.trait.seen} - {""}
    neutral = {thing.name for things in CATALOG.clutter.values() for thing in things}
    for request in (call["request"] for call in calls(tmp_path / "log") if "place" in call["request"]):
        thing = request.get("thing") or request["subject"]
        portrait = request.get("portrait") or request.get("subject_portrait")
        if request["place"] and thing and thing["name"] not in neutral:
            assert (thing["name"], portrait["sha256"]) in portraits
        else:
            assert portrait is None
    assert not {one.sha256 for one in own.media.values()} & {digest for _, digest in portraits}


def test_a_later_event_is_written_knowing_the_earlier_ones(tmp_path):
    own, _ = build(fake_models(log=str(tmp_path / "log")))
    asked = [call["request"]["turns"][-1]["text"] for call in calls(tmp_path / "log") if "turns" in call["request"]]
    events = json.loads(own.files["events.json"])
    ((commonest, _),) = Counter(event["trait"] for event in events).most_common(1)
    first, second, *_ = (event for event in events if event["trait"] == commonest)
    assert any(f"Earlier: {first['text']} {second['text']}\n" in text for text in asked)


def test_a_word_of_any_value_is_rewritten_even_a_false_one():
    topic = next(topic for topic in PLAN.topics if not topic.explicit and not topic.group)
    true = {truth.value(topic) for truth in (TRUTH, TWIN)}
    word = next(value for value in topic.trait.values if value not in true).words[0].rstrip("*").upper()
    own, _ = build(spoiling(lambda request, text: f"{word}, {text}" if request.temperature < 0.65 else text))
    assert own.remade["leak"] >= 51
    assert not own.gold.drops
    assert word.encode() not in b"".join(own.files.values())


def test_a_hint_that_only_the_judge_sees_is_rewritten():
    unjudged, _ = build(replace(fake_models(), judge=None), settings=SETTINGS.model_copy(update={"judge": False}))
    hint = json.loads(unjudged.files["events.json"])[0]["text"]

    def judge(request, text):
        secret = request.turns[0].text.splitlines()[1]
        return secret if hint in request.turns[-1].text else "**None.**"

    own, _ = build(spoiling(judge, "judge"))
    assert hint.encode() in unjudged.files["dialogues.json"] + unjudged.files["gold.json"]
    assert hint.encode() not in own.files["dialogues.json"] + own.files["gold.json"]
    assert own.remade["judged_leak"] > 0


def test_an_explicit_items_colour_is_no_secret():
    item = next(topic for topic in PLAN.topics if topic.stated and topic.trait.kind == "item")

    def judge(request, text):
        assert item.stated.label not in request.turns[0].text.split(", ")
        return item.stated.label

    assert not build(spoiling(judge, "judge"))[0].gold.drops


def test_a_generators_stray_cue_is_drawn_again_then_drops_its_trait():
    topic = next(one for one in PLAN.topics if one.trait.seen and not one.explicit and not one.group)
    stray, models = topic.trait.values[0].thing.name, fake_models()

    async def draw(request):
        return (await models.draw(request)).model_copy(update={"exact": False})

    async def spot(request):
        return Pick(name=stray) if request.anywhere and stray in request.names else await models.spot(request)

    own, _ = build(replace(models, draw=draw, spot=spot), settings=SETTINGS.model_copy(update={"attempts": 4}))
    assert own.remade["stray_cue"] >= 4
    assert {(drop.trait, drop.reason) for drop in own.gold.drops} == {(topic.trait.id, "stray_cue")}


def test_a_photo_with_no_cue_gets_a_neutral_thing_by_the_same_edit():
    settings = SETTINGS.model_copy(update={"plain_photos": 2, "sessions": 12})
    own, _ = build(fake_models(), Planner(CATALOG, settings, 0).plan(0), settings)
    photos = [truth for truth in own.gold.media if truth.round and truth.medium.endswith("image")]
    plain = [truth for truth in photos if all(cue.role != "edge" for cue in truth.cues)]
    assert len(plain) >= 2 and all(truth.edited for truth in photos)
    neutral = {thing.name for things in CATALOG.clutter.values() for thing in things}
    assert {shown(own.media[truth.medium])["edge"] for truth in plain} <= neutral


def test_only_a_question_that_rests_on_cues_has_a_cue_type():
    own, _ = build(fake_models())
    types = {topic.trait.id: topic.trait.cue_type for topic in PLAN.topics}
    for key in own.gold.keys:
        assert key.cue_type == (types[key.trait] if key.explicitness == "implicit" and not key.unanswerable else None)
    assert any(key.cue_type for key in own.gold.keys)


def test_a_judge_without_a_verdict_passes_nothing():
    own, _ = build(spoiling(lambda request, text: "Nonetheless, hard to say.", "judge"))
    assert Counter(drop.reason for drop in own.gold.drops if drop.what == "session") == {"judge_unclear": 10}


def test_a_session_that_cannot_be_written_is_dropped_with_its_questions():
    topic = next(topic for topic in PLAN.topics if topic.stated and topic.trait.kind == "person")
    own, _ = build(spoiling(lambda request, text: "Hm." if topic.fact in request.turns[-1].text else text))
    lost = {session.id for session in PLAN.sessions if session.topic is topic}
    assert {round_[:3] for round_ in own.typed} == {one.id for one in PLAN.sessions} - lost
    drops = {(drop.what, drop.trait, drop.reason) for drop in own.gold.drops}
    assert {("session", topic.trait.id, "too_short"), ("question", topic.trait.id, "session_dropped")} <= drops
    assert not any(round_[:3] in lost for key in own.gold.keys for round_ in key.evidence)


def test_a_message_that_keeps_overrunning_gives_up_its_event_early():
    models = fake_models()

    async def write(request):
        return (await models.write(request)).model_copy(update={"cut": kind_of(request) == "reply"})

    own, _ = build(replace(models, write=write))
    assert own.remade["cut"] == 10 * 4 * 2, "sessions, events, overruns"


def test_a_question_that_cannot_be_worded_is_dropped_and_a_profile_is_an_error():
    stem = next(one.stem for one in PLAN.questions if not one.topic.group)
    own, _ = build(spoiling(lambda request, text: "Who is that?" if text == stem else text))
    assert own.dropped == {"wording_failed": sum(one.stem == stem for one in PLAN.questions)}
    with pytest.raises(WritingError, match="no profile passed"):
        build(fake_models(say="Hm."))


@pytest.mark.parametrize("heard", [False, True])
def test_a_twins_unverified_cue_is_remade_then_drops_the_whole_refusal_group_for_both(heard):
    topic = next(t for t in PLAN.topics if t.group and t.trait.id in TWIN.ranked and t.trait.heard == heard)
    value = TWIN.value(topic)
    for user in build(fake_models(blind_to=[(value.sound or value.thing).name])):
        assert user.dropped == {"cue_not_verified": 1, "companion_dropped": 3}
        assert user.remade["cue_not_heard" if heard else "cue_not_seen"] == SETTINGS.attempts * SETTINGS.recurrences
        assert all(key.group != topic.group.id for key in user.gold.keys)


def test_a_question_with_an_unrecognised_picture_is_dropped_with_its_pictures():
    question = next(one for one in PLAN.questions if one.things)
    cues = {truth.value(question.topic).thing for truth in (TRUTH, TWIN)}
    own, _ = build(fake_models(blind_to=[next(thing.name for thing in question.things if thing not in cues)]))
    assert own.dropped == {"option_not_verified": 1}
    assert not any(name.startswith(question.id) for name in own.media)


def test_a_fact_that_cannot_be_made_out_in_speech_is_not_asked_about():
    async def mumble(request):
        return Transcript(text="mumble")

    own, _ = build(replace(fake_models(), transcribe=mumble))
    spoken = {session.topic.trait.id for session in PLAN.sessions if 0 in session.voices}
    assert {drop.trait for drop in own.gold.drops if drop.reason == "speech_unclear"} == spoken != set()


def test_later_events_and_the_first_voices_do_not_wait_for_a_dialogue_to_pass():
    models, events, spoken = fake_models(), set(), []

    async def write(request):
        if kind_of(request) == "event":
            events.add(request.seed)
        return await models.write(request)

    async def speak(request):
        spoken.append(request)
        return await models.speak(request)

    async def judge(request):
        async with asyncio.timeout(30):
            while len(events) < len(PLAN.sessions) or not spoken:
                await asyncio.sleep(0.01)
        return await models.judge(request)

    assert len({one.topic.trait.id for one in PLAN.sessions}) < len(PLAN.sessions)
    own, _ = build(replace(models, write=write, speak=speak, judge=judge))
    assert sorted(request.text for request in spoken) == sorted(own.spoken.values())
