import asyncio
import base64
import io

import pytest
from endpoint import completion, endpoint
from PIL import Image

from cueforge.configs.loading import load_config
from cueforge.models.protocols import ChatRequest, Media, ModelError, Turn
from cueforge.models.registry import in_process, prepare
from cueforge.schemas.errors import UsageError

KEYED = {"api_key_env": "OPENAI_API_KEY"}


def ask(url, images=(), **spec):
    config = load_config({"models": {"see": {"backend": "openai", "name": "m", "base_url": url, **spec}}})
    chat = in_process(prepare(config.models, ["see"])).see
    return asyncio.run(
        chat(
            ChatRequest(
                turns=(Turn(role="user", text="hi", shown=[{"kind": "image", "media": one} for one in images]),),
                max_tokens=9,
                seed=4,
            )
        )
    )


def test_a_request_carries_its_key_image_and_options(monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "sk-secret")
    file = io.BytesIO()
    Image.new("RGB", (2, 2)).save(file, "PNG")
    with endpoint(lambda body: completion(" hello ", "length")) as server:
        reply = ask(server.url, (Media.of(file.getvalue()),), options={"seed": None, "top_k": 3}, **KEYED)
    (seen,) = server.seen
    assert (reply.text, reply.cut, reply.prompt_tokens) == ("hello", True, 7)
    assert (seen.path, seen.key) == ("/v1/chat/completions", "Bearer sk-secret")
    picture, text = seen.body.pop("messages")[0]["content"]
    assert picture["image_url"]["url"] == "data:image/png;base64," + base64.b64encode(file.getvalue()).decode()
    assert text == {"type": "text", "text": "hi"}
    assert seen.body == {"model": "m", "max_tokens": 9, "temperature": 0, "top_k": 3}


def test_passing_faults_are_retried_and_so_is_null_content():
    script = iter([(429, {}), (503, {}), completion(None), completion("A")])
    with endpoint(lambda body: next(script)) as server:
        assert ask(server.url).text == "A"
    assert len(server.seen) == 4


@pytest.mark.parametrize(
    ("response", "tries", "says"),
    [
        ((400, "bad sk-secret"), 1, r"HTTP 400: .bad \*\*\*"),
        ((500, {}), 2, "HTTP 500"),
        (completion(None, "abort"), 2, "ended with abort"),
        ((200, {}), 2, "not a chat"),
    ],
)
def test_a_lasting_fault_is_an_error_and_never_a_reply(monkeypatch, response, tries, says):
    monkeypatch.setenv("OPENAI_API_KEY", "sk-secret")
    with endpoint(lambda body: response) as server, pytest.raises(ModelError, match=says):
        ask(server.url, retries=1, **KEYED)
    assert len(server.seen) == tries


@pytest.mark.parametrize(("status", "says"), [(401, "OPENAI_API_KEY"), (404, "ends in /v1")])
def test_a_wrong_key_or_path_is_found_before_any_call(status, says):
    with endpoint(lambda body: (status, {}), status) as server, pytest.raises(UsageError, match=says):
        ask(server.url)
    assert all(seen.body == {"model": "m"} for seen in server.seen)
