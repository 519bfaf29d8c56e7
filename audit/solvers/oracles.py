"""The oracle checks: given the evidence, the same model must do better than without it."""

from collections import defaultdict
from collections.abc import Iterator

from cueforge.audit.common.chance import against_chance, lead
from cueforge.audit.common.verdicts import MARGIN, measured, verdict, with_interval
from cueforge.audit.solvers.blind import Choices
from cueforge.evaluate.memories import NO_CONTEXT, ORACLE
from cueforge.schemas.records.audit import Check, Status

SUMMARY_CELLS = ("explicit", "implicit", "direct", "inferred")
_MIN_LEAD = 0.30


def _cells(choices: Choices) -> dict[str, list[int]]:
    """Return the indices of the choices, grouped by explicitness, by task, by both, and by cue type."""
    cells: defaultdict[str, list[int]] = defaultdict(list)
    for position, (item, _) in enumerate(choices):
        sides = [item.side, f"{item.side}/{item.key.task}"] if item.side else []
        for cell in filter(None, (item.key.task, *sides, item.key.cue_type)):
            cells[cell].append(position)
    return dict(sorted(cells.items()))


def oracle_checks(name: str, choices: Choices, baseline: Choices | None) -> Iterator[Check]:
    """Yield the checks of an oracle's accuracy, and of its lead over `baseline`.

    `baseline` has the choices of `no-context` on the same questions, in the same order.
    """
    trials, cells = [item.trial(choice) for item, choice in choices], _cells(choices)
    whole = against_chance(trials).model_copy(update={"p": None})
    parts = {cell: against_chance([trials[i] for i in at]).model_copy(update={"p": None}) for cell, at in cells.items()}
    sides = "".join(f"; {cell} {with_interval(parts[cell])}" for cell in SUMMARY_CELLS if cell in parts)
    unparsed = sum(choice is None for _, choice in choices)
    message = f"{with_interval(whole)} percent of {whole.n} right{sides}."
    if unparsed:
        message += f" {unparsed} replies named no option."
    yield measured(name, "measured", message, whole, parts)
    if baseline is None:
        yield verdict(f"{name}-lead", "not_run", f"It needs the answers of {NO_CONTEXT}.")
        return
    if "implicit" not in cells:
        yield verdict(f"{name}-lead", "not_applicable", "The split has no implicit question.")
        return
    blind = [item.trial(choice) for item, choice in baseline]
    leads = {cell: lead([trials[i] for i in at], [blind[i] for i in at]) for cell, at in cells.items()}
    implicit = leads["implicit"]
    message = f"{with_interval(implicit)} points above {NO_CONTEXT} on {implicit.n} implicit questions"
    message += f"; {with_interval(leads['explicit'])} on explicit ones." if "explicit" in leads else "."
    # Only the true oracle can pass or fail. A captioner's misses are what the benchmark measures, not errors in the
    # split.
    status: Status = "measured"
    if name == ORACLE:
        low, high = implicit.interval or (-1, 1)
        if implicit.value >= _MIN_LEAD and low > 0:
            status = "passed"
        elif high < MARGIN:
            status = "failed"
            message += " The cues do not answer the questions, or the answerer cannot use them."
        else:
            status = "inconclusive"
            message += f" It passes at {_MIN_LEAD * 100:.0f} points or more, with an interval above 0."
    yield measured(f"{name}-lead", status, message, implicit, leads)
