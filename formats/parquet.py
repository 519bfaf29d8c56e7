"""A split as Parquet tables that `datasets` loads: one file for each table and user, with the media inside."""

import json
from collections.abc import Callable, Iterator
from typing import Any

import yaml
from pydantic_core import to_jsonable_python

from cueforge.formats.common.reading import User
from cueforge.schemas.io.store import Store
from cueforge.schemas.split import PUBLIC, Split

Row = dict[str, Any]
_TABLES = {
    "questions": "a question, with its options",
    "messages": "a message, in the order of the history",
    "images": "a photo or an option's picture",
    "clips": "a voice message",
    "users": "a user",
    "gold": "a question's key and evidence",
    "gold_media": "the truth about a medium",
    "gold_users": "a user's profile, events and facts, as JSON",
}
_FEATURES = {"images": {"image": {"_type": "Image"}}, "clips": {"audio": {"_type": "Audio"}}}
_MEDIA_PER_GROUP = 64  # a reader loads a whole row group to show one row
_MANIFEST = "split.json"


def _schemas() -> dict[str, Any]:
    import pyarrow as pa

    text, ids, day = pa.string(), pa.list_(pa.string()), pa.date32()
    file = pa.struct({"bytes": pa.binary(), "path": text})

    def texts(names: str) -> dict[str, Any]:
        return dict.fromkeys(names.split(), text)

    columns = {
        "questions": texts("id text") | {"options": pa.list_(pa.struct(texts("letter text image"))), "media": ids},
        "messages": texts("session time round role speaker text") | {"media": ids},
        "images": texts("id caption") | {"image": file},
        "clips": texts("id caption transcript") | {"audio": file},
        "users": texts("name twin_of language"),
        "gold": texts("question task explicitness answer group subtype trait cue_type")
        | {"unanswerable": pa.bool_(), "evidence": ids, "evidence_media": ids, "evidence_sessions": ids, "extra": text},
        "gold_media": texts("medium round description speech cues"),
        "gold_users": texts("profile events facts extra"),
    }
    for dated in ("questions", "messages"):
        columns[dated]["date"] = day
    return {
        table: pa.schema(
            {"user": text} | own, {"huggingface": json.dumps({"info": {"features": _FEATURES.get(table, {})}})}
        )
        for table, own in columns.items()
    }


def _json(value: object) -> str:
    return json.dumps(to_jsonable_python(value), ensure_ascii=False)


def _tables(user: User, split: Split) -> Iterator[tuple[str, list[Row]]]:
    public, gold = Store(split.url) / PUBLIC, user.gold

    def media(kind: str) -> list[Row]:
        return [
            dict(medium)
            | {kind: medium.path and {"bytes": public.read(medium.path), "path": medium.path.rpartition("/")[2]}}
            for medium in user.media
            if medium.kind == kind
        ]

    messages = [
        message.model_dump() | {"session": session.id, "date": session.date, "time": session.time, "round": round_.id}
        for session in user.sessions
        for round_ in session.rounds
        for message in round_.messages
    ]
    about = {"profile": user.profile, "events": user.events, "facts": gold.facts, "extra": gold.extra}
    yield "questions", [question.model_dump() for question in user.questions]
    yield "messages", messages
    yield "images", media("image")
    yield "clips", media("audio")
    yield "users", [{"name": user.name, "twin_of": user.twin_of, "language": split.manifest.language}]
    yield "gold", [dict(key) | {"extra": _json(key.extra)} for key in gold.keys]
    yield "gold_media", [dict(truth) | {"cues": _json(truth.cues)} for truth in gold.media]
    yield "gold_users", [{name: _json(value) for name, value in about.items()}]


def _folder(table: str) -> str:
    return f"{'gold' if table.startswith('gold') else PUBLIC}/{table}"


def _card(tables: list[str], split: Split) -> bytes:
    configs = [
        {"config_name": table, "data_files": [{"split": "test", "path": f"{_folder(table)}/*.parquet"}]}
        for table in tables
    ]
    front = yaml.safe_dump({"language": [split.manifest.language], "configs": configs}, sort_keys=False)
    rows = "".join(f"| `{table}` | {_TABLES[table]} |\n" for table in tables)
    return (
        f"---\n{front}---\n\n# A benchmark of long-term user memory\n\n"
        f'Load a table with `datasets.load_dataset(FOLDER, "{tables[0]}", split="test")`. Ids are unique within a '
        "user, so join on `user` too. A system under test may read `public/`. The answers are in `gold/`.\n\n"
        f"| Table | A row is |\n| --- | --- |\n{rows}\n"
        f"`{_MANIFEST}` names the models that made the split, and their licences. The split's hash: {split.hash}.\n"
    ).encode()


def files(split: Split, warn: Callable[[str], None]) -> Iterator[tuple[str, bytes]]:
    import pyarrow as pa
    from pyarrow import parquet

    schemas, filled = _schemas(), set()
    for number, user in enumerate(map(User.of, split.users)):
        if not all(medium.path for medium in user.media):
            warn("Some media have no file. Their rows hold null in its place.")
        for table, rows in _tables(user, split):
            if rows:  # `datasets` rejects an empty table
                filled.add(table)
                content = pa.Table.from_pylist([row | {"user": user.id} for row in rows], schemas[table])
                sink = pa.BufferOutputStream()
                parquet.write_table(content, sink, row_group_size=_MEDIA_PER_GROUP if table in _FEATURES else None)
                yield f"{_folder(table)}/{number:06d}.parquet", sink.getvalue().to_pybytes()
    yield _MANIFEST, split.manifest.model_dump_json(indent=2).encode()
    yield "README.md", _card([table for table in _TABLES if table in filled], split)
