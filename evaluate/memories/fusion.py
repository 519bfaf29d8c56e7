"""Retrieval with one query for each option, over a text index or a unified multimodal one."""

from collections import defaultdict
from collections.abc import Awaitable, Iterator, Sequence
from typing import ClassVar

from cueforge.cluster.units import together
from cueforge.evaluate.common.memory import Context, Entry, Memory
from cueforge.evaluate.memories.common.index import Index
from cueforge.evaluate.memories.common.joint_vectors import question_pictures
from cueforge.schemas.base import Positive, Record
from cueforge.schemas.records.history import Option, Question

Vector = Awaitable[Sequence[float]]


class FusionOptions(Record):
    candidates: Positive = 100
    """How many items each query retrieves."""
    damping: Positive = 60
    """The constant of reciprocal rank fusion: a round at rank r scores 1 / (damping + r)."""
    apart: bool = False
    """Whether to rank texts, photos and clips separately.

    Most encoders put a text nearer to any text than to a photo.
    """


class FusionRag(Memory):
    """A memory that merges the rankings of several queries by reciprocal rank fusion.

    In the text index, a round is one item. In the multimodal index, the round's typed text and each of its media are
    separate items.
    """

    roles = ("embed", "encode")
    roles_by_index: ClassVar = {"text": ("embed",), "multimodal": ("encode",)}
    ranked = True
    Options = FusionOptions

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._options: FusionOptions = context.options
        self._entries: list[Entry] = []
        self._indices: defaultdict[str, Index] = defaultdict(Index)
        self._owners: defaultdict[str, list[int]] = defaultdict(list)

    def _items(self, entry: Entry) -> Iterator[tuple[str, Vector]]:
        if self.context.index == "text":
            yield "text", self.context.embed(entry.text)
            return
        yield "text", self.context.encode(entry.typed)
        for medium in entry.media:
            if medium.kind in self.context.encodes:
                yield medium.kind, self.context.encode(medium=medium)
            else:
                self.context.count("media indexed as words, which the encoder cannot take")
                yield "text", self.context.encode(medium.text or entry.typed)

    async def write(self, session: Sequence[Entry]) -> None:
        items = [
            (kind if self._options.apart else "all", owner, vector)
            for owner, entry in enumerate(session, len(self._entries))
            for kind, vector in self._items(entry)
        ]
        self._entries += session
        for (name, owner, _), vector in zip(items, await together(vector for *_, vector in items), strict=True):
            await self._indices[name].add([vector])
            self._owners[name].append(owner)

    def _query(self, question: Question, option: Option) -> Vector:
        """Return the query vector for one option. Only the multimodal index is queried with an option's picture."""
        if self.context.index == "text":
            return self.context.embed(f"{question.text}\n{option.text}")
        if "image" in self.context.encodes and (picture := self.context.picture(option)):
            return self.context.encode(question.text, picture)
        return self.context.encode(f"{question.text}\n{option.text}")

    def _queries(self, question: Question) -> list[Vector]:
        context = self.context
        if question.options:
            queries = [self._query(question, option) for option in question.options]
        else:
            queries = [context.embed(question.text) if context.index == "text" else context.encode(question.text)]
        if context.index == "multimodal":
            queries += [context.encode(medium=picture) for picture in question_pictures(context, question)]
        return queries

    async def recall(self, question: Question) -> Sequence[Entry]:
        ranks: defaultdict[int, list[int]] = defaultdict(list)
        for vector in await together(self._queries(question)):
            best: dict[int, int] = {}
            for name, index in self._indices.items():
                hits = await index.search(vector, self._options.candidates)
                for rank, owner in enumerate(dict.fromkeys(self._owners[name][item] for item, _ in hits), 1):
                    best[owner] = min(rank, best.get(owner, rank))
            for owner, rank in best.items():
                ranks[owner].append(rank)
        # Sum in sorted order, so that equal ranks give exactly equal scores and the earlier round wins.
        fused = {owner: sum(1 / (self._options.damping + rank) for rank in sorted(own)) for owner, own in ranks.items()}
        order = sorted(fused, key=lambda owner: (-fused[owner], owner))
        return [self._entries[owner] for owner in order[: self.context.depth]]

    async def close(self) -> None:
        for index in self._indices.values():
            await index.close()
