"""Assigning the remarks of threads to rounds. The placement never depends on which remark decides the answer."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from random import Random

from cueforge.factory.planning.plan import Remark, SessionPlan


class RemarkPlacer:
    """The rounds that can hold remarks.

    `spare` lists each session's free rounds. Threads with photos must be placed first, so that no round gets two
    photos.
    """

    def __init__(self, sessions: Sequence[SessionPlan], spare: Sequence[Sequence[int]], rng: Random) -> None:
        self._sessions = sessions
        self._rng = rng
        self._held: list[dict[int, list[Remark]]] = [{index: [] for index in free} for free in spare]

    def choose(self, count: int) -> list[int]:
        """Return the indexes of `count` sessions that have the fewest remarks, in date order."""
        numbers = self._rng.sample(range(len(self._held)), len(self._held))
        return sorted(sorted(numbers, key=lambda number: sum(map(len, self._held[number].values())))[:count])

    def date(self, number: int) -> date:
        return self._sessions[number].date

    def put(self, remarks: Sequence[Remark], numbers: Sequence[int] = ()) -> None:
        """Put each remark into the emptiest round of its own session. `numbers` fixes the sessions, if given."""
        for number, remark in zip(numbers or self.choose(len(remarks)), remarks, strict=True):
            min(self._held[number].values(), key=len).append(remark)

    def sessions(self) -> tuple[SessionPlan, ...]:
        return tuple(
            replace(session, remarks={index: tuple(held[index]) for index in sorted(held) if held[index]})
            for session, held in zip(self._sessions, self._held, strict=True)
        )
