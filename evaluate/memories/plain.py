"""The memories that keep rounds as they are, and call no language model."""

from collections.abc import Sequence

from cueforge.cluster.units import together
from cueforge.evaluate.common.memory import Context, Entry, Memory
from cueforge.evaluate.common.prompt import with_options
from cueforge.evaluate.memories.common.index import Index
from cueforge.schemas.records.history import Question


class Full(Memory):
    """A memory that recalls every round, in order."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._entries: list[Entry] = []

    async def write(self, session: Sequence[Entry]) -> None:
        self._entries += session

    async def recall(self, question: Question) -> Sequence[Entry]:
        return self._entries


class Fifo(Full):
    """A memory that recalls the k newest rounds."""

    async def recall(self, question: Question) -> Sequence[Entry]:
        return self._entries[-self.context.k :]


class NaiveRag(Memory):
    """A memory that recalls the k rounds whose embeddings are nearest to the question and its options."""

    roles = ("embed",)
    ranked = True

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._entries: list[Entry] = []
        self._index = Index()

    async def _round_vector(self, entry: Entry) -> Sequence[float]:
        return await self.context.embed(entry.text)

    async def _question_vector(self, question: Question) -> Sequence[float]:
        return await self.context.embed(with_options(question))

    async def write(self, session: Sequence[Entry]) -> None:
        await self._index.add(await together(map(self._round_vector, session)))
        self._entries += session

    async def recall(self, question: Question) -> Sequence[Entry]:
        nearest = await self._index.search(await self._question_vector(question), self.context.depth)
        return [self._entries[position] for position, _ in nearest]

    async def close(self) -> None:
        await self._index.close()
