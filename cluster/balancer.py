"""A worker's queue for one model: which request goes next, and to which replica. This module does not use Ray.

Requests wait here, not at a replica, so a fast or new replica takes more of them. Workers do not talk to each other:
each reply says how many requests of other workers its replica holds.
"""

import asyncio
import heapq
import itertools
import math
import time
import zlib
from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass, field

_REST_SECONDS = 30


@dataclass(eq=False)
class Lane:
    """One worker's record of one replica's load."""

    name: str
    own: int = 0
    others: int = 0
    resting_until: float = 0
    guests: deque[str] = field(default_factory=lambda: deque(maxlen=4))
    """Recent scopes that overflowed to this replica from their home replica. Their prefixes are cached here."""

    @property
    def load(self) -> int:
        """Return the replica's load, or 0 if this worker has no request there.

        The count of other workers' requests comes only with replies, so an old count would otherwise never be updated.
        """
        return self.own and self.own + self.others

    def rest(self, resting: bool) -> None:
        """Start or end a cool-down. A replica in cool-down gets requests only if all replicas are in cool-down."""
        self.resting_until = time.monotonic() + _REST_SECONDS if resting else 0


class Balancer:
    def __init__(self, concurrency: int) -> None:
        self._window = concurrency + max(8, concurrency // 4)  # the next batch is ready when one ends
        self._lanes: dict[str, Lane] = {}
        self._lost: set[str] = set()
        self._waiting: dict[str, list[tuple[int, int, asyncio.Future[Lane]]]] = {}
        self._arrivals = itertools.count()
        self._due = False
        self.demand = 0
        """The number of requests that are queued or in flight."""

    def __len__(self) -> int:
        return len(self._lanes)

    def offer(self, names: Iterable[str]) -> None:
        """Set the current replicas. A replica that was lost is not added again."""
        self._lanes = {name: self._lanes.get(name) or Lane(name) for name in names if name not in self._lost}
        self._soon()

    def lose(self, lane: Lane) -> None:
        self._lost.add(lane.name)
        self._lanes.pop(lane.name, None)

    async def take(self, scope: str, rank: int) -> Lane:
        """Wait for a replica and return its lane. The lowest rank goes first. The caller must `give_back` the lane."""
        turn: asyncio.Future[Lane] = asyncio.get_running_loop().create_future()
        heapq.heappush(self._waiting.setdefault(scope, []), (rank, next(self._arrivals), turn))
        self.demand += 1
        self._soon()
        try:
            return await turn
        except asyncio.CancelledError:
            if turn.cancelled():
                self.demand -= 1
            else:
                self.give_back(turn.result())
            raise

    def give_back(self, lane: Lane) -> None:
        lane.own -= 1
        self.demand -= 1
        self._soon()

    def _soon(self) -> None:
        """Schedule `_hand_out` on the event loop, so that a burst of requests is distributed together."""
        if not self._due:
            self._due = True
            asyncio.get_running_loop().call_soon(self._hand_out)

    def _hand_out(self) -> None:
        """Assign queued requests to replicas.

        No replica gets more than an even share. Within that limit, a scope goes where its prefixes are cached.
        """
        self._due, now = False, time.monotonic()
        lanes = [lane for lane in self._lanes.values() if lane.resting_until < now] or list(self._lanes.values())
        if not lanes or not self._waiting:
            return
        others = sum(lane.load - lane.own for lane in lanes)
        limit = min(self._window, math.ceil((self.demand + others) / len(lanes)))
        homes = {scope: lanes[zlib.crc32(scope.encode()) % len(lanes)] for scope in self._waiting}
        lanes = [lane for lane in lanes if lane.load < limit]
        for lane in lanes:
            self._fill(lane, limit, [scope for scope in homes if homes[scope] is lane or scope in lane.guests])
        for lane in sorted(lanes, key=lambda lane: lane.load):
            while self._waiting and lane.load < limit:
                lane.guests.append(longest := max(self._waiting, key=lambda scope: len(self._waiting[scope])))
                self._fill(lane, limit, [longest])

    def _fill(self, lane: Lane, limit: int, scopes: list[str]) -> None:
        while lane.load < limit and (scopes := [scope for scope in scopes if scope in self._waiting]):
            scope = min(scopes, key=lambda scope: self._waiting[scope][0])
            *_, turn = heapq.heappop(self._waiting[scope])
            if not self._waiting[scope]:
                del self._waiting[scope]
            if not turn.cancelled():
                lane.own += 1
                turn.set_result(lane)
