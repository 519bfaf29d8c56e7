"""Running many units at once, with every model call going through the journal. This module does not use Ray."""

import asyncio
import itertools
import traceback
from collections import Counter, defaultdict
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from cueforge.cluster.health import ErrorCounts, Subject
from cueforge.cluster.journal import DAMAGED_MEDIA, FULL, UNIT_JOURNAL, Journal
from cueforge.cluster.units import (
    BACKPRESSURE,
    CAPPED,
    PRIORITY,
    RECEIPTS,
    REPLY_REPORTER,
    WAITING,
    Backpressure,
    Outcome,
    Output,
    Receipt,
    Replies,
    Unit,
    commit,
    uninterrupted,
)
from cueforge.cluster.whole_replies import WORTH_KEEPING
from cueforge.models.backend import Timing
from cueforge.models.billing.account import Terms
from cueforge.models.billing.responses import Kept
from cueforge.models.common.thinking import reply_without_thinking
from cueforge.models.endpoints.truncation import truncation_error
from cueforge.models.protocols import ChatReply, ChatRequest, ModelError, Models, OverBudget, ReplyPending
from cueforge.schemas.base import Record, fingerprint
from cueforge.schemas.errors import CueforgeError
from cueforge.schemas.io.store import Store
from cueforge.schemas.records.spending import Spent, Usage
from cueforge.schemas.spending import summed

MADE, REPLAYED, FAILED = "model calls made", "replayed from the journal", "calls failed"
_RANKS_PER_PRIORITY = 2**48
_PENDING = "calls waiting for a batch"
_CLEANUP_SECONDS = 4  # for stopped units to close their memories


class ModelCall(NamedTuple):
    """One model call, with its scope, its priority and its unit's counters."""

    request: Record
    scope: str
    rank: int
    """The priority, lowest first. A task keeps the rank of its first call, so started work finishes before new work."""
    tally: Counter[str]
    billed: list[Usage]
    """Receives what each attempt at the call has used."""
    terms: Terms | None = None
    paid: Kept | None = None
    """The responses that the call got before the cap stopped an earlier command."""


@dataclass(frozen=True)
class Route:
    """How to reach a role's model."""

    identity: str
    send: Callable[[ModelCall], Awaitable[Record]]
    endpoint: bool = False
    """Whether the model is behind a server, which may have truncated a prompt whose reply is in the journal."""
    is_pending: Callable[[ChatRequest], bool] | None = None
    """For a `batch` model: a test of whether a request has no reply yet."""
    spent: Callable[[Usage], Spent] | None = None
    """Makes the record of a call's usage."""
    terms: Terms | None = None
    """The cap that the calls are under, if there is one and they cost something."""
    timing: Timing = "latency"
    has_long_queue: Callable[[], bool] = lambda: False


class Report(NamedTuple):
    tallies: dict[str, Counter[str]]
    """Stages ticked and calls made so far, for each running unit."""
    counts: dict[Subject, ErrorCounts]
    """The counts of good and bad calls and replies since the last report."""
    stopped: str | None
    spent: tuple[Spent, ...] = ()
    """What the calls since the last report have used."""


@dataclass
class _Scope:
    journal: Journal
    loading: asyncio.Task[Counter[str]]
    units: int = 0
    in_flight: dict[str, asyncio.Task[Record]] = field(default_factory=dict)


@dataclass
class _RunningUnit:
    unit: Unit
    scope: _Scope
    tally: Counter[str] = field(default_factory=Counter)
    replies: defaultdict[str, ErrorCounts] = field(default_factory=lambda: defaultdict(ErrorCounts))
    pending: dict[str, tuple[str, ChatRequest]] = field(default_factory=dict)
    """Its unanswered requests to `batch` models, with their roles, by journal key."""
    calls: set[asyncio.Task[Record]] = field(default_factory=set)
    """The calls in flight that it started."""
    capped: bool = False
    """Whether it lacks a reply because of the spending cap."""
    ended: bool = False
    """Whether its work has ended. Tasks that it left behind may then start no call."""

    def failed(self, error: str) -> Outcome:
        return Outcome(fingerprint=self.unit.fingerprint, error=error, pending=tuple(self.pending.values()))


def _worth_keeping(reply: Record) -> bool:
    return not isinstance(reply, ChatReply) or WORTH_KEEPING.get()(reply)


def _from_cut_prompt(request: Record, reply: Record) -> bool:
    """Return whether a server answered only a part of the prompt. An older journal may hold such replies."""
    return isinstance(request, ChatRequest) and isinstance(reply, ChatReply) and bool(truncation_error(request, reply))


def _give_receipt(route: Route, bill: bytes) -> None:
    if (received := RECEIPTS.get()) is not None:
        received.append(Receipt(route.timing, Spent.model_validate_json(bill).usage if bill else None))


class Worker:
    """Runs units on the current event loop. `routes` has the route to each role's model."""

    def __init__(self, store: Store, routes: Mapping[str, Route]) -> None:
        self._store = store
        self._routes = routes
        self._scopes: dict[str, _Scope] = {}
        self._running: dict[asyncio.Task[Outcome], _RunningUnit] = {}
        self._counts: defaultdict[Subject, ErrorCounts] = defaultdict(ErrorCounts)
        self._ranks: WeakKeyDictionary[Any, int] = WeakKeyDictionary()
        self._counter = itertools.count()
        self._turns: defaultdict[frozenset[str], asyncio.Lock] = defaultdict(asyncio.Lock)
        self._stopped: str | None = None
        self._spent: list[Spent] = []
        self._exhausted = False
        """Whether a call has met the spending cap. Calls in flight then finish, and no other is made."""

    def report(self) -> Report:
        counts, self._counts = dict(self._counts), defaultdict(ErrorCounts)
        spent, self._spent = summed(self._spent), []
        tallies = {running.unit.name: running.tally.copy() for running in self._running.values()}
        return Report(tallies, counts, self._stopped, spent)

    async def stop(self, cause: str) -> None:
        """Stop making calls, flush the replies received so far to the journals, and give the units time to end."""
        self._cancel_all(cause)
        await asyncio.gather(*(scope.journal.flush() for scope in self._scopes.values()), return_exceptions=True)
        if self._running:
            await asyncio.wait(list(self._running), timeout=_CLEANUP_SECONDS)

    def _cancel_all(self, cause: str) -> None:
        self._stopped = self._stopped or cause
        for task in (*self._running, *(call for scope in self._scopes.values() for call in scope.in_flight.values())):
            task.cancel()

    def _on_storage_error(self, error: OSError) -> None:
        """Halt the worker after a storage error, because a reply that cannot be stored would be paid for twice."""
        self._cancel_all(f"{self._store.url} cannot be written ({error}). Free some space, or fix the storage.")

    async def run(self, unit: Unit) -> tuple[Outcome, Counter[str]]:
        if unit.scope not in self._scopes:
            journal = Journal(self._store, unit.scope, self._on_storage_error)
            self._scopes[unit.scope] = _Scope(journal, asyncio.create_task(asyncio.to_thread(journal.load)))
        scope = self._scopes[unit.scope]
        scope.units += 1
        running = _RunningUnit(unit, scope)
        work = asyncio.create_task(self._work(running))
        self._running[work] = running
        try:
            return await work, running.tally
        except asyncio.CancelledError:
            if self._stopped:
                error = f"stopped early, since {self._stopped}"
            elif (task := asyncio.current_task()) and task.cancelling():
                raise
            else:  # the unit's own code awaited a task that it had cancelled
                error = traceback.format_exc(-3).strip()
        except (CueforgeError, OSError) as cause:
            if isinstance(cause, OSError) and cause.errno in FULL and str(cause.filename).startswith(self._store.url):
                self._on_storage_error(cause)
            error = str(cause)
        except Exception:
            error = traceback.format_exc(-3).strip()
        finally:
            del self._running[work]
            scope.units -= 1
            if not scope.units:
                self._scopes.pop(unit.scope).journal.close()
        return running.failed(error), running.tally

    async def _work(self, running: _RunningUnit) -> Outcome:
        unit, scope, tally = running.unit, running.scope, running.tally
        if self._stopped:
            raise asyncio.CancelledError
        if self._exhausted:
            return Outcome(fingerprint=unit.fingerprint, error=CAPPED)
        damage = await asyncio.shield(scope.loading)
        tally.update(damage)
        damage.clear()
        UNIT_JOURNAL.set((scope.journal, tally))
        REPLY_REPORTER.set(partial(self._count_reply, running))
        BACKPRESSURE.set(Backpressure(self._turns[frozenset(unit.roles)], partial(self._has_long_queue, unit)))
        models = Models.calling(partial(self._call, running), unit.roles)
        try:
            output = await unit.work(unit.job, models, lambda stage: tally.update([stage]))
        except* ReplyPending:
            output = Output(error=WAITING)
        finally:
            running.ended = True
            if running.calls:  # the unit has not waited for them, but they are paid for
                await asyncio.wait(list(running.calls))
            await scope.journal.flush()
        if running.capped:  # even if the unit went on without a reply
            return Outcome(fingerprint=unit.fingerprint, error=CAPPED)
        if running.pending:  # even if the unit went on without these replies
            return running.failed(output.error or WAITING)
        replies = {role: Replies(good=one.good, bad=one.bad, cause=one.cause) for role, one in running.replies.items()}
        return await uninterrupted(asyncio.to_thread(commit, unit, output, replies, self._store))

    def _count_reply(self, running: _RunningUnit, role: str, problem: str | None) -> None:
        counts = ErrorCounts.of(running.unit, problem)
        running.replies[role].add(counts)
        self._counts[role, "replies"].add(counts)

    def _has_long_queue(self, unit: Unit) -> bool:
        return any(self._routes[role].has_long_queue() for role in unit.roles)

    async def _call(self, running: _RunningUnit, role: str, request: Record) -> Any:
        unit, scope, tally = running.unit, running.scope, running.tally
        if role not in unit.roles:
            raise CueforgeError(f"{unit.name} called the {role} model without listing it in its roles")
        if self._stopped or running.ended:
            raise asyncio.CancelledError
        route = self._routes[role]
        key = fingerprint(route.identity, type(request).__name__, request)
        rank = (
            self._ranks.setdefault(asyncio.current_task(), next(self._counter)) - PRIORITY.get() * _RANKS_PER_PRIORITY
        )
        for line in scope.journal.get(key):
            if (stored := await scope.journal.decode(request, line)) is None:
                tally[DAMAGED_MEDIA] += 1
                continue
            known = reply_without_thinking(stored)
            if _worth_keeping(known) and not (route.endpoint and _from_cut_prompt(request, known)):
                tally[REPLAYED] += 1
                _give_receipt(route, scope.journal.bill(key))
                return known
        # A chat has not waited so far, so its request is noted even if a sibling's ReplyPending cancels its task.
        if route.is_pending and isinstance(request, ChatRequest) and route.is_pending(request):
            running.pending[key] = role, request
            tally[_PENDING] += 1
            raise ReplyPending

        async def call() -> Record:
            billed: list[Usage] = []
            kept, paid = b"", scope.journal.responses(key)
            try:
                reply = await route.send(ModelCall(request, unit.scope, rank, tally, billed, route.terms, paid))
                answer = reply_without_thinking(reply)
                kept = scope.journal.encode(request, reply) if _worth_keeping(answer) else b""
            except ModelError as error:
                scope.journal.discard_responses(key)
                tally[FAILED] += 1
                self._counts[role, "calls"].add(ErrorCounts.of(unit, error))
                raise
            except OverBudget as stop:
                self._exhausted = True
                scope.journal.keep_responses(key, stop.responses)
                raise
            finally:
                del scope.in_flight[key]
                if (bill := self._bill(route, billed)) or kept:
                    scope.journal.put(key, kept, bill)
            if not kept:
                scope.journal.discard_responses(key)
            tally[MADE] += 1
            self._counts[role, "calls"].good += 1
            return answer

        try:
            if key not in scope.in_flight:
                if self._exhausted:
                    raise OverBudget
                task = scope.in_flight[key] = asyncio.create_task(call())
                running.calls.add(task)
                task.add_done_callback(running.calls.discard)
            reply = await asyncio.shield(scope.in_flight[key])
        except OverBudget:
            running.capped = True
            raise
        _give_receipt(route, scope.journal.bill(key))
        return reply

    def _bill(self, route: Route, billed: list[Usage]) -> bytes:
        """Note what a call has used for the next report, and return it as the journal stores it."""
        if not (billed and route.spent):
            return b""
        self._spent.append(spent := route.spent(sum(billed[1:], billed[0])))
        return spent.model_dump_json().encode()
