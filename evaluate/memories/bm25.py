"""Okapi BM25 over the rounds, with statistics from one user's history alone."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Annotated

from pydantic import Field

from cueforge.evaluate.memory import Context, Entry, Memory
from cueforge.schemas.base import Record, Share
from cueforge.schemas.history import Question
from cueforge.schemas.words import stems

_HAN_PAIR = re.compile("(?=([\u3400-\u9fff]{2}))")


def terms(text: str) -> list[str]:
    """Chinese has no spaces, so each character and each pair of neighbours is a term."""
    return [*stems(text), *_HAN_PAIR.findall(text)]


def asked_terms(question: Question) -> list[str]:
    """Each once, and without the options' letters."""
    text = "\n".join([question.text, *(option.text or "" for option in question.options)])
    return list(dict.fromkeys(terms(text)))


class Bm25Options(Record):
    k1: Annotated[float, Field(ge=0)] = 1.2
    b: Share = 0.75


class Bm25(Memory):
    ranked = True
    Options = Bm25Options

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._options: Bm25Options = context.options
        self._entries: list[Entry] = []
        self._lengths: list[int] = []
        self._postings: dict[str, dict[int, int]] = {}

    async def write(self, session: Sequence[Entry]) -> None:
        for entry in session:
            counts = Counter(terms(entry.text))
            for term, count in counts.items():
                self._postings.setdefault(term, {})[len(self._entries)] = count
            self._entries.append(entry)
            self._lengths.append(counts.total())

    async def recall(self, question: Question) -> Sequence[Entry]:
        k1, b, size, total = self._options.k1, self._options.b, len(self._entries), sum(self._lengths)
        scores: defaultdict[int, float] = defaultdict(float)
        for term in asked_terms(question):
            counts = self._postings.get(term, {})
            rarity = math.log(1 + (size - len(counts) + 0.5) / (len(counts) + 0.5))
            for number, count in counts.items():
                damping = k1 * (1 - b + b * self._lengths[number] * size / total)
                scores[number] += rarity * (count * (k1 + 1) / (count + damping))
        best = sorted(scores, key=lambda number: (-scores[number], number))
        return [self._entries[number] for number in best[: self.context.depth]]
