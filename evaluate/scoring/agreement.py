"""Agreement between the people of a human baseline."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from statistics import fmean, median

from cueforge.schemas.records.answer import Answer
from cueforge.schemas.records.result import People


def _pairs(count: int) -> int:
    return count * (count - 1) // 2


def _equal_pairs(counts: Counter[str]) -> float:
    """Return the share of pairs of these answers that are equal."""
    return sum(map(_pairs, counts.values())) / _pairs(counts.total())


def people(answers: Sequence[Answer]) -> People | None:
    """Return the agreement between the human answers, or None if there are no human answers.

    Two free-text answers count as equal if they differ only in case and spacing.
    """
    if not (human_answers := [answer for answer in answers if answer.person]):
        return None
    by_question: defaultdict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for answer in human_answers:
        by_question[answer.user, answer.question][" ".join((answer.choice or "").casefold().split())] += 1
    shared = [counts for counts in by_question.values() if counts.total() > 1]
    agreement = alpha = None
    if shared:
        pooled = Counter(answer for counts in shared for answer in counts.elements())
        agreement = fmean(map(_equal_pairs, shared), [_pairs(counts.total()) for counts in shared])
        observed = fmean(map(_equal_pairs, shared), [counts.total() for counts in shared])
        alpha = 1 - (1 - observed) / (1 - _equal_pairs(pooled)) if len(pooled) > 1 else None
    return People(
        count=len({answer.person for answer in human_answers}),
        shared=len(shared),
        agreement=agreement,
        alpha=alpha,
        median_seconds=median(answer.seconds or 0 for answer in human_answers),
    )
