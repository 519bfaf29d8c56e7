"""Computing one setting's row of scores from its answers, without calling a model."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from statistics import fmean
from typing import Literal, get_args

import numpy as np

from cueforge.evaluate.common.answer_table import select
from cueforge.evaluate.scoring.agreement import people
from cueforge.evaluate.scoring.costs import (
    Prices,
    known_sum,
    least_money,
    least_tokens,
    money_of,
    recall_latency,
    tokens_of,
)
from cueforge.evaluate.scoring.curves import curves
from cueforge.evaluate.scoring.free_text import free_text
from cueforge.evaluate.scoring.jackknife import Floats
from cueforge.evaluate.scoring.letters import letter_bias
from cueforge.evaluate.scoring.matrix import (
    MEMORY_TASKS,
    SIDES,
    UNKNOWN,
    Cell,
    ScoreMatrix,
    is_answered,
    is_right,
    mean,
)
from cueforge.evaluate.scoring.metrics import METRICS
from cueforge.evaluate.scoring.retrieval import names_no_round, retrieval
from cueforge.evaluate.scoring.rules import deciding_measure
from cueforge.schemas.records.answer import Answer, Cost, CueStage
from cueforge.schemas.records.gold import REFUSAL
from cueforge.schemas.records.history import Modality
from cueforge.schemas.records.result import (
    STAGES,
    Constant,
    Reached,
    Refusals,
    Row,
    Score,
    Setup,
    Side,
    TaskScores,
    Trace,
)

_MODALITIES: tuple[Literal["text", "image", "audio"], ...] = ("text", "image", "audio")
_TRACES: dict[CueStage | None, Trace] = {
    "not_perceived": "not_perceived",
    "not_retrieved": "not_retrieved",
    "shown": "not_used",
    None: "untraced",
}


def _accuracies(matrix: ScoreMatrix) -> tuple[Score, dict[str, TaskScores]]:
    """Return the overall accuracy, and the accuracy by task and side."""
    errors_as_wrong = matrix.scores(lambda answer: UNKNOWN if answer.status == "unasked" else is_right(answer))
    errors = matrix.scores(lambda answer: answer.status == "error")
    errors_as_right = np.minimum(errors_as_wrong + errors, 1)
    unanswerable = matrix.where(lambda answer: answer.unanswerable)

    def scores_if_always(letter: str) -> Floats:
        return matrix.scores(lambda answer: answer.expected == letter)

    letters = sorted({answer.expected for answer in matrix.answers if not answer.scoring})
    constant_scores = {letter: scores_if_always(letter) for letter in letters}

    def best_constant(cells: Sequence[Cell]) -> Constant | None:
        if any(not cell.any() or matrix.is_free_text[cell].any() for cell in cells):
            return None
        best = max(letters, key=lambda letter: mean(constant_scores[letter], cells))
        return Constant(reply=best, value=mean(constant_scores[best], cells))

    def accuracy(cell: Cell, balanced: bool = False) -> Score:
        cells = [cell & unanswerable, cell & ~unanswerable] if balanced else [cell]
        low, high = mean(errors_as_wrong, cells), mean(errors_as_right, cells)
        return Score(
            **dict(matrix.estimate_mean(matrix.correct, cells)),
            replies=int(matrix.repeats[cell].sum()),
            correct=round(np.nansum((errors_as_wrong * matrix.repeats)[cell])),
            bounds=(low, high) if errors[cell].any() and not math.isnan(low) else None,
            constant=best_constant(cells),
        )

    tasks = dict.fromkeys([*MEMORY_TASKS, REFUSAL, *sorted({answer.task for answer in matrix.answers})])
    return accuracy(matrix.cell()), {
        task: TaskScores(**{side: accuracy(matrix.cell(side, task), balanced=task == REFUSAL) for side in SIDES})
        for task in tasks
    }


def _is_refusal(answer: Answer) -> bool:
    """Return whether the reply is a refusal: it would be right if the question had no answer."""
    if not answer.refusal:
        return False
    return is_right(answer.model_copy(update={"expected": answer.refusal, "unanswerable": True}))


def _can_refuse(answer: Answer) -> bool:
    """Return whether a refusal of this question would be recognised.

    A judge is not asked whether the reply to an answerable question is a refusal.
    """
    return bool(answer.refusal) and not (answer.scoring and deciding_measure(answer.scoring) == "judge")


def _refusals(matrix: ScoreMatrix) -> dict[Side, Refusals]:
    refused = matrix.scores(lambda answer: _is_refusal(answer) if is_answered(answer) else UNKNOWN)
    unanswerable = matrix.where(lambda answer: answer.unanswerable)
    answerable = matrix.where(_can_refuse) & ~unanswerable
    return {
        side: Refusals(
            refused=matrix.estimate_mean(matrix.correct, [matrix.cell(side) & unanswerable]),
            false_refusals=matrix.estimate_mean(refused, [matrix.cell(side) & answerable]),
        )
        for side in SIDES
    }


def _traces(answers: Iterable[Answer]) -> dict[Trace, int]:
    counts = Counter(
        _TRACES[answer.cue]
        for answer in answers
        if answer.explicitness == "implicit" and is_answered(answer) and not is_right(answer)
    )
    return {trace: counts[trace] for trace in get_args(Trace)}


def _total_media(counts: Iterable[Mapping[Modality, int]]) -> dict[Modality, int]:
    total: Counter[Modality] = Counter()
    for count in filter(None, counts):
        total.update(count)
    return {modality: count for modality, count in sorted(total.items()) if count}


def score(
    setup: Setup, answers: Sequence[Answer], matrix: ScoreMatrix | None = None, prices: Prices | None = None
) -> Row:
    """Return a setting's row of scores. `matrix` is that of these answers, if the caller has already built it."""
    matrix = matrix or ScoreMatrix(setup, answers)
    overall, tasks = _accuracies(matrix)
    estimates = {name: metric.estimate(matrix) for name, metric in METRICS.items() if metric.is_defined(matrix)}
    statuses = Counter(answer.status for answer in answers)
    without_error = select(answers, lambda answer: answer.status not in ("error", "missing"))
    has_tokens = without_error and not without_error[0].person and not setup.unmeasured
    answered = select(answers, is_answered)
    sent = _total_media(answer.sent for answer in answered)
    reached = answered and not setup.unmeasured
    letters = Counter(answer.choice for answer in answers if answer.choice and not answer.scoring)
    answering = Cost.total(answer.answering for answer in answers)
    counted_calls = answering.calls - answering.uncounted
    recalling = Cost.total(answer.recalling for answer in answers)
    stages = dict(zip(STAGES, (setup.perceiving, setup.writing, recalling, answering), strict=True))
    is_whole = has_tokens and len(without_error) == len(answers)  # what failed has not been counted
    costs = {stage: money_of(cost, prices or {}) if is_whole else None for stage, cost in stages.items()}
    measured = stages if has_tokens else {}
    least_costs = {stage: least_money(cost, prices or {}) for stage, cost in measured.items()}
    return Row(
        **{name: getattr(setup, name) for name in Setup.model_fields},
        **{name: estimates[name].value for name in Row.METRIC_FIELDS},
        estimates=estimates,
        questions=overall.questions,
        replies=overall.replies,
        correct=overall.correct,
        unparsed=statuses["unparsed"],
        errors=statuses["error"],
        unasked=statuses["unasked"],
        missing=statuses["missing"],
        self_answered=sum(answer.self_answered for answer in answers),
        incomplete=statuses["error"] > 0,
        bounds=overall.bounds,
        interval=overall.interval,
        reliable=overall.reliable,
        skipped_cells=tuple(
            f"{side} {task}" for side in SIDES[1:] for task in MEMORY_TASKS if not matrix.cell(side, task).any()
        ),
        tasks=tasks,
        free_text=free_text(matrix),
        refusals=_refusals(matrix),
        retrieval=retrieval(matrix, setup.k) if setup.k else None,
        without_ids=bool(setup.k) and names_no_round(answers),
        traces=_traces(answers),
        curves=curves(matrix),
        people=people(answers),
        letters=dict(sorted(letters.items())),
        letter_bias=letter_bias(answers),
        prompt_tokens=answering.prompt_tokens / counted_calls if counted_calls > 0 else None,
        tokens_read=fmean(answer.tokens_read for answer in without_error) if has_tokens else None,
        over_budget=sum(answer.over_budget for answer in without_error),
        sent=sent,
        unsent=_total_media(answer.unsent for answer in without_error),
        reached=Reached(
            index=tuple(kind for kind in _MODALITIES if setup.indexed.get(kind)),
            answerer=tuple(kind for kind in _MODALITIES if kind == "text" or kind in sent) if reached else (),
        ),
        recalling=recalling,
        answering=answering,
        judging=Cost.total(answer.verdict.cost for answer in answers if answer.verdict),
        recall_seconds=recall_latency(answers),
        tokens={stage: tokens_of(cost) if is_whole else None for stage, cost in stages.items()},
        costs=costs,
        cost=known_sum(list(costs.values())),
        tokens_at_least={stage: least_tokens(cost) for stage, cost in measured.items()},
        costs_at_least=least_costs,
        cost_at_least=known_sum(list(least_costs.values())) if measured else None,
    )
