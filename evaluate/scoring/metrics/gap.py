"""The gap: explicit minus implicit Memory Avg."""

from cueforge.evaluate.scoring.matrix import ScoreMatrix
from cueforge.evaluate.scoring.metrics.base import Metric
from cueforge.schemas.records.result import Estimate


class Gap(Metric):
    name = "gap"
    label = "Gap"

    def estimate(self, matrix: ScoreMatrix) -> Estimate:
        return matrix.estimate_gap(matrix.correct, matrix.memory_cells("explicit"), matrix.memory_cells("implicit"))
