"""A request that an endpoint rejects or never answers gives the right kind of error, and harms no other call."""

import asyncio
import threading

import pytest
from endpoint import chat, completion, endpoint, model, once, refusal, replies, stream

from cueforge.cluster.serving import Replica
from cueforge.models import protocols as p
from cueforge.schemas.records.catalog import Thing

SAY = p.SpeakRequest(text="Hello.", voice="nova", seed=1)
DRAW = p.DrawRequest(place=None, subject=Thing(name="a cat"), seed=1)


@pytest.mark.parametrize(
    ("text", "finish"),
    [(None, "stop"), (" \n", "stop"), ("", "insufficient_system_resource"), ("A", "tool_calls"), ("A", "other")],
)
def test_an_empty_reply_or_an_odd_end_is_retried_and_then_an_error(text, finish):
    error, tries = once(completion(text, finish), retries=2)
    assert isinstance(error, p.ModelError) and tries == 3


@pytest.mark.parametrize(
    ("role", "request_", "response"),
    [
        ("answer", None, completion(None, refusal="I cannot help with that.")),
        ("answer", None, completion([{"type": "refusal", "refusal": "No."}])),
        ("answer", None, completion("A", "content_filter")),
        ("answer", None, completion(None, "content_filter: PROHIBITED_CONTENT")),
        ("answer", None, refusal("The response was filtered.", code="content_filter")),
        ("answer", None, refusal("Input data may contain inappropriate content.", code="data_inspection_failed")),
        ("answer", None, refusal("Your prompt was flagged as potentially violating our usage policy.")),
        ("answer", None, (200, {"promptFeedback": {"blockReason": "OTHER"}})),
        ("answer", None, stream({"error": {"code": "data_inspection_failed"}})),
        ("answer", None, (403, {"error": "Content violates usage guidelines. Failed check: SAFETY_CHECK_TYPE_BIO"})),
        ("answer", None, refusal("Violated guardrail policy")),
        ("answer", None, refusal("input new_sensitive (1026)", 422)),
        ("answer", None, refusal("No.", 500, code="data_inspection_failed")),
        ("answer", None, refusal("This breaks our usage policies. Your account may be suspended.", 403)),
        ("draw", DRAW, refusal("Your request was rejected by the safety system.", code="moderation_blocked")),
        ("draw", DRAW, (200, {"data": [{"error": {"code": "contentFilter"}}]})),
        ("speak", SAY, refusal("No.", code="content_policy_violation")),
    ],
)
def test_a_filters_refusal_is_rejected_at_once(role, request_, response):
    error, tries = once(response, request_, role)
    assert (type(error).__name__, tries) == ("Rejected", 1)


@pytest.mark.parametrize(
    ("response", "kind"),
    [
        (refusal("Your access was terminated due to violation of our usage policies.", 403), p.FatalModelError),
        (refusal("This account has been permanently suspended under our content policy.", 403), p.FatalModelError),
        (refusal("The moderation service is down.", 500), p.Unavailable),
    ],
)
def test_a_closed_account_or_a_broken_filter_is_no_refusal_of_the_content(response, kind):
    assert type(once(response, retries=0)[0]) is kind


@pytest.mark.parametrize(
    ("tokens", "options", "cut"),
    [(64, {}, True), (63, {}, False), (20, {"max_tokens": 20}, True), (64, {"max_tokens": 99}, False)],
)
def test_a_reply_with_no_finish_reason_is_cut_if_it_reaches_the_limit(tokens, options, cut):
    reply, _ = once(completion("A. A violin: the history has no", None, {"completion_tokens": tokens}), options=options)
    assert reply.cut == cut


def test_a_rejection_keeps_its_class_in_a_replica():
    with endpoint(lambda body: completion(None, refusal="No.")) as server:
        replica = Replica()
        replica._backend = model(server.url)
        assert type(asyncio.run(replica.call(chat(), "caller")).reply).__name__ == "Rejected"


def test_content_in_parts_is_joined_without_its_thinking():
    thinking = {"type": "thinking", "thinking": [{"type": "text", "text": "A?"}]}
    parts = [thinking, {"type": "text", "text": "B?", "thought": True}, {"type": "text", "text": "It is "}, "C"]
    chunks = [{"choices": [{"delta": {"content": [part]}}]} for part in parts]
    assert once(completion(parts))[0].text == "It is C"
    assert once(stream(*chunks, {"choices": [{"finish_reason": "stop"}]}))[0].text == "It is C"


@pytest.mark.parametrize(("said", "served"), [("m", None), ("", None), (None, None), ("other", "other")])
def test_a_reply_names_the_model_that_served_it_if_that_is_another(said, served):
    vector = 200, {"model": said, "data": [{"embedding": [1]}]}
    chunk = {"model": said, "choices": [{"delta": {"content": "A"}, "finish_reason": "stop"}]}
    assert once((200, completion("A")[1] | {"model": said}))[0].served == served
    assert once(stream(chunk))[0].served == served
    assert once(vector, p.EmbedRequest(text="hi"), "embed")[0].served == served


def test_a_request_larger_than_the_rate_limit_fails_alone_and_at_once():
    too_large = (*refusal("Request too large for m on tokens per min (TPM): Limit 30000, Requested 40000.", 429), "900")
    with endpoint(lambda body: too_large if "big" in str(body) else completion("A")) as server:
        error, reply = replies(model(server.url), chat("big"), chat())
    assert isinstance(error, p.ModelError) and not isinstance(error, p.FatalModelError | p.Unavailable)
    assert (reply.text, len(server.seen)) == ("A", 2)


@pytest.mark.parametrize("worked", [0, 3])
@pytest.mark.slow
def test_an_endpoint_that_hangs_is_given_up_after_two_timeouts(worked):
    ended = threading.Event()

    def respond(body):
        if "early" not in str(body):
            ended.wait()
        return completion("A")

    with endpoint(respond) as server:
        try:
            backend = model(server.url, timeout=2, concurrency=4)  # the check of the endpoint has this time too
            found = replies(backend, *[chat("early")] * worked, *[chat()] * 12, together=True)
        finally:
            ended.set()
    assert all(
        isinstance(error, p.FatalModelError) and "no reply to any request" in str(error) for error in found[worked:]
    )
    assert len(server.seen) - worked <= 4 * 3


@pytest.mark.slow
def test_a_slow_server_that_takes_one_request_at_a_time_answers_them_all():
    busy, ended = threading.Lock(), threading.Event()

    def respond(body):
        if not busy.acquire(blocking=False):  # its turn would come too late
            ended.wait()
            return completion("late")
        ended.wait(0.03)
        busy.release()
        return completion("A")

    with endpoint(respond) as server:
        try:
            found = replies(model(server.url, timeout=0.5, concurrency=8), *[chat()] * 8, together=True)
        finally:
            ended.set()
    assert [reply.text for reply in found] == ["A"] * 8
