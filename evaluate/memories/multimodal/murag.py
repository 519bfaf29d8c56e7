"""MuRAG as Mem-Gallery runs it: one vector for a round's words and photos together."""

from collections.abc import Sequence

from cueforge.evaluate.common.memory import Entry
from cueforge.evaluate.memories.common.joint_vectors import question_vector, round_vector
from cueforge.evaluate.memories.plain import NaiveRag
from cueforge.schemas.records.history import Question


class MuRag(NaiveRag):
    roles = ("encode",)

    async def _round_vector(self, entry: Entry) -> Sequence[float]:
        return await round_vector(self.context, entry)

    async def _question_vector(self, question: Question) -> Sequence[float]:
        return await question_vector(self.context, question)
