"""Larger token limits for reasoning models. A caller's token limit is meant for the visible reply only."""

import asyncio
from collections import Counter
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace

import httpx

from cueforge.models.common.tokens import estimate
from cueforge.models.endpoints.chat import Completion, read_completion
from cueforge.models.endpoints.client import Call
from cueforge.models.endpoints.errors import BadRequest, LastingError, ThinkingCut
from cueforge.models.protocols import ModelError
from cueforge.schemas.base import Record

_FIRST_LIMIT, _LAST_LIMIT = 4096, 32768
_SMALLEST_STEP = 32  # tokens
_EASY_PROMPT = [{"role": "user", "content": "Reply with the word OK."}]
_ADVICE = "Lower the model's reasoning effort, give the server a longer context, or raise options.max_tokens"


@dataclass
class _Try:
    """One attempt at one token limit. It holds a reply, or an error that another limit may fix."""

    reply: Record | None = None
    error: ModelError | None = None
    completion: Completion | None = None

    @property
    def cut(self) -> bool:
        return self.completion.cut if self.completion else isinstance(self.error, ThinkingCut)

    @property
    def thought(self) -> bool:
        return isinstance(self.error, ThinkingCut) or bool(self.completion and self.completion.thought)

    def result(self) -> Record:
        if self.reply is not None:
            return self.reply
        assert self.error
        raise LastingError(f"{self.error}. {_ADVICE}") if self.cut else self.error


class Reasoning:
    """A sender of chat calls. Once the model is seen to think, calls get a larger token limit and no stop strings."""

    def __init__(self, send: Callable[[Call], Awaitable[Record]], fixed: bool, troubles: Counter[str]) -> None:
        """`fixed` means that the user has set the token limit. Only a probe call may then exceed that limit."""
        self._send = send
        self._fixed = fixed
        self._troubles = troubles
        self._thinks: bool | None = None
        self._enough = 0
        """The largest token limit that the endpoint accepted and that gave a complete reply."""
        self._finding_out = asyncio.Lock()

    async def send(self, call: Call) -> Record:
        if self._thinks:
            return await self._with_room(call)
        first = await self._try(call)
        unfinished = first.cut or isinstance(first.error, ThinkingCut)
        if first.thought:
            self._thinks = True
        elif first.cut and first.error and not self._fixed:  # the call cannot use a truncated reply, such as a verdict
            self._troubles["cut replies asked for again"] += 1
            return (await self._search(call, _FIRST_LIMIT)).result()
        elif self._may_be_thinking(first, call):
            unfinished = True
            await self._find_out(call)
        if not (self._thinks and unfinished):
            return first.result()
        self._troubles["calls asked again with room to think"] += 1
        return await self._with_room(call)

    async def _try(self, call: Call) -> _Try:
        tried = _Try()

        def read(response: httpx.Response) -> Record:
            tried.completion = read_completion(response)
            return call.read(response)

        try:
            tried.reply = await self._send(replace(call, read=read))
        except LastingError as error:
            tried.error = error
        return tried

    def _may_be_thinking(self, tried: _Try, call: Call) -> bool:
        """Return whether the token limit or a stop string may have cut off thinking that the chat template opened."""
        done = tried.completion
        if not done:
            return False
        if not done.cut:
            return bool(call.fields.get("stop"))
        written = max(estimate(done.text), done.usage.get("completion_tokens") or 0)
        return self._fixed or bool(2 * written >= call.fields["max_tokens"])

    async def _find_out(self, call: Call) -> None:
        """Detect whether the model thinks, by repeating the call with a larger limit and no stop strings.

        An end-of-thinking marker may then appear. If this reply is also truncated, the model either thinks at length or
        is in a loop. An easy prompt tells these cases apart cheaply.
        """
        async with self._finding_out:
            if self._thinks is None:
                self._troubles["calls repeated to see whether the model thinks"] += 1
                probe = replace(call, is_probe=True)
                longer = await self._search(probe, _FIRST_LIMIT)
                if longer.cut and not longer.thought:
                    self._troubles["calls repeated to see whether the model thinks"] += 1
                    longer = await self._search(_with(probe, messages=_EASY_PROMPT, response_format=None), _LAST_LIMIT)
                if longer.completion:
                    self._thinks = self._thinks or longer.thought

    async def _with_room(self, call: Call) -> Record:
        tried = await (self._try(_with(call, stop=None)) if self._fixed else self._search(call, _LAST_LIMIT))
        self._troubles["calls sent with room to think"] += 1
        if tried.cut and not tried.thought:  # with no end-of-thinking marker, the text may be thinking
            raise LastingError(f"its reply was cut short even with room to think. {_ADVICE}")
        return tried.result()

    async def _search(self, call: Call, most: int) -> _Try:
        """Search for a token limit that fits the model's thinking and that the endpoint accepts.

        Return the best try.
        """
        too_small, too_large, longest = call.fields["max_tokens"], None, None
        limit = max(self._enough or _FIRST_LIMIT, 2 * too_small)
        while True:
            tried = await self._try(_with(call, max_tokens=limit, stop=None))
            if isinstance(tried.error, BadRequest):
                too_large = limit
                self._troubles["larger limits refused"] += 1
            elif tried.cut:
                too_small, longest = limit, tried
            else:
                self._enough = max(self._enough, limit)
                return tried
            if too_large is None:
                limit = _FIRST_LIMIT if limit < _FIRST_LIMIT else most
            else:
                limit = too_large // 2 if too_large >= 4 * too_small else (too_small + too_large) // 2
            if limit - too_small < max(_SMALLEST_STEP, too_small // 16):
                return longest or await self._try(_with(call, stop=None))


def _with(call: Call, **fields: object) -> Call:
    return replace(call, fields=call.fields | fields)
