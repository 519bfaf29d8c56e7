"""Mem-Gallery's multimodal full memory: the newest rounds that fit a token window, in which photos cost tokens too."""

from collections.abc import Sequence

from cueforge.evaluate.common.memory import Entry
from cueforge.evaluate.memories.common.joint_vectors import photos_of, words_of
from cueforge.evaluate.memories.plain import Full
from cueforge.schemas.base import Count, Positive, Record
from cueforge.schemas.records.history import Question


class FullMmOptions(Record):
    window: Positive = 4096
    photo_tokens: Count = 256
    photos: Count = 20


class FullMm(Full):
    Options = FullMmOptions

    async def recall(self, question: Question) -> Sequence[Entry]:
        options: FullMmOptions = self.context.options
        kept: list[Entry] = []
        tokens_left, photos_left = options.window, options.photos
        for entry in reversed(self._entries):
            photos = len(photos_of(entry))
            cost = self.context.tokens(words_of(entry)) + photos * options.photo_tokens
            if cost <= tokens_left and photos <= photos_left:
                kept.append(entry)
                tokens_left, photos_left = tokens_left - cost, photos_left - photos
            elif not photos:
                break
        self.context.count("rounds outside the window, over all questions", len(self._entries) - len(kept))
        return kept[::-1]
