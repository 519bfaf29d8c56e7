"""`validate`: find every error in a split, with its file and JSON pointer."""

import os
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any

from cueforge.schemas.base import Record, sha256
from cueforge.schemas.documents import Fault, InvalidData, parse
from cueforge.schemas.errors import Refused
from cueforge.schemas.io.media import check
from cueforge.schemas.io.store import READERS, Location, Store
from cueforge.schemas.limits import MEDIUM_SIZE
from cueforge.schemas.records.manifest import Counts
from cueforge.schemas.references import UserChecks, children, fields, placed, repeats
from cueforge.schemas.split import CATALOG, CONFIG, MANIFEST, PUBLIC, USER_FILES, read_document, read_manifest


class Validation(Record):
    ok: bool
    errors: tuple[Fault, ...]
    warnings: tuple[Fault, ...]
    counts: dict[str, int]


def validate(path: Location) -> Validation:
    """Check a split against the schemas, then its ids, references, dates, answers and media."""
    store = Store(path)
    with ThreadPoolExecutor(min(READERS, os.cpu_count() or 1) if store.local else READERS) as readers:
        return _Validator(store, readers).run()


def _blank(document: Any, at: str) -> Any:
    """Return the document with the invalid value at the JSON pointer `at` replaced by null."""
    if not at:
        return None
    *steps, last = (step.replace("~1", "/").replace("~0", "~") for step in at[1:].split("/"))
    node = document
    with suppress(TypeError, KeyError):  # the value's parent is already null
        for step in steps:
            node = node[int(step) if isinstance(node, list) else step]
        node[int(last) if isinstance(node, list) else last] = None
    return document


def _no_file(media: list[dict[str, Any]]) -> str:
    """Return a single warning for all media that have no file. The caller reports it at the first such medium."""
    words = [next((key for key in ("caption", "transcript") if medium.get(key)), None) for medium in media]
    if len(words) > 1:
        blank = f", and {words.count(None)} of them are blank, with no caption either" * (None in words)
        return f"is the first of {len(words)} media with no file{blank}"
    return f"has a {words[0]} but no file" if words[0] else "has no file and an empty caption, so it is blank"


class _Validator:
    def __init__(self, store: Store, readers: ThreadPoolExecutor) -> None:
        self._store = store
        self._readers = readers
        self._errors: list[Fault] = []
        self._warnings: list[Fault] = []
        self._counts = Counter(dict.fromkeys(("users", *Counts.model_fields), 0))

    def run(self) -> Validation:
        users = children([("", self._load("manifest", MANIFEST) or {})], "users")
        self._errors += repeats(MANIFEST, fields(users, "id"))
        self._errors += self._twins(users)
        for schema, file in (("catalog", CATALOG), ("config", CONFIG)):
            if users and self._store.exists(file):
                self._load(schema, file)
        for at, entry in users:
            if entry.get("id"):
                self._user(at, entry)
        return Validation(
            ok=not self._errors,
            errors=tuple(self._errors),
            warnings=tuple(self._warnings),
            counts=self._counts,
        )

    def _load(self, schema: str, file: str) -> Any:
        document = None
        try:
            document = read_manifest(self._store) if file == MANIFEST else read_document(self._store, file)
            parse(schema, document, file, dict if schema == "config" else None)
        except InvalidData as error:
            self._errors += error.faults
            for fault in error.faults:
                document = _blank(document, fault.pointer)
        return document

    def _twins(self, users: list[tuple[str, Any]]) -> Iterator[Fault]:
        originals = {entry.get("id") for _, entry in users if not entry.get("twin_of")}
        for at, original in fields(users, "twin_of"):
            if original not in originals:
                message = f"{original!r} is not a user, or is a twin too; name the original user"
                yield Fault(file=MANIFEST, pointer=at, message=message)
        yield from repeats(MANIFEST, fields(users, "twin_of"))

    def _user(self, at: str, entry: dict[str, Any]) -> None:
        faults_before = len(self._errors)
        loaded = {schema: self._load(schema, file.format(entry["id"])) for schema, file in USER_FILES.items()}
        well_formed = len(self._errors) == faults_before
        checks = UserChecks(entry["id"], {schema: got for schema, got in loaded.items() if got is not None})
        self._errors += checks.errors()
        self._warnings += checks.warnings()
        self._counts.update(checks.counts(), users=1)
        for name, found in checks.counts().items():
            if well_formed and (entry.get("counts") or {}).get(name) not in (found, None):
                message = f"the user's files hold {found} {name}; restore what is lost, or correct the count"
                self._errors.append(Fault(file=MANIFEST, pointer=f"{at}/counts/{name}", message=message))
        file = USER_FILES["medium"].format(entry["id"])
        fileless: list[tuple[str, dict[str, Any]]] = []
        media = list(placed(loaded["medium"]))
        checked = self._readers.map(lambda one: list(self._medium(one[1])), media)
        for (where, medium), wrong in zip(media, checked, strict=True):
            faults = [Fault(file=file, pointer=where + key, message=text) for key, text in wrong]
            if not faults and not medium.get("path"):
                fileless.append((where, medium))
            self._errors += faults
        if fileless:
            message = _no_file([medium for _, medium in fileless])
            self._warnings.append(Fault(file=file, pointer=fileless[0][0], message=message))
        file = USER_FILES["gold"].format(entry["id"])
        gold = [("", loaded["gold"] or {})]
        stored = [(where, portrait, "image") for where, portrait in children(gold, "portraits")]
        stored += [(f"{where}/track", truth.get("track"), "audio") for where, truth in children(gold, "media")]
        stored = [(where, record, kind) for where, record, kind in stored if record and record.get("path")]
        files = [(f"gold/{record['path']}", record.get("sha256"), kind) for _, record, kind in stored]
        checked = self._readers.map(lambda one: list(self._file(*one)), files)
        for (where, *_), wrong in zip(stored, checked, strict=True):
            self._errors += (Fault(file=file, pointer=where + key, message=text) for key, text in wrong)

    def _medium(self, medium: dict[str, Any]) -> Iterator[tuple[str, str]]:
        if not medium.get("path"):
            if medium.get("caption") is None and not medium.get("transcript"):
                yield "", "has neither a file nor a caption; add one"
            return
        yield from self._file(f"{PUBLIC}/{medium['path']}", medium.get("sha256"), medium.get("kind"))

    def _file(self, name: str, recorded: str | None, kind: str | None) -> Iterator[tuple[str, str]]:
        try:
            data = self._store.read_within(name, MEDIUM_SIZE)
            if sha256(data) != recorded:
                yield "/sha256", f"{name} has the hash {sha256(data)}; restore the file or correct the hash"
            if kind:
                check(data, kind)
        except OSError:
            yield "/path", f"{name} is missing or unreadable; restore it, or repeat the command that made it"
        except Refused as refusal:
            yield "/path", f"{name} {refusal}"
