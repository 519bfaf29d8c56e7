"""Splitting a text into pieces, for a hosted embedder or reranker that does not accept the whole text."""

import re
from collections import Counter
from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

import numpy as np

from cueforge.models.common.windows import unit
from cueforge.models.endpoints.errors import BadRequest
from cueforge.models.endpoints.truncation import was_cut
from cueforge.models.protocols import Embedding, EmbedRequest, EncodeRequest, Relevance, RerankRequest

Request = TypeVar("Request", bound=EmbedRequest | EncodeRequest | RerankRequest)
Reply = Embedding | Relevance
_SHORTEST = 128  # characters. A shorter text is assumed not to be rejected for its length


def _halves(text: str) -> tuple[str, str]:
    """Divide a text at a space near its middle, if there is one."""
    middle = len(text) // 2
    space = re.compile(r"\s").search(text, middle, middle + _SHORTEST // 4)
    at = space.start() if space else middle
    return text[:at], text[at:]


async def _pieces(request: Request, send: Callable[[Request], Awaitable[Any]]) -> list[tuple[int, Reply]]:
    """Return each piece's length and reply, halving the text until the service accepts it without truncation.

    Services word their length errors in many ways, so any BadRequest is treated as a length error.
    """
    try:
        reply: Reply = await send(request)
        if not was_cut(request.text, reply.prompt_tokens):
            return [(len(request.text), reply)]
    except BadRequest:
        if len(request.text) < _SHORTEST:
            raise
    pieces = []
    for half in filter(str.strip, _halves(request.text)):
        pieces += await _pieces(request.model_copy(update={"text": half}), send)  # type: ignore[arg-type]
    return pieces or [(1, await send(request))]


async def in_pieces(request: Request, send: Callable[[Request], Awaitable[Any]], troubles: Counter[str]) -> Reply:
    """Return the reply for a whole text: the length-weighted mean of its pieces' vectors, or their best score."""
    lengths, replies = zip(*await _pieces(request, send), strict=True)
    first: Reply = replies[0]
    if lengths[0] < len(request.text):
        troubles["texts read in pieces"] += 1
    if len(replies) == 1:
        return first
    counts = [reply.prompt_tokens for reply in replies]
    whole: dict[str, Any] = {"prompt_tokens": None if None in counts else sum(counts)}
    if isinstance(first, Relevance):
        whole["score"] = max(reply.score for reply in replies)
    else:
        whole["vector"] = tuple(unit(np.dot(lengths, [reply.vector for reply in replies])).tolist())
    return first.model_copy(update=whole)
