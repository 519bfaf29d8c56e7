"""One setting's free-text answers under their benchmark's measures, beside what a constant reply would score."""

from functools import lru_cache, partial
from statistics import fmean

from cueforge.evaluate.jackknife import Floats
from cueforge.evaluate.rules import RULES, Target, mark, target_of
from cueforge.evaluate.sheet import UNKNOWN, Cell, Sheet, is_answered
from cueforge.schemas.result import Answer, Constant, FreeText, Measure, Measured, Scoring


def _marked(answer: Answer, measure: Measure) -> float:
    return mark(answer, measure) if answer.scoring and is_answered(answer) else UNKNOWN


def measured(sheet: Sheet) -> tuple[dict[Measure, Floats], Cell]:
    """The marks under each measure, and the free-text questions."""
    scoring = next((one.scoring for one in sheet.answers if one.scoring), None)
    if not scoring or any(one.status == "unasked" for one in sheet.answers):
        return {}, sheet.where(lambda _: False)
    rules = RULES[scoring]
    judged = rules.judge == "always" or any(one.verdict for one in sheet.answers)
    measures = [measure for measure in rules.measures if judged or measure != "judge"]
    return {one: sheet.marks(partial(_marked, measure=one)) for one in measures}, sheet.where(lambda one: one.scoring)


@lru_cache(maxsize=256)  # a run's settings share their questions, and the time grows with the square of their number
def _constant(scoring: Scoring, measure: Measure, targets: tuple[Target, ...]) -> Constant:
    """The best among these questions' own answers and the refusal. No judge is asked, so for one it is a floor."""
    marker = RULES[scoring].marks["exact_match" if measure == "judge" else measure]
    replies = sorted({targets[0].refusal, *(one.expected for one in targets)})
    means = {reply: fmean(marker(reply, one) for one in targets) for reply in replies}
    best = max(means, key=means.__getitem__)
    return Constant(reply=best, value=means[best])


def free_text(sheet: Sheet) -> FreeText | None:
    marks, written = measured(sheet)
    if not marks:
        return None
    keys = sheet.of(written)
    tasks = {task: written & sheet.cell(task=task) for task in sorted({one.task for one in keys})}
    targets = {task: tuple(map(target_of, sheet.of(cell))) for task, cell in tasks.items()}
    scoring = keys[0].scoring
    assert scoring
    return FreeText(
        scoring=scoring,
        overall={measure: sheet.share(own, [written]) for measure, own in marks.items()},
        task_mean={measure: sheet.share(own, list(tasks.values())) for measure, own in marks.items()},
        tasks={
            task: {
                measure: Measured(**dict(sheet.share(own, [cell])), constant=_constant(scoring, measure, targets[task]))
                for measure, own in marks.items()
            }
            for task, cell in tasks.items()
        },
    )
