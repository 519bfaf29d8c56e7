"""Guarding an output folder: it must be empty or Cueforge's own, and an expiring lease keeps a second run out."""

import os
import socket
import threading
import time
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import psutil
from pydantic import ValidationError

from cueforge.schemas.base import Record
from cueforge.schemas.errors import UsageError
from cueforge.schemas.io.store import PARTIAL, Store
from cueforge.schemas.split import WORK

_LEASES = f"{WORK}/leases"
_LEASE_SECONDS = 90
_SYSTEM_FILES = {".DS_Store", "Thumbs.db", "lost+found"}


class Lease(Record):
    host: str
    pid: int
    started: float
    """The process's start time, which distinguishes it from a later process with the same id."""
    expires: float

    def is_live(self) -> bool:
        if self.expires < time.time():
            return False
        if self.host != socket.gethostname():
            return True
        try:
            process = psutil.Process(self.pid)
            return abs(process.create_time() - self.started) < 2 and process.status() != psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return False


@contextmanager
def _checking_reads(store: Store) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        advice = "Give another folder." if store.local else "Check the URL, its bucket and your credentials."
        raise UsageError(f"{store.url} cannot be read ({error}). {advice}") from error


def check_holds_only(store: Store, allowed: set[str], wanted: str) -> None:
    """Raise UsageError if the store has a name that is not `allowed`. `wanted` describes the allowed content."""
    with _checking_reads(store):
        if store.is_file():
            raise UsageError(f"{store.url} is a file. Give a new or empty folder.")
        others = sorted(set(store.names()) - allowed - _SYSTEM_FILES)
    if others:
        raise UsageError(
            f"{store.url} holds something other than {wanted} ({others[0]}, for one). "
            "Nothing was changed. Give a new or empty folder."
        )


def check_output(store: Store, kind: str, identifying_file: str | None = None) -> None:
    """Raise UsageError if the store holds anything but an output of this kind, or if a live run is writing to it.

    `identifying_file` is a file that identifies such an output when its work folder is missing.
    """
    with _checking_reads(store):
        if not store.exists(f"{WORK}/holds-{kind}") and not (identifying_file and store.exists(identifying_file)):
            claimed = store.exists(WORK) and any(name.startswith("holds-") for name in (store / WORK).names())
            check_holds_only(store, set() if claimed else {WORK}, f"a {kind} that this command can resume")
        _reject_if_leased(store)


def check_writable(store: Store) -> None:
    probe = f"{PARTIAL}probe"
    try:
        store.write(probe, b"probe")
        store.delete(probe)
    except OSError as error:
        raise UsageError(f"{store.url} cannot be written ({error}). Give another folder.") from error


def _reject_if_leased(store: Store, own: str = "") -> None:
    for name in store.files(_LEASES):
        with suppress(FileNotFoundError, ValidationError):
            if name != own and (lease := Lease.model_validate_json(store.read(name))).is_live():
                raise UsageError(
                    f"{store.url} is being written by process {lease.pid} on {lease.host}. Wait for it or stop "
                    f"it; if it died on another host, its lease ends within {_LEASE_SECONDS} seconds."
                )


@contextmanager
def claim(store: Store, kind: str, identifying_file: str | None = None) -> Iterator[None]:
    """Lock an output with a lease, and keep renewing the lease until the context ends.

    Each run writes its lease before it looks for other leases, so two runs can never both continue.
    """
    check_output(store, kind, identifying_file)
    own = f"{_LEASES}/{uuid.uuid4().hex}"
    stop = threading.Event()

    def renew() -> None:
        started, expires = psutil.Process().create_time(), time.time() + _LEASE_SECONDS
        lease = Lease(host=socket.gethostname(), pid=os.getpid(), started=started, expires=expires)
        store.write(own, lease.model_dump_json().encode())

    def keep_renewing() -> None:
        while not stop.wait(_LEASE_SECONDS / 4):
            with suppress(OSError):  # the work itself will hit the same error, and report it
                renew()

    check_writable(store / WORK)
    store.write(f"{WORK}/holds-{kind}", b"")
    renew()
    renewer = threading.Thread(target=keep_renewing, daemon=True)
    renewer.start()
    try:
        _reject_if_leased(store, own)
        for name in store.files():
            if name != own and (name.startswith(_LEASES) or PARTIAL in name):
                store.delete(name)
        yield
    finally:
        stop.set()
        renewer.join()
        store.delete(own)
