"""MuRAG as Mem-Gallery runs it: one vector for a round's words and photos together."""

from collections.abc import Sequence

from cueforge.cluster.units import together
from cueforge.evaluate.memories.fused import of_question, of_round
from cueforge.evaluate.memories.plain import NaiveRag
from cueforge.evaluate.memory import Entry
from cueforge.schemas.base import Record
from cueforge.schemas.history import Question


class MuRag(NaiveRag):
    roles = ("encode",)
    Options = Record

    async def write(self, session: Sequence[Entry]) -> None:
        await self._index.add(await together(of_round(self.context, entry) for entry in session))
        self._entries += session

    async def recall(self, question: Question) -> Sequence[Entry]:
        nearest = await self._index.search(await of_question(self.context, question), self.context.depth)
        return [self._entries[position] for position, _ in nearest]
