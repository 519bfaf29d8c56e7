"""The memory stream and reflection of Generative Agents (Park et al., 2023)."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from cueforge.cluster.units import together
from cueforge.evaluate.common.memory import Context, Entry, Memory
from cueforge.evaluate.common.prompt import with_options
from cueforge.evaluate.memories.common.index import Index
from cueforge.evaluate.memories.common.prompter import Prompter, PrompterOptions, text_with_dates
from cueforge.schemas.base import Positive
from cueforge.schemas.records.history import Question

Weight = Annotated[float, Field(ge=0)]
_UNRATED = 5


class GenerativeAgentsOptions(PrompterOptions):
    recency_weight: Weight = 1
    importance_weight: Weight = 1
    relevance_weight: Weight = 1
    decay: Annotated[float, Field(gt=0, le=1)] = 0.995
    threshold: Positive = 150
    recent: Positive = 100
    questions: Positive = 3
    evidence: Positive = 30
    insights: Positive = 5
    line_tokens: Positive = 48


@dataclass
class _Item:
    entry: Entry
    importance: int
    used: int = 0
    """The round in which the item was written, or was last retrieved for a reflection."""


def _scaled(values: Sequence[float], weight: float) -> list[float]:
    """Return the values, scaled to the range from 0 to `weight`."""
    low, high = min(values, default=0), max(values, default=0)
    return [weight * (value - low) / (high - low) if high > low else 0 for value in values]


class GenerativeAgents(Memory):
    roles = ("answer", "embed")
    ranked = True
    Options = GenerativeAgentsOptions

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._options: GenerativeAgentsOptions = context.options
        self._ask = Prompter(context)
        self._stream: list[_Item] = []
        self._index = Index()
        self._now = 0
        self._importance_since_reflection = 0

    async def write(self, session: Sequence[Entry]) -> None:
        for item, vector in await together(map(self._observe, session)):
            self._now += 1
            await self._append(item, vector)
            self._importance_since_reflection += item.importance
            if self._importance_since_reflection > self._options.threshold:
                self._importance_since_reflection = 0
                await self._reflect()

    async def recall(self, question: Question) -> Sequence[Entry]:
        best = await self._retrieve(with_options(question), self.context.depth)
        return [self._stream[number].entry for number in best]

    async def close(self) -> None:
        await self._index.close()

    async def _observe(self, entry: Entry) -> tuple[_Item, Sequence[float]]:
        importance = await self._ask.rating(self._ask.prompts.importance, entry.text)
        return _Item(entry, importance or _UNRATED), await self.context.embed(entry.text)

    async def _append(self, item: _Item, vector: Sequence[float]) -> None:
        item.used = self._now
        self._stream.append(item)
        await self._index.add([vector])

    async def _retrieve(self, query: str, count: int) -> list[int]:
        options = self._options
        cosines = sorted(await self._index.search(await self.context.embed(query)))
        parts = (
            _scaled([options.decay ** (self._now - item.used) for item in self._stream], options.recency_weight),
            _scaled([item.importance for item in self._stream], options.importance_weight),
            _scaled([cosine for _, cosine in cosines], options.relevance_weight),
        )
        scores = [sum(own_parts) for own_parts in zip(*parts, strict=True)]
        return sorted(range(len(scores)), key=lambda number: -scores[number])[:count]

    async def _reflect(self) -> None:
        options, ask = self._options, self._ask
        self.context.count("reflections")
        recent = [item.entry for item in self._stream[-options.recent :]]
        questions = await ask.items(
            ask.prompts.questions, text_with_dates(recent), limit=options.questions, tokens=options.line_tokens
        )
        evidence = await together(self._retrieve(question, options.evidence) for question in questions)
        conclusions = await together(map(self._conclude, questions, evidence))
        for numbers in evidence:
            for number in numbers:
                self._stream[number].used = self._now
        known = {item.entry.text for item in self._stream}
        texts = dict.fromkeys(ask.prompts.as_insight.format(line) for lines in conclusions for line in lines)
        insights = [Entry(text, recent[-1].date) for text in texts if text not in known]
        for item, vector in await together(map(self._observe, insights)):
            await self._append(item, vector)
            self.context.count("insights")

    async def _conclude(self, question: str, evidence: Sequence[int]) -> list[str]:
        memories = text_with_dates(self._stream[number].entry for number in sorted(evidence))
        limit, tokens = self._options.insights, self._options.line_tokens
        return await self._ask.items(self._ask.prompts.insights, memories, question, limit=limit, tokens=tokens)
