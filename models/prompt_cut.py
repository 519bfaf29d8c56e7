"""Noticing that a server has read only a part of a prompt, from the number of tokens that it reports."""

import re
import uuid
from collections import Counter
from collections.abc import Awaitable, Callable

from cueforge.models.protocols import ChatReply, ChatRequest, ModelError
from cueforge.models.tokens import estimate

_SMALLEST_CONTEXT = 200  # tokens. A smaller count is a placeholder, or leaves out a cached prefix
_UNSPACED = re.compile(r"([\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff])\1*")  # Thai, Japanese, Chinese; a run counts once
_WORD = re.compile(r"\w\S*")


def fewest_tokens(text: str) -> int:
    """Return a number of tokens that is below any real tokenizer's count of the text."""
    spaced, characters = _UNSPACED.subn(" ", text)
    return int(min(0.9 * len(_WORD.findall(spaced)) + characters / 4, len(text) / 4.5))


def was_cut(text: str, counted: int | None) -> bool:
    """Return whether a server that counted this many tokens must have dropped a part of the text."""
    return counted is not None and _SMALLEST_CONTEXT <= counted < len(text) / 4.5 and counted < fewest_tokens(text)


def _prompt_text(request: ChatRequest) -> str:
    return "\n".join(turn.text for turn in request.turns)


def cut_prompt(request: ChatRequest, reply: ChatReply) -> str | None:
    """Return an error message if the reply's token counts show that the server cut the prompt."""
    text = _prompt_text(request)
    if not reply.prompt_tokens or not was_cut(text, reply.prompt_tokens + _cached_apart(reply)):
        return None
    return (
        f"the server cut the prompt: it read {reply.prompt_tokens} tokens of at least {fewest_tokens(text)}. "
        "Raise its context length (for Ollama, num_ctx or OLLAMA_CONTEXT_LENGTH), or use a memory that recalls less"
    )


def _cached_apart(reply: ChatReply) -> int:
    """Return the cached tokens that `prompt_tokens` may leave out. If it equals them, or nearly, it includes them."""
    cached, counted = reply.reused_tokens or 0, reply.prompt_tokens or 0
    return 0 if 0.9 * counted <= cached <= counted else cached


class CutCheck:
    """Checks one server's replies. Some servers count only what was not in their cache, and do not say so."""

    def __init__(self, count: Callable[[ChatRequest], Awaitable[int | None]], troubles: Counter[str]) -> None:
        """`count` sends a request, and returns the tokens that the server counted in it."""
        self._count = count
        self._troubles = troubles
        self._most_read = 0
        """The tokens of the longest prompt that the server is known to have read whole."""

    async def checked(self, request: ChatRequest, reply: ChatReply) -> ChatReply:
        """Raise ModelError if the prompt was cut. A count that only left out cached tokens is removed."""
        self._most_read = max(self._most_read, reply.prompt_tokens or 0)
        if (fault := cut_prompt(request, reply)) is None:
            return reply
        text = _prompt_text(request)
        if self._most_read < estimate(text):
            first, *others = request.turns
            fresh = first.model_copy(update={"text": f"{uuid.uuid4().hex} {first.text}"})  # no cache holds this
            counted = await self._count(request.model_copy(update={"turns": (fresh, *others)}))
            self._troubles["calls repeated to see whether the prompt was cut"] += 1
            if (counted or 0) < fewest_tokens(text):
                raise ModelError(fault)
            self._most_read = max(self._most_read, estimate(text))
        return reply.model_copy(update={"prompt_tokens": None})
