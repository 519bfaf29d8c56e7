"""Reasoning models, and services that take only some fields, work with no options."""

import json

import numpy as np
import pytest
from backends import clip
from endpoint import chat, completion, endpoint, model, refusal, replies, stream

from cueforge.models import protocols as p
from cueforge.schemas.records.catalog import Sound

THOUGHT = 'Maybe "Not mentioned".\nUser: said so. ' * 20
# How a server shows a reply that is all thinking, and how it shows a whole one.
FORMS = {
    "hidden": (completion(None, "length"), completion("C")),
    "field": (completion("", "length", reasoning_content=THOUGHT), completion("C", reasoning_content=THOUGHT)),
    "counted": (completion("The", "length", {"completion_tokens_details": {"reasoning_tokens": 63}}), completion("C")),
    "in the total": (completion("The", "length", {"total_tokens": 71}), completion("C")),
    "marked": (completion(f"<think>{THOUGHT}", "length"), completion(f"<think>{THOUGHT}</think>C")),
    "opened by the template": (completion(THOUGHT, "length"), completion(f"{THOUGHT}</think>C")),
    "parts": (completion([{"type": "thinking", "thinking": THOUGHT}], "length"), completion([{"text": "C"}])),
    "refused": (refusal("Could not finish the message because model output limit was reached."), completion("C")),
}


def thinker(form="field", needs=500, takes=10**6, status=400):
    def respond(body):
        if body["max_tokens"] > takes:
            return refusal("Request too large" if status == 429 else "max_tokens is above the supported range", status)
        return FORMS[form][body["max_tokens"] >= needs]

    return respond


def limits(server):
    return [seen.body["max_tokens"] for seen in server.seen]


@pytest.mark.parametrize("form", FORMS)
def test_a_model_that_thinks_gets_room_and_keeps_it(form):
    with endpoint(thinker(form)) as server:
        found = replies(backend := model(server.url), chat(stop=("\nUser:",)), chat("more"))
    assert [(reply.text, reply.cut) for reply in found] == [("C", False)] * 2
    assert limits(server)[0] == 64 and set(limits(server)[1:]) == {4096}
    assert backend.recovered_errors["calls asked again with room to think"] == 1


@pytest.mark.parametrize(
    ("needs", "takes", "status"), [(20_000, 10**6, 400), (500, 1000, 400), (1500, 1900, 429), (9000, 10_000, 422)]
)
def test_a_limit_is_found_between_the_thinking_and_the_servers_cap(needs, takes, status):
    with endpoint(thinker(needs=needs, takes=takes, status=status)) as server:
        assert [reply.text for reply in replies(model(server.url), chat(), chat("more"))] == ["C", "C"]
    assert limits(server)[-1] == limits(server)[-2], "the second call starts from what worked"


@pytest.mark.parametrize("form", ["hidden", "marked"])
@pytest.mark.parametrize("takes", [64, 2000, 10**6])
def test_thinking_that_never_ends_is_an_error(form, takes):
    with endpoint(thinker(form, needs=10**6, takes=takes)) as server:
        (error,) = replies(model(server.url), chat())
    assert isinstance(error, p.ModelError) and "thinking used up" in str(error)


def test_a_limit_that_the_user_set_is_kept():
    with endpoint(thinker()) as server:
        (error,) = replies(model(server.url, options={"max_tokens": 100}), chat())
    assert "options.max_tokens" in str(error) and set(limits(server)) == {100}


def opened_by_the_template(tokens):
    def respond(body):
        words, limit = ["Hm."] * tokens + ["</think>", "A plant"], body.get("max_completion_tokens", body["max_tokens"])
        return completion(" ".join(words[:limit]), "length" if len(words) > limit else "stop")

    return respond


def test_unmarked_thinking_that_outlasts_the_first_probe_is_no_caption():
    with endpoint(opened_by_the_template(5000)) as server:
        found = replies(model(server.url, "see"), chat("a", 40), chat("b", 40))
    assert [(reply.text, reply.cut) for reply in found] == [("A plant", False)] * 2


@pytest.mark.parametrize("field", ["max_tokens", "max_completion_tokens"])
@pytest.mark.parametrize("limit", [8, 256])
def test_unmarked_thinking_that_is_cut_at_the_users_limit_is_an_error(field, limit):
    with endpoint(opened_by_the_template(300)) as server:
        found = replies(model(server.url, "see", options={field: limit}), chat("a", 40), chat("b", 40))
    assert all(isinstance(error, p.ModelError) and "options.max_tokens" in str(error) for error in found)
    assert [seen.body[field] for seen in server.seen if seen.body[field] != limit] == [4096]


def test_a_plain_model_in_a_loop_is_probed_once():
    def respond(body):
        return completion("la " * body["max_tokens"], "length") if "photo" in str(body) else completion("OK")

    with endpoint(respond) as server:
        found = replies(model(server.url, "see"), *(chat(f"photo {n}", 2) for n in range(3)))
    assert [reply.text for reply in found] == ["la la"] * 3 and limits(server) == [2, 4096, 4096, 2, 2]


@pytest.mark.parametrize("framed", ["<|begin_of_box|>C<|end_of_box|>", "<answer>C</answer>"])
def test_a_frame_around_an_answer_does_not_make_a_model_a_thinker(framed):
    with endpoint(lambda body: completion(framed)) as server:
        assert [reply.text for reply in replies(model(server.url), chat(), chat("more"))] == ["C", "C"]
    assert limits(server) == [64, 64]


def test_a_model_that_does_not_think_is_cut_at_the_callers_limit():
    def respond(body):
        return completion("word " * min(body["max_tokens"], 99), "length" if body["max_tokens"] < 99 else "stop")

    with endpoint(respond) as server:
        found = replies(model(server.url, "see"), *(chat(str(n), 8) for n in range(5)), together=True)
    assert {(reply.text, reply.cut) for reply in found} == {(" ".join(["word"] * 8), True)}
    assert sorted(limits(server)) == [8] * 5 + [4096]


@pytest.mark.parametrize("opening", ["<think>", ""])
def test_a_stop_string_ends_the_reply_and_not_the_thinking(opening):
    def respond(body):
        whole = f"{opening}{THOUGHT}</think>Hello.\nUser: Hi."
        return completion(whole.partition("\nUser:")[0] if "stop" in body else whole)

    with endpoint(respond) as server:
        assert replies(model(server.url, "write"), chat(stop=("\nUser:",)))[0].text == "Hello."


@pytest.mark.parametrize("cut", [FORMS["field"][0], completion("I hear", "length")])
def test_a_verifier_gets_room_to_think_or_to_explain(cut):
    request = p.HearRequest(audio=clip(np.sin(np.arange(800))), sounds=(Sound(id="a", name="rain"),))
    with endpoint(lambda body: completion("1") if body["max_tokens"] > 500 else cut) as server:
        assert replies(model(server.url, "hear"), request) == [p.Pick(name="rain")]


def strict(body):
    if "max_tokens" in body:
        return refusal("Unsupported parameter: 'max_tokens' is not supported. Use 'max_completion_tokens' instead.")
    for name in "temperature", "stop", "seed":
        if name in body:
            return refusal(f"Unsupported parameter: '{name}' is not supported with this model.", param=name)
    return FORMS["hidden"][body["max_completion_tokens"] > 500]


def test_fields_that_a_model_refuses_are_changed_and_counted():
    with endpoint(strict) as server:
        backend = model(server.url)
        found = replies(backend, *(chat(str(n), stop=("\n",)) for n in range(4)), together=True)
        before = len(server.seen)
        found += replies(backend, chat())
    assert [reply.text for reply in found] == ["C"] * 5 and len(server.seen) == before + 1
    for change in "with max_completion_tokens", "without temperature", "without stop", "without seed":
        assert backend.recovered_errors[f"calls sent {change}"]


def test_a_field_that_the_user_set_is_not_dropped():
    with endpoint(strict) as server:
        assert "'temperature' is not" in str(replies(model(server.url, options={"temperature": 0.2}), chat())[0])


def test_a_refusal_that_only_quotes_the_request_changes_no_later_call():
    with endpoint(lambda body: refusal(str(body), 422) if "bad" in str(body) else completion("A")) as server:
        error, _ = replies(model(server.url), chat("bad"), chat())
    assert isinstance(error, p.ModelError)
    assert set(server.seen[-1].body) == {"model", "messages", "max_tokens", "temperature", "seed"}


def test_a_model_that_only_streams_is_streamed():
    def respond(body):
        if not body.get("stream"):
            return refusal("This model only support stream mode, please enable the stream parameter.")
        return stream({"choices": [{"delta": {"content": "C"}, "finish_reason": "stop"}]})

    with endpoint(respond) as server:
        assert replies(model(server.url), chat())[0].text == "C"


@pytest.mark.parametrize("taken", [{"type": "json_object"}, None])
def test_a_schema_goes_into_the_prompt_where_the_service_takes_none(taken):
    schema = {"type": "object", "properties": {"colour": {"type": "string"}}}

    def respond(body):
        refused = refusal("This response_format type is unavailable now")
        return completion("{}") if body.get("response_format") == taken else refused

    with endpoint(respond) as server:
        backend = model(server.url)
        found = replies(backend, chat(json_schema=schema), chat("more", json_schema=schema))
    assert [reply.text for reply in found] == ["{}"] * 2
    assert json.dumps(schema) in server.seen[-1].body["messages"][-1]["content"]
    assert (len(server.seen), backend.recovered_errors["calls sent with their JSON Schema in the prompt"]) == (
        4 - bool(taken),
        2,
    )
