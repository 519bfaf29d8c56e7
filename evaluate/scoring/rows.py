"""Computing one setting's scores from its answers, without calling a model."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from statistics import fmean
from typing import Literal, get_args

import numpy as np

from cueforge.evaluate.scoring.agreement import people
from cueforge.evaluate.scoring.curves import curves
from cueforge.evaluate.scoring.free_text import free_text
from cueforge.evaluate.scoring.letters import letter_bias
from cueforge.evaluate.scoring.matrix import (
    MEMORY_TASKS,
    SIDES,
    UNKNOWN,
    Cell,
    Sheet,
    can_refuse,
    is_answered,
    is_refusal,
    is_right,
    mean,
)
from cueforge.evaluate.scoring.retrieval import judged, recall, retrieval
from cueforge.schemas.records.answer import Answer, Cost, CueStage
from cueforge.schemas.records.gold import REFUSAL
from cueforge.schemas.records.history import Modality
from cueforge.schemas.records.result import (
    Constant,
    Estimate,
    Figure,
    Reached,
    Refusals,
    Row,
    Score,
    Setup,
    Side,
    TaskScores,
    Trace,
)

_KINDS: tuple[Literal["text", "image", "audio"], ...] = ("text", "image", "audio")
_LOST: dict[CueStage | None, Trace] = {
    "not_perceived": "not_perceived",
    "not_retrieved": "not_retrieved",
    "shown": "not_used",
    None: "untraced",
}


def memory_average(by_task: Mapping[str, float | None]) -> float | None:
    """Return the unweighted mean of the three memory tasks' scores.

    A task that is absent is skipped. If a task's score is None, the mean is None.
    """
    values = [by_task[task] for task in MEMORY_TASKS if task in by_task]
    return fmean(value for value in values if value is not None) if values and None not in values else None


def _expects(letter: str, answer: Answer) -> bool:
    return answer.expected == letter


def _scores(sheet: Sheet) -> tuple[Score, dict[str, TaskScores]]:
    """Return the overall score, and the scores by task."""
    worst = sheet.marks(lambda one: UNKNOWN if one.status == "unasked" else is_right(one))
    failed = sheet.marks(lambda one: one.status == "error")
    unanswerable, written = sheet.where(lambda one: one.unanswerable), sheet.where(lambda one: one.scoring)
    letters = sorted({one.expected for one in sheet.answers if not one.scoring})
    always = {letter: sheet.marks(partial(_expects, letter)) for letter in letters}

    def constant(classes: Sequence[Cell]) -> Constant | None:
        if not all(cell.any() and not written[cell].any() for cell in classes):
            return None
        best = max(always, key=lambda letter: mean(always[letter], classes))
        return Constant(reply=best, value=mean(always[best], classes))

    def of(cell: Cell, balanced: bool = False) -> Score:
        classes = [cell & unanswerable, cell & ~unanswerable] if balanced else [cell]
        low, high = mean(worst, classes), mean(np.minimum(worst + failed, 1), classes)
        return Score(
            **dict(sheet.share(sheet.right, classes)),
            replies=int(sheet.repeats[cell].sum()),
            correct=round(np.nansum((worst * sheet.repeats)[cell])),
            bounds=(low, high) if failed[cell].any() and not math.isnan(low) else None,
            constant=constant(classes),
        )

    names = dict.fromkeys([*MEMORY_TASKS, REFUSAL, *sorted({one.task for one in sheet.answers})])
    return of(sheet.cell()), {
        task: TaskScores(**{side: of(sheet.cell(side, task), task == REFUSAL) for side in SIDES}) for task in names
    }


def _paired_accuracy(answers: Sequence[Answer]) -> Estimate:
    """Return the share of questions answered right for both twins, among those whose right answers differ.

    Answers from people are left out, since no participant sees both twins.
    """
    originals = {(one.user, one.question, one.repeat): one for one in answers if not one.person}
    others = {
        (twin.user, twin.question, twin.repeat): original
        for twin in originals.values()
        if (original := originals.get((twin.twin_of or "", twin.question, twin.repeat)))
        and original.expected != twin.expected
    }

    def both(twin: Answer) -> float:
        pair = twin, others[twin.user, twin.question, twin.repeat]
        return all(map(is_right, pair)) if all(map(is_answered, pair)) else UNKNOWN

    sheet = Sheet([originals[key] for key in others])
    return sheet.share(sheet.marks(both), [sheet.cell()])


def _refusals(sheet: Sheet) -> dict[Side, Refusals]:
    refused = sheet.marks(lambda one: is_refusal(one) if is_answered(one) else UNKNOWN)
    unanswerable = sheet.where(lambda one: one.unanswerable)
    tempted = sheet.where(can_refuse) & ~unanswerable
    return {
        side: Refusals(
            refused=sheet.share(sheet.right, [sheet.cell(side) & unanswerable]),
            false_refusals=sheet.share(refused, [sheet.cell(side) & tempted]),
        )
        for side in SIDES
    }


def _traces(answers: Iterable[Answer]) -> dict[Trace, int]:
    wrong = (one for one in answers if one.explicitness == "implicit" and is_answered(one) and not is_right(one))
    counts = Counter(_LOST[one.cue] for one in wrong)
    return {trace: counts[trace] for trace in get_args(Trace)}


def _cost(costs: Sequence[Cost]) -> Cost:
    sums = {name: math.fsum(getattr(one, name) for one in costs) for name in Cost.model_fields.keys() - {"served"}}
    return Cost.model_validate(sums | {"served": sorted({name for one in costs for name in one.served})})


def _media(counts: Iterable[Mapping[Modality, int]]) -> dict[Modality, int]:
    total: Counter[Modality] = Counter()
    for count in filter(None, counts):
        total.update(count)
    return dict(sorted((+total).items()))


def score(setup: Setup, answers: Sequence[Answer], sheet: Sheet | None = None) -> Row:
    """Return a setting's row of scores. `sheet` is the Sheet of these answers, if the caller has already built it."""
    sheet = sheet or Sheet(answers)
    overall, tasks = _scores(sheet)
    cells = {side: {task: getattr(tasks[task], side) for task in MEMORY_TASKS} for side in SIDES[1:]}
    explicit, implicit = (
        memory_average({task: cell.value for task, cell in side.items() if cell.questions}) for side in cells.values()
    )
    said, unsaid = map(sheet.memory_cells, cells)
    estimates: dict[Figure, Estimate] = {
        "accuracy": sheet.share(sheet.right, [sheet.cell()]),
        "explicit": sheet.share(sheet.right, said),
        "implicit": sheet.share(sheet.right, unsaid),
        "gap": sheet.gap(sheet.right, said, unsaid),
        "paired_accuracy": _paired_accuracy(answers),
        "recall_at_k": sheet.share(recall(sheet, setup.k or 0), [judged(sheet)] if setup.k else []),
    }
    statuses = Counter(one.status for one in answers)
    sound = [one for one in answers if one.status != "error"]
    sent = _media(one.sent for one in sound if is_answered(one))
    answering = _cost([one.answering for one in answers])
    counted = answering.calls - answering.uncounted
    return Row(
        **{name: getattr(setup, name) for name in Setup.model_fields},
        questions=overall.questions,
        replies=overall.replies,
        correct=overall.correct,
        unparsed=statuses["unparsed"],
        errors=statuses["error"],
        unasked=statuses["unasked"],
        incomplete=statuses["error"] > 0,
        accuracy=overall.value,
        bounds=overall.bounds,
        interval=overall.interval,
        reliable=overall.reliable,
        explicit=explicit,
        implicit=implicit,
        gap=estimates["gap"].value,
        skipped_cells=tuple(
            f"{side} {task}" for side in cells for task, cell in cells[side].items() if not cell.questions
        ),
        paired_accuracy=estimates["paired_accuracy"].value,
        recall_at_k=estimates["recall_at_k"].value,
        estimates=estimates,
        tasks=tasks,
        free_text=free_text(sheet),
        refusals=_refusals(sheet),
        retrieval=retrieval(sheet, setup.k) if setup.k else None,
        traces=_traces(answers),
        curves=curves(sheet),
        people=people(answers),
        letters=dict(sorted(Counter(one.choice for one in answers if one.choice and not one.scoring).items())),
        letter_bias=letter_bias(answers),
        prompt_tokens=answering.prompt_tokens / counted if counted > 0 else None,
        tokens_read=fmean(one.tokens_read for one in sound) if sound and not sound[0].person else None,
        over_budget=sum(one.over_budget for one in sound),
        sent=sent,
        unsent=_media(one.unsent for one in sound),
        reached=Reached(
            index=tuple(kind for kind in _KINDS if setup.indexed.get(kind)),
            answerer=tuple(kind for kind in _KINDS if kind == "text" or kind in sent) * any(map(is_answered, sound)),
        ),
        recalling=_cost([one.recalling for one in answers]),
        answering=answering,
        judging=_cost([one.verdict.cost for one in answers if one.verdict]),
    )
