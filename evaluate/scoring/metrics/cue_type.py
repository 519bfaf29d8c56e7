"""Accuracy on the questions whose cues name the answer, and on those where it takes a step to infer it."""

from cueforge.evaluate.scoring.jackknife import Floats
from cueforge.evaluate.scoring.matrix import Cell, ScoreMatrix
from cueforge.evaluate.scoring.metrics.base import MeanMetric
from cueforge.schemas.records.gold import CueType

_NOTES = {
    "direct": "Direct is accuracy where a cue names the answer.",
    "inferred": "Inferred is accuracy where it takes a step to get from a cue to the answer.",
}


class CueTypeAccuracy(MeanMetric):
    """Accuracy on the questions of one cue type, whatever their task."""

    subtitle = "cues"

    def __init__(self, cue_type: CueType) -> None:
        super().__init__()
        self.name, self.label, self.note = cue_type, cue_type.capitalize(), _NOTES[cue_type]

    def is_defined(self, matrix: ScoreMatrix) -> bool:
        return any(answer.cue_type for answer in matrix.answers)

    def scores(self, matrix: ScoreMatrix) -> Floats:
        return matrix.correct

    def cells(self, matrix: ScoreMatrix) -> list[Cell]:
        return [matrix.where(lambda answer: answer.cue_type == self.name)]
