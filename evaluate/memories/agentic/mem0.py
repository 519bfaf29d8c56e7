"""The mem0 memory, run through the mem0ai package."""

import asyncio
import contextvars
import datetime
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from cueforge.cluster.units import together, uninterrupted
from cueforge.evaluate.common.memory import Context, Entry, Extra, Memory
from cueforge.evaluate.common.prompt import with_options
from cueforge.evaluate.memories.agentic.mem0_bridge import CALL, Call, Store
from cueforge.schemas.base import Positive, Record
from cueforge.schemas.records.history import Question

T = TypeVar("T")


class Mem0Options(Record):
    infer: bool = True
    """Whether the model extracts facts from each session. Otherwise mem0 stores the rounds unchanged."""
    reply_tokens: Positive = 2000
    """The token limit for the reply with one session's facts. The default is the same as mem0's."""


class Mem0(Memory):
    """An adapter for mem0. This memory is not ranked, since mem0 does not say which rounds a fact came from."""

    roles = ("answer", "embed")
    Options = Mem0Options
    needs_extra = Extra("mem0", package="mem0ai", release="2.2")

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        # mem0 blocks its thread while a model replies. In the shared thread pool, many users at once would block the
        # journal's writes.
        self._thread = ThreadPoolExecutor(1)
        self._store = Store()
        self._entries: dict[str, Entry] = {}

    async def write(self, session: Sequence[Entry]) -> None:
        infer, texts = self.context.options.infer, [entry.text for entry in session]
        date = session[0].date
        added = await self._run(lambda: self._store.add(texts, infer), [] if infer else texts, date)
        for index, item in enumerate(added):
            self._entries[item["id"]] = Entry(item["memory"], date) if infer else session[index]

    async def recall(self, question: Question) -> Sequence[Entry]:
        """Return mem0's matches with the best last, since a budget cuts an unranked recall from the front."""
        query = with_options(question).strip()
        found = await self._run(lambda: self._store.search(query, self.context.k), [query])
        return [self._entries[item["id"]] for item in reversed(found)]

    async def close(self) -> None:
        try:
            await uninterrupted(asyncio.get_running_loop().run_in_executor(self._thread, self._store.close))
        finally:
            self._thread.shutdown(wait=False)

    async def _run(self, work: Callable[[], T], texts: Sequence[str], date: datetime.date | None = None) -> T:
        """Run `work` in mem0's thread. `texts` are embedded first as a batch, since mem0 would embed one by one."""
        vectors = dict(zip(texts, await together(map(self.context.embed, texts)), strict=True))
        call = Call(self.context, asyncio.get_running_loop(), date, vectors)
        variables = contextvars.copy_context()
        variables.run(CALL.set, call)
        try:
            return await call.loop.run_in_executor(self._thread, variables.run, work)
        finally:
            if call.failure:  # mem0 has swallowed or wrapped this error
                raise call.failure
