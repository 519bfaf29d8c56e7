"""Recall and precision of a memory's rankings."""

from functools import partial

from cueforge.evaluate.jackknife import Floats
from cueforge.evaluate.sheet import SIDES, UNKNOWN, Cell, Sheet
from cueforge.schemas.result import CUTOFFS, Answer, Cutoff, Retrieval, Side


def judged(sheet: Sheet) -> Cell:
    return sheet.where(lambda one: one.evidence and not one.unanswerable)


def _hits(answer: Answer, k: int) -> float:
    if answer.status == "error" and not answer.ranking:  # with a ranking, only the answerer failed
        return UNKNOWN
    return len(set(answer.evidence).intersection(answer.ranking[:k]))


def recall(sheet: Sheet, k: int) -> Floats:
    return sheet.marks(lambda one: _hits(one, k) / (len(set(one.evidence)) or 1))


def retrieval(sheet: Sheet, k: int) -> dict[Side, Retrieval]:
    deeper = any(len(one.ranking) > k for one in sheet.answers)
    marks = {
        cutoff: (recall(sheet, cutoff), sheet.marks(partial(_hits, k=cutoff)) / cutoff)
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
                Cutoff(k=cutoff, recall=sheet.share(recalls, cells), precision=sheet.share(precisions, cells))
                for cutoff, (recalls, precisions) in marks.items()
            ),
        )

    return {side: on(sheet.cell(side)) for side in SIDES}
