"""MuRAG as Mem-Gallery runs it: one vector for a round's words and photos together."""

from collections.abc import Sequence

from cueforge.evaluate.common.memory import Entry
from cueforge.evaluate.memories.common.joint_vectors import of_question, of_round
from cueforge.evaluate.memories.plain import NaiveRag
from cueforge.schemas.records.history import Question


class MuRag(NaiveRag):
    roles = ("encode",)

    async def _of_round(self, entry: Entry) -> Sequence[float]:
        return await of_round(self.context, entry)

    async def _of_question(self, question: Question) -> Sequence[float]:
        return await of_question(self.context, question)
