"""Base classes for backends. Backend files import their libraries lazily, so the driver does not need them."""

import asyncio
import importlib.util
import inspect
import os
import tempfile
import threading
import time
from abc import ABC, abstractmethod
from collections import Counter, defaultdict, deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import Any, ClassVar, Literal

from filelock import FileLock

from cueforge.configs.model import ModelSpec
from cueforge.models.protocols import ModelError, Unavailable
from cueforge.schemas.base import Language, Record, sha256
from cueforge.schemas.errors import UsageError
from cueforge.schemas.records.history import Modality
from cueforge.schemas.records.manifest import ModelCard

Ticket = asyncio.Future[Any]
Gender = Literal["female", "male", "unknown"]
_LOADING = threading.Lock()
_BROKEN_DEVICE = "CUDA error"  # after such an error, every later call in the process may fail


class Voice(Record):
    id: str
    gender: str
    languages: tuple[Language, ...] = ("en",)


class Prepared(Record):
    """The facts about a model that are known before it is loaded."""

    card: ModelCard
    memory: int = 0
    """The bytes of memory that one replica needs."""
    cannot: frozenset[str] = frozenset()
    """The ids of the requested cut-outs or sounds that the model does not have."""
    voices: tuple[Voice, ...] = ()
    senses: frozenset[Modality] = frozenset()
    """The modalities that the model accepts in a chat turn or, for an encoder, can encode."""
    tokenizer: bool = False
    """Whether a tokenizer.json can be fetched with the card's name and revision."""
    code: str = ""
    """The version of the code and data, other than the weights, that affect the model's replies."""
    knows_only: str | None = None
    """For a `hear` model with a closed set of classes: the card name of the `sound` model whose sounds it knows."""


class Backend(ABC):
    """The base class of all backends. An instance serves one model: it turns a request into a reply."""

    roles: ClassVar[tuple[str, ...]]
    version: ClassVar[str | None] = None
    """Part of the key of every journalled reply. Change it when the same request would get a different reply."""
    modules: ClassVar[tuple[str, ...]] = ()
    """The modules that the backend needs from its pip extra."""
    extra: ClassVar[str] = "embedded"
    takes_base_url: ClassVar[bool] = False
    """Whether the model is behind a server. A built-in backend that is not rejects `spec.base_url`."""
    options: ClassVar[type[Record] | None] = None
    """The schema of `spec.options`, which the registry checks. A built-in backend with no schema takes no options."""

    def __init__(self, spec: ModelSpec, card: ModelCard) -> None:
        self.spec = spec
        self.card = card
        self.troubles: Counter[str] = Counter()
        """Counts of the problems that the backend recovered from, such as retries. The run collects and shows them."""

    @classmethod
    def code_version(cls) -> str:
        """Return the version that this class declares (not an inherited one), or else a hash of its source file."""
        return vars(cls).get("version") or sha256(Path(inspect.getfile(cls)).read_bytes())[:12]

    @classmethod
    def missing_modules(cls) -> list[str]:
        return [module for module in cls.modules if importlib.util.find_spec(module) is None]

    @classmethod
    def prepare(cls, spec: ModelSpec, assets: frozenset[str]) -> Prepared:
        """Check the model and return its description, or raise UsageError.

        This runs on the driver before any work, and may fetch weights or contact the endpoint. `assets` are the ids of
        the cut-outs and sounds that the job may request.
        """
        name = spec.name or cls.__name__
        card = ModelCard(backend=spec.backend, name=name, revision=spec.revision)
        return Prepared(card=card, code=cls.code_version())

    async def loaded(self) -> None:
        """Wait until the model is loaded.

        The replica gets no request before this returns. If this raises an error, the replica is abandoned.
        """
        return

    @abstractmethod
    async def __call__(self, request: Any) -> Record: ...

    @cached_property
    def _timing_slots(self) -> asyncio.Semaphore:
        return asyncio.Semaphore(self.spec.concurrency)

    async def timed(self, request: Any) -> tuple[Record, float]:
        """Return the reply and the seconds that it took, excluding the wait behind other requests."""
        async with self._timing_slots:
            start = time.perf_counter()
            return await self(request), time.perf_counter() - start


def required_name(spec: ModelSpec) -> str:
    if not spec.name:
        raise UsageError(f"the {spec.backend} backend needs a model; set its name")
    return spec.name


class Stepping(Backend):
    """A backend that computes in steps, in one thread of this process. New requests can join between steps."""

    def __init__(self, spec: ModelSpec, card: ModelCard) -> None:
        super().__init__(spec, card)
        self._thread = ThreadPoolExecutor(1)
        self._arrived: list[tuple[Ticket, Any]] = []
        self._open: set[Ticket] = set()
        self._seconds: defaultdict[Ticket, float] = defaultdict(float)
        self._loop: asyncio.Task[None] | None = None
        self._loading = self._thread.submit(self._load_alone)  # starts now, without waiting for the CPU lock

    @abstractmethod
    def load(self) -> None: ...

    async def loaded(self) -> None:
        await asyncio.wrap_future(self._loading)

    def _load_alone(self) -> None:
        with _LOADING:  # a precaution: the lazy imports of transformers may not be thread-safe
            self.load()

    @abstractmethod
    def step(self, arrived: list[tuple[Ticket, Any]]) -> Iterable[tuple[Ticket, Record | Exception]]:
        """Accept the new requests, do a bounded amount of work, and return the results of the finished requests."""

    def worked_on(self, finished: Sequence[Ticket]) -> Mapping[Ticket, int]:
        """Return the requests that share the last step's time, each with the weight of its share."""
        return dict.fromkeys(finished, 1)

    async def __call__(self, request: Any) -> Record:
        return (await self.timed(request))[0]

    async def timed(self, request: Any) -> tuple[Record, float]:
        ticket: Ticket = asyncio.get_running_loop().create_future()
        self._arrived.append((ticket, request))
        self._open.add(ticket)
        if self._loop is None or self._loop.done():
            self._loop = asyncio.create_task(self._serve())
        reply: tuple[Record, float] = await asyncio.shield(ticket)
        return reply

    async def _serve(self) -> None:
        await asyncio.sleep(0.02)  # requests come in bursts: wait for the rest of this burst
        while self._open:
            arrived, self._arrived = self._arrived, []
            try:
                finished = await asyncio.get_running_loop().run_in_executor(self._thread, self._turn, arrived)
            except Exception as error:
                finished = [(ticket, error) for ticket in self._open - {late for late, _ in self._arrived}]
            for ticket, reply in finished:
                self._open.remove(ticket)
                seconds = self._seconds.pop(ticket, 0)
                if isinstance(reply, Exception):
                    cause = reply if isinstance(reply, ModelError) else f"{type(reply).__name__}: {reply}"
                    kind = Unavailable if _BROKEN_DEVICE in str(reply) else ModelError
                    ticket.set_exception(kind(f"{self.card.name}: {cause}"))
                else:
                    ticket.set_result((reply, seconds))

    def _turn(self, arrived: list[tuple[Ticket, Any]]) -> list[tuple[Ticket, Record | Exception]]:
        self._loading.result()
        with _cores(shared=not self.spec.cpus and not self.spec.gpus):
            start = time.perf_counter()
            finished = list(self.step(arrived))
            seconds = time.perf_counter() - start
        weights = self.worked_on([ticket for ticket, _ in finished])
        for ticket, weight in weights.items():
            self._seconds[ticket] += seconds * weight / sum(weights.values())
        return finished


class Batching(Stepping):
    """A backend that finishes one batch of requests of the same type in each step."""

    batch_size: ClassVar[int] = 8

    def __init__(self, spec: ModelSpec, card: ModelCard) -> None:
        super().__init__(spec, card)
        self._queue: deque[tuple[Ticket, Any]] = deque()

    @abstractmethod
    def run(self, requests: Sequence[Any]) -> Sequence[Record]: ...

    def step(self, arrived: list[tuple[Ticket, Any]]) -> Iterable[tuple[Ticket, Record | Exception]]:
        self._queue += arrived
        batch = [self._queue.popleft()]
        size = min(self.batch_size, self.spec.concurrency)
        while self._queue and len(batch) < size and type(self._queue[0][1]) is type(batch[0][1]):
            batch.append(self._queue.popleft())
        return self._finish(batch)

    def _finish(self, batch: list[tuple[Ticket, Any]]) -> list[tuple[Ticket, Record | Exception]]:
        try:
            replies = self.run([request for _, request in batch])
            return [(ticket, reply) for (ticket, _), reply in zip(batch, replies, strict=True)]
        except Exception as error:  # one bad request must not fail the rest of its batch
            if len(batch) == 1:
                return [(batch[0][0], error)]
            return [finished for one in batch for finished in self._finish([one])]


@contextmanager
def _cores(*, shared: bool) -> Iterator[None]:
    """Hold the lock on this node's CPU cores, if they are shared.

    Each model must first pass a second lock, the gate, so that a busy model cannot starve the others.
    """
    if not shared:
        yield
        return
    stem = Path(tempfile.gettempdir()) / f"cueforge-{os.getuid()}"
    turn = FileLock(f"{stem}.turn")
    with FileLock(f"{stem}.gate"):
        turn.acquire(poll_interval=0.005)
    try:
        yield
    finally:
        turn.release()
