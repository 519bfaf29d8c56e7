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

_COOL_DOWN_SECONDS = 30
_QUEUE_PER_REPLICA = 512


@dataclass(eq=False)
class ReplicaLoad:
    """One worker's record of one replica's load."""

    name: str
    own: int = 0
    others: int = 0
    cool_down_until: float = 0
    overflow_scopes: deque[str] = field(default_factory=lambda: deque(maxlen=4))
    """Recent scopes that overflowed to this replica from their home replica. Their prefixes are cached here."""

    @property
    def load(self) -> int:
        """Return the replica's load, or 0 if this worker has no request there.

        The count of other workers' requests comes only with replies, so an old count would otherwise never be updated.
        """
        return self.own + self.others if self.own else 0

    def cool_down(self, failed: bool) -> None:
        """Start or end a cool-down. A replica in cool-down gets requests only if all replicas are in cool-down."""
        self.cool_down_until = time.monotonic() + _COOL_DOWN_SECONDS if failed else 0


class Balancer:
    def __init__(self, capacity: int, *, batched: bool = False) -> None:
        """A replica works on `capacity` requests at once. If `batched`, they all end together."""
        next_in_line = capacity if batched else max(min(capacity, 8), capacity // 4)
        self._window = capacity + next_in_line
        self._replicas: dict[str, ReplicaLoad] = {}
        self._lost: set[str] = set()
        self._waiting: dict[str, list[tuple[int, int, asyncio.Future[ReplicaLoad]]]] = {}
        self._arrivals = itertools.count()
        self._assign_scheduled = False
        self._in_flight = 0
        self.demand = 0
        """The number of requests that are queued or in flight."""

    def __len__(self) -> int:
        return len(self._replicas)

    def has_long_queue(self) -> bool:
        """Return whether enough requests wait to give each replica scopes of its own, and to double the pool."""
        return self.demand - self._in_flight > max(_QUEUE_PER_REPLICA * max(1, len(self)), self._in_flight)

    def offer(self, names: Iterable[str]) -> None:
        """Set the current replicas. A replica that was lost is not added again."""
        self._replicas = {
            name: self._replicas.get(name) or ReplicaLoad(name) for name in names if name not in self._lost
        }
        self._schedule_assign()

    def lose(self, replica: ReplicaLoad) -> None:
        self._lost.add(replica.name)
        self._replicas.pop(replica.name, None)

    async def take(self, scope: str, rank: int) -> ReplicaLoad:
        """Wait for a replica and return it. The lowest rank goes first. The caller must `release` it."""
        waiter: asyncio.Future[ReplicaLoad] = asyncio.get_running_loop().create_future()
        heapq.heappush(self._waiting.setdefault(scope, []), (rank, next(self._arrivals), waiter))
        self.demand += 1
        self._schedule_assign()
        try:
            return await waiter
        except asyncio.CancelledError:
            if waiter.cancelled():
                self.demand -= 1
            else:
                self.release(waiter.result())
            raise

    def release(self, replica: ReplicaLoad) -> None:
        replica.own -= 1
        self._in_flight -= 1
        self.demand -= 1
        self._schedule_assign()

    def _schedule_assign(self) -> None:
        """Schedule `_assign` on the event loop, so that a burst of requests is distributed together."""
        if not self._assign_scheduled:
            self._assign_scheduled = True
            asyncio.get_running_loop().call_soon(self._assign)

    def _assign(self) -> None:
        """Assign queued requests to replicas.

        No replica gets more than an even share. Within that limit, a scope goes where its prefixes are cached.
        """
        self._assign_scheduled, now = False, time.monotonic()
        replicas = [replica for replica in self._replicas.values() if replica.cool_down_until < now] or [
            *self._replicas.values()
        ]
        if not replicas or not self._waiting:
            return
        others = sum(replica.load - replica.own for replica in replicas)
        limit = min(self._window, math.ceil((self.demand + others) / len(replicas)))
        homes = {scope: replicas[zlib.crc32(scope.encode()) % len(replicas)] for scope in self._waiting}
        replicas = [replica for replica in replicas if replica.load < limit]
        for replica in replicas:
            cached = [scope for scope in homes if homes[scope] is replica or scope in replica.overflow_scopes]
            self._fill(replica, limit, cached)
        for replica in sorted(replicas, key=lambda replica: replica.load):
            while self._waiting and replica.load < limit:
                longest = max(self._waiting, key=lambda scope: len(self._waiting[scope]))
                replica.overflow_scopes.append(longest)
                self._fill(replica, limit, [longest])

    def _fill(self, replica: ReplicaLoad, limit: int, scopes: list[str]) -> None:
        while replica.load < limit and (scopes := [scope for scope in scopes if scope in self._waiting]):
            scope = min(scopes, key=lambda scope: self._waiting[scope][0])
            *_, waiter = heapq.heappop(self._waiting[scope])
            if not self._waiting[scope]:
                del self._waiting[scope]
            if not waiter.cancelled():
                replica.own += 1
                self._in_flight += 1
                waiter.set_result(replica)
