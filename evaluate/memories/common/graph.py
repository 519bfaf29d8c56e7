"""Rounds as the nodes of a graph whose edges run from older to newer."""

from collections.abc import Iterable, Mapping, Sequence

from cueforge.evaluate.common.memory import Entry
from cueforge.evaluate.memories.common.index import Index


class Graph:
    """A graph of rounds with a vector index.

    A node has an edge from the previous node, and from each of its `neighbours` nearest earlier nodes whose cosine is
    at least `similarity`.
    """

    def __init__(self, neighbours: int, similarity: float) -> None:
        self._neighbours, self._similarity = neighbours, similarity
        self._entries: list[Entry] = []
        self._later: list[list[int]] = []
        self.degrees: list[int] = []
        self.index = Index()

    async def add(self, entry: Entry, vector: Sequence[float], sources: Iterable[int] = ()) -> int:
        """Add a node, with extra edges from `sources`, and return the number of its edges."""
        node, nearest = len(self._entries), await self.index.search(vector, self._neighbours)
        earlier = {*sources, *(other for other, cosine in nearest if cosine >= self._similarity), node - 1} - {-1}
        for other in earlier:
            self._later[other].append(node)
            self.degrees[other] += 1
        self._entries.append(entry)
        self._later.append([])
        self.degrees.append(len(earlier))
        await self.index.add([vector])
        return len(earlier)

    def reach(self, starts: Iterable[int], hops: int) -> set[int]:
        """Return the `starts`, and all nodes that can be reached from them along at most `hops` edges."""
        found = set(starts)
        for _ in range(hops):
            found |= {other for node in found for other in self._later[node]}
        return found

    def best(self, scores: Mapping[int, float], cosines: Mapping[int, float], count: int) -> list[Entry]:
        order = sorted(scores, key=lambda node: (-scores[node], -cosines[node], node))
        return [self._entries[node] for node in order[:count]]
