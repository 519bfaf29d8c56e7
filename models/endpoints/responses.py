"""The JSON in an endpoint's response, which is one object or a stream of server-sent events."""

import json
from typing import Any

import httpx


def is_stream(response: httpx.Response) -> bool:
    return response.content.lstrip().startswith((b"data:", b"event:", b"id:", b":"))


def bodies(response: httpx.Response) -> list[Any]:
    """Return each event of a stream, or else the whole body."""
    if not is_stream(response):
        return [response.json()]
    lines = response.content.splitlines()
    events = (line.removeprefix(b"data:").strip() for line in lines if line.startswith(b"data:"))
    return [json.loads(event) for event in events if event not in (b"", b"[DONE]")]


def served_model(response: httpx.Response) -> str | None:
    """Return the name of the model that the response says it came from."""
    try:
        names = [body.get("model") for body in bodies(response)]
    except ValueError:  # a speech response is raw audio, not JSON
        return None
    return next((name for name in reversed(names) if name and isinstance(name, str)), None)


def cached_tokens(usage: dict[str, Any]) -> int | None:
    """Return the number of cached prompt tokens, from OpenAI's, Anthropic's or DeepSeek's usage field."""
    cached: int | None = (usage.get("prompt_tokens_details") or {}).get("cached_tokens")
    return cached or usage.get("cache_read_input_tokens") or usage.get("prompt_cache_hit_tokens") or cached
