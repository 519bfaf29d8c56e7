"""What an endpoint refuses, cuts or never answers is an error of the right kind, and harms no other call."""

import asyncio
import threading

import numpy as np
import pytest
from endpoint import chat, completion, endpoint, model, refusal, replies, stream

from cueforge.cluster.on_ray.replica import Replica
from cueforge.models import protocols as p
from cueforge.schemas.records.catalog import Thing

SAY = p.SpeakRequest(text="Hello.", voice="nova", seed=1)
DRAW = p.DrawRequest(place="park", subject=Thing(name="a cat", cutout="x"), seed=1)
LONG = "The user walked to the old market and bought some pears. " * 1700  # about 21,000 tokens


@pytest.fixture(autouse=True)
def short_waits(monkeypatch):
    monkeypatch.setattr("cueforge.models.endpoints.client._LONGEST_WAIT", 0.01)


def once(response, request=None, role="answer", **spec):
    """The reply or the error, and the number of requests that it took."""
    with endpoint(lambda body: response) as server:
        return replies(model(server.url, role, **spec), request or chat())[0], len(server.seen)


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


def test_a_rejection_keeps_its_class_in_a_replica(monkeypatch):
    monkeypatch.setattr("cueforge.cluster.on_ray.replica.collect_seldom", lambda: None)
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


@pytest.mark.parametrize("text", [LONG, "我昨天去了老市场买了一些梨。" * 1500], ids=["en", "zh"])
@pytest.mark.parametrize("cached", [0, 2040])
def test_a_prompt_that_the_server_cut_is_an_error(text, cached):
    usage = {"prompt_tokens": 2050, "prompt_tokens_details": {"cached_tokens": cached}}
    error, _ = once(completion("A", usage=usage), chat(text))
    assert isinstance(error, p.ModelError) and "num_ctx" in str(error)


@pytest.mark.parametrize(
    ("text", "usage"),
    [
        (LONG, {"prompt_tokens": 18_700}),
        (LONG, {"prompt_tokens": 0}),
        (LONG, {"prompt_tokens": None}),
        (LONG, {"prompt_tokens": 300, "prompt_tokens_details": {"cached_tokens": 20_000}}),
        (LONG, {"prompt_tokens": 300, "cache_read_input_tokens": 20_000}),
        ("我昨天去了老市场买了一些梨。" * 1500, {"prompt_tokens": 9000}),
        ("哈" * 20_000, {"prompt_tokens": 1250}),
        (("-" * 80 + " " * 80 + "\n") * 300, {"prompt_tokens": 600}),
    ],
    ids=range(8),
)
def test_a_low_count_with_another_cause_is_no_error(text, usage):
    reply, tries = once(completion("A", usage=usage), chat(text))
    assert (reply.text, tries) == ("A", 1)


def test_a_server_that_leaves_out_cached_tokens_unsaid_is_told_from_one_that_cuts():
    def respond(body):
        return completion("A", usage={"prompt_tokens": 300 if body["messages"][0]["content"] == LONG else 21_000})

    with endpoint(respond) as server:
        found = replies(model(server.url), chat(LONG), chat(LONG))
    assert [(reply.text, reply.prompt_tokens) for reply in found] == [("A", None)] * 2
    assert len(server.seen) == 3


def counting(context, beyond="cuts"):
    """A server with a token for each word."""

    def respond(body):
        tokens = len(body["messages"][0]["content"].split())
        if tokens > context and beyond == "refuses":
            return refusal("The prompt exceeds the context length.")
        return completion("A", usage={"prompt_tokens": min(tokens, context)})

    return respond


@pytest.mark.parametrize("context", [4096, 4096 - 64, 4000])
def test_a_small_cut_at_a_usual_context_size_is_found_with_one_probe(context):
    with endpoint(counting(context)) as server:
        found = replies(model(server.url), *(chat("pears " * words) for words in (4300, 4300, 4400)))
    assert all(isinstance(error, p.ModelError) and "num_ctx" in str(error) for error in found)
    assert len(server.seen) == 4


@pytest.mark.parametrize(
    ("words", "context", "beyond"), [(4096, 8192, "cuts"), (4090, 4096, "cuts"), (4096, 4096, "refuses")]
)
def test_a_whole_prompt_near_a_usual_context_size_is_probed_once_and_answered(words, context, beyond):
    with endpoint(counting(context, beyond)) as server:
        found = replies(model(server.url), *[chat("pears " * words)] * 3, together=True)
    assert [(reply.text, reply.prompt_tokens) for reply in found] == [("A", words)] * 3 and len(server.seen) == 4


def test_a_request_larger_than_the_rate_limit_fails_alone_and_at_once():
    too_large = (*refusal("Request too large for m on tokens per min (TPM): Limit 30000, Requested 40000.", 429), "900")
    with endpoint(lambda body: too_large if "big" in str(body) else completion("A")) as server:
        error, reply = replies(model(server.url), chat("big"), chat())
    assert isinstance(error, p.ModelError) and not isinstance(error, p.FatalModelError | p.Unavailable)
    assert (reply.text, len(server.seen)) == ("A", 2)


@pytest.mark.parametrize(
    "too_long",
    [
        refusal("This model's maximum context length is 8192 tokens."),
        refusal("inputs must have less than 512 tokens", 413),
        refusal("input is too large to process", 500),
        (200, {"data": [{"embedding": [1, 0]}], "usage": {"prompt_tokens": 512}}),
    ],
)
def test_a_text_over_an_embedders_limit_is_the_mean_of_its_pieces(too_long):
    def respond(body):
        words = body["input"].split()
        vector = {"data": [{"embedding": [words.count("cats"), words.count("dogs")]}]}
        return too_long if len(words) > 600 else (200, vector | {"usage": {"prompt_tokens": len(words)}})

    with endpoint(respond) as server:
        (reply,) = replies(backend := model(server.url, "embed"), p.EmbedRequest(text="cats " * 1500 + "dogs " * 500))
    assert reply.vector == pytest.approx(np.array([3, 1]) / 10**0.5, abs=0.01)
    assert (reply.prompt_tokens, backend.troubles["texts read in pieces"]) == (2000, 1)


def test_a_text_over_a_rerankers_limit_gets_its_best_pieces_score():
    def respond(body):
        (text,) = body["documents"]
        return refusal("too long") if len(text) > 999 else (200, {"results": [{"relevance_score": text.count("Tom")}]})

    with endpoint(respond) as server:
        request = p.RerankRequest(query="Who?", text="la " * 999 + "Tom")
        assert replies(model(server.url, "rerank"), request)[0].score == 1


def test_an_embedder_that_refuses_everything_is_not_asked_for_every_piece():
    error, tries = once(refusal("no"), p.EmbedRequest(text=LONG), "embed")
    assert isinstance(error, p.ModelError) and tries < 15


@pytest.mark.parametrize("worked", [0, 3])
def test_an_endpoint_that_hangs_is_given_up_after_two_timeouts(worked):
    ended = threading.Event()

    def respond(body):
        if "early" not in str(body):
            ended.wait()
        return completion("A")

    with endpoint(respond) as server:
        try:
            backend = model(server.url, timeout=1, concurrency=4)
            found = replies(backend, *[chat("early")] * worked, *[chat()] * 12, together=True)
        finally:
            ended.set()
    assert all(
        isinstance(error, p.FatalModelError) and "no reply to any request" in str(error) for error in found[worked:]
    )
    assert len(server.seen) - worked <= 4 * 3


def test_a_slow_server_that_takes_one_request_at_a_time_answers_them_all():
    busy, ended = threading.Lock(), threading.Event()

    def respond(body):
        if not busy.acquire(blocking=False):  # its turn would come too late
            ended.wait()
            return completion("late")
        ended.wait(0.2)
        busy.release()
        return completion("A")

    with endpoint(respond) as server:
        try:
            found = replies(model(server.url, timeout=1.5, concurrency=8), *[chat()] * 8, together=True)
        finally:
            ended.set()
    assert [reply.text for reply in found] == ["A"] * 8
