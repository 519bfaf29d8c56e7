"""Chat through an OpenAI-compatible endpoint."""

import asyncio
import base64
import io
import os
import random
from typing import Any

import httpx
from PIL import Image

from cueforge.configs.model import ModelSpec
from cueforge.models.backend import Backend, Prepared, required_name
from cueforge.models.protocols import ChatReply, ChatRequest, ModelError, Turn
from cueforge.schemas.errors import UsageError
from cueforge.schemas.manifest import ModelCard

_WORTH_RETRYING = (408, 409, 429)
_LONGEST_WAIT = 60


def _key(spec: ModelSpec) -> str:
    return os.environ.get(spec.api_key_env, "").strip()


def _client_options(spec: ModelSpec) -> dict[str, Any]:
    headers = {"Authorization": f"Bearer {_key(spec)}"} if _key(spec) else {}
    return {"base_url": spec.base_url, "headers": headers}


def _content(turn: Turn) -> str | list[dict[str, Any]]:
    blocks: list[dict[str, Any]] = []
    for image in turn.images:
        data = image.read()
        kind = Image.open(io.BytesIO(data)).get_format_mimetype()
        url = f"data:{kind};base64,{base64.b64encode(data).decode()}"
        blocks.append({"type": "image_url", "image_url": {"url": url}})
    return [*blocks, {"type": "text", "text": turn.text}] if blocks else turn.text


def _reply(response: httpx.Response) -> ChatReply:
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


class OpenAIChat(Backend):
    roles = ("write", "answer", "see")

    @classmethod
    def prepare(cls, spec: ModelSpec, assets: frozenset[str]) -> Prepared:
        name = required_name(spec)
        if not spec.base_url:
            raise UsageError("the openai backend needs an endpoint; set its base_url")
        if not (_key(spec).isascii() and _key(spec).isprintable()):
            raise UsageError(f"{spec.api_key_env} holds characters that no key has; set it again")
        try:
            with httpx.Client(**_client_options(spec), timeout=min(spec.timeout, 20)) as client:
                response = client.get("models")
        except (httpx.HTTPError, httpx.InvalidURL) as error:
            raise UsageError(
                f"{spec.base_url} cannot be reached ({type(error).__name__}). Start the server or correct base_url."
            ) from error
        if response.status_code in (401, 403):
            raise UsageError(f"{spec.base_url} refused the key. Put a valid one in {spec.api_key_env}.")
        if response.status_code == 404 or response.is_redirect:
            raise UsageError(f"{spec.base_url} has no /models. Correct base_url; it usually ends in /v1.")
        return Prepared(card=ModelCard(backend=spec.backend, name=name, revision=spec.revision))

    def __init__(self, spec: ModelSpec, card: ModelCard) -> None:
        super().__init__(spec, card)
        limits = httpx.Limits(max_connections=None, max_keepalive_connections=spec.concurrency)
        self._client = httpx.AsyncClient(**_client_options(spec), timeout=spec.timeout, limits=limits)
        self._slots = asyncio.Semaphore(spec.concurrency)

    def _body(self, request: ChatRequest) -> dict[str, Any]:
        body = {
            "model": self.card.name,
            "messages": [{"role": turn.role, "content": _content(turn)} for turn in request.turns],
            "max_tokens": request.max_tokens,
            "temperature": request.temperature,
            "seed": request.seed,
            "stop": list(request.stop) or None,
        }
        return {key: value for key, value in (body | self.spec.options).items() if value is not None}

    async def __call__(self, request: ChatRequest) -> ChatReply:
        async with self._slots:
            body = await asyncio.to_thread(self._body, request)
            for attempt in range(self.spec.retries + 1):
                wait = 2**attempt * random.uniform(0.5, 1)
                try:
                    response = await self._client.post("chat/completions", json=body)
                    if response.is_success:
                        return _reply(response)
                except httpx.HTTPError as error:
                    cause = type(error).__name__
                except ModelError as error:
                    cause = str(error)
                except (ValueError, LookupError, TypeError, AttributeError):
                    cause = "a reply that is not a chat completion"
                else:
                    said = response.text.replace(_key(self.spec), "***") if _key(self.spec) else response.text
                    cause = f"HTTP {response.status_code}: {said[:300]}"
                    if not response.is_server_error and response.status_code not in _WORTH_RETRYING:
                        break
                    if (asked := response.headers.get("Retry-After", "")).isdecimal():
                        wait = int(asked)
                if attempt < self.spec.retries:
                    await asyncio.sleep(min(wait, _LONGEST_WAIT))
        raise ModelError(f"{self.card.name} at {self.spec.base_url}: {cause}")
