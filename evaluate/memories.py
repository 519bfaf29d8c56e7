"""The built-in memories, and every memory's name."""

from collections.abc import Sequence

from cueforge.cluster.units import together
from cueforge.evaluate.index import Index
from cueforge.evaluate.memory import Context, Entry, Memory
from cueforge.evaluate.prompt import with_options
from cueforge.models.registry import find_class
from cueforge.schemas.history import Question

# The first reads no history and the others read gold, so none is a Memory.
NO_CONTEXT, WORDS_ONLY, ORACLE, ORACLE_PERCEIVED = BASELINES = "no-context", "words-only", "oracle", "oracle-perceived"
_MEMORIES = {"full": f"{__name__}:Full", "naive-rag": f"{__name__}:NaiveRag"}


def memory_class(name: str) -> type[Memory] | None:
    if name in BASELINES:
        return None
    found: type[Memory] = find_class(name, _MEMORIES, Memory, BASELINES)
    return found


class Full(Memory):
    """Every round, in order. A history that is too long for the answerer is an error, never cut."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._entries: list[Entry] = []

    async def write(self, session: Sequence[Entry]) -> None:
        self._entries += session

    async def recall(self, question: Question) -> Sequence[Entry]:
        return self._entries


class NaiveRag(Memory):
    """The k rounds nearest to the question and its options."""

    roles = ("embed",)
    ranked = True

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._entries: list[Entry] = []
        self._index = Index()

    async def write(self, session: Sequence[Entry]) -> None:
        await self._index.add(await together(self.context.embed(entry.text) for entry in session))
        self._entries += session

    async def recall(self, question: Question) -> Sequence[Entry]:
        nearest = await self._index.search(await self.context.embed(with_options(question)), self.context.k)
        return [self._entries[position] for position, _ in nearest]

    async def close(self) -> None:
        await self._index.close()
