"""Sums of spending, and the words and cells in which every table shows it."""

import math
from collections.abc import Iterable, Sequence

from cueforge.schemas.records.spending import Spent, Usage

HEAD = "Role", "Model", "Calls", "Input tokens", "Output tokens", "Pictures", "Audio seconds", "Cost"
UNKNOWN = "unknown"
EARLIER_WORK = "earlier work", "not recorded"
"""The role and the model that stand for calls whose usage was not stored."""
_NAMES = 2  # the columns that hold no number


def unrecorded(role: str, what: str, calls: int = 0) -> Spent:
    """Return an entry for work whose usage and cost are unknown."""
    return Spent(role=role, backend=UNKNOWN, model=what, usage=Usage(calls=calls), cost=None)


def summed(entries: Iterable[Spent]) -> tuple[Spent, ...]:
    """Return one entry for each role and model, sorted. A sum with an unknown part is unknown."""
    totals: dict[tuple[str, str, str], Spent] = {}
    for entry in entries:
        if before := totals.get(entry.key):
            cost = None if before.cost is None or entry.cost is None else round(before.cost + entry.cost, 12)
            totals[entry.key] = entry.model_copy(update={"usage": before.usage + entry.usage, "cost": cost})
        else:
            totals[entry.key] = entry
    return tuple(totals[key] for key in sorted(totals))


def money(amount: float | None) -> str:
    """Return an amount with two decimals, or with three significant digits if it is below 1."""
    if amount is None:
        return UNKNOWN
    return f"{amount:,.{max(2, 2 - math.floor(math.log10(amount)))}f}" if amount else "0"


def total(entries: Sequence[Spent]) -> str:
    """Return the total cost in words. It is a lower bound if the cost of an entry is unknown."""
    known = sum(entry.cost or 0 for entry in entries)
    if not (unknown := ", ".join(dict.fromkeys(entry.role for entry in entries if entry.cost is None))):
        return money(known)
    return f"at least {money(known)}, since the cost is unknown for {unknown}" if known else UNKNOWN


def summary(entries: Sequence[Spent]) -> str:
    """Return the sentences that go under a table."""
    estimated = sum(entry.usage.estimated for entry in entries)
    marked = f" ~ marks counts that include estimates: {estimated:,} calls reported none." if estimated else ""
    return f"Total cost: {total(entries)}.{marked}"


def cells(entry: Spent) -> tuple[str, ...]:
    """Return an entry's row under HEAD."""
    usage, mark = entry.usage, "~" if entry.usage.estimated else ""
    counts = usage.input_tokens, usage.output_tokens, usage.pictures, math.ceil(usage.audio_seconds)
    nothing = "?" if entry.backend == UNKNOWN else "-"
    return (
        entry.role,
        entry.model,
        f"{usage.calls:,}" if usage.calls else nothing,
        *(f"{mark}{count:,}" if count else nothing for count in counts),
        (mark if entry.cost else "") + money(entry.cost),
    )


def text_table(entries: Sequence[Spent]) -> str:
    """Return the table and its summary, for a terminal."""
    rows = [HEAD, *map(cells, entries)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    aligns = "<" * _NAMES + ">" * (len(HEAD) - _NAMES)
    lines = ("  ".join(map("{:{}{}}".format, row, aligns, widths)) for row in rows)
    return "\n".join([*lines, summary(entries)])
