"""Finding the entries that the answerer's content filter rejects, so that a question can be asked without them."""

import asyncio
from collections.abc import Awaitable, Callable, Hashable, Sequence
from typing import TypeVar

from cueforge.evaluate.common.memory import Entry
from cueforge.models.protocols import Rejected

T = TypeVar("T")
Accepts = Callable[[Sequence[Entry]], Awaitable[bool]]
LEFT_OUT = "entries left out, since models.answer refused them"
_MOST_REFUSED = 32  # per user; this limits the number of calls spent on searching


def content_of(entry: Entry) -> Hashable:
    return entry.text, tuple(medium.sha256 for medium in entry.media)


class RefusedEntries:
    """One user's entries that the answerer rejects. Each is searched for once, and then left out of every prompt."""

    def __init__(self) -> None:
        self._refused: set[Hashable] = set()
        self._searching = asyncio.Lock()

    async def ask(
        self, entries: Sequence[Entry], ask: Callable[[Sequence[Entry]], Awaitable[T]], accepts: Accepts
    ) -> tuple[Sequence[Entry], T]:
        """Return the entries that were read, and the result of `ask`. Raise Rejected if leaving some out does not help.

        `accepts` returns whether the answerer accepts the same question with other entries.
        """
        while True:
            kept = self._allowed(entries)
            if entries and not kept:
                raise Rejected("models.answer refused every entry that was recalled for this question")
            try:
                return kept, await ask(kept)
            except Rejected as error:
                if not kept or not await accepts([]):
                    raise
                async with self._searching:
                    if self._allowed(kept) == kept:  # otherwise another question found the cause meanwhile
                        await self._search([], kept, accepts, error)
                if self._allowed(kept) == kept:
                    raise

    def _allowed(self, entries: Sequence[Entry]) -> list[Entry]:
        return [entry for entry in entries if not self._refused or content_of(entry) not in self._refused]

    async def _search(
        self, taken: list[Entry], suspects: list[Entry], accepts: Accepts, error: Rejected
    ) -> list[Entry]:
        """Bisect `suspects`, which are rejected when they follow `taken`. Return `taken` plus the accepted suspects."""
        if len(self._refused) >= _MOST_REFUSED:
            raise Rejected(f"models.answer refused more than {_MOST_REFUSED} entries of this user: {error}")
        if len(suspects) == 1:
            self._refused.add(content_of(suspects[0]))
            return taken
        middle = len(suspects) // 2
        for half in suspects[:middle], suspects[middle:]:
            if await accepts(taken + half):
                taken = taken + half
            else:
                taken = await self._search(taken, half, accepts, error)
        return taken
