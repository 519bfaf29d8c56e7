"""AUGUSTUS as Mem-Gallery runs it: a graph that is searched by concept tags and by vectors."""

from collections.abc import Sequence

from cueforge.cluster.units import together
from cueforge.evaluate.common.memory import Context, Entry, Memory
from cueforge.evaluate.common.prompt import with_options
from cueforge.evaluate.common.reading import phrases
from cueforge.evaluate.memories.common.graph import Graph
from cueforge.evaluate.memories.common.joint_vectors import question_vector, round_vector
from cueforge.evaluate.memories.common.prompter import Prompter, PrompterOptions
from cueforge.schemas.base import Count, Positive, Share
from cueforge.schemas.records.history import Question


class AugustusOptions(PrompterOptions):
    tags: Positive = 10
    neighbours: Positive = 5
    similarity: Share = 0.7
    seeds: Positive = 3
    hops: Count = 2
    tag_weight: Share = 0.5
    threshold: Share = 0.5
    reply_tokens: Positive = 48


class Augustus(Memory):
    roles = ("answer", "encode")
    ranked = True
    Options = AugustusOptions

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._options: AugustusOptions = context.options
        self._ask = Prompter(context)
        self._graph = Graph(self._options.neighbours, self._options.similarity)
        self._tags: list[frozenset[str]] = []

    async def _extract_tags(self, text: str) -> frozenset[str]:
        options = self._options
        values = text, str(options.tags)
        fields = await self._ask.fields(self._ask.prompts.tags, *values, labels=("tags",), tokens=options.reply_tokens)
        return frozenset(phrases(fields["tags"].lower())[: options.tags] if fields else ())

    def _shared_tag_counts(self, tags: frozenset[str]) -> dict[int, int]:
        return {node: len(tags & own) for node, own in enumerate(self._tags) if tags & own}

    async def write(self, session: Sequence[Entry]) -> None:
        tagged = await together(self._extract_tags(entry.text) for entry in session)
        vectors = await together(round_vector(self.context, entry) for entry in session)
        for entry, tags, vector in zip(session, tagged, vectors, strict=True):
            self.context.count("edges", await self._graph.add(entry, vector, self._shared_tag_counts(tags)))
            self.context.count("tags", len(tags))
            self._tags.append(tags)

    async def recall(self, question: Question) -> Sequence[Entry]:
        graph, options = self._graph, self._options
        tags = await self._extract_tags(with_options(question))
        cosines = dict(await graph.index.search(await question_vector(self.context, question)))
        shared = self._shared_tag_counts(tags)
        scores = {node: count / len(tags) for node, count in shared.items()}
        scores |= dict.fromkeys(list(cosines)[: options.seeds], 1)
        for node in graph.reach(scores, options.hops):
            overlap = shared.get(node, 0) / max(len(tags), len(self._tags[node]), 1)
            if (score := (1 - options.tag_weight) * cosines[node] + options.tag_weight * overlap) >= options.threshold:
                scores[node] = max(score, scores.get(node, 0))
        return graph.best(scores, cosines, self.context.depth)

    async def close(self) -> None:
        await self._graph.index.close()
