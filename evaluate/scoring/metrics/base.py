"""The interface of a metric."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from weakref import WeakKeyDictionary

from cueforge.evaluate.scoring.jackknife import Floats
from cueforge.evaluate.scoring.matrix import Cell, ScoreMatrix
from cueforge.schemas.records.result import Estimate, Row


class Metric(ABC):
    """One number for each setting, with its confidence interval."""

    name: str
    """The key in `METRICS` and in `Row.estimates`."""
    label: str
    """The column heading, which no other column may have. The terminal shows it in lower case."""
    subtitle = ""
    """A few words under the heading on the HTML page."""
    note = ""
    """A sentence that explains the metric, beside the main table."""
    needs_replies = True
    """If true, the reports of a retrieval-only run leave the metric out."""

    def is_defined(self, matrix: ScoreMatrix) -> bool:
        """Return whether these answers have the metric at all. If not, results leave it out."""
        return True

    @abstractmethod
    def estimate(self, matrix: ScoreMatrix) -> Estimate:
        """Return one setting's value."""

    def difference(self, first: ScoreMatrix, second: ScoreMatrix) -> Estimate | None:
        """Return the paired difference of two settings that had the same questions, or None if it is not defined."""
        return None

    def applies_to(self, row: Row) -> bool:
        """Return whether the row needs this metric's column in the main table."""
        return self.name in row.estimates and row.estimates[self.name].questions > 0


class MeanMetric(Metric):
    """A metric that is the mean of a score for each question. It has paired differences too."""

    def __init__(self) -> None:
        # A setting is compared with every other, so its scores are kept for as long as its matrix.
        self._cache: WeakKeyDictionary[ScoreMatrix, tuple[Floats, Sequence[Cell]]] = WeakKeyDictionary()

    @abstractmethod
    def scores(self, matrix: ScoreMatrix) -> Floats:
        """Return each question's score, from 0 to 1, or UNKNOWN."""

    def cells(self, matrix: ScoreMatrix) -> Sequence[Cell]:
        """Return the groups of questions to average over. Each group has the same weight."""
        return [matrix.cell()]

    def estimate(self, matrix: ScoreMatrix) -> Estimate:
        return matrix.estimate_mean(*self._scores_and_cells(matrix))

    def difference(self, first: ScoreMatrix, second: ScoreMatrix) -> Estimate | None:
        first_scores, cells = self._scores_and_cells(first)
        second_scores, _ = self._scores_and_cells(second)
        return first.estimate_difference(first_scores, second_scores, cells)

    def _scores_and_cells(self, matrix: ScoreMatrix) -> tuple[Floats, Sequence[Cell]]:
        if matrix not in self._cache:
            self._cache[matrix] = self.scores(matrix), self.cells(matrix)
        return self._cache[matrix]
