"""Paired accuracy: the fraction of questions answered right for both twins, among those whose right answers differ."""

from cueforge.evaluate.scoring.matrix import UNKNOWN, ScoreMatrix, is_answered, is_right
from cueforge.evaluate.scoring.metrics.base import Metric
from cueforge.schemas.records.answer import Answer
from cueforge.schemas.records.result import Estimate, Row


class PairedAccuracy(Metric):
    name = "paired_accuracy"
    label = "Paired"
    subtitle = "both twins right"
    note = "Paired is right for both twins, where their answers differ."

    def estimate(self, matrix: ScoreMatrix) -> Estimate:
        # Answers from people are left out, since no participant sees both twins.
        answers = {(a.user, a.question, a.repeat): a for a in matrix.answers if not a.person}

        def original_of(twin: Answer) -> Answer | None:
            return answers.get((twin.twin_of or "", twin.question, twin.repeat))

        def both_right(twin: Answer) -> float:
            original = original_of(twin)
            if original and is_answered(original) and is_answered(twin):
                return is_right(original) and is_right(twin)
            return UNKNOWN

        twins = [
            twin for twin in answers.values() if (original := original_of(twin)) and original.expected != twin.expected
        ]
        pairs = ScoreMatrix(matrix.setting, twins)
        return pairs.estimate_mean(pairs.scores(both_right), [pairs.cell()])

    def applies_to(self, row: Row) -> bool:
        return row.paired_accuracy is not None
