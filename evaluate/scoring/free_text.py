"""One setting's free-text scores under the benchmark's measures, with the score of a constant reply as a baseline."""

from functools import lru_cache
from statistics import fmean

from cueforge.evaluate.scoring.matrix import Cell, ScoreMatrix
from cueforge.evaluate.scoring.rules import RULES, Target, target_of
from cueforge.schemas.records.answer import Scoring
from cueforge.schemas.records.result import Constant, FreeText, Measure, Measured


@lru_cache(maxsize=256)  # a run's settings share their questions, and the time is quadratic in the question count
def _best_constant(scoring: Scoring, measure: Measure, targets: tuple[Target, ...]) -> Constant:
    """Return the best constant reply among these questions' right answers and the refusal.

    No judge is called, so for the judge measure the score is exact match, which is a lower bound.
    """
    scorer = RULES[scoring].scorers["exact_match" if measure == "judge" else measure]
    replies = sorted({targets[0].refusal, *(target.expected for target in targets)})
    means = {reply: fmean(scorer(reply, target) for target in targets) for reply in replies}
    best = max(means, key=means.__getitem__)
    return Constant(reply=best, value=means[best])


def free_text(matrix: ScoreMatrix) -> FreeText | None:
    """Return the free-text scores, overall, by task and by subtype, or None if no free text was asked for."""
    by_measure = matrix.text_scores
    if not by_measure:
        return None
    answers = matrix.first_answers(matrix.is_free_text)
    tasks = {task: matrix.is_free_text & matrix.cell(task=task) for task in sorted({answer.task for answer in answers})}
    scoring = answers[0].scoring
    assert scoring

    def with_baselines(cell: Cell) -> dict[Measure, Measured]:
        targets = tuple(map(target_of, matrix.first_answers(cell)))
        return {
            measure: Measured(
                **dict(matrix.estimate_mean(scores, [cell])), constant=_best_constant(scoring, measure, targets)
            )
            for measure, scores in by_measure.items()
        }

    def subtype_cell(subtype: str) -> Cell:
        return matrix.where(lambda answer: answer.subtype == subtype)

    subtypes: dict[str, dict[str, dict[Measure, Measured]]] = {}
    for task, subtype in sorted({(answer.task, answer.subtype) for answer in answers if answer.subtype}):
        subtypes.setdefault(task, {})[subtype] = with_baselines(tasks[task] & subtype_cell(subtype))
    task_cells = list(tasks.values())
    return FreeText(
        scoring=scoring,
        overall={name: matrix.estimate_mean(scores, [matrix.is_free_text]) for name, scores in by_measure.items()},
        task_mean={name: matrix.estimate_mean(scores, task_cells) for name, scores in by_measure.items()},
        tasks={task: with_baselines(cell) for task, cell in tasks.items()},
        subtypes=subtypes,
    )
