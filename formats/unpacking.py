"""Reading a sealed Parquet export back as the sealed split that it was made from."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter
from pathlib import PurePosixPath
from typing import Any

from pydantic_core import to_jsonable_python

from cueforge.formats.parquet import Row, file_of
from cueforge.schemas.base import sha256
from cueforge.schemas.documents import Fault, InvalidData, dump
from cueforge.schemas.errors import UsageError
from cueforge.schemas.io.store import Store
from cueforge.schemas.records.manifest import Manifest
from cueforge.schemas.split import MANIFEST, PARQUET_MANIFEST, PUBLIC, USER_FILES, read_file, read_versioned

_MEDIA = {"images": "image", "clips": "audio"}


def is_parquet_export(store: Store) -> bool:
    return not store.is_file() and store.exists(PARQUET_MANIFEST) and store.exists(f"{PUBLIC}/users/000000.parquet")


def _rows(store: Store, table: str, number: int) -> list[Row]:
    import pyarrow as pa
    from pyarrow import parquet

    name = file_of(table, number)
    try:
        rows: list[Row] = parquet.read_table(pa.BufferReader(read_file(store, name))).drop_columns("user").to_pylist()
    except (pa.ArrowException, OSError, KeyError) as error:
        message = f"is not a table of this export ({error}); download it again"
        raise InvalidData([Fault(file=name, pointer="", message=message)]) from error
    return rows


def _sessions(messages: list[Row]) -> Iterator[Row]:
    for (session, date, time), rows in groupby(messages, itemgetter("session", "date", "time")):
        rounds: defaultdict[str, list[Row]] = defaultdict(list)
        for row in rows:
            rounds[row["round"]].append({key: row[key] for key in ("role", "speaker", "text", "media")})
        listed = [{"id": id, "messages": own} for id, own in rounds.items()]
        yield {"id": session, "date": date, "time": time, "rounds": listed}


def unpacked(store: Store) -> Iterator[tuple[str, bytes]]:
    """Yield the files of the sealed split, with its manifest last."""
    manifest: Manifest = read_versioned(store, PARQUET_MANIFEST, "manifest")
    if not manifest.sealed:
        raise UsageError(f"{store.url} is a Parquet export with gold, which only `datasets` reads. Give the split.")
    for number, user in enumerate(manifest.users):
        media: list[Row] = []
        for table, kind in _MEDIA.items():
            for row in _rows(store, table, number) if getattr(user.counts, table) else ():
                path = digest = None
                if file := row.pop(kind):
                    digest = sha256(file["bytes"])
                    path = f"media/{digest}{PurePosixPath(file['path']).suffix}"
                    yield f"{PUBLIC}/{path}", file["bytes"]
                media.append(row | {"kind": kind, "path": path, "sha256": digest})
        documents: dict[str, Any] = {
            "dialogue": list(_sessions(_rows(store, "messages", number))) if user.counts.rounds else [],
            "medium": media,
            "question": _rows(store, "questions", number) if user.counts.questions else [],
        }
        for schema, document in documents.items():
            name = USER_FILES[schema].format(user.id)
            yield name, dump(schema, to_jsonable_python(document), name)
    yield MANIFEST, dump("manifest", manifest, MANIFEST)
