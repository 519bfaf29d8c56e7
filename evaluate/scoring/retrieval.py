"""Retrieval metrics: how much of the evidence appears in a memory's rankings."""

import math
from collections.abc import Callable, Iterable, Sequence

from cueforge.evaluate.scoring.jackknife import Floats
from cueforge.evaluate.scoring.matrix import SIDES, UNKNOWN, Cell, Sheet
from cueforge.schemas.records.answer import Answer
from cueforge.schemas.records.result import CUTOFFS, Cutoff, Retrieval, Side


def _gain(ranks: Iterable[int]) -> float:
    """Return the discounted cumulative gain. As in LongMemEval, the first two ranks are not discounted."""
    return sum(1 / math.log2(max(2, rank)) for rank in ranks)


# Each measure takes the ranks of the evidence within the cut-off, the number of evidence rounds, and the cut-off.
_MEASURES: dict[str, Callable[[Sequence[int], int, int], float]] = {
    "recall": lambda ranks, wanted, k: len(ranks) / wanted,
    "precision": lambda ranks, wanted, k: len(ranks) / k,
    "any_found": lambda ranks, wanted, k: bool(ranks),
    "all_found": lambda ranks, wanted, k: len(ranks) == wanted,
    "ndcg": lambda ranks, wanted, k: _gain(ranks) / _gain(range(1, min(wanted, k) + 1)),
}


def judged(sheet: Sheet) -> Cell:
    """Return the mask of the questions that retrieval is scored on: the answerable ones that have evidence."""
    return sheet.where(lambda one: one.evidence and not one.unanswerable)


def _marks(sheet: Sheet, measure: str, k: int) -> Floats:
    def of(answer: Answer) -> float:
        if answer.status == "error" and not answer.ranking:  # with a ranking, only the answerer failed
            return UNKNOWN
        evidence, top = set(answer.evidence), answer.ranking[:k]
        ranks = sorted(top.index(one) + 1 for one in evidence.intersection(top))
        return _MEASURES[measure](ranks, len(evidence) or 1, k)

    return sheet.marks(of)


def recall(sheet: Sheet, k: int) -> Floats:
    return _marks(sheet, "recall", k)


def retrieval(sheet: Sheet, k: int) -> dict[Side, Retrieval]:
    """Return each side's retrieval metrics. Cut-offs above `k` are included only if a ranking is longer than `k`."""
    deeper = any(len(one.ranking) > k for one in sheet.answers)
    marks = {
        cutoff: {measure: _marks(sheet, measure, cutoff) for measure in _MEASURES}
        for cutoff in CUTOFFS
        if cutoff <= k or deeper
    }
    scored, unanswerable = judged(sheet), sheet.where(lambda one: one.unanswerable)

    def on(side: Cell) -> Retrieval:
        cells = [side & scored]
        return Retrieval(
            questions=int(cells[0].sum()),
            unanswerable=int((side & unanswerable).sum()),
            without_evidence=int((side & ~scored & ~unanswerable).sum()),
            cutoffs=tuple(
                Cutoff(k=cutoff, **{measure: sheet.share(own, cells) for measure, own in measures.items()})
                for cutoff, measures in marks.items()
            ),
        )

    return {side: on(sheet.cell(side)) for side in SIDES}
