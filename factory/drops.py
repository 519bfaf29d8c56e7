"""Dropped questions by kind. A split that has lost much of one kind no longer measures what it was planned to."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field

from cueforge.schemas.records.catalog import Catalog
from cueforge.schemas.records.gold import REFUSAL
from cueforge.schemas.split import UserFiles


@dataclass
class Losses:
    """The kept and dropped counts for one kind of question."""

    kept: int = 0
    dropped: int = 0
    failures: set[tuple[str, str | None]] = field(default_factory=set)
    """The independent causes of the drops, each a user (twin included) and a trait or "answer_refusal"."""

    @property
    def planned(self) -> int:
        return self.kept + self.dropped

    def exceed(self, share: float) -> bool:
        """Return whether more than `share` of the questions were dropped.

        In a small split a single failure is a large share, so a single failure counts only if no question is left.
        """
        return self.dropped > share * self.planned and (len(self.failures) > 1 or not self.kept)


def losses_by_kind(
    users: Iterable[UserFiles], catalog: Catalog | None, as_kept: Collection[str] = ()
) -> dict[str, Losses]:
    """Count kept and dropped questions by kind: by type of evidence, by task, and for picture options.

    Questions that were dropped for one of the reasons `as_kept` count as kept.
    """
    heard = {trait.id for trait in catalog.traits if trait.heard} if catalog else set()
    losses: defaultdict[str, Losses] = defaultdict(Losses)
    for user in users:
        gold = user.gold()
        pictured = {question.id for question in user.questions() if any(option.image for option in question.options)}
        evidence: dict[str | None, str] = {
            fact.trait: "explicit" if fact.explicitness == "explicit" else _implicit(fact.trait in heard)
            for fact in gold.facts
        }
        for key in gold.keys:
            for kind in _kinds(evidence.get(key.trait), key.task, key.question in pictured):
                losses[kind].kept += 1
        for drop in (drop for drop in gold.drops if drop.what == "question"):
            for kind in _kinds(evidence.get(drop.trait), drop.task, drop.pictured):
                if drop.reason in as_kept:
                    losses[kind].kept += 1
                    continue
                losses[kind].dropped += 1
                losses[kind].failures.add((user.twin_of or user.id, REFUSAL if drop.task == REFUSAL else drop.trait))
    return dict(losses)


def excess_losses(losses: dict[str, Losses], share: float) -> list[str]:
    """Describe each kind of question of which more than `share` was dropped."""
    return [
        f"{counts.dropped} of {counts.planned} {kind} questions"
        for kind, counts in losses.items()
        if counts.exceed(share)
    ]


def _implicit(heard: bool) -> str:
    return "implicit sound" if heard else "implicit photo"


def _kinds(evidence: str | None, task: str | None, pictured: bool) -> Iterator[str]:
    yield from filter(None, (evidence, task, "picture-option" if pictured else None))
