"""The vllm backend with its real engine, on a tiny model with random weights."""

import asyncio
import json
from contextlib import contextmanager

import pytest
import tiny
import transformers
from backends import photo, started

from cueforge.models.protocols import ChatRequest, ModelError, Shown, Turn


def ask(text, *photos, **more):
    shown = tuple(Shown(kind="image", media=one) for one in photos)
    return ChatRequest(turns=(Turn(role="user", text=text, shown=shown),), **{"max_tokens": 8} | more)


@pytest.fixture(scope="module")
def name(tmp_path_factory):
    return tiny.chat(tmp_path_factory.mktemp("chat"))


@contextmanager
def serving(name):
    _, model = started(backend="vllm", name=name, gpus=0.1, precision="bfloat16")
    with asyncio.Runner() as runner:
        yield lambda request: runner.run(model(request))
        model._engine.result().shutdown()


@pytest.fixture(scope="module")
def call(name):
    with serving(name) as call:
        yield call


def test_it_writes_what_plain_generate_does_and_reuses_a_prefix(call, name):
    plain = transformers.AutoModelForCausalLM.from_pretrained(name, dtype="bfloat16").cuda()
    tokenizer, same = transformers.AutoTokenizer.from_pretrained(name), 0
    for number in range(12):
        text = f"{'A history that all share. ' * 4}Question {number}{'?' * number}"
        reply = call(ask(text, max_tokens=4))
        inputs = tokenizer(f"user: {text}<end_of_utterance>assistant:", return_tensors="pt").to("cuda")
        written = plain.generate(**inputs, max_new_tokens=4, do_sample=False)[0, inputs.input_ids.shape[1] :]
        # vLLM leaves out a last character whose bytes are incomplete.
        same += reply.text == tokenizer.decode(written, skip_special_tokens=True).rstrip("\ufffd").strip()
        assert (reply.prompt_tokens, reply.reused_tokens > 0) == (inputs.input_ids.shape[1], number > 0)
    assert same >= 8  # rounding to bfloat16 can turn a near tie


def test_a_sample_follows_its_seed(call):
    first, again, other = (call(ask("Go on.", temperature=1, seed=seed, max_tokens=30)).text for seed in (1, 1, 2))
    assert first == again != other


def test_a_choice_is_whole(call):
    for number in range(8):
        reply = call(ask(f"Question {number}", choices=("yes", "no", "perhaps"), max_tokens=1))
        assert reply.text in ("yes", "no", "perhaps") and not reply.cut


def test_a_reply_follows_its_schema(call):
    fields = {"pet": {"enum": ["cat", "dog"]}, "sure": {"type": "boolean"}}
    schema = {"type": "object", "properties": fields, "required": list(fields), "additionalProperties": False}
    assert json.loads(call(ask("Which pet?", json_schema=schema, max_tokens=60)).text).keys() == fields.keys()


def test_a_prompt_that_is_too_long_fails_alone(call):
    with pytest.raises(ModelError, match="do not fit its context of 256"):
        call(ask("word " * 100))
    assert call(ask("Go on.")).output_tokens > 0


def test_a_photo_reaches_the_model_even_if_the_same_words_were_read_with_another(tmp_path):
    with serving(tiny.vision(tmp_path)) as call:
        red, blue, again = (call(ask("What is it?", photo(colour))).text for colour in ("red", "blue", "red"))
    assert red == again != blue
