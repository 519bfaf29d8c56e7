"""Starting a private Ray, joining a cluster, or using the caller's connection."""

import logging
import os
import signal
import socket
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from urllib.parse import urlsplit

from cueforge.cluster.progress import Log
from cueforge.schemas.errors import UsageError

_OBJECT_STORE = 256 * 2**20  # media travel by path, so little passes through it


def _reach(address: str) -> None:
    """Ray retries a dead address for minutes."""
    try:
        parts = urlsplit(address if "://" in address else f"//{address}")
        if not parts.hostname or not parts.port:
            raise ValueError("it is not host:port")
        socket.create_connection((parts.hostname, parts.port), timeout=10).close()
    except (OSError, ValueError) as error:
        raise UsageError(
            f"--address {address}: no Ray cluster answers ({error}). Give its head's host:port."
        ) from error


@contextmanager
def connect(address: str | None, log: Log) -> Iterator[None]:
    # Ray reads these when it is imported.
    os.environ["RAY_USAGE_STATS_ENABLED"] = "0"
    os.environ.setdefault("RAY_ENABLE_UV_RUN_RUNTIME_ENV", "0")
    if address is None:
        os.environ.setdefault("RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER", "0")
    import ray

    if ray.is_initialized():
        log("using the Ray connection that is already open")
        yield
        return
    from ray.exceptions import AuthenticationError

    in_main = threading.current_thread() is threading.main_thread()
    handler = signal.getsignal(signal.SIGTERM)
    try:
        if address is None:
            log("starting a private Ray on loopback")
            ray.init(
                "local",
                include_dashboard=False,
                object_store_memory=_OBJECT_STORE,
                logging_level=logging.ERROR,
                _node_ip_address="127.0.0.1",
            )
        else:
            log(f"joining the Ray cluster at {address}")
            if address != "auto":
                _reach(address)
            ray.init(address, logging_level=logging.ERROR)
    except (AuthenticationError, OSError, RuntimeError, ValueError) as error:
        ray.shutdown()
        mend = " If the cluster has a token, put it in RAY_AUTH_TOKEN." * bool(address)
        raise UsageError(f"Ray did not {'connect' if address else 'start'}: {error}{mend}") from error
    try:
        if in_main:  # a scheduler's SIGTERM is as Ctrl-C
            signal.signal(signal.SIGTERM, signal.default_int_handler)
        yield
    finally:
        ray.shutdown()
        if in_main:
            signal.signal(signal.SIGTERM, handler)
