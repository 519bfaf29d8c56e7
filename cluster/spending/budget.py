"""The cap on what one command spends. This module does not use Ray."""

import asyncio
import math
from collections import deque
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from cueforge.configs.prices import missing_rates
from cueforge.models.batch.backend import is_batch
from cueforge.models.registry import Ready
from cueforge.schemas.errors import CostLimitReached, UsageError
from cueforge.schemas.spending import money


class _Waiter(NamedTuple):
    call: str
    amount: float
    admitted: asyncio.Future[bool]


@dataclass
class Budget:
    """Admits a request only if its worst case fits beside what is spent and what is reserved.

    A request that does not fit waits, with all behind it, for those in flight. If none is left and it still does not
    fit, the budget is exhausted, and admits no new call.
    """

    limit: float
    spent: float = 0
    needed: float | None = None
    """The worst case of the request that exhausted the budget."""
    margin: float = 1
    """The factor on every worst case. It rises if a service bills more than one."""
    _held: dict[str, tuple[float, float]] = field(default_factory=dict)
    """By call, the worst case and what was set aside for it."""
    _begun: deque[_Waiter] = field(default_factory=deque)
    """Further requests of calls that were paid for in part. They go first."""
    _new: deque[_Waiter] = field(default_factory=deque)

    async def reserve(self, call: str, amount: float, begun: bool) -> bool:
        waiter = _Waiter(call, amount, asyncio.get_running_loop().create_future())
        (self._begun if begun else self._new).append(waiter)
        self._admit()
        return await waiter.admitted

    async def settle(self, call: str, cost: float, keep: float) -> None:
        if call not in self._held:
            return
        worst, _ = self._held.pop(call)
        self.spent += cost
        self.margin = max(self.margin, cost / worst)
        if keep:
            self._held[call] = keep, keep * self.margin
        self._admit()

    def forfeit(self, prefix: str = "") -> None:
        """Count the worst case as spent for the calls whose ids begin with `prefix`, since they will never settle."""
        for waiter in (*self._begun, *self._new):
            if waiter.call.startswith(prefix) and not waiter.admitted.done():
                waiter.admitted.set_result(False)
        for call in [call for call in self._held if call.startswith(prefix)]:
            self.spent += self._held.pop(call)[1]
        self._admit()

    def charge(self, amount: float) -> bool:
        """Count an amount as spent at once if it fits, and return whether it did."""
        if not self._fits(amount):
            self.needed = min(self.needed or math.inf, amount)
            return False
        self.spent += amount
        return True

    def _fits(self, amount: float) -> bool:
        return round(self.spent + sum(held for _, held in self._held.values()) + amount, 12) <= self.limit

    def _admit(self) -> None:
        while queue := self._begun or self._new:
            call, amount, admitted = queue[0]
            if not admitted.done():
                is_open = self.needed is None or queue is self._begun
                if is_open and self._fits(amount * self.margin):
                    self._held[call] = amount, amount * self.margin
                    admitted.set_result(True)
                elif is_open and self._held:
                    return
                else:
                    self.needed = self.needed or amount * self.margin
                    admitted.set_result(False)
            queue.popleft()

    def error(self) -> CostLimitReached:
        """Return the error that ends a command whose budget is exhausted."""
        if self.needed is None:  # a model could not reach the budget
            return CostLimitReached("Stopped, since --max-cost could not be checked. Repeat the command.", self.spent)
        limit, enough = f"{self.limit:g}", _rounded_up(self.spent + self.needed)
        if not self.spent:
            message = (
                f"--max-cost {limit} is too low for the next call, which may cost up to {money(self.needed)}. "
                f"Nothing was spent. Repeat the command with --max-cost {enough} or more."
            )
        else:
            advice = f"Repeat the command to go on for up to {limit} more, or give a higher cap."
            if self.needed > self.limit:
                advice = f"To go on, repeat the command with --max-cost {enough} or more."
            message = (
                f"Stopped before --max-cost {limit} was passed: {money(self.spent)} counts as spent, and the next "
                f"request may cost up to {money(self.needed)}. The replies so far are kept. {advice}"
            )
        return CostLimitReached(message, self.spent, self.needed)


def _rounded_up(amount: float) -> str:
    """Return the amount as a user would type it, rounded up to three significant digits."""
    decimals = max(0, 2 - math.floor(math.log10(amount)))
    return f"{math.ceil(amount * 10**decimals) / 10**decimals:.{decimals}f}"


def checked_budget(limit: float, phases: Iterable[Mapping[str, Ready]], log: Callable[[str], None]) -> Budget:
    """Return a budget. Raise UsageError unless the limit is an amount, and every remote model has its prices."""
    if not 0 <= limit < math.inf:
        raise UsageError(f"--max-cost is {limit}. Give an amount of 0 or more, in the currency of the config's prices.")
    remote, own = set(), set()
    for role, spec in ((role, model.spec) for models in phases for role, model in models.items()):
        if not (missing := missing_rates(role, spec.price, spec.backend)):
            continue
        if spec.base_url or is_batch(spec):
            remote.add(f"models.{role}.price lacks {' and '.join(missing)}")
        else:
            own.add(role)
    if remote:
        raise UsageError(
            f"--max-cost needs the price of every remote model, but {'; '.join(sorted(remote))}. Add them, as in "
            "--set 'models.ROLE.price={input: 0.25, output: 2}' for a million tokens, or set a free model's price to 0."
        )
    if own:
        log(f"--max-cost does not count these models, whose price is unknown: {', '.join(sorted(own))}")
    return Budget(limit)
