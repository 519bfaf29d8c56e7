"""Chat in OpenAI's format."""

import base64
import io
from typing import Any

import httpx
from PIL import Image

from cueforge.models.openai_client import Call
from cueforge.models.protocols import ChatReply, ChatRequest, ModelError, Turn
from cueforge.models.reply_schema import is_strict, reduced

PATH, EXPECTED = "chat/completions", "a chat completion"


def image_block(data: bytes) -> dict[str, Any]:
    kind = Image.open(io.BytesIO(data)).get_format_mimetype()
    return {"type": "image_url", "image_url": {"url": f"data:{kind};base64,{base64.b64encode(data).decode()}"}}


def text_block(text: str) -> dict[str, Any]:
    return {"type": "text", "text": text}


def message(turn: Turn) -> dict[str, Any]:
    blocks = [image_block(image.read()) for image in turn.images]
    return {"role": turn.role, "content": [*blocks, text_block(turn.text)] if blocks else turn.text}


def read_reply(response: httpx.Response) -> ChatReply:
    body = response.json()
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


def chat(request: ChatRequest) -> Call:
    def read(response: httpx.Response) -> ChatReply:
        reply = read_reply(response)
        # Some models take no stop strings, and some servers leave them in.
        if stops := [reply.text.index(stop) for stop in request.stop if stop in reply.text]:
            return reply.model_copy(update={"text": reply.text[: min(stops)].strip(), "cut": False})
        return reply

    fields: dict[str, Any] = {
        "messages": [message(turn) for turn in request.turns],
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
