"""Formatting of an audit for the terminal."""

from collections.abc import Iterator, Sequence

from cueforge.audit.solvers.oracles import SUMMARY_CELLS
from cueforge.evaluate.report.formatting import percent
from cueforge.schemas.records.audit import Audit, Check

_SHOWN = 5


def _by_task(checks: Sequence[Check]) -> Iterator[str]:
    parts = {part for check in checks if check.chance is not None for part in check.parts if "/" not in part}
    tasks = sorted(parts - {*SUMMARY_CELLS, "mixed"})
    solvers = [check for check in checks if check.chance is not None and check.parts.keys() & tasks]
    rows = [["percent right", *tasks]]
    for check in solvers:
        rows.append([check.name, *(percent(check.parts[t].value) if t in check.parts else "-" for t in tasks)])
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows if solvers else ():
        yield "  ".join([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])])


def table(audit: Audit) -> str:
    width, lines = max(len(check.name) for check in audit.checks), []
    for check in audit.checks:
        status = "FAILED" if check.ok is False else check.status.replace("_", " ")
        lines.append(f"{status:14}  {check.name:{width}}  {check.message}")
        lines += [f"{'':18}{finding}" for finding in check.findings[:_SHOWN]]
    blocks = ["\n".join(lines), "\n".join(_by_task(audit.checks)), "\n".join(audit.notes), audit.verdict]
    return "\n\n".join(filter(None, blocks))
