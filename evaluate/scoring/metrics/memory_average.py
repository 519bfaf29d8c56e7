"""CUE-Mem's Memory Avg.: the unweighted mean of the accuracies on the three memory tasks."""

from cueforge.evaluate.scoring.jackknife import Floats
from cueforge.evaluate.scoring.matrix import Cell, ScoreMatrix
from cueforge.evaluate.scoring.metrics.base import MeanMetric
from cueforge.schemas.records.result import Row, Side


def has_memory_average(row: Row) -> bool:
    """Return whether either side has questions of a memory task."""
    return bool(row.estimates["explicit"].questions or row.estimates["implicit"].questions)


class MemoryAverage(MeanMetric):
    """Memory Avg. on one side. A task with no questions on that side is skipped."""

    subtitle = "Memory Avg."

    def __init__(self, side: Side) -> None:
        super().__init__()
        self.name = self._side = side
        self.label = side.capitalize()

    def scores(self, matrix: ScoreMatrix) -> Floats:
        return matrix.correct

    def cells(self, matrix: ScoreMatrix) -> list[Cell]:
        return matrix.memory_cells(self._side)

    def applies_to(self, row: Row) -> bool:
        return has_memory_average(row)
