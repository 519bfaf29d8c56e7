"""Whole sessions: the outline, the checks with and without a model, and the retries."""

import asyncio
import json
from collections import Counter
from dataclasses import replace

import fakes
import pytest
import whole_sessions
from batches import in_rounds
from fakes import fake_config, fake_models
from made import made_split, settings_of

from cueforge.audit import audit
from cueforge.configs.loading import load_config
from cueforge.factory import generate
from cueforge.factory.catalog.loading import load_catalog
from cueforge.factory.planner import Planner
from cueforge.factory.planning.truth import draw_truths
from cueforge.factory.text.author import WritingError
from cueforge.factory.text.outline import write_outline
from cueforge.factory.text.session_checks import session_faults
from cueforge.factory.text.sessions import SessionAuthor
from cueforge.models.protocols import ChatReply, Rejected
from cueforge.schemas.words import Words

SETTINGS = settings_of("script", users=1)
PLAN = Planner(load_catalog(None), SETTINGS, 0).plan(0)
WITH_LURE = next(one for one in PLAN.sessions if any(topic.unanswerable for topic in one.asides.values()))
SPOKEN = next(one for one in PLAN.sessions if one.voices)


class Model:
    """The fake, with `change(record, number of earlier such calls)` applied to one kind of its replies."""

    def __init__(self, kind=None, change=None):
        self.kind, self.change, self.asked = kind, change, []

    async def __call__(self, request):
        reply = await fake_models().write(request)
        if self.kind and whole_sessions.kind_of(request) is self.kind:
            record = json.loads(reply.text)
            changed = self.change(record, len(self.asked)) if self.change else None
            self.asked.append(request)
            return changed if isinstance(changed, ChatReply) else ChatReply(text=json.dumps(record))
        return reply


def written(session, writer=None, judge=None, plan=PLAN):
    remade = Counter()
    author = SessionAuthor(writer or Model(), judge or Model(), plan, 8, remade, draws_subjects=True)
    return asyncio.run(author.dialogue(session, print)), remade


def reasons(session, change, plan=PLAN):
    messages = list(written(session, plan=plan)[0].messages)
    change(messages)
    return [fault.reason for fault in session_faults(plan, session, messages)]


def add(messages, position, text):
    messages[position] += f" {text}."


def test_sessions_vary_in_length_and_state_their_facts_at_any_turn():
    assert len({session.rounds for session in PLAN.sessions}) > 2
    assert len({session.topic_round for session in PLAN.sessions}) > 3
    assert all(len(session.facts) == 1 + len(session.asides) for session in PLAN.sessions)


def test_the_evidence_is_the_rounds_in_which_the_reader_finds_a_fact():
    def also_the_last(record, _):
        for answer in record["answers"]:
            answer["rounds"] += [WITH_LURE.rounds, 99]

    dialogue, remade = written(WITH_LURE, judge=Model(whole_sessions.answers, also_the_last))
    last = WITH_LURE.rounds - 1
    assert dialogue.evidence == {topic.trait.id: tuple(sorted({at, last})) for at, topic in WITH_LURE.facts.items()}
    assert not remade


@pytest.mark.parametrize("secret", PLAN.secrets, ids=lambda trait: trait.id)
def test_a_word_of_an_implicit_or_spare_trait_is_a_leak(secret):
    assert reasons(SPOKEN, lambda messages: add(messages, 3, secret.values[-1].words[0].rstrip("*"))) == ["leak"]


def test_each_fault_of_shape_and_form_is_found():
    fact_round, foil = WITH_LURE.topic_round, WITH_LURE.foils[WITH_LURE.topic.trait.id][0]
    spoken = 2 * next(iter(SPOKEN.voices))
    assert reasons(SPOKEN, lambda messages: None) == []
    assert reasons(SPOKEN, lambda messages: messages.extend(["Bye.", "Bye."])) == ["wrong_rounds"]
    assert reasons(SPOKEN, lambda messages: add(messages, spoken, "so " * 60)) == ["too_long"]
    assert reasons(SPOKEN, lambda messages: add(messages, 1, "Dear [Name]")) == ["placeholder"]
    assert reasons(WITH_LURE, lambda messages: add(messages, 2 * fact_round, foil.label)) == ["foil_misplaced"]
    unnamed = replace(WITH_LURE, foils={})
    messages = written(unnamed)[0].messages
    assert {fault.reason for fault in session_faults(PLAN, WITH_LURE, messages)} == {"foil_misplaced"}


def test_a_remark_keeps_its_names_and_stays_in_its_round():
    plan = Planner(load_catalog(None), settings_of("tasks", writing="sessions", rounds=4), 0).plan(0)
    session, index, remark = next(
        (session, index, remark)
        for session in plan.sessions
        for index, held in session.remarks.items()
        for remark in held
        if remark.topic.labels
    )

    def forget(messages):
        messages[2 * index] = messages[2 * index].replace(remark.claim, "something")

    assert reasons(session, forget, plan) == ["fact_not_stated"]
    assert reasons(session, lambda messages: add(messages, 1, remark.claim), plan) == ["leak"]


def test_a_faulty_session_goes_back_once_with_its_faults_and_is_then_written_afresh():
    word = PLAN.secrets[0].values[0].words[0]

    def leak_twice(record, call):
        record["rounds"][1]["assistant"] = f"Try {word}." if call < 2 else "Noted."

    writer = Model(whole_sessions.session, leak_twice)
    _, remade = written(SPOKEN, writer)
    assert [len(request.turns) for request in writer.asked] == [2, 4, 2]
    assert f'Round 2 may not use "{word.lower()}"' in writer.asked[1].turns[-1].text
    assert writer.asked[0].seed != writer.asked[2].seed and remade == {"leak": 2}


def decline(record, call):
    raise Rejected("no")


@pytest.mark.parametrize(
    ("kind", "change", "reason"),
    [
        ("session", lambda record, _: record.clear(), "malformed"),
        ("session", lambda record, _: ChatReply(text=json.dumps(record), cut=True), "cut"),
        ("session", decline, "rejected"),
        ("answers", lambda record, _: [one.update(rounds=[]) for one in record["answers"]], "fact_not_stated"),
        ("answers", lambda record, _: [one.update(option="F") for one in record["answers"][-1:]], "fact_not_stated"),
        (
            "answers",
            lambda record, _: [
                one.update(option="A")
                for one in record["answers"]
                if one["option"] == "D" and one["rounds"] != [WITH_LURE.topic_round + 1]
            ],
            "lure_spoiled",
        ),
        ("answers", lambda record, _: record["answers"].pop(), "reader_unclear"),
        ("answers", decline, "reader_declined"),
    ],
)
def test_a_session_that_never_passes_is_given_up(kind, change, reason):
    model = Model(getattr(whole_sessions, kind), change)
    with pytest.raises(WritingError) as failure:
        written(WITH_LURE, model, model)
    assert failure.value.reason == reason


def test_the_judge_is_given_the_spare_traits_and_can_refuse_a_session():
    secret = PLAN.spares[0].values[0].label

    async def judge(request):
        if fakes.kind_of(request) != "judge":
            return await Model()(request)
        assert secret in request.turns[0].text
        return ChatReply(text=secret)

    with pytest.raises(WritingError, match="judged_leak"):
        written(SPOKEN, judge=judge)


def test_json_in_a_code_fence_is_read():
    fenced = Model(whole_sessions.session, lambda record, _: ChatReply(text=f"```json\n{json.dumps(record)}\n```"))
    assert written(SPOKEN, fenced)[0] == written(SPOKEN)[0]


def test_an_outline_leaves_out_only_the_parts_that_stay_faulty():
    def leak(record, _):
        record["bio"] = record["events"][0]["event"] = f"I like {PLAN.secrets[0].values[0].words[0]}."

    writer, remade = Model(whole_sessions.outline, leak), Counter()
    outline = asyncio.run(write_outline(writer, PLAN, remade))
    assert (outline.bio, set(outline.events)) == (None, {session.id for session in PLAN.sessions[1:]})
    assert remade == {"leak": 2, "event_left_out": 1}


def test_a_session_is_told_of_earlier_events_and_of_no_later_one():
    writer, session = Model(whole_sessions.session), PLAN.sessions[5]
    written(session, writer)
    brief = writer.asked[0].turns[1].text
    assert "Errand S05." in brief and "Today: Errand S06." in brief and "Errand S07." not in brief


def test_a_prompt_lists_all_values_of_an_implicit_trait_alike():
    writer = Model(whole_sessions.session)
    written(SPOKEN, writer)
    body, words = writer.asked[0].turns[1].text.split("Words not to use")
    for trait, (true, *_) in draw_truths(PLAN)[0].ranked.items():
        values = next(one.values for one in PLAN.secrets if one.id == trait)
        assert all(value.words[0] in words for value in values) and not Words(true.words).find(body)


@pytest.mark.parametrize("language", ["en", "zh"])
def test_a_split_with_every_task_passes_the_checks_of_its_data(tmp_path, language):
    settings = settings_of("tasks", users=1, writing="sessions", rounds=4, extra_rounds=2, language=language)
    split = made_split(tmp_path, settings)
    checks = {check.name: check.status for check in audit(split, models=False).checks}
    assert [checks[name] for name in ("schema", "leaks", "threads", "cue-evidence")] == ["passed"] * 4
    assert not split.users[0].gold().drops


def test_a_batch_writer_writes_whole_sessions_unless_told_otherwise():
    batch = [("models.write", {"backend": "batch", "name": "m"})]
    assert load_config("cpu", batch).generate.writing == "sessions"
    assert load_config("cpu", [*batch, ("generate.writing", "turns")]).generate.writing == "turns"


@pytest.mark.slow
def test_a_paper_size_user_takes_at_most_ten_rounds_of_files_even_if_every_draft_fails(tmp_path):
    config = fake_config() | {"generate": load_config("api").generate.model_dump(mode="json") | {"users": 1}}
    config["generate"] |= {"image_options": 0, "max_dropped": 1}
    config["models"] |= {role: {"backend": "batch", "name": "m"} for role in ("write", "judge")}
    outlines, readings = [], Counter()

    def reply(request):
        if not (kind := whole_sessions.kind_of(request)):
            return fakes.write(request)
        record = kind(request)
        if kind is whole_sessions.outline:
            outlines.append(request)
            record["events"] = record["events"][2 - len(outlines) :]
        elif kind is whole_sessions.answers:  # a session passes at its last attempt
            facts = tuple(sorted(request.turns[1].text.split("Item")[1:], key=len)[-1].split(".")[1:2])
            readings[key := (request.turns[1].text.partition("\n\nQuestion")[2], facts)] += 1
            record["answers"][0]["option"] += "" if readings[key] >= 4 else "?"
        return record

    split, rounds = in_rounds(lambda: generate(config, tmp_path), reply)
    assert rounds == 10 and split.manifest.remade["fact_not_stated"] > 36
