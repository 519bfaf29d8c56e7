"""Paired differences between settings that were asked the same questions."""

from collections.abc import Iterable, Iterator

from cueforge.evaluate.scoring.matrix import ScoreMatrix
from cueforge.evaluate.scoring.metrics import METRICS
from cueforge.schemas.records.result import Difference


def comparable_part(matrix: ScoreMatrix, other: ScoreMatrix) -> ScoreMatrix:
    """Return `matrix`, limited to the questions shared with `other` if either is a human baseline.

    People seldom answer every question.
    """
    if not any(answer.person for answer in (*matrix.answers[:1], *other.answers[:1])):
        return matrix
    other_questions = set(other.questions)
    shared = [answer for answer in matrix.answers if (answer.user, answer.question) in other_questions]
    return ScoreMatrix(matrix.setting, shared) if shared else matrix


def differences(
    pairs: Iterable[tuple[ScoreMatrix, ScoreMatrix]], runs: tuple[str, str] | None = None
) -> Iterator[Difference]:
    """Yield each pair's first scores minus its second. Skip a pair that was asked different questions."""
    for first, second in pairs:
        if first.questions != second.questions:
            continue
        by_metric = {name: one.difference(first, second) for name, one in METRICS.items() if one.is_defined(first)}
        fields = {name: by_metric.pop(name) for name in Difference.METRIC_FIELDS}
        yield Difference(
            first=first.setting.setting,
            second=second.setting.setting,
            runs=runs,
            **fields,
            free_text={
                measure: first.estimate_difference(scores, second.text_scores[measure], [first.is_free_text])
                for measure, scores in first.text_scores.items()
                if measure in second.text_scores
            },
            estimates={name: estimate for name, estimate in by_metric.items() if estimate},
        )
