"""Calling a function on many items, in other processes."""

import gc
import signal
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import BrokenExecutor
from typing import Protocol, TypeVar

from cueforge.schemas.errors import CueforgeError

Item = TypeVar("Item")
Value = TypeVar("Value")
_IDLE_SECONDS = 10  # so that the processes end if their parent is killed
_ONE_THREAD = {"OPENBLAS_NUM_THREADS": "1"}  # or numpy starts a thread for each CPU in each process


class Map(Protocol):
    """Like the built-in `map`, for a function and items that can be pickled."""

    def __call__(self, function: Callable[[Item], Value], items: Sequence[Item], /) -> Iterable[Value]: ...


def usable_cpus() -> int:
    """Return how many CPUs this process may use, within its affinity and its container's limit."""
    import loky

    return int(loky.cpu_count())


def collect_garbage_rarely() -> None:
    """Exempt the existing objects from garbage collection, and make it rare for new ones.

    By default, a process that holds thousands of records or requests spends up to a third of its time on it.
    """
    gc.freeze()
    gc.set_threshold(250_000)


def _start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent ends the workers
    collect_garbage_rarely()


def process_map(function: Callable[[Item], Value], items: Sequence[Item], *, processes: int) -> Iterator[Value]:
    """A `Map` on new processes of this machine. Unlike multiprocessing's, they do not run the caller's script again."""
    from loky import ProcessPoolExecutor

    pool = ProcessPoolExecutor(processes, timeout=_IDLE_SECONDS, initializer=_start_worker, env=_ONE_THREAD)
    try:
        futures = [pool.submit(function, item) for item in items]
        yield from (future.result() for future in futures)
    except BrokenExecutor as error:
        advice = "If memory ran out, set LOKY_MAX_CPU_COUNT to a smaller number of processes."
        raise CueforgeError(f"One of {processes} worker processes died. {advice}") from error
    finally:
        pool.shutdown(kill_workers=True)
