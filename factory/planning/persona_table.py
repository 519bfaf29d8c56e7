"""Personas from a spreadsheet's table, saved with commas, semicolons or tabs."""

import csv
import io
import logging
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from cueforge.factory.planning.persona_fields import field_of, heading_of, normalised, rank_of
from cueforge.schemas.documents import naming
from cueforge.schemas.errors import InputError
from cueforge.schemas.limits import DOCUMENT, too_many
from cueforge.schemas.records.persona import Persona

COLUMNS = ", ".join(Persona.model_fields)
_SEPARATORS = "\t;,"  # The tab is first, so that a table of one column keeps the commas in its cells.
_PERSONA = {"persona", "personas"}
_ROWS_SEARCHED = 50
_EMPTY = {"", "-", "--", "\u2013", "\u2014", "?", "N/A", "n/a", "#N/A", "NA", "NaN", "nan", "NULL", "null"}
_TOTALS = {"total", "totals", "subtotal", "grandtotal", "average", "合计", "总计"}


class Header(NamedTuple):
    separator: str
    line: int
    cells: Sequence[str]


def _rows(text: str, separator: str, *, strict: bool) -> Iterator[tuple[int, list[str]]]:
    """Yield the first line's number and the cells of each row that is not empty."""
    reader = csv.reader(io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True, strict=strict)
    line = 1
    try:
        for row in reader:
            # Concatenated files can have a byte-order mark in the middle.
            if any(cells := [cell.removeprefix("\ufeff").strip() for cell in row]):
                yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        raise InputError(f"line {line}: {error}; check the quotation marks in this row") from error


def _fields(cells: Sequence[str], described: bool = False) -> list[str | None]:
    """Return each column's field.

    A `Persona` column is often an id, so it is the description only if no other column is known, or if `described`.
    """
    fields = list(map(field_of, cells))
    if "description" in fields or (any(fields) and not described):
        return fields
    return ["description" if heading_of(cell) in _PERSONA else field for cell, field in zip(cells, fields, strict=True)]


def _is_sentence(written: str, cells: Sequence[str], separator: str, known: int) -> bool:
    """Return whether a line is prose that happens to name a field, as in "Name, age and job are unknown"."""
    wordy = known < 3 and any(len(cell.split()) > 3 for cell in cells)
    return separator != "\t" and (wordy or (known == 1 and f"{separator} " in written))


def find_header(text: str, *, may_be_prose: bool) -> Header | None:
    """Return the first row that names two fields or more, or else the first that names one."""
    found, lines = [], io.StringIO(text, newline=None).readlines()
    for separator in _SEPARATORS:
        if text.count(separator) > DOCUMENT.values:
            raise too_many(DOCUMENT.values)
        with suppress(InputError):  # the text is not a table with this separator
            for line, cells in islice(_rows(text, separator, strict=False), _ROWS_SEARCHED):
                known = len(set(_fields(cells)) - {None})
                if known and not (may_be_prose and _is_sentence(lines[line - 1], cells, separator, known)):
                    found.append(((known == 1, line, -known), Header(separator, line, cells)))
    return min(found, key=lambda pair: pair[0])[1] if found else None


def _columns(header: Header, rows: Sequence[Sequence[str]]) -> dict[int, str]:
    """Return the columns to read, by position. If two give the same field, the more usual heading is used."""
    personas = [place for place, cell in enumerate(header.cells) if heading_of(cell) in _PERSONA]
    described = any(len(row[place].split()) > 3 for row in rows for place in personas if place < len(row))
    fields, columns = _fields(header.cells, described), {}
    for field in dict.fromkeys(filter(None, fields)):
        places = (place for place, other in enumerate(fields) if other == field)
        first, *others = sorted(places, key=lambda place: rank_of(header.cells[place]))
        if others and heading_of(header.cells[first]) == heading_of(header.cells[others[0]]):
            both = f"{header.cells[first]!r} and {header.cells[others[0]]!r}"
            raise InputError(f"line {header.line}: the columns {both} mean the same; remove or rename one")
        columns[first] = header.cells[first] if field_of(header.cells[first]) else field
    return columns


def _check_width(cells: Sequence[str], header: Header) -> None:
    width = len(header.cells)
    if any(cells[width:]):
        raise InputError(
            f"has {len(cells)} cells, and the header has {width}; put a cell that holds {header.separator!r} in quotes"
        )
    if len(cells) == 1 < width:
        raise InputError(f"has 1 cell, and the header has {width}; separate its cells as the header does, or remove it")


def read_table(text: str, header: Header, file: str) -> list[object]:
    """Return a record for each row, and warn of the columns and lines that are not used."""
    with naming(file):
        rows = list(_rows(text, header.separator, strict=True))
        columns = _columns(header, [cells for line, cells in rows if line > header.line])
    records: list[object] = []
    unused_columns, unused_lines = set[int](), []
    for line, cells in rows:
        if list(filter(None, cells)) == list(filter(None, header.cells)):
            continue
        if line < header.line or heading_of(next(filter(None, cells))) in _TOTALS:
            unused_lines.append(line)
            continue
        filled = {place: cell for place, cell in enumerate(cells) if cell not in _EMPTY}
        with naming(f"{file}, line {line}"):
            _check_width(cells, header)
            if record := normalised({columns[place]: cell for place, cell in filled.items() if place in columns}):
                records.append(record)
            else:
                unused_lines.append(line)
        unused_columns |= filled.keys() - columns.keys()
    warn = logging.getLogger(__name__).warning
    if unused_columns:
        names = ", ".join(repr(header.cells[place] or f"column {place + 1}") for place in sorted(unused_columns))
        warn("warning: %s: these columns are ignored: %s. Only these are read: %s.", file, names, COLUMNS)
    if unused_lines:
        lines = ", ".join(map(str, unused_lines))
        warn("warning: %s: these lines are above the header or hold no persona, and are ignored: %s.", file, lines)
    return records
