"""A prompt that the server truncated is an error."""

import pytest
from endpoint import chat, completion, endpoint, model, once, refusal, replies

from cueforge.models import protocols as p

LONG = "The user walked to the old market and bought some pears. " * 1700  # about 21,000 tokens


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
