"""The ledger memory. It keeps the rounds, the facts that recur in their media, and which round replaces which."""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from cueforge.cluster.units import together
from cueforge.evaluate.common.memory import Context, Entry, Memory
from cueforge.evaluate.common.prompt import with_options
from cueforge.evaluate.memories.common.index import Index
from cueforge.evaluate.memories.ledger.relevance import Query
from cueforge.evaluate.memories.ledger.search import RoundScorer, z_scores
from cueforge.evaluate.memories.ledger.sightings import Fact, Sightings, first_message, speaker_of
from cueforge.evaluate.memories.ledger.templates import templates_for
from cueforge.schemas.base import Count, Positive, Record, Share
from cueforge.schemas.records.history import Question
from cueforge.schemas.words import Words

_DENSE_CANDIDATES = 4096  # the number of rounds that the dense search scores
_RERANKER_WEIGHT = 0.5  # the reranker's weight, in standard deviations of the candidates' scores
# Matches only changes in the speaker's own life: "any more tips?" and "art is no longer rare" change no statement.
_CHANGES = re.compile(
    r"(?i)\bI(?:['\u2019](?:m|ve)| am| have)? (?:no longer|(?:switched|changed) (?:from|to)|was wrong|misspoke)\b"
    r"|\bI \w+(?:n['\u2019]t| not) [^.?!]{1,60} any ?more[.,!]|\bmy [^.?!]{1,60} ha(?:s|ve) changed\b"
    r"|\b(?:I (?:must|should|need to|have to)|let me) correct\b|\bcorrection:"
    r"|我[^。\uff1f]{0,20}(?:不再|改[成为变]|换成|变了|更正|纠正|说错)"
)


class LedgerOptions(Record):
    recurrences: Positive = 2
    """The number of sessions in which a thing must be seen or heard to become a fact."""
    facts: Count = 3
    """The maximum number of facts in one recall. They share one entry."""
    relevance: Share = 0.15
    """The minimum score for recalling a fact: a weighted mean of its cosines to the stem and to the nearest option."""
    candidates: Count = 20
    """How many rounds the reranker reads."""
    same_subject: Share = 0.5
    """The minimum cosine at which a round that announces a change replaces an earlier round."""


class Ledger(Memory):
    roles = ("embed", "rerank")
    ranked = True
    Options = LedgerOptions
    needs_captions = "edges"

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._options: LedgerOptions = context.options
        self._templates = templates_for(context.language)
        self._entries: list[Entry] = []
        self._index, self._scorer = Index(), RoundScorer(context.language)
        self._sightings = Sightings(self._options.recurrences)
        self._facts: list[Fact] = []
        self._names: dict[str, Sequence[float]] = {}
        self._replaced: dict[int, int] = {}
        """By a round's number, the number of the later round that replaces it."""

    async def write(self, session: Sequence[Entry]) -> None:
        if not session:
            return
        first = len(self._entries)
        vectors = await together(self.context.embed(entry.text) for entry in session)
        for number, (entry, vector) in enumerate(zip(session, vectors, strict=True), first):
            if _CHANGES.search(first_message(entry)):
                await self._replace(number, entry, vector)
        await self._index.add(vectors)
        self._entries += session
        self._scorer.add(session)
        elsewhere = self._sightings.elsewhere
        self._sightings.add(session, first)
        self.context.count("things placed at another's", self._sightings.elsewhere - elsewhere)
        known, self._facts = len(self._facts), list(self._sightings.facts())
        self.context.count("facts", len(self._facts) - known)
        new = list(dict.fromkeys(fact.name for fact in self._facts if fact.name not in self._names))
        self._names |= zip(new, await together(map(self.context.embed, new)), strict=True)

    async def _replace(self, number: int, entry: Entry, vector: Sequence[float]) -> None:
        for old, cosine in await self._index.search(vector, 1):
            if cosine >= self._options.same_subject and speaker_of(self._entries[old]) == speaker_of(entry):
                self._replaced[self._versions(old)[0]] = number
                self.context.count("rounds superseded")

    async def recall(self, question: Question) -> Sequence[Entry]:
        if not self._entries:
            return []
        ranking = await self._rounds_for(question)
        named = with_options(question)  # a fact about another's place counts only if the question names them
        if not (facts := [fact for fact in self._facts if fact.own or Words([fact.owner]).find(named)]):
            return self._rounds(ranking)
        texts = [self._scorer.without_names(question.text), *(one.text for one in question.options if one.text)]
        stem, *options = await together(map(self.context.embed, texts))
        return (await self._with_facts(Query(stem, options), facts, ranking))[: self.context.depth]

    async def _with_facts(self, query: Query, facts: Sequence[Fact], ranking: Sequence[int]) -> list[Entry]:
        """Return the ranked rounds with one more entry, which lists the relevant facts."""
        vectors = [self._names[fact.name] for fact in facts]
        closeness, order = query.closeness(vectors), query.ranking(vectors, [fact.kind for fact in facts])
        chosen = [number for number in order if closeness[number] >= self._options.relevance][: self._options.facts]
        if not chosen:
            return self._rounds(ranking)
        listed, best = self._templates.facts([facts[number] for number in chosen]), self._entries[ranking[0]]
        said = await self.context.embed(self._scorer.without_names(best.unseen or best.text))
        if query.closeness([said])[0] > closeness[chosen].max():  # the answer is more likely in words than in media
            first, *rest = self._rounds(ranking)
            return [first, listed, *rest]
        sources = [sighting.source for sighting in reversed(facts[chosen[0]].sightings)]
        del sources[max(2, self.context.k // 3) :]  # leave most of the k entries to the search
        return [listed, *self._rounds([*sources, *ranking])]

    async def _rounds_for(self, question: Question) -> list[int]:
        query = with_options(question)
        vector = await self.context.embed(self._scorer.without_names(query))
        nearest = await self._index.search(vector, _DENSE_CANDIDATES)
        scores = self._scorer.scores(question, dict(nearest))
        order = np.argsort(-scores, kind="stable")
        top = order[: self._options.candidates]
        if len(top) > 1:
            relevance = await together(self.context.rerank(query, self._entries[number].text) for number in top)
            reranked = np.zeros(len(scores))
            reranked[top] = z_scores(np.array(relevance))
            combined = z_scores(scores[top]) + _RERANKER_WEIGHT * self._scorer.with_neighbours(reranked)[top]
            top[:] = top[np.argsort(-combined, kind="stable")]
        return [int(number) for number in order[: self.context.depth]]

    def _versions(self, number: int) -> list[int]:
        """Return the numbers of the rounds that have replaced a round, newest first, and then the round's own."""
        versions = [number]
        while versions[0] in self._replaced:
            versions.insert(0, self._replaced[versions[0]])
        return versions

    def _rounds(self, ranking: Sequence[int]) -> list[Entry]:
        """Return these rounds once each, with every superseded round just after those that replaced it."""
        numbers = dict.fromkeys(version for number in ranking for version in self._versions(number))
        return [self._round(number) for number in numbers][: self.context.depth]

    def _round(self, number: int) -> Entry:
        entry = self._entries[number]
        return replace(entry, text=f"{self._templates.superseded} {entry.text}") if number in self._replaced else entry

    async def close(self) -> None:
        await self._index.close()
