# ruff: noqa: RUF001 (replies in Chinese have full-width punctuation)
"""Thinking, and cut, empty or unreadable replies, on their way through a worker and its journal."""

import asyncio

import pytest
from handmade import handmade

from cueforge.cluster.journal import Journal
from cueforge.cluster.units import Output, Unit
from cueforge.cluster.worker import Route, Worker
from cueforge.configs.evaluation import Evaluate
from cueforge.evaluate.answering.asking import QuestionAsker
from cueforge.evaluate.answering.history import History
from cueforge.evaluate.answering.judge import judge
from cueforge.evaluate.common.meter import metered
from cueforge.models.protocols import ChatReply, ChatRequest, ModelError, Turn
from cueforge.schemas import load_split
from cueforge.schemas.base import fingerprint
from cueforge.schemas.io.store import Store
from cueforge.schemas.records.gold import Key

pytestmark = pytest.mark.usefixtures("fast_evaluation")
ROLES = "answer", "judge", "see", "write"
REQUEST = ChatRequest(turns=(Turn(role="user", text="?"),), max_tokens=9)
KEY = Key(question="q", task="t", explicitness=None, answer="Oslo")


def run(folder, use, *replies):
    """Return what `use` makes of models that give these replies in turn and then the last, and the limits asked for."""
    limits, results = [], []

    async def send(call):
        limits.append(call.request.max_tokens)
        reply = replies[min(len(limits), len(replies)) - 1]
        if isinstance(reply, Exception):
            raise reply
        return ChatReply(text=reply, output_tokens=5) if isinstance(reply, str) else reply

    async def work(job, models, tick):
        results.append(await use(models))
        return Output()

    worker = Worker(Store(folder), dict.fromkeys(ROLES, Route("model", send)))
    outcome, _ = asyncio.run(worker.run(Unit("unit", work, None, ROLES, "scope", "1", {})))
    return outcome.error or results[0], limits


def cut(text, tokens=64):
    return ChatReply(text=text, cut=True, output_tokens=tokens)


@pytest.fixture(scope="module")
def user(tmp_path_factory):
    return load_split(handmade(tmp_path_factory.mktemp("one"), users=1)).users[0]


@pytest.fixture(params=["options", "free text"])
def answer(request, user):
    question = user.questions()[0]
    question = question if request.param == "options" else question.model_copy(update={"options": ()})

    async def ask(models):
        asker = QuestionAsker(History(user, {}, "en"), Evaluate(), "en", "Answer.", None, metered(models).answer)
        return (await asker.ask(question, [], 0))[0]

    return ask


def judging(scoring="LongMemEval"):
    return lambda models: judge(metered(models).judge, scoring, "Where?", KEY, "Oslo", 64)


@pytest.mark.parametrize("role", ROLES)
def test_no_role_sees_thinking_whether_the_reply_is_fresh_or_replayed(tmp_path, role):
    for calls in (1, 0):
        reply, limits = run(tmp_path, lambda models: getattr(models, role)(REQUEST), "<think>A cat?</think>A plant")
        assert (reply.text, len(limits)) == ("A plant", calls)


@pytest.mark.parametrize("failure", [cut(""), ChatReply(text=""), cut("<think>Hm")])
def test_a_failure_in_an_older_journal_is_asked_again_and_the_new_reply_wins(tmp_path, failure):
    async def journal_it():
        journal = Journal(Store(tmp_path), "scope", print)
        journal.put(fingerprint("model", "ChatRequest", REQUEST), failure.model_dump_json().encode())
        await journal.flush()

    asyncio.run(journal_it())
    (old,) = tmp_path.glob(".work/journal-1/scope/*")
    for name, calls in (("0", 1), ("0", 0), ("z", 0)):  # read before the new segment, and after it
        old = old.rename(old.with_name(name))
        reply, limits = run(tmp_path, lambda models: models.see(REQUEST), "A plant")
        assert (reply.text, len(limits)) == ("A plant", calls)


@pytest.mark.parametrize("begun", ["", "A. A violin: the history has no", 'Say "Not mentioned" if', "◁think▷A"])
def test_a_cut_answer_is_asked_for_again_and_both_calls_cost_and_replay(tmp_path, answer, begun):
    for asked in ([64, 1024], []):
        outcome, limits = run(tmp_path, answer, cut(begun), "◁think▷The answer is A.◁/think▷C")
        assert (outcome.status, outcome.choice, outcome.cut, limits) == ("ok", "C", False, asked)
        assert (outcome.cost.calls, outcome.cost.output_tokens) == (2, 69)


@pytest.mark.parametrize(
    ("reply", "says", "asked"),
    [
        (cut("B. The photos"), "raise evaluate.answer_tokens", [64, 1024, 8192]),
        (cut("", 5000), "raise evaluate.answer_tokens", [64]),
        ("", "is empty", [64]),
        ("<think>B</think>", "is empty", [64]),
    ],
)
def test_an_answer_that_stays_cut_or_empty_is_an_error_that_the_next_run_asks_again(
    tmp_path, answer, reply, says, asked
):
    outcome, limits = run(tmp_path, answer, reply)
    assert (outcome.status, outcome.choice, limits) == ("error", None, asked)
    assert says in outcome.error
    outcome, limits = run(tmp_path, answer, "C")
    assert (outcome.choice, limits) == ("C", asked[-1:])


def test_a_larger_limit_that_the_model_refuses_names_both_causes(tmp_path, answer):
    error, _ = run(tmp_path, answer, cut("B. The"), ModelError("no room"))
    assert error == "a reply was cut, and asking again for 1024 tokens failed: no room"


@pytest.mark.parametrize("first", [cut(""), cut("B. No wait, the"), "Hard to say."])
def test_a_cut_or_unreadable_verdict_is_asked_for_again(tmp_path, first):
    for calls in (2, 0):
        verdict, limits = run(tmp_path, judging(), first, "A")
        assert (verdict.score, verdict.status, verdict.cost.calls, len(limits)) == (1, "ok", 2, calls)


@pytest.mark.parametrize(("reply", "says"), [(cut("B. It"), "is cut"), ("", "is empty"), ("A or B", "cannot be read")])
def test_a_verdict_that_stays_unusable_is_an_error_that_the_next_run_asks_again(tmp_path, reply, says):
    assert says in run(tmp_path, judging(), reply)[0]
    verdict, limits = run(tmp_path, judging(), "A")
    assert (verdict.score, len(limits)) == (1, 1)


VERDICTS = {
    ("LongMemEval", 1): [
        "Yes, the reply is right.",
        "Correct",
        "✅ **Correct.**",
        "The reply is correct.",
        "The response is correct because it names Oslo, not Lima.",
        "The reply matches the reference answer.",
        "Yes. There is no difference between them.",
        "A. Yes, the reply is right.",
        "Verdict: Yes",
        "I think the reply is right.",
        "Yes. I don't think the reply is wrong.",
        "Both name Oslo. Therefore, the answer is correct.",
        "The reply says Oslo, and so does the reference. So yes, it is right.",
        '{"mark": "A"}',
        "是的，回答正确。",
    ],
    ("LongMemEval", 0): [
        "No, the reply names another city.",
        "No. The correct answer is Oslo.",
        "The reply is not right",
        "The reply isn't correct.",
        "Incorrect",
        "Wrong. It says Lima.",
        "Not correct.",
        "The reply does not match the reference.",
        "B\n\nThe reply is right about the country but not the city.",
        "不正确",
    ],
    ("LongMemEval", None): [
        "Yes and no.",
        "The reply is correct as far as the month goes.",
        "I don't think the reply is right.",
        "I don't think the reply is wrong.",
        "I would not say the reply is correct.",
        "I doubt the reply is right.",
        "It is not the case that the reply is correct.",
        "Nothing in the reply is correct.",
        "None of the reply is right.",
        "Only half of the answer is correct.",
        "The reply gets the month, and that is correct. The day differs.",
        "The reference says Oslo. That is correct. The reply says Lima.",
        "Right, the reply gives another city.",
        "Yes, the reply is wrong.",
        "No, the reply is right.",
        "The reply is partly right.",
        "The reply is right, but only in part.",
        "I cannot tell whether the reply is right.",
        "Is the reply right?",
        "The correct answer is Oslo.",
        "Correct answer: Oslo",
        "There is no reference.",
    ],
    ("Mem-Gallery", 1): ["The reply says the same as the reference.", "Correct."],
    ("Mem-Gallery", 0.5): ["The reply is partly right, or hedged.", "C. It is right about the country alone."],
    ("Mem-Gallery", 0): ["The reply is wrong.", "E. It is wrong: there is no mention of Oslo."],
}


@pytest.mark.parametrize(
    ("scoring", "score", "said"), [(*key, said) for key, replies in VERDICTS.items() for said in replies]
)
def test_a_verdict_is_read_in_a_sentence(tmp_path, scoring, score, said):
    verdict, _ = run(tmp_path, judging(scoring), said)
    assert "cannot be read" in verdict if score is None else verdict.score == score
