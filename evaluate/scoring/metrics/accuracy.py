"""Accuracy over all questions."""

from cueforge.evaluate.scoring.jackknife import Floats
from cueforge.evaluate.scoring.matrix import ScoreMatrix
from cueforge.evaluate.scoring.metrics.base import MeanMetric


class Accuracy(MeanMetric):
    name = "accuracy"
    label = "Accuracy"

    def scores(self, matrix: ScoreMatrix) -> Floats:
        return matrix.correct
