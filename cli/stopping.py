"""Stopping a study's server without cutting its last scoring short."""

import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress


@contextmanager
def stopping_once() -> Iterator[None]:
    """Let Ctrl-C, a kill or a closed terminal interrupt the block once. Later ones do not cut its cleanup short."""

    def handle(handler: Callable[..., None]) -> None:
        for number in before:
            signal.signal(number, handler)

    def stop(*_: object) -> None:
        handle(wait)
        raise KeyboardInterrupt

    def wait(*_: object) -> None:
        with suppress(OSError, RuntimeError):  # the terminal is closed, or is being written to
            print("The last answers are being scored. Please wait.", file=sys.stderr, flush=True)

    stops = (one for one in signal.Signals if one.name in ("SIGINT", "SIGTERM", "SIGHUP"))
    before = {number: handler for number in stops if (handler := signal.getsignal(number)) != signal.SIG_IGN}
    handle(stop)
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
