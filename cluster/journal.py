"""The journal, a cache of model replies. Segments are immutable and have one writer each, so any store works."""

import asyncio
import errno
import json
import uuid
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from contextvars import ContextVar

from cueforge.cluster.journal_media import MediaFiles, attach, detach
from cueforge.models.billing.responses import Kept
from cueforge.models.protocols import REPLIES, Clip, Picture
from cueforge.schemas.base import Record, sha256
from cueforge.schemas.io.store import PARTIAL, Store
from cueforge.schemas.split import WORK

FOLDER = f"{WORK}/journal-1"
_FLUSH_SECONDS = 0.8
_WAITS = 1, 2, 4, 8, 16  # seconds before each retry of a segment's write
_UNFINISHED, _DISCARDED = "unfinished-", b"null"
_MEDIUM = b"@"
DAMAGED_MEDIA = "damaged or missing media in the journal"
FULL = errno.ENOSPC, errno.EDQUOT, errno.EROFS


def _checksum(entry: bytes) -> bytes:
    return sha256(entry)[:16].encode()


def _entries(segment: bytes) -> Iterator[bytes | None]:
    """Yield each line without its checksum, or None if it is damaged."""
    for line in segment.splitlines():
        checksum, _, entry = line.partition(b" ")
        yield entry if checksum == _checksum(entry) else None


def segments_of(store: Store, scope: str = "") -> list[str]:
    """Return the names of a scope's segments, or of all."""
    return [name for name in store.files(f"{FOLDER}/{scope}".rstrip("/")) if PARTIAL not in name]


def bills_in(segment: bytes) -> Iterator[bytes | None]:
    """Yield the bills in a segment, and None for each reply that was stored without a place for one."""
    for entry in filter(None, _entries(segment)):
        _, tab, bill = entry.rpartition(b"\t")
        if bill:
            yield bill if tab else None


class Journal:
    """The replies of one scope. Each line is a checksum, a request's key, its reply and, after a tab, its bill.

    A call that was billed, but whose reply is not kept, has a line with no reply. One that the cap stopped
    between two requests also has a line with its responses so far, under a key of its own.

    A reply with a picture or a clip begins with `@` and the name of the medium's file, which is written before the
    line. A reply may also hold its medium in base64.
    """

    def __init__(self, store: Store, scope: str, on_error: Callable[[OSError], None]) -> None:
        self._on_error = on_error
        self._store = store
        self._scope = scope
        self._replies: dict[str, list[bytes]] = {}
        self._bills: dict[str, bytes] = {}
        self._new_lines: list[bytes] = []
        self._unwritten_segments: dict[str, bytes] = {}
        """By name. A write that was cancelled or failed may have arrived, so it is repeated under the same name."""
        self._media = MediaFiles(store, scope)
        self._unwritten_media: dict[str, bytes] = {}
        self._writing = asyncio.Lock()
        self._timer: asyncio.Task[None] | None = None

    @property
    def location(self) -> str:
        """The URL of the output that the journal belongs to."""
        return self._store.url

    def load(self) -> Counter[str]:
        """Read every segment. A damaged line is left out and counted, and its call is made again."""
        damage: Counter[str] = Counter()
        for segment in self._store.read_all(segments_of(self._store, self._scope)):
            for entry in _entries(segment):
                if entry is None:
                    damage["damaged journal lines"] += 1
                    continue
                line, _, bill = entry.partition(b"\t")
                key, _, reply = line.partition(b" ")
                if reply:
                    self._bills[key.decode()] = bill
                    self._replies.setdefault(key.decode(), []).append(reply)
        return damage

    def get(self, key: str) -> list[bytes]:
        """Return a request's replies. There are several if a reply was unusable and the call was repeated."""
        return self._replies.get(key, [])

    def encode(self, request: Record, reply: Record) -> bytes:
        """Return a model's reply as `put` takes it. Its medium, if it has one, is written with the next segment."""
        if not isinstance(reply, Picture | Clip):
            return reply.model_dump_json().encode()
        name, medium, rest = detach(request, reply)
        self._unwritten_media[name] = medium
        return _MEDIUM + f"{name} {rest.model_dump_json()}".encode()

    async def decode(self, request: Record, encoded: bytes) -> Record | None:
        """Return a model's reply, or None if its medium is damaged or missing. Only a medium is waited for."""
        kind = REPLIES[type(request)]
        if not encoded.startswith(_MEDIUM):
            return kind.model_validate_json(encoded)
        name, _, rest = encoded.removeprefix(_MEDIUM).decode().partition(" ")
        medium = self._unwritten_media.get(name) or await asyncio.to_thread(self._media.read, name)
        return None if medium is None else attach(kind.model_validate_json(rest), medium)

    def bill(self, key: str) -> bytes:
        """Return the bill of the call that gave a request its reply, which is empty if none was stored."""
        return self._bills.get(key, b"")

    def put(self, key: str, reply: bytes, bill: bytes = b"") -> None:
        self._bills[key] = bill
        if reply:
            self._replies.setdefault(key, []).append(reply)
        entry = key.encode() + b" " + reply + b"\t" + bill
        self._new_lines.append(_checksum(entry) + b" " + entry + b"\n")
        if self._timer is None or self._timer.done():
            self._timer = asyncio.create_task(self._flush_soon())

    def responses(self, key: str) -> Kept:
        """Return the responses that were kept for an unfinished call."""
        lines = self.get(_UNFINISHED + key)
        return {} if _DISCARDED in lines else {body: text for line in lines for body, text in json.loads(line).items()}

    def keep_responses(self, key: str, responses: Kept) -> None:
        if responses:
            self.put(_UNFINISHED + key, json.dumps(responses).encode())

    def discard_responses(self, key: str) -> None:
        """Forget a call's responses, since they led to no usable reply. The next command then asks afresh."""
        if self.responses(key):
            self.put(_UNFINISHED + key, _DISCARDED)

    async def _flush_soon(self) -> None:
        with suppress(OSError):  # already reported; the lines are kept for the unit's final flush
            while self._new_lines or self._unwritten_segments:
                await asyncio.sleep(_FLUSH_SECONDS)
                await self.flush()

    def close(self) -> None:
        """Cancel the flush timer. Call this after the last flush."""
        if self._timer:
            self._timer.cancel()

    async def flush(self) -> None:
        """Store every line so far, exactly once. A second copy would count twice in the spending."""
        async with self._writing:
            if self._new_lines:
                self._unwritten_segments[f"{FOLDER}/{self._scope}/{uuid.uuid4().hex}"] = b"".join(self._new_lines)
                self._new_lines.clear()
            if self._unwritten_segments:
                media = dict(self._unwritten_media)
                await self._write(dict(self._unwritten_segments), media)
                self._unwritten_segments.clear()
                for name in media:
                    del self._unwritten_media[name]

    async def _write(self, segments: dict[str, bytes], media: dict[str, bytes]) -> None:
        def write() -> None:
            self._media.write(media)
            for name, segment in segments.items():
                self._store.write(name, segment)

        for wait in (*_WAITS, None):
            try:
                await asyncio.to_thread(write)
                return
            except OSError as error:
                if wait is None or error.errno in FULL:
                    self._on_error(error)
                    raise
                await asyncio.sleep(wait)


UNIT_JOURNAL: ContextVar[tuple[Journal, Counter[str]]] = ContextVar("journal")
"""The running unit's journal and its counters for the progress, for code that journals calls to something else."""
