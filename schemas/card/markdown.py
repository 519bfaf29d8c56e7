"""Markdown in which a user's or a model's text stays text."""

import re
from collections.abc import Iterable, Sequence

# Characters that start markup anywhere in a line, or that turn a bare address into a link.
_MARKUP = re.compile(r"[\\`*\[\]<>|&~$#!@]|(?<![^\W_])_|_(?![^\W_])|:(?=//)|(?<=www)\.", re.IGNORECASE)
_LIST_MARKER = re.compile(r"^([0-9]*)([-+=.)])")


def text(value: object) -> str:
    """Return the value on one line, with Markdown escaped. To start a line with it, use `line`."""
    return _MARKUP.sub(r"\\\g<0>", " ".join(str(value).split()))


def line(value: object) -> str:
    """Return the value as escaped text that may start a line, where more characters are markup."""
    return _LIST_MARKER.sub(r"\1\\\2", text(value))


def table(head: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = [head, ["---"] * len(head), *([text(cell) for cell in row] for row in rows)]
    return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)
