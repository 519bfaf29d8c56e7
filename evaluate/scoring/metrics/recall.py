"""Recall at k: the fraction of a question's evidence rounds among the first k places of the ranking."""

from cueforge.evaluate.scoring.jackknife import Floats
from cueforge.evaluate.scoring.matrix import Cell, ScoreMatrix
from cueforge.evaluate.scoring.metrics.base import MeanMetric
from cueforge.evaluate.scoring.retrieval import ranking_scores, with_evidence
from cueforge.schemas.records.result import Estimate


class RecallAtK(MeanMetric):
    name = "recall_at_k"
    label = "Recall at k"
    needs_replies = False

    def scores(self, matrix: ScoreMatrix) -> Floats:
        return ranking_scores(matrix, "recall", matrix.setting.k or 0)

    def cells(self, matrix: ScoreMatrix) -> list[Cell]:
        return [with_evidence(matrix)] if matrix.setting.k else []

    def difference(self, first: ScoreMatrix, second: ScoreMatrix) -> Estimate | None:
        if first.setting.k and first.setting.k == second.setting.k:
            return super().difference(first, second)
        return None
