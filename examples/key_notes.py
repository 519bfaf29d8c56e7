"""A memory that finds each round by a note of what it reveals, and hands back the round itself."""

import asyncio
from dataclasses import dataclass

import numpy as np

from cueforge.evaluate import Memory


class KeyNotes(Memory):
    roles = ("answer", "embed")
    ranked = True

    @dataclass
    class Options:
        ask: str = "In one sentence, what does this suggest about the user's life?"
        note_tokens: int = 32

    def __init__(self, context):
        super().__init__(context)
        self.entries, self.vectors = [], []

    async def write(self, session):
        self.vectors += await asyncio.gather(*map(self.index, session))
        self.entries += session

    async def index(self, entry):
        options = self.context.options
        note = await self.context.chat(f"{entry.text}\n\n{options.ask}", options.note_tokens)
        if not note.strip():
            self.context.count("empty notes")
        return await self.context.embed(f"{note}\n{entry.text}")

    async def recall(self, question):
        query = " ".join([question.text, *(option.text or "" for option in question.options)])
        scores = np.array(self.vectors) @ await self.context.embed(query)
        return [self.entries[n] for n in np.argsort(-scores, kind="stable")[: self.context.depth]]
