"""The files that come with a set of recordings such as ESC-50: a table of classes, and a list of authors."""

import csv
import io
import re
from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from cueforge.models.backend import plain_label
from cueforge.models.common import folders
from cueforge.schemas.errors import InputError
from cueforge.schemas.io.syntax import open_text, text_of
from cueforge.schemas.records.gold import Credit

_TABLES = ("labels.csv", "meta/esc50.csv")
_ATTRIBUTIONS = ("LICENSE", "ATTRIBUTION.txt")
_COLUMNS = {"file": "file", "filename": "file", "file-name": "file", "category": "category", "src-file": "source"}
_ESC_NAME = re.compile(r"(?P<clip>\d+-(?P<source>\d+)-[A-Z])(-\d+)?")  # fold, Freesound id, take, class number
_TAKE = re.compile(r"[-_ ]([a-z]|take[-_ ]?\d+)$")
_ATTRIBUTION = re.compile(r"- \[(?P<file>[^]]+)\]:.*\((?P<url>https?://\S+)\) by (?P<author>.+) \[(?P<licence>.+)\]")


class Row(NamedTuple):
    file: Path
    label: str
    source: str
    """The name of the recording that the file was cut from."""


def without_take(file: Path) -> str:
    """Return the name that the takes of one recording share. `yard_take2.wav` and `Yard-B.wav` both give yard."""
    return _TAKE.sub("", file.stem.lower())


def find_table(folder: Path) -> Path | None:
    return next((folder / name for name in _TABLES if (folder / name).is_file()), None)


def _records(text: str) -> Iterator[tuple[int, dict[str, str]]]:
    """Yield the line number and the known columns of each row below the header."""
    for separator in ",;\t":
        rows = csv.reader(io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True)
        try:
            headings = ([_COLUMNS.get(plain_label(cell), "") for cell in row] for row in rows)
            if header := next((names for names in headings if {"file", "category"} <= set(names)), None):
                if twice := [name for name in header if name and header.count(name) > 1]:
                    raise InputError(f"has two columns for the {twice[0]}; remove or rename one")
                for row in rows:
                    if any(cells := [cell.strip() for cell in row]):
                        yield rows.line_num, dict(zip(header, cells, strict=False))
                return
        except csv.Error as error:
            raise InputError(f"line {rows.line_num}: {error}; check the quotation marks in this row") from error
    raise InputError("has no header that names the columns file and category; add one")


def _locate(folder: Path, written: str) -> Path:
    name = PurePosixPath(written.replace("\\", "/"))
    if name.is_absolute() or ".." in name.parts:
        raise InputError(f"{written} is outside the folder; give a path inside it")
    for file in (folder / name, folder / "audio" / name):
        if file.is_file():
            return file
    raise InputError(f"there is no file {written!r} in the folder or in its audio/; add it, or remove the row")


def _row(folder: Path, cells: dict[str, str]) -> Row:
    file = _locate(folder, cells.get("file", ""))
    if not (label := plain_label(cells.get("category", ""))):
        raise InputError(f"{file.name} has no category; give it one, or remove the row")
    esc = _ESC_NAME.fullmatch(file.stem)
    return Row(file, label, cells.get("source") or (esc["source"] if esc else without_take(file)))


def read_table(folder: Path, table: Path) -> list[Row]:
    """Return the rows of a folder's table, in the order of their files. Raise UsageError for a bad row."""
    rows: dict[Path, Row] = {}
    with folders.errors_naming(table):
        for line, cells in _records(text_of(folders.contents(table))):
            try:
                row = _row(folder, cells)
                if rows.setdefault(row.file, row) != row:
                    raise InputError(f"an earlier row has other labels for {row.file.name}; remove one of them")
            except InputError as error:
                raise InputError(f"line {line}: {error}") from error
    return sorted(rows.values())


def _clip_name(file: Path) -> str:
    """Return the name of a file in a list of authors. ESC-50 lists 1-7-A-3.wav as 1-7-A.ogg."""
    esc = _ESC_NAME.fullmatch(file.stem)
    return esc["clip"] if esc else file.stem


def read_credits(folder: Path, files: list[Path]) -> dict[Path, Credit]:
    """Return the credits of those files that the folder's ATTRIBUTION.txt or LICENSE lists in ESC-50's form."""
    listed = {}
    for path in filter(Path.is_file, (folder / name for name in _ATTRIBUTIONS)):
        lines = open_text(io.BytesIO(folders.contents(path)))
        lines.reconfigure(errors="replace")  # the titles of the works come in several encodings
        for found in filter(None, map(_ATTRIBUTION.search, lines)):
            credit = Credit(source=found["url"], licence=found["licence"], author=found["author"])
            listed[_clip_name(Path(found["file"]))] = credit
    return {file: listed[name] for file in files if (name := _clip_name(file)) in listed}
