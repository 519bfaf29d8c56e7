"""How an answer turned out, in the split's own letters and by the rules of the run's scores."""

from dataclasses import dataclass
from typing import Literal

from cueforge.evaluate.answering.asking import rotate_options
from cueforge.evaluate.report.formatting import MEASURES
from cueforge.evaluate.scoring.matrix import is_right
from cueforge.evaluate.scoring.rules import RULES, deciding_measure, text_score
from cueforge.schemas.records.answer import Answer
from cueforge.schemas.records.history import Question

Kind = Literal["right", "wrong", "unparsed", "missing", "error", "hit", "partial miss", "miss", "not scored"]
WRONG: tuple[Kind, ...] = ("wrong", "unparsed", "missing")
MISSED: tuple[Kind, ...] = ("miss", "partial miss")
_LOST = {"not_perceived": "cue not perceived", "not_retrieved": "cue not retrieved", "shown": "cue not used"}


def spelled_out(question: Question, answer: str) -> str:
    """Return an option's letter with its text. Free text is returned as it is."""
    options = {option.letter: f"{option.letter}. {option.text or '(a picture)'}" for option in question.options}
    return options.get(answer, answer)


@dataclass(frozen=True)
class Outcome:
    answer: Answer
    question: Question
    k: int | None
    """The setting's k."""

    @property
    def moved(self) -> dict[str, str]:
        """The letter under which each of the split's options was shown. Empty if the options were not rotated."""
        letters = rotate_options(self.question, 0 if self.answer.person else self.answer.repeat)[1]
        return {} if all(old == new for old, new in letters.items()) else letters

    def _unrotated(self, text: str) -> str:
        return next((old for old, new in self.moved.items() if new == text), text)

    @property
    def choice(self) -> str:
        """The chosen option under its letter in the split, or the free text."""
        return self._unrotated(self.answer.choice or "")

    @property
    def chosen(self) -> str:
        return spelled_out(self.question, self.choice)

    @property
    def expected(self) -> str:
        return spelled_out(self.question, self._unrotated(self.answer.expected))

    @property
    def ranks(self) -> dict[str, int | None]:
        """The place of each evidence round in the ranking, from 1. None for a round that is not in it."""
        ranking = self.answer.ranking
        return {round_: ranking.index(round_) + 1 if round_ in ranking else None for round_ in self.answer.evidence}

    @property
    def found(self) -> int:
        """The number of evidence rounds that count for recall at k."""
        return len(set(self.answer.evidence).intersection(self.answer.ranking[: self.k]))

    @property
    def kind(self) -> Kind:
        answer = self.answer
        if answer.status == "ok":
            return "right" if is_right(answer) else "wrong"
        if answer.status != "unasked":
            return answer.status
        if not self.k or not answer.evidence or answer.unanswerable:
            return "not scored"
        return "hit" if self.found == len(self.ranks) else "partial miss" if self.found else "miss"

    @property
    def lost(self) -> str | None:
        """Where the cue was lost, if the answer is wrong and was traced."""
        return _LOST[self.answer.cue] if self.answer.cue and self.kind in WRONG else None

    @property
    def partial_credit(self) -> str | None:
        """A wrong free-text reply's score in its benchmark's main measure, if that is not what made it wrong."""
        scoring = self.answer.scoring
        if not scoring or self.kind != "wrong" or (main := RULES[scoring].measures[0]) == deciding_measure(scoring):
            return None
        return f"{MEASURES[main]} {100 * text_score(self.answer, main):.0f}"
