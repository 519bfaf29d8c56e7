"""UniversalRAG as Mem-Gallery runs it: a model routes each question to words, photos or nothing."""

from collections.abc import Sequence

from cueforge.cluster.units import together
from cueforge.evaluate.common.memory import Context, Entry, Memory
from cueforge.evaluate.common.prompt import with_options
from cueforge.evaluate.memories.common.index import Index
from cueforge.evaluate.memories.common.joint_vectors import joint_vector, question_pictures, text_and_photos
from cueforge.evaluate.memories.common.prompter import Prompter, PrompterOptions
from cueforge.schemas.records.history import Question

_NOWHERE, _WORDS, _PHOTOS = 1, 2, 3
_ROUTES = {_NOWHERE: "nowhere", _WORDS: "to words", _PHOTOS: "to photos"}


class UniversalRag(Memory):
    roles = ("answer", "encode")
    ranked = True
    Options = PrompterOptions

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._ask = Prompter(context)
        self._entries: list[Entry] = []
        self._words, self._photos = Index(), Index()
        self._owners: list[int] = []

    async def write(self, session: Sequence[Entry]) -> None:
        encode = self.context.encode
        contents = [text_and_photos(self.context, entry) for entry in session]
        photos = [(owner, photo) for owner, (_, own) in enumerate(contents, len(self._entries)) for photo in own]
        await self._words.add(await together(encode(text) for text, _ in contents))
        await self._photos.add(await together(encode(medium=photo) for _, photo in photos))
        self._owners += [owner for owner, _ in photos]
        self._entries += session

    async def recall(self, question: Question) -> Sequence[Entry]:
        context, text = self.context, with_options(question)
        route = await self._ask.rating(self._ask.prompts.route, question.text, limit=len(_ROUTES)) or _WORDS
        context.count(f"questions routed {_ROUTES[route]}")
        scores: dict[int, float] = {}
        if route == _PHOTOS:
            pictures = question_pictures(context, question)
            for item, cosine in await self._photos.search(
                await joint_vector(context, "" if pictures else text, pictures)
            ):
                scores.setdefault(self._owners[item], cosine)
        if route != _NOWHERE and len(scores) < context.k:
            for owner, cosine in await self._words.search(await context.encode(text)):
                scores[owner] = (scores.get(owner, cosine) + cosine) / 2
        order = sorted(scores, key=lambda owner: (-scores[owner], owner))
        return [self._entries[owner] for owner in order[: context.depth]]

    async def close(self) -> None:
        await self._words.close()
        await self._photos.close()
