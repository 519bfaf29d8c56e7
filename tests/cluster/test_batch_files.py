"""The `batch` backend on an executor: the files that it writes, and the files of replies that it reads."""

import asyncio
import json
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from backends import photo
from batches import answer_file, in_rounds, lines_of, put
from hypothesis import given, settings
from hypothesis import strategies as st
from saved import SAVERS

from cueforge.cluster.runtime import Runtime
from cueforge.cluster.units import Output, Unit, together
from cueforge.configs.loading import load_config
from cueforge.configs.model import Cluster
from cueforge.models.protocols import ChatRequest, Rejected, Shown, Turn
from cueforge.models.registry import prepare
from cueforge.schemas import CueforgeError, WaitingForReplies
from cueforge.schemas.errors import UsageError
from cueforge.schemas.io.store import Store

FILTERED = {"message": "It breaks our usage policy.", "code": "content_filter"}


def request(text, **fields):
    return ChatRequest(turns=[Turn(role="user", text=text)], max_tokens=9, **fields)


async def ask(requests, models, tick):
    async def one(asked):
        try:
            return (await models.write(request(asked) if isinstance(asked, str) else asked)).text
        except Rejected:
            return "declined"

    return Output(summary=await together(map(one, requests)))


def unit(job, name="u", work=ask, after=None):
    return Unit(name, work, job, ("write", "judge"), name, "1", {}, after, always=True)


def run(folder, *units, judge=None, **spec):
    models = load_config({"models": {"write": {"backend": "batch", "name": "org/m"} | spec, "judge": judge}}).models
    ready = prepare(models, ["write", "judge"])
    with Runtime(Cluster(), None, [ready]) as runtime:
        return runtime.run(units, ready, Store(folder))


def stop(folder, *units, **spec):
    with pytest.raises(WaitingForReplies) as raised:
        run(folder, *units, **spec)
    return raised.value


def ids(waiting):
    return {line["body"]["messages"][0]["content"]: line["custom_id"] for line in lines_of(*waiting.requests)}


def shout(asked):
    return asked.turns[0].text.upper()


def served(custom_id, text, finish="stop", **message):
    """A reply as both OpenAI and vLLM write it."""
    choice = {"index": 0, "message": {"role": "assistant", "content": text, **message}, "finish_reason": finish}
    body = {"model": "org/m-0613", "choices": [choice], "usage": {"prompt_tokens": 7, "completion_tokens": 2}}
    response = {"status_code": 200, "request_id": "r", "body": body}
    return {"id": "batch_req_1", "custom_id": custom_id, "response": response, "error": None}


def test_a_round_has_every_known_request_once_and_a_later_round_has_what_depends_on_it(executor, tmp_path):
    async def twice(text, models, tick):
        first = await models.write(request(text))
        return await ask([f"{first.text} again"], models, tick)

    units = unit(["a", "b"]), unit("a", "twice", twice), unit(["c"], "later", after="u")
    first = stop(tmp_path, *units)
    assert [line["body"]["messages"][0]["content"] for line in lines_of(*first.requests)] == ["a", "b"]
    assert first.requests == (f"{tmp_path}/.work/batch/requests-1-org-m.jsonl",)
    assert f"{first.requests[0]} (2 requests for org/m)" in str(first) and first.replies in str(first)
    answer_file(first.requests[0], shout)
    second = stop(tmp_path, *units)
    assert ids(second).keys() == {"A again", "c"}
    answer_file(second.requests[0], shout)
    assert [one.summary for _, one in sorted(run(tmp_path, *units).items())] == [["C"], ["A AGAIN"], ["A", "B"]]
    assert not Path(second.requests[0]).exists()


def test_a_request_line_is_in_the_batch_format_and_its_id_is_stable(tmp_path):
    schema = {"type": "object", "properties": {"a": {"type": "string"}}, "required": ["a"]}
    schema["additionalProperties"] = False
    turn = Turn(role="user", text="What is it?", shown=[Shown(kind="image", media=photo())])
    job = unit([request("é", json_schema=schema, seed=5), ChatRequest(turns=[turn], max_tokens=3)])
    options = {"temperature": None, "reasoning_effort": "low"}
    text, picture = lines_of(*stop(tmp_path / "a", job, options=options).requests)
    assert text == {
        "custom_id": text["custom_id"],
        "method": "POST",
        "url": "/v1/chat/completions",
        "body": {
            "model": "org/m",
            "messages": [{"role": "user", "content": "é"}],
            "max_completion_tokens": 9,
            "seed": 5,
            "reasoning_effort": "low",
            "response_format": {
                "type": "json_schema",
                "json_schema": {"name": "reply", "schema": schema, "strict": True},
            },
        },
    }
    assert picture["body"]["messages"][0]["content"][0]["image_url"]["url"].startswith("data:image/")
    assert lines_of(*stop(tmp_path / "b", job, options=options, retries=9).requests) == [text, picture]
    assert lines_of(*stop(tmp_path / "b", job).requests)[0]["custom_id"] != text["custom_id"]


def test_each_model_has_its_own_files_within_the_limits(tmp_path, monkeypatch):
    async def both(texts, models, tick):
        await together([ask(texts, models, tick), models.judge(request("j"))])

    job, judge = unit(["a", "b", "c" * 900, "d", "e", "f"], work=both), {"backend": "batch", "name": "../judge"}
    monkeypatch.setattr("cueforge.cluster.batch_files._MAX_REQUESTS", 2)
    monkeypatch.setattr("cueforge.cluster.batch_files._MAX_BYTES", 1200)
    files = stop(tmp_path, job, judge=judge).requests
    models = [[line["body"]["model"] for line in lines_of(file)] for file in files]
    assert models == [["../judge"], ["org/m"] * 2, ["org/m"], ["org/m"] * 2, ["org/m"]]
    assert {Path(file).parent for file in files} == {tmp_path / ".work/batch"}
    monkeypatch.undo()
    assert len(stop(tmp_path, job, judge=judge).requests) == len(list(tmp_path.rglob("requests-*"))) == 2


@pytest.mark.parametrize(
    ("failure", "cause"),
    [
        ({"response": {"status_code": 500, "body": {"error": {"message": "overloaded"}}}, "error": None}, "overloaded"),
        ({"response": None, "error": {"code": "batch_expired", "message": "too late"}}, "batch_expired"),
        ({"response": {"status_code": 400, "body": None}, "error": "no such model"}, "no such model"),
        ({"response": {"status_code": 400, "body": None}, "error": {"error": {"message": "too long"}}}, "too long"),
        ({"response": {"status_code": 503}}, "HTTP 503"),
        (served("", None, "length"), "raise options.max_tokens"),
        ({"content": ""}, "empty"),
    ],
)
def test_an_error_is_shown_and_asked_again_and_a_later_reply_is_used(tmp_path, capsys, failure, cause):
    job = unit(["a", "b", "c"])
    asked = ids(waiting := stop(tmp_path, job))
    put(waiting.replies, [failure | {"custom_id": asked["b"]}, served(asked["a"], "A")])
    again = stop(tmp_path, job)
    assert ids(again) == {text: asked[text] for text in "bc"}
    assert "1 of these requests came back as errors" in str(again) and cause in str(again)
    assert "read 1 new replies and 1 errors" in (shown := capsys.readouterr().err) and "failed" not in shown
    put(waiting.replies, [served(asked["c"], "C"), served(asked["b"], "B")])
    assert run(tmp_path, job)["u"].summary == ["A", "B", "C"]


def test_a_request_that_always_fails_is_a_failed_call_after_its_retries(tmp_path):
    waiting = stop(tmp_path, job := unit(["a"]), retries=1)
    error = {"custom_id": ids(waiting)["a"], "error": "too long"}
    put(waiting.replies, [error | {"id": "1"}] * 2)
    stop(tmp_path, job, retries=1)
    put(waiting.replies, [error | {"id": "2"}])
    assert 'failed in 2 batches ("too long")' in run(tmp_path, job, retries=1)["u"].error
    assert ids(stop(tmp_path, job, retries=2)) == {"a": error["custom_id"]}


@pytest.mark.parametrize(
    "refusal",
    [
        {"response": {"status_code": 400, "body": {"error": FILTERED}}},
        {"response": None, "error": FILTERED},
        served("", None, "content_filter"),
        served("", None, refusal="I cannot help."),
    ],
)
def test_a_refusal_is_final_even_when_its_file_is_gone(tmp_path, refusal):
    waiting = stop(tmp_path, job := unit(["a"]))
    put(waiting.replies, [refusal | {"custom_id": ids(waiting)["a"]}])
    assert run(tmp_path, job)["u"].summary == ["declined"]
    shutil.rmtree(waiting.replies)
    assert run(tmp_path, job)["u"].summary == ["declined"]


def test_a_reply_is_read_as_an_endpoints_and_is_journalled(tmp_path):
    async def whole(job, models, tick):
        replies = await together(models.write(request(text, stop=["END"])) for text in "abc")
        return Output(summary=[[one.text, one.cut, one.prompt_tokens, one.served] for one in replies])

    asked = ids(waiting := stop(tmp_path, job := unit(None, work=whole)))
    by_hand = {"custom_id": asked["c"], "content": {"turns": ["你好"]}}
    put(waiting.replies, [served(asked["a"], "<think>hm</think>A END x"), served(asked["b"], "B", "length"), by_hand])
    expected = [["A", False, 7, "org/m-0613"], ["B", True, 7, "org/m-0613"], ['{"turns": ["你好"]}', False, None, None]]
    assert run(tmp_path, job)["u"].summary == expected
    shutil.rmtree(tmp_path / ".work/batch")
    assert run(tmp_path, job)["u"].summary == expected


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ('{"custom_id": "other", "content": "B"}', "no request of this output has the custom_id 'other'"),
        ('{"custom_id": "other", "error": "down"}', "no request of this output"),
        ('{"custom_id": "<a>", "content": "A"}', "repeats the custom_id '<a>' of line 1"),
        ('{"custom_id": "<b>", "content": "B', "is not valid JSON"),
        ('["<b>"]', "has no custom_id"),
        ('{"custom_id": "<b>", "text": "B"}', "has no reply; the smallest reply is"),
        ('{"custom_id": "<b>", "url": "/v1/chat/completions", "body": {}}', "is a request, not a reply"),
        ('{"custom_id": "<b>", "response": "B"}', "has a response that is not a chat completion"),
        ('{"custom_id": "<b>", "response": {"body": {"choices": []}}}', "has a response that is not a chat"),
    ],
)
def test_a_bad_line_is_refused_with_its_place_before_any_work(tmp_path, capsys, line, says):
    asked = ids(waiting := stop(tmp_path, job := unit(["a", "b"])))

    def filled(text):
        return text.replace("<a>", asked["a"]).replace("<b>", asked["b"])

    (file := Path(waiting.replies) / "out.jsonl").write_text(filled('{"custom_id": "<a>", "content": "A"}\n\n' + line))
    capsys.readouterr()
    with pytest.raises(CueforgeError) as raised:
        run(tmp_path, job)
    assert f"{file}, line 3: {filled(says)}" in str(raised.value)
    assert (raised.value.exit_status, capsys.readouterr().err) == (1, "")
    put(waiting.replies, [served(asked["a"], "mended"), served(asked["b"], "B")], file.name)
    assert run(tmp_path, job)["u"].summary == ["mended", "B"]


def test_a_copy_of_a_file_is_harmless_and_another_reply_to_the_same_id_is_refused(tmp_path):
    asked = ids(waiting := stop(tmp_path, job := unit(["a", "b"])))
    for name in ("out.jsonl", "out (1).jsonl"):
        put(waiting.replies, [served(asked["a"], "A")], name)
    (Path(waiting.replies) / ".DS_Store").write_bytes(b"\xff\x00")
    assert ids(stop(tmp_path, job)).keys() == {"b"}
    put(waiting.replies, [served(asked["a"], "A"), served(asked["b"], "B")], "out.jsonl")
    assert run(tmp_path, job)["u"].summary == ["A", "B"]
    put(waiting.replies, [served(asked["b"], "other")], "new.jsonl")
    with pytest.raises(CueforgeError, match=r"new.jsonl, line 1: .* already got another reply \(out.jsonl, line 2\)"):
        run(tmp_path, job)


@settings(max_examples=10)
@given(st.permutations("abcd"), st.integers(0, 3), SAVERS)
def test_replies_in_any_order_parts_and_encoding_give_the_same_result(order, cut, save):
    with TemporaryDirectory() as folder:
        asked = ids(waiting := stop(folder, job := unit("abcd")))
        lines = [json.dumps(served(asked[text], f"{text}\u2028é"), ensure_ascii=False) for text in order]
        (file := Path(waiting.replies) / "out.txt").write_bytes(save("\n\n".join(lines[:cut])))
        assert ids(stop(folder, job)).keys() == set(order[cut:])
        file.write_bytes(save("\n\n".join(lines[cut:])))
        assert run(folder, job)["u"].summary == [f"{text}\u2028é" for text in "abcd"]


def test_many_pending_calls_do_not_abort_the_run(tmp_path):
    units = [unit([f"{name}{number}" for number in range(20)], name) for name in "abcdefghijklmnopqrst"]
    assert len(ids(stop(tmp_path, *units))) == 400


def test_a_pending_call_hides_no_error_and_an_error_loses_no_request(tmp_path):
    async def broken():
        raise KeyError("no room")

    async def both(texts, models, tick):
        await together([ask(texts, models, tick), broken()])

    with pytest.raises(
        CueforgeError, match=r"(?s)1 of 2 units failed. bad: .*no room.*Waiting for 2 replies"
    ) as raised:
        run(tmp_path, unit(["a"]), unit(["b"], "bad", both))
    assert raised.value.exit_status == 1
    assert len(lines_of(*tmp_path.rglob("requests-*"))) == 2


async def catching_errors(texts, models, tick):
    try:
        return await ask(texts, models, tick)
    except Exception:
        return await ask(["a retry"], models, tick)


async def catching_everything(texts, models, tick):
    replies = await asyncio.gather(*(models.write(request(text)) for text in texts), return_exceptions=True)
    return Output(summary=[getattr(reply, "text", "a fallback") for reply in replies])


async def in_a_task_group(texts, models, tick):
    async with asyncio.TaskGroup() as group:
        tasks = [group.create_task(models.write(request(text))) for text in texts]
    return Output(summary=[task.result().text for task in tasks])


@pytest.mark.parametrize("work", [catching_errors, catching_everything, in_a_task_group])
def test_a_unit_waits_whatever_its_code_does_with_errors(tmp_path, work):
    job = unit(["a", "b"], work=work)
    assert ids(stop(tmp_path, job)).keys() == {"a", "b"}
    outcomes, rounds = in_rounds(lambda: run(tmp_path, job), shout)
    assert (outcomes["u"].summary, rounds) == (["A", "B"], 1)


def test_a_damaged_state_is_an_error_with_a_way_out(tmp_path):
    stop(tmp_path, job := unit(["a"]))
    (tmp_path / ".work/batch/.state.json").write_text("{")
    with pytest.raises(CueforgeError, match=r"state\.json is damaged\. Delete it"):
        run(tmp_path, job)


@pytest.mark.parametrize(
    ("spec", "says"),
    [
        ({"name": None}, "set its name"),
        ({"gpus": 1}, "remove gpus"),
        ({"options": {"stream": True}}, "cannot be streamed"),
        ({"base_url": "http://127.0.0.1:1/v1"}, "takes no base_url"),
    ],
)
def test_a_wrong_spec_is_refused(tmp_path, spec, says):
    with pytest.raises(UsageError, match=says):
        run(tmp_path, unit(["a"]), **spec)
