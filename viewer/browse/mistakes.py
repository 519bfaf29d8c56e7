"""What one setting got wrong, across all users."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import groupby

from cueforge.viewer.browse.outcomes import MISSED, WRONG, Outcome


@dataclass(frozen=True)
class Listing:
    """Some outcomes of one setting. Those of one question are next to each other."""

    outcomes: list[Outcome]

    @property
    def by_question(self) -> list[list[Outcome]]:
        return [list(own) for _, own in groupby(self.outcomes, lambda one: (one.answer.user, one.answer.question))]

    @property
    def kinds(self) -> dict[str, int]:
        return dict(Counter(outcome.kind for outcome in self.outcomes).most_common())

    @property
    def lost(self) -> dict[str, int]:
        return dict(Counter(filter(None, (outcome.lost for outcome in self.outcomes))).most_common())

    @property
    def messages(self) -> list[tuple[str, int]]:
        """Each error message with its count, the most frequent first."""
        return Counter(filter(None, (outcome.answer.error for outcome in self.outcomes))).most_common()


class Mistakes:
    def __init__(self, outcomes: Iterable[Outcome]) -> None:
        kinds = [(outcome, outcome.kind) for outcome in outcomes]
        self.wrong = Listing([outcome for outcome, kind in kinds if kind in WRONG + MISSED])
        self.errors = Listing([outcome for outcome, kind in kinds if kind == "error"])
        self.hits = sum(kind == "hit" for _, kind in kinds)
        self.unscored = sum(kind == "not scored" for _, kind in kinds)
