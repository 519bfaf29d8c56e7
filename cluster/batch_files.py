"""The files of the `batch` backend: the requests that a job writes, and the replies that a user adds."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import PurePosixPath

from pydantic import Field, ValidationError

from cueforge.configs.prices import cost_of
from cueforge.models.batch.backend import Batch, Received, explained
from cueforge.models.batch.replies import Response, read_line
from cueforge.models.billing.usage import usage_of
from cueforge.models.protocols import ChatRequest
from cueforge.models.registry import Ready
from cueforge.schemas.base import Record, sha256
from cueforge.schemas.errors import CueforgeError, InputError, WaitingForReplies
from cueforge.schemas.io.store import Store
from cueforge.schemas.io.syntax import split_lines, text_of
from cueforge.schemas.limits import MB, REPLIES_SIZE
from cueforge.schemas.split import WORK

_FOLDER = f"{WORK}/batch"
_REPLIES, _STATE = f"{_FOLDER}/replies", f"{_FOLDER}/.state.json"
_MAX_REQUESTS, _MAX_BYTES = 50_000, 200 * MB  # OpenAI's limits on one file
_NOT_REPLIES = re.compile(r"\..*|.*~|Thumbs\.db|desktop\.ini")  # what systems and editors leave in a folder
_FAULTS_SHOWN, _CAUSES_SHOWN = 10, 3


class State(Record):
    """What has been asked and received. It has a copy of each response, so a user may replace or delete reply files."""

    received: dict[str, Received] = Field(default_factory=dict)
    """An entry for every `custom_id` that was ever issued."""
    files_read: set[str] = Field(default_factory=set)
    """The hashes of the reply files that were read."""
    request_files: list[str] = Field(default_factory=list)
    """The names of the current request files."""


def read_state(store: Store) -> State:
    try:
        return State.model_validate_json(store.read(_STATE))
    except FileNotFoundError:
        return State()
    except ValidationError as error:
        raise CueforgeError(
            f"{store.locate(_STATE)} is damaged. Delete it, move the reply files away, and repeat the command."
        ) from error


class _ReplyReader:
    """Adds the lines of reply files to a state, and collects what is wrong with them."""

    def __init__(self, store: Store, state: State) -> None:
        self._store = store
        self._state = state
        self.faults: list[str] = []
        self.new = Counter(replies=0, errors=0)

    def read(self, name: str) -> None:
        try:
            data = self._store.read_within(name, REPLIES_SIZE)
            if (digest := sha256(data)) in self._state.files_read:
                return
            lines = split_lines(text_of(data))
        except InputError as error:
            self.faults.append(f"{self._store.locate(name)}: {error}")
            return
        self._state.files_read.add(digest)
        answered: dict[str, int] = {}
        for number, line in enumerate(lines, 1):
            try:
                if line.strip():
                    custom_id, response = read_line(line)
                    if not response.error() and (first := answered.setdefault(custom_id, number)) != number:
                        raise InputError(f"repeats the custom_id {custom_id!r} of line {first}; remove one of the two")
                    self._add(custom_id, response, f"{PurePosixPath(name).name}, line {number}")
            except InputError as error:
                self.faults.append(f"{self._store.locate(name)}, line {number}: {error}")

    def _add(self, custom_id: str, response: Response, source: str) -> None:
        if (known := self._state.received.get(custom_id)) is None:
            raise InputError(f"no request of this output has the custom_id {custom_id[:80]!r}; correct or remove it")
        if response.error():
            if response not in known.failures:
                self._state.received[custom_id] = known.model_copy(update={"failures": (*known.failures, response)})
                self.new["errors"] += 1
        elif known.reply is None:
            self._state.received[custom_id] = known.model_copy(update={"reply": response, "source": source})
            self.new["replies"] += 1
        elif json.loads(known.reply.body) != json.loads(response.body):
            raise InputError(f"the custom_id {custom_id!r} already got another reply ({known.source}); remove this one")


def _in_files(lines: Iterable[bytes]) -> Iterator[list[bytes]]:
    """Divide lines into files that are within the limits."""
    file: list[bytes] = []
    size = 0
    for line in lines:
        if file and (len(file) == _MAX_REQUESTS or size + len(line) > _MAX_BYTES):
            yield file
            file, size = [], 0
        file.append(line)
        size += len(line)
    yield file


class BatchFiles:
    """The batch files of one output, during one command. The caller must have claimed the store."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._state = read_state(store)
        self._pending: defaultdict[str, dict[str, tuple[Batch, ChatRequest]]] = defaultdict(dict)
        """The unanswered requests, by the model's name and by `custom_id`."""
        self._held_back: set[str] = set()

    def _save(self) -> None:
        self._store.write(_STATE, self._state.model_dump_json().encode())

    def read_replies(self) -> Counter[str]:
        """Take in the new reply files, and count their replies and errors. After any fault, none is taken in."""
        reader, files_before = _ReplyReader(self._store, self._state), len(self._state.files_read)
        for name in self._store.files(_REPLIES):
            if not _NOT_REPLIES.fullmatch(PurePosixPath(name).name):
                reader.read(name)
        if faults := reader.faults:
            more = [f"and {len(faults) - _FAULTS_SHOWN} more"] if len(faults) > _FAULTS_SHOWN else []
            head = "The new replies were not read. Correct these faults, and repeat the command:"
            raise CueforgeError("\n  ".join([head, *faults[:_FAULTS_SHOWN], *more]))
        if len(self._state.files_read) > files_before:
            self._save()
        return reader.new

    def write_requests(
        self,
        pending: Iterable[tuple[str, ChatRequest]],
        models: Mapping[str, Ready],
        charge: Callable[[float], bool] | None = None,
    ) -> WaitingForReplies:
        """Add requests, each with its role, to those of this command, and replace the request files.

        Under a cap, a request is left for a later round unless `charge` accepts its worst case.
        Return the error that tells the user what to do with the files.
        """
        for role, request in pending:
            backend = Batch(models[role].spec, models[role].prepared.card)
            custom_id = backend.custom_id(request)
            if custom_id in self._pending.get(backend.card.name, ()) or custom_id in self._held_back:
                continue
            if charge and not charge(cost_of(backend.most_usage(request), backend.spec.price) or 0):
                self._held_back.add(custom_id)
                continue
            self._pending[backend.card.name][custom_id] = backend, request
            if not (known := self._state.received.get(custom_id, Received())).asked:
                asked = models[role].spent(role, usage_of(request, None))
                self._state.received[custom_id] = known.model_copy(update={"asked": asked})
        while self._state.request_files:
            self._store.delete(self._state.request_files.pop())
        self._save()  # no file may hold an id that the state lacks
        listed: list[str] = []
        for model, requests in sorted(self._pending.items()):
            lines = (json.dumps(backend.line(request), ensure_ascii=False) for backend, request in requests.values())
            for file in _in_files(f"{line}\n".encode() for line in lines):
                name = f"{_FOLDER}/requests-{len(listed) + 1}-{re.sub(r'[^A-Za-z0-9.]+', '-', model)[-80:]}.jsonl"
                self._store.write(name, b"".join(file))
                self._state.request_files.append(name)
                listed.append(f"  {self._store.locate(name)} ({len(file)} requests for {model})")
        if listed:
            self._save()
            self._store.write(f"{_REPLIES}/.keep", b"")  # so that the folder exists
        return self._waiting(listed)

    def _waiting(self, listed: list[str]) -> WaitingForReplies:
        ids = [custom_id for requests in self._pending.values() for custom_id in requests]
        causes = Counter(explained(error) for custom_id in ids if (error := self._state.received[custom_id].error()))
        replies = self._store.locate(_REPLIES)
        lines = [f"Waiting for {len(ids)} replies. Submit:", *listed]
        if self._held_back:
            lines.append(f"{len(self._held_back)} more requests might pass --max-cost, and wait for a later round.")
        if causes:
            lines.append(f"{causes.total()} of these requests came back as errors, and are asked again:")
            lines += (f"  {count} times: {cause}" for cause, count in causes.most_common(_CAUSES_SHOWN))
        lines += [
            "Put the files of replies and errors, under any names, into:",
            f"  {replies}",
            "Then repeat the command.",
        ]
        return WaitingForReplies("\n".join(lines), tuple(map(self._store.locate, self._state.request_files)), replies)
