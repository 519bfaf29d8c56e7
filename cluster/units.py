"""Units of work, and the markers that finished ones leave. A unit does not know where it runs."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass, field
from pathlib import PurePosixPath
from typing import Any, Literal, NamedTuple, TypeVar
from weakref import WeakKeyDictionary

from pydantic import Field, JsonValue, ValidationError

from cueforge.cluster.journal_media import MediaFiles
from cueforge.cluster.user_code.snapshot import Snapshot
from cueforge.models.backend import Timing
from cueforge.models.protocols import ChatRequest, Models, ReplyPending
from cueforge.schemas.base import Record, sha256, source_hash
from cueforge.schemas.io.store import Store
from cueforge.schemas.records.spending import Usage
from cueforge.schemas.split import WORK

T = TypeVar("T")
Tick = Callable[[str], None]
REPLY_REPORTER: ContextVar[Callable[[str, str | None], None]] = ContextVar("reporter", default=lambda *_: None)
WAITING = "it waits for the replies of a batch"
"""The error of a unit that has not failed, but cannot finish yet."""
CAPPED = "it was stopped by the spending cap"
_CPU_LOCKS: WeakKeyDictionary[asyncio.AbstractEventLoop, asyncio.Lock] = WeakKeyDictionary()
_SECTION_LOCKS: WeakKeyDictionary[asyncio.AbstractEventLoop, asyncio.Lock] = WeakKeyDictionary()
_MARKERS = f"{WORK}/done"
_YIELD_SECONDS = 0.02


def report_reply(role: str, problem: str | None) -> None:
    """Report what was wrong with a reply, or None if it was usable, so that a run with no usable replies can abort."""
    REPLY_REPORTER.get()(role, problem)


class Receipt(NamedTuple):
    """What a worker knows about a call, beyond its reply."""

    timing: Timing = "latency"
    usage: Usage | None = None
    """What the call was billed for when it was made. None if the journal does not say."""


RECEIPTS: ContextVar[list[Receipt] | None] = ContextVar("receipts", default=None)


@contextmanager
def receipts() -> Iterator[list[Receipt]]:
    """Collect the receipts of the block's model calls, including those that are replayed."""
    received: list[Receipt] = []
    token = RECEIPTS.set(received)
    try:
        yield received
    finally:
        RECEIPTS.reset(token)


PRIORITY: ContextVar[int] = ContextVar("priority", default=0)


@contextmanager
def priority(level: Literal[-1, 1]) -> Iterator[None]:
    """Queue the model calls of the block, and of the tasks that it starts, before (1) or after (-1) ordinary calls."""
    token = PRIORITY.set(level)
    try:
        yield
    finally:
        PRIORITY.reset(token)


@dataclass(frozen=True)
class Output:
    files: dict[str, bytes] = field(default_factory=dict)
    summary: JsonValue = None
    """A few counts for the driver."""
    error: str | None = None
    """The error, if some of the work failed. The files are still written, and the next run repeats the unit."""


@dataclass(frozen=True)
class Unit:
    """One task for a worker: an async function, its input and the models that it needs."""

    name: str
    work: Callable[[Any, Models, Tick], Awaitable[Output]]
    job: Any
    """The first argument of `work`."""
    roles: tuple[str, ...]
    scope: str
    """The cache partition. Units of one scope share a journal, and prefer the same replica."""
    fingerprint: str
    """A hash of everything that decides the unit's output."""
    stages: dict[str, int]
    """The number of progress ticks that the unit will report for each stage."""
    after: str | None = None
    """The name of a unit that must finish first."""
    gpus: float = 0
    """GPUs that the unit's own code needs, apart from its models'."""
    always: bool = False
    """Whether the unit is never skipped, because no fingerprint covers all its inputs. Its calls are still cached."""
    shares: str | None = None
    """The name of something that one worker must have to itself, such as a service. Units that name it run there."""
    code: Snapshot | None = None
    """A user's source files that the unit imports."""


class Replies(Record):
    """How many of a model's replies to one unit were usable, and what was wrong with the last that was not."""

    good: int
    bad: int
    cause: str


class Outcome(Record):
    """A unit's result, as the driver sees it. An outcome without an error is also stored as the unit's marker."""

    fingerprint: str
    files: dict[str, str] = Field(default_factory=dict)
    summary: JsonValue = None
    error: str | None = None
    replies: dict[str, Replies] = Field(default_factory=dict)
    """By role. A command that skips the unit counts them when it decides whether to abort."""
    pending: tuple[tuple[str, ChatRequest], ...] = Field(default=(), exclude=True)
    """The unit's requests to `batch` models that have no reply yet, each with its role."""


def _marker(unit: Unit) -> str:
    return f"{_MARKERS}/{unit.name}.json"


def markers(store: Store, folder: str) -> dict[str, Outcome]:
    """Return the outcomes of the finished units named `folder/NAME`, by NAME, whatever their inputs were."""
    found = {}
    for name in store.files(f"{_MARKERS}/{folder}"):
        with suppress(ValidationError):
            found[PurePosixPath(name).stem] = Outcome.model_validate_json(store.read(name))
    return found


def finished(unit: Unit, store: Store) -> Outcome | None:
    """Return the unit's stored outcome if it finished with these inputs and its files are intact, or else None."""
    if unit.always:
        return None
    try:
        outcome = Outcome.model_validate_json(store.read(_marker(unit)))
    except (OSError, ValidationError):
        return None
    return outcome if outcome.fingerprint == unit.fingerprint and intact(outcome, store) else None


def intact(outcome: Outcome, store: Store) -> bool:
    """Return whether a unit's files are unchanged since the unit wrote them."""
    try:
        return list(map(sha256, store.read_all(outcome.files))) == list(outcome.files.values())
    except OSError:
        return False


def forget(unit: Unit, store: Store) -> None:
    """Make the next run do the unit again. Its calls stay in the journal."""
    store.delete(_marker(unit))


def commit(unit: Unit, output: Output, replies: dict[str, Replies], store: Store) -> Outcome:
    """Write a unit's files, then its marker if there was no error, and return the outcome."""
    hashes = {name: sha256(data) for name, data in output.files.items()}
    store.write_all(output.files)
    MediaFiles(store, unit.scope).share(hashes)
    outcome = Outcome(
        fingerprint=unit.fingerprint, files=hashes, summary=output.summary, error=output.error, replies=replies
    )
    if output.error is None:
        store.write(_marker(unit), outcome.model_dump_json().encode())
    return outcome


def code_revision(*packages: str) -> str:
    """Return a hash of the source of these packages and of those that all units use.

    The hash is part of a fingerprint, so a code change reruns the units, from the journal where possible.
    """
    return source_hash({*packages, "cluster", "configs", "models", "schemas"}, "*.py")


class Backpressure(NamedTuple):
    """What holds back the units that call the same models."""

    turn: asyncio.Lock
    """The units start their calls in turn, so that requests with the same prefix stay together."""
    has_long_queue: Callable[[], bool]


BACKPRESSURE: ContextVar[Backpressure] = ContextVar("backpressure")


@asynccontextmanager
async def _cpu_turn() -> AsyncIterator[None]:
    async with _CPU_LOCKS.setdefault(asyncio.get_running_loop(), asyncio.Lock()):
        yield
        await asyncio.sleep(_YIELD_SECONDS)


@asynccontextmanager
async def cpu_section() -> AsyncIterator[None]:
    """Run one CPU-heavy block at a time. Many at once would keep a worker from delivering replies for seconds.

    Only one such block waits ahead of a `gather_staggered`, so the first calls are made before all units are set up.
    """
    async with _SECTION_LOCKS.setdefault(asyncio.get_running_loop(), asyncio.Lock()), _cpu_turn():
        yield


async def gather_staggered(coroutines: Iterable[Awaitable[T]]) -> list[T]:
    """Await all like `together`, but start them one at a time, so that replies are delivered in between.

    None is started while a model's queue is long, since thousands of waiting prompts fill the memory and slow the
    worker.
    """
    tasks: list[asyncio.Future[T]] = []
    turn, has_long_queue = BACKPRESSURE.get(Backpressure(asyncio.Lock(), lambda: False))
    unstarted = iter(coroutines)

    async def start_some() -> bool:
        """Start coroutines until a queue is long, and return whether all have been started."""
        while not has_long_queue():
            if (coroutine := next(unstarted, None)) is None:
                return True
            tasks.append(asyncio.ensure_future(coroutine))
            await asyncio.sleep(0)
        return False

    try:
        async with turn:
            all_started = False
            while not all_started:
                async with _cpu_turn():  # it ends with a short sleep
                    all_started = await start_some()
        return await together(tasks)
    finally:
        for task in tasks:
            task.cancel()


async def together(awaitables: Iterable[Awaitable[T]]) -> list[T]:
    """Await all like `asyncio.gather`, but raise only after all have ended, so paid replies reach the journal.

    An error is raised in preference to a ReplyPending.
    """
    tasks = [asyncio.ensure_future(awaitable) for awaitable in awaitables]
    await asyncio.gather(*tasks, return_exceptions=True)
    for task in tasks:
        with suppress(ReplyPending):
            task.result()
    return [task.result() for task in tasks]


async def uninterrupted(work: Awaitable[T]) -> T:
    """Await work that a thread does. A thread cannot be stopped, so a cancellation takes effect when it has ended."""
    future, cancellation = asyncio.ensure_future(work), None
    while not future.done():
        try:
            await asyncio.wait([future])
        except asyncio.CancelledError as error:
            cancellation = error
    if cancellation:
        raise cancellation from future.exception()
    return future.result()
