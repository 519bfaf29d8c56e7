"""UniversalRAG as Mem-Gallery runs it: a model routes each question to words, photos or nothing."""

from collections.abc import Sequence

from cueforge.cluster.units import together
from cueforge.evaluate.common.memory import Context, Entry, Memory
from cueforge.evaluate.common.prompt import with_options
from cueforge.evaluate.memories.common.index import Index
from cueforge.evaluate.memories.common.joint_vectors import fused, parts, shown_with
from cueforge.evaluate.memories.common.model_calls import Asker, AskingOptions
from cueforge.schemas.records.history import Question

_ROUTES = {1: "nowhere", 2: "to words", 3: "to photos"}


class UniversalRag(Memory):
    roles = ("answer", "encode")
    ranked = True
    Options = AskingOptions

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._ask = Asker(context)
        self._entries: list[Entry] = []
        self._words, self._photos = Index(), Index()
        self._owners: list[int] = []

    async def write(self, session: Sequence[Entry]) -> None:
        encode, split = self.context.encode, [parts(self.context, entry) for entry in session]
        photos = [(owner, one) for owner, (_, own) in enumerate(split, len(self._entries)) for one in own]
        await self._words.add(await together(encode(text) for text, _ in split))
        await self._photos.add(await together(encode(medium=one) for _, one in photos))
        self._owners += [owner for owner, _ in photos]
        self._entries += session

    async def recall(self, question: Question) -> Sequence[Entry]:
        context, text = self.context, with_options(question)
        route = await self._ask.rating(self._ask.prompts.route, question.text, most=len(_ROUTES)) or 2
        context.count(f"questions routed {_ROUTES[route]}")
        scores: dict[int, float] = {}
        if route == 3:
            pictures = shown_with(context, question)
            for item, cosine in await self._photos.search(await fused(context, "" if pictures else text, pictures)):
                scores.setdefault(self._owners[item], cosine)
        if route != 1 and len(scores) < context.k:
            for owner, cosine in await self._words.search(await context.encode(text)):
                scores[owner] = (scores.get(owner, cosine) + cosine) / 2
        order = sorted(scores, key=lambda owner: (-scores[owner], owner))
        return [self._entries[owner] for owner in order[: context.depth]]

    async def close(self) -> None:
        await self._words.close()
        await self._photos.close()
