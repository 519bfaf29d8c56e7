"""A backend that embeds a text as its hashed runs of letters. It needs no weights, and knows no synonyms."""

from zlib import crc32

import numpy as np
from pydantic import BaseModel, PositiveInt

from cueforge.models.backend import Backend
from cueforge.models.protocols import Embedding


class NGrams(Backend):
    roles = ("embed",)

    class options(BaseModel, extra="forbid"):
        letters: PositiveInt = 4
        dimensions: PositiveInt = 1024

    def __init__(self, spec, card):
        super().__init__(spec, card)
        self.settings = self.options(**spec.options)

    async def __call__(self, request):
        text, size = request.text.casefold(), self.settings.letters
        runs = {text[start : start + size] for start in range(max(1, len(text) - size + 1))}
        vector = np.zeros(self.settings.dimensions)
        vector[[crc32(run.encode()) % len(vector) for run in runs]] = 1
        return Embedding(vector=(vector / np.linalg.norm(vector)).tolist())
