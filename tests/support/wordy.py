"""A memory that recalls one long text, one round as it was written, and many notes."""

from cueforge.evaluate import Entry, Memory


class Wordy(Memory):
    rounds = ()

    async def write(self, session):
        self.rounds += tuple(session)

    async def recall(self, question):
        notes = [Entry(text=f"note {number}") for number in range(30)]
        return [Entry(text="long " * 200 + "<script>end</script>"), self.rounds[0], *notes, notes[0]]
