"""Writing a table as Markdown, CSV and LaTeX. Names are escaped, so that each format shows them as plain text."""

import csv
import io
import re
from collections.abc import Callable, Iterable
from textwrap import wrap

from cueforge.evaluate.report.tables import NAMES, Cell, Table
from cueforge.evaluate.report.terminal import UNRELIABLE, percent, span
from cueforge.schemas.records.result import Estimate

_LEGEND = "Scores are percentages, with their 95% intervals in brackets."
_LATEX = {char: f"\\{char}" for char in "&%$#_{}"} | {
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "[": "{[}",  # after a LaTeX line break, "[" and "*" would be read as its argument
    "*": "{*}",
}


def in_words(cell: Cell) -> str:
    """Return a cell as text on one line."""
    if isinstance(cell, Estimate):
        return percent(cell.value) + f" ({span(cell)})" * bool(cell.interval)
    if isinstance(cell, float):
        return percent(cell / 100)
    return "-" if cell is None else " ".join(str(cell).split())


def _lines(table: Table, escape: Callable[[str], str]) -> list[list[str]]:
    return [list(map(escape, table.columns)), *([escape(in_words(cell)) for cell in row] for row in table.rows)]


def _worded(table: Table) -> list[bool]:
    return [any(isinstance(cell, str) for cell in column) for column in zip(*table.rows, strict=True)]


def _caption(table: Table) -> str:
    estimates = [cell for row in table.rows for cell in row if isinstance(cell, Estimate)]
    unreliable = any(one.interval and not one.reliable for one in estimates)
    return " ".join([f"{table.title}.", *[_LEGEND] * bool(estimates), *[UNRELIABLE] * unreliable])


def _markdown(table: Table) -> str:
    def escape(text: str) -> str:
        return re.sub(r"[\\`*\[\]<>|~&$]|(?<![^\W_])_|_(?![^\W_])", r"\\\g<0>", text)

    table, shared = table.for_reading()
    head, *body = _lines(table, escape)
    rule = [":--" if worded else "--:" for worded in _worded(table)]
    caption = escape(in_words(f"{_caption(table)} {shared}"))
    return "\n".join([*(f"| {' | '.join(line)} |" for line in (head, rule, *body)), "", caption, ""])


def _latex(table: Table) -> str:
    def escape(text: str) -> str:
        return "".join(_LATEX.get(char, char) for char in text)

    table, shared = table.for_reading()
    head, *body = (" & ".join(line) + r" \\" for line in _lines(table, escape))
    columns = "".join("l" if worded else "r" for worded in _worded(table))
    opening = [f"% {_caption(table)}", "% It needs the booktabs package.", rf"\begin{{tabular}}{{{columns}}}"]
    footer = [
        rf"\multicolumn{{{len(columns)}}}{{l}}{{\footnotesize {escape(line)}}} \\"
        for line in wrap(in_words(shared), 90, break_long_words=False, break_on_hyphens=False)
    ]
    return "\n".join([*opening, r"\toprule", head, r"\midrule", *body, r"\bottomrule", *footer, r"\end{tabular}", ""])


def _fields(cell: Cell, estimated: bool) -> list[object]:
    if isinstance(cell, Estimate):
        shares = (cell.value, *(cell.interval or (None, None)))
        return [*(None if share is None else round(100 * share, 4) for share in shares), cell.users]
    if isinstance(cell, str):  # quote text that a spreadsheet would run as a formula
        return ["'" * bool(re.match(r"\s*[=+\-@]|[\t\r\n]", cell)) + cell]
    return [None] * 4 if estimated else [round(cell, 4) if cell else cell]


def _csv(table: Table) -> str:
    estimated = [any(isinstance(cell, Estimate) for cell in column) for column in zip(*table.rows, strict=True)]
    parts = {False: ("",), True: ("", " low", " high", " users")}
    writer = csv.writer(text := io.StringIO())
    writer.writerow(name + part for name, one in zip(table.columns, estimated, strict=True) for part in parts[one])
    for row in table.rows:
        writer.writerow(field for pair in zip(row, estimated, strict=True) for field in _fields(*pair))
    return text.getvalue()


_FORMS = {"md": _markdown, "csv": _csv, "tex": _latex}
TABLE_FILES = tuple(f"tables/{name}.{suffix}" for name in NAMES for suffix in _FORMS)


def table_files(tables: Iterable[Table]) -> dict[str, bytes]:
    return {f"tables/{one.name}.{suffix}": form(one).encode() for one in tables for suffix, form in _FORMS.items()}
