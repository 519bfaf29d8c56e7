"""Neural Graph Memory as Mem-Gallery runs it: a walk from the nearest rounds that favours well-connected nodes."""

from collections.abc import Sequence

from pydantic import NonNegativeFloat

from cueforge.cluster.units import together
from cueforge.evaluate.common.memory import Context, Entry, Memory
from cueforge.evaluate.memories.common.graph import Graph
from cueforge.evaluate.memories.common.joint_vectors import question_vector, round_vector
from cueforge.schemas.base import Count, Positive, Record, Share
from cueforge.schemas.records.history import Question


class NgmOptions(Record):
    neighbours: Positive = 10
    similarity: Share = 0.6
    seeds: Positive = 3
    hops: Count = 2
    threshold: Share = 0.4
    degree_weight: NonNegativeFloat = 0.1


class Ngm(Memory):
    roles = ("encode",)
    ranked = True
    Options = NgmOptions

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._options: NgmOptions = context.options
        self._graph = Graph(self._options.neighbours, self._options.similarity)

    async def write(self, session: Sequence[Entry]) -> None:
        vectors = await together(round_vector(self.context, entry) for entry in session)
        for entry, vector in zip(session, vectors, strict=True):
            self.context.count("edges", await self._graph.add(entry, vector))

    async def recall(self, question: Question) -> Sequence[Entry]:
        graph, options = self._graph, self._options
        cosines = dict(await graph.index.search(await question_vector(self.context, question)))
        seeds = list(cosines)[: options.seeds]
        scores = {
            node: cosines[node] * (1 + options.degree_weight * graph.degrees[node])
            for node in graph.reach(seeds, options.hops)
            if node in seeds or cosines[node] >= options.threshold
        }
        return graph.best(scores, cosines, self.context.depth)

    async def close(self) -> None:
        await self._graph.index.close()
