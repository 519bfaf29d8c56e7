"""A memory that recalls in words of its own."""

from cueforge.evaluate import Entry, Memory


class Paraphrasing(Memory):
    entries = ()

    async def write(self, session):
        self.entries += tuple(Entry(text=f"In short: {one.text}", rounds=one.rounds) for one in session)

    async def recall(self, question):
        return self.entries[:2]
