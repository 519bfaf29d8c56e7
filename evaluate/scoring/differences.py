"""Paired differences between settings that were asked the same questions."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

from cueforge.evaluate.scoring.jackknife import Floats
from cueforge.evaluate.scoring.matrix import Cell, Sheet
from cueforge.evaluate.scoring.retrieval import judged, recall
from cueforge.schemas.records.answer import Answer
from cueforge.schemas.records.result import Difference, Setting


class Contender:
    """A setting's per-answer scores, computed once for all of its comparisons."""

    def __init__(self, setting: Setting, answers: Sequence[Answer]) -> None:
        self._setting = setting
        self.name, self.k, self.sheet = setting.setting, setting.k, Sheet(answers)
        self.measures, self.written = self.sheet.measured
        self.cells = {
            "accuracy": [self.sheet.cell()],
            "explicit": self.sheet.memory_cells("explicit"),
            "implicit": self.sheet.memory_cells("implicit"),
        }

    def beside(self, other: "Contender") -> "Contender":
        """Return this contender, limited to the questions shared with `other` if either is a human baseline.

        People seldom answer every question.
        """
        if not any(answer.person for one in (self, other) for answer in one.sheet.answers[:1]):
            return self
        theirs = set(other.sheet.keys)
        shared = [answer for answer in self.sheet.answers if (answer.user, answer.question) in theirs]
        return Contender(self._setting, shared) if shared else self

    @cached_property
    def recall(self) -> tuple[Floats, Cell]:
        return recall(self.sheet, self.k or 0), judged(self.sheet)


def differences(
    pairs: Iterable[tuple[Contender, Contender]], runs: tuple[str, str] | None = None
) -> Iterator[Difference]:
    """Yield each pair's first scores minus its second. Skip a pair that was asked different questions."""
    for first, second in pairs:
        sheet = first.sheet
        if sheet.keys != second.sheet.keys:
            continue
        recalled = None
        if first.k and first.k == second.k:
            marks, scored = first.recall
            recalled = sheet.lead(marks, second.recall[0], [scored])
        leads = {name: sheet.lead(sheet.right, second.sheet.right, cells) for name, cells in first.cells.items()}
        texts = {
            measure: sheet.lead(own, second.measures[measure], [first.written])
            for measure, own in first.measures.items()
            if measure in second.measures
        }
        yield Difference(
            first=first.name, second=second.name, runs=runs, recall_at_k=recalled, free_text=texts, **leads
        )
