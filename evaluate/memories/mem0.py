"""mem0, through its own package."""

import asyncio
import contextvars
import datetime
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from cueforge.cluster.units import together
from cueforge.evaluate.memories.mem0_bridge import CALL, Call, Store
from cueforge.evaluate.memory import Context, Entry, Memory
from cueforge.evaluate.prompt import with_options
from cueforge.schemas.base import Positive, Record
from cueforge.schemas.history import Question

T = TypeVar("T")


class Mem0Options(Record):
    infer: bool = True
    """The model draws facts from each session. Otherwise mem0 stores the rounds as they are."""
    reply_tokens: Positive = 2000
    """The limit on the facts of one session. The default is mem0's."""


class Mem0(Memory):
    """It is not ranked, since mem0 does not say which rounds a fact came from."""

    roles = ("answer", "embed")
    Options = Mem0Options

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        # mem0 blocks while a model replies. In the shared pool, many users would stop the journal's writes.
        self._thread = ThreadPoolExecutor(1)
        self._store = Store()
        self._entries: dict[str, Entry] = {}

    async def write(self, session: Sequence[Entry]) -> None:
        infer, texts = self.context.options.infer, [entry.text for entry in session]
        date = session[0].date
        added = await self._run(lambda: self._store.add(texts, infer), [] if infer else texts, date)
        for index, one in enumerate(added):
            self._entries[one["id"]] = Entry(one["memory"], date) if infer else session[index]

    async def recall(self, question: Question) -> Sequence[Entry]:
        """The best comes last, since a budget cuts an unranked recall from the front."""
        query = with_options(question).strip()
        found = await self._run(lambda: self._store.search(query, self.context.k), [query])
        return [self._entries[one["id"]] for one in reversed(found)]

    async def close(self) -> None:
        try:
            await asyncio.get_running_loop().run_in_executor(self._thread, self._store.close)
        finally:
            self._thread.shutdown(wait=False)

    async def _run(self, work: Callable[[], T], texts: Sequence[str], date: datetime.date | None = None) -> T:
        """`texts` are embedded beforehand, in a batch, where mem0 would ask for one after another."""
        vectors = dict(zip(texts, await together(map(self.context.embed, texts)), strict=True))
        call = Call(self.context, asyncio.get_running_loop(), date, vectors)
        variables = contextvars.copy_context()
        variables.run(CALL.set, call)
        try:
            return await call.loop.run_in_executor(self._thread, variables.run, work)
        finally:
            if call.failure:  # mem0 has swallowed it, or wrapped it
                raise call.failure
