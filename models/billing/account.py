"""The account of one call, which may take several requests. Under a cap, each is reserved before it is sent."""

import asyncio
import time
import uuid
from collections.abc import Callable
from contextvars import ContextVar
from typing import NamedTuple, Protocol

from cueforge.configs.prices import Price, cost_of
from cueforge.models.protocols import OverBudget
from cueforge.schemas.base import Record
from cueforge.schemas.records.spending import Usage


class Cap(Protocol):
    """A command's spending cap, as a model reaches it."""

    async def reserve(self, call: str, amount: float, begun: bool) -> bool:
        """Wait until the amount is set aside for this call. Return False if it never will be."""

    async def settle(self, call: str, cost: float, keep: float) -> None:
        """Count a cost as spent, and free what the call has reserved, apart from `keep`."""


class Terms(NamedTuple):
    """The cap that a call is under, and the price at which it counts."""

    cap: Cap
    price: Price


class Account:
    """Adds up what one call is billed for. With no `terms`, nothing is reserved and nothing is awaited."""

    def __init__(self, request: Record, terms: Terms | None = None) -> None:
        self.request = request
        self.usage = Usage()
        self.waited = 0.0
        """The seconds spent on the cap, which are not the model's."""
        self.requests_ahead = 1
        """How many requests of one size the call is likely to need. They are reserved together."""
        self._terms = terms
        self._id = uuid.uuid4().hex if terms else ""
        self._held = self._worst = 0.0

    async def reserve(self, most: Callable[[], Usage]) -> None:
        """Set aside the cost of the most that the next request can use. Raise OverBudget if it does not fit."""
        if not self._terms:
            return
        start = time.perf_counter()
        self._worst = cost_of(await asyncio.to_thread(most), self._terms.price) or 0
        if self._worst > self._held:
            await self.close()
            self._held = self._worst * self.requests_ahead
            if not await self._terms.cap.reserve(self._id, self._held, bool(self.usage.calls)):
                self._held = 0
                raise OverBudget
        self.waited += time.perf_counter() - start

    async def settle(self, used: Usage) -> None:
        """Add a request's usage. If that is only an estimate, the cap counts the request's worst case."""
        self.usage = self.usage + used if self.usage.calls else used
        self.requests_ahead = max(0, self.requests_ahead - used.calls)
        if self._terms and self._held:
            start = time.perf_counter()
            cost = self._worst if used.estimated else cost_of(used, self._terms.price) or 0
            self._held = self._worst * self.requests_ahead if used.calls else 0
            await self._terms.cap.settle(self._id, cost, self._held)
            self.waited += time.perf_counter() - start
        self.requests_ahead = max(1, self.requests_ahead)

    async def close(self) -> None:
        """Free what is still reserved."""
        if self._terms and self._held:
            self._held = 0
            await self._terms.cap.settle(self._id, 0, 0)


ACCOUNT: ContextVar[Account | None] = ContextVar("account", default=None)
"""The account of the call that the current task serves."""
