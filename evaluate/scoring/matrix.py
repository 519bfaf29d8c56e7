"""One setting's answers as arrays over its distinct questions, and estimates from per-question scores (marks)."""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from functools import cached_property, partial
from statistics import fmean

import numpy as np
from numpy.typing import NDArray

from cueforge.evaluate.scoring.jackknife import Counts, Floats, difference_interval, share_interval
from cueforge.evaluate.scoring.rules import RULES, deciding, mark
from cueforge.schemas.records.answer import Answer
from cueforge.schemas.records.gold import ENTITY_RECALL, LONG_PATTERN, RECOMMENDATION
from cueforge.schemas.records.result import Estimate, Measure, Side

MEMORY_TASKS = (ENTITY_RECALL, LONG_PATTERN, RECOMMENDATION)
SIDES: tuple[Side, ...] = ("all", "explicit", "implicit")
RELIABLE_USERS = 10
UNKNOWN = math.nan
"""An unknown score. Every figure that includes an unknown score is null."""

Cell = NDArray[np.bool_]


def is_right(answer: Answer) -> bool:
    if answer.status != "ok":
        return False
    return mark(answer, deciding(answer.scoring)) == 1 if answer.scoring else answer.choice == answer.expected


def is_refusal(answer: Answer) -> bool:
    """Return whether the reply is a refusal: it would be right if the question had no answer."""
    return bool(answer.refusal) and is_right(
        answer.model_copy(update={"expected": answer.refusal, "unanswerable": True})
    )


def can_refuse(answer: Answer) -> bool:
    """Return whether a refusal of this question would be recognised.

    A judge is not asked whether the reply to an answerable question is a refusal.
    """
    return bool(answer.refusal) and not (answer.scoring and deciding(answer.scoring) == "judge")


def is_answered(answer: Answer) -> bool:
    return answer.status in ("ok", "unparsed")


def _marked(answer: Answer, measure: Measure) -> float:
    return mark(answer, measure) if answer.scoring and is_answered(answer) else UNKNOWN


def family(answer: Answer) -> str:
    """Return the id that a user and their twin share: that of the original user."""
    return answer.twin_of or answer.user


class Sheet:
    """One setting's answers, grouped by question. A cell is a boolean mask over the questions."""

    def __init__(self, answers: Sequence[Answer]) -> None:
        self.answers = sorted(answers, key=lambda one: (one.user, one.question, one.repeat))
        places: dict[tuple[str, str], int] = {}
        self._places = np.array([places.setdefault((one.user, one.question), len(places)) for one in self.answers], int)
        self.keys = list(places)
        """Each question's user and id, in the order of the arrays."""
        self.repeats = np.bincount(self._places)
        self._firsts = [self.answers[index] for index in np.cumsum(self.repeats) - self.repeats]
        self.families = np.unique([family(one) for one in self._firsts], return_inverse=True)[1]
        draws = [(family(one), one.question, one.expected) for one in self._firsts]
        times = Counter(draws)
        self._draws = np.array([1 / times[draw] for draw in draws])
        self._tasks = np.array([one.task for one in self._firsts], str)
        self._sides = np.array([one.explicitness or "" for one in self._firsts], str)

    def where(self, test: Callable[[Answer], object]) -> Cell:
        """Return the mask of the questions whose first answer passes the test."""
        return np.array([bool(test(one)) for one in self._firsts], bool)

    def of(self, cell: Cell) -> list[Answer]:
        """Return the first answer to each question in the cell."""
        return [one for one, inside in zip(self._firsts, cell, strict=True) if inside]

    def cell(self, side: Side = "all", task: str | None = None) -> Cell:
        cell: Cell = np.ones(len(self.keys), bool) if task is None else self._tasks == task
        return cell if side == "all" else cell & (self._sides == side)

    def memory_cells(self, side: Side) -> list[Cell]:
        """Return the cell of each memory task that has questions on this side."""
        return [cell for task in MEMORY_TASKS if (cell := self.cell(side, task)).any()]

    def marks(self, marker: Callable[[Answer], float]) -> Floats:
        """Return each question's score under `marker`, averaged over its repeats."""
        return np.bincount(self._places, np.array([marker(one) for one in self.answers], float)) / self.repeats

    @cached_property
    def right(self) -> Floats:
        return self.marks(lambda one: is_right(one) if is_answered(one) else UNKNOWN)

    @cached_property
    def measured(self) -> tuple[dict[Measure, Floats], Cell]:
        """Return the scores under each free-text measure, and the mask of the free-text questions."""
        scoring = next((one.scoring for one in self.answers if one.scoring), None)
        if not scoring or any(one.status == "unasked" for one in self.answers):
            return {}, self.where(lambda _: False)
        rules = RULES[scoring]
        judged = rules.judge == "always" or any(one.verdict for one in self.answers)
        measures = [measure for measure in rules.measures if judged or measure != "judge"]
        return {one: self.marks(partial(_marked, measure=one)) for one in measures}, self.where(lambda one: one.scoring)

    def share(self, marks: Floats, cells: Sequence[Cell]) -> Estimate:
        """Estimate the unweighted mean of the cells' mean scores. The value is undefined if any cell is empty."""
        return self._estimate(mean(marks, cells), cells, lambda: share_interval(self._counts(marks, cells)))

    def gap(self, marks: Floats, first: Sequence[Cell], second: Sequence[Cell]) -> Estimate:
        """Estimate the mean score of the `first` cells minus that of the `second` cells."""
        return self._estimate(
            mean(marks, first) - mean(marks, second),
            [*first, *second],
            lambda: difference_interval(self._counts(marks, first), self._counts(marks, second)),
        )

    def lead(self, marks: Floats, others: Floats, cells: Sequence[Cell]) -> Estimate:
        """Estimate how far `marks` exceed `others` on the same questions: the questions won, minus those lost."""
        won, lost = np.maximum(marks - others, 0), np.maximum(others - marks, 0)
        return self._estimate(
            mean(marks - others, cells),
            cells,
            lambda: difference_interval(self._counts(won, cells), self._counts(lost, cells)),
        )

    def _counts(self, marks: Floats, cells: Sequence[Cell]) -> Counts:
        def by_family(values: Floats) -> Floats:
            return np.stack([np.bincount(self.families, np.where(cell, values, 0)) for cell in cells], -1, dtype=float)

        return Counts(by_family(marks), by_family(np.ones_like(marks)), by_family(self._draws))

    def _estimate(self, value: float, cells: Sequence[Cell], ends: Callable[[], tuple[Floats, Floats]]) -> Estimate:
        users = min((np.count_nonzero(np.bincount(self.families[cell])) for cell in cells), default=0)
        known, interval = not math.isnan(value), None
        if known and users > 1:
            low, high = ends()
            interval = min(float(low), value), max(float(high), value)  # rounding may put the value just outside
        return Estimate(
            value=value if known else None,
            interval=interval,
            questions=sum(int(cell.sum()) for cell in cells),
            users=int(users),
            reliable=known and bool(users >= RELIABLE_USERS),
        )


def mean(marks: Floats, cells: Sequence[Cell]) -> float:
    """Return the unweighted mean of the cells' mean scores, or UNKNOWN if there is no cell or a cell is empty."""
    return fmean(marks[cell].mean() for cell in cells) if cells and all(cell.any() for cell in cells) else UNKNOWN
