"""One setting's free-text scores under the benchmark's measures, with the score of a constant reply as a baseline."""

from functools import lru_cache, partial
from statistics import fmean

from cueforge.evaluate.scoring.matrix import Cell, Sheet
from cueforge.evaluate.scoring.rules import RULES, Target, target_of
from cueforge.schemas.records.answer import Answer, Scoring
from cueforge.schemas.records.result import Constant, FreeText, Measure, Measured


@lru_cache(maxsize=256)  # a run's settings share their questions, and the time is quadratic in the question count
def _constant(scoring: Scoring, measure: Measure, targets: tuple[Target, ...]) -> Constant:
    """Return the best constant reply among these questions' right answers and the refusal.

    No judge is called, so for the judge measure the score is exact match, which is a lower bound.
    """
    marker = RULES[scoring].marks["exact_match" if measure == "judge" else measure]
    replies = sorted({targets[0].refusal, *(one.expected for one in targets)})
    means = {reply: fmean(marker(reply, one) for one in targets) for reply in replies}
    best = max(means, key=means.__getitem__)
    return Constant(reply=best, value=means[best])


def _has(subtype: str, answer: Answer) -> bool:
    return answer.subtype == subtype


def free_text(sheet: Sheet) -> FreeText | None:
    marks, written = sheet.measured
    if not marks:
        return None
    keys = sheet.of(written)
    tasks = {task: written & sheet.cell(task=task) for task in sorted({one.task for one in keys})}
    scoring = keys[0].scoring
    assert scoring

    def scores(cell: Cell) -> dict[Measure, Measured]:
        targets = tuple(map(target_of, sheet.of(cell)))
        return {
            measure: Measured(**dict(sheet.share(own, [cell])), constant=_constant(scoring, measure, targets))
            for measure, own in marks.items()
        }

    subtypes: dict[str, dict[str, dict[Measure, Measured]]] = {}
    for task, subtype in sorted({(one.task, one.subtype) for one in keys if one.subtype}):
        subtypes.setdefault(task, {})[subtype] = scores(tasks[task] & sheet.where(partial(_has, subtype)))
    return FreeText(
        scoring=scoring,
        overall={measure: sheet.share(own, [written]) for measure, own in marks.items()},
        task_mean={measure: sheet.share(own, list(tasks.values())) for measure, own in marks.items()},
        tasks={task: scores(cell) for task, cell in tasks.items()},
        subtypes=subtypes,
    )
