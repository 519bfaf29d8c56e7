"""Chat in OpenAI's format."""

import json
from typing import Any

import httpx

from cueforge.models.openai_blocks import ClipForm, message
from cueforge.models.openai_client import Call
from cueforge.models.protocols import ChatReply, ChatRequest, ModelError
from cueforge.models.reply_schema import is_strict, reduced

PATH, EXPECTED = "chat/completions", "a chat completion"


def _gathered(stream: bytes) -> dict[str, Any]:
    """A stream of server-sent events as the one completion that it adds up to."""
    text, finish, usage = "", None, None
    for line in stream.splitlines():
        if not line.startswith(b"data:") or (data := line.removeprefix(b"data:").strip()) in (b"", b"[DONE]"):
            continue
        chunk = json.loads(data)
        if chunk.get("error"):
            raise ModelError("its stream ended with an error")
        usage = chunk.get("usage") or usage
        for choice in chunk.get("choices") or ():
            text += (choice.get("delta") or {}).get("content") or ""
            finish = choice.get("finish_reason") or finish
    if finish is None:
        raise ModelError("its stream broke off")
    return {"choices": [{"message": {"content": text}, "finish_reason": finish}], "usage": usage}


def read_reply(response: httpx.Response) -> ChatReply:
    """A model's reasoning, in whichever field it comes, is never its reply."""
    streamed = response.content.lstrip().startswith((b"data:", b"event:", b"id:", b":"))
    body = _gathered(response.content) if streamed else response.json()
    choice, usage = body["choices"][0], body.get("usage") or {}
    if choice.get("finish_reason") in ("error", "abort", "content_filter"):
        raise ModelError(f"the reply ended with {choice['finish_reason']}")
    return ChatReply(
        text=(choice["message"].get("content") or "").strip(),
        cut=choice.get("finish_reason") == "length",
        prompt_tokens=usage.get("prompt_tokens"),
        reused_tokens=(usage.get("prompt_tokens_details") or {}).get("cached_tokens"),
        output_tokens=usage.get("completion_tokens"),
    )


def chat(request: ChatRequest, *, clips: ClipForm) -> Call:
    def read(response: httpx.Response) -> ChatReply:
        reply = read_reply(response)
        # Some models take no stop strings, and some servers leave them in.
        if stops := [reply.text.index(stop) for stop in request.stop if stop in reply.text]:
            return reply.model_copy(update={"text": reply.text[: min(stops)].strip(), "cut": False})
        return reply

    fields: dict[str, Any] = {
        "messages": [message(turn, clips) for turn in request.turns],
        "max_tokens": request.max_tokens,
        "temperature": request.temperature,
        "seed": request.seed,
        "stop": list(request.stop) or None,
    }
    if request.json_schema is not None:
        schema = reduced(request.json_schema)
        form = {"name": "reply", "schema": schema, "strict": is_strict(schema)}
        fields["response_format"] = {"type": "json_schema", "json_schema": form}
    return Call(PATH, fields, read, EXPECTED)
