"""Deciding whether errors affect the whole run or only one user. Workers count errors, and the driver decides."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal, Self

from cueforge.cluster.units import Outcome, Unit
from cueforge.models.protocols import FatalModelError, ModelError, Rejected, Unavailable

Subject = tuple[str, Literal["calls", "replies"]]
"""A role, and what is counted for it: failed calls or unusable replies."""
Kind = tuple[str, ...]
"""A kind of work, identified by a unit's stages. Units of one memory with the same settings are one kind."""

_FATAL_LIMIT, _BAD_LIMIT, _MIN_SCOPES = 3, 100, 3
_BAD_FOR_EACH_GOOD = 50
# A bad request fails fast, so a few long histories can fail before any good reply arrives.
_MIN_SCOPES_FOR_BAD_REQUESTS = 16


@dataclass
class ErrorCounts:
    """Counts of good and bad calls or replies, with the scopes and kinds of work that had the bad ones."""

    good: int = 0
    bad: int = 0
    fatal: int = 0
    bad_requests: int = 0
    """The number of failed calls that the request itself may have caused."""
    scopes: set[str] = field(default_factory=set)
    kinds: set[Kind] = field(default_factory=set)
    cause: str = ""

    @classmethod
    def of(cls, unit: Unit, problem: ModelError | str | None) -> Self:
        """Return the counts for one call or reply.

        `problem` is an error, what was wrong with a reply, or None if good.
        """
        if problem is None:
            return cls(good=1)
        if isinstance(problem, Rejected):  # the model works, and the caller rewords the request or counts a drop
            return cls()
        bad_requests = not isinstance(problem, str | FatalModelError | Unavailable)
        return cls(
            bad=1,
            fatal=isinstance(problem, FatalModelError),
            bad_requests=bad_requests,
            scopes={unit.scope},
            kinds={tuple(unit.stages)},
            cause=str(problem),
        )

    def add(self, other: Self) -> None:
        if other.bad and (other.fatal or not self.fatal):  # keep the newest cause, but prefer a fatal one
            self.cause = other.cause
        self.good += other.good
        self.bad += other.bad
        self.fatal += other.fatal
        self.bad_requests += other.bad_requests
        self.scopes |= other.scopes
        self.kinds |= other.kinds


class Health:
    """The rule for aborting a run.

    Errors must affect several users, and every kind of work that is left for the model. A few fatal errors in a row
    also abort the run. Replies to units that `finished` earlier count too, so a resumed run ends as an unbroken one.
    """

    def __init__(self, units: Sequence[Unit], finished: Mapping[str, Outcome]) -> None:
        self._counts: defaultdict[Subject, ErrorCounts] = defaultdict(ErrorCounts)
        self._scopes = Counter(role for role, _ in {(role, unit.scope) for unit in units for role in unit.roles})
        self._left: defaultdict[str, Counter[Kind]] = defaultdict(Counter)
        for unit in units:
            if unit.name in finished:
                self._count_replies(unit, finished[unit.name])
            else:
                for role in unit.roles:
                    self._left[role][tuple(unit.stages)] += 1

    def _count_replies(self, unit: Unit, outcome: Outcome) -> None:
        for role, replies in outcome.replies.items():
            counts = ErrorCounts.of(unit, replies.cause if replies.bad else None)
            self._counts[role, "replies"].add(replace(counts, good=replies.good, bad=replies.bad))

    def add(self, unit: Unit) -> None:
        """Count a unit that has joined the run, and whose scope is new."""
        for role in unit.roles:
            self._scopes[role] += 1
            self._left[role][tuple(unit.stages)] += 1

    def record_finished(self, unit: Unit) -> None:
        for role in unit.roles:
            self._left[role][tuple(unit.stages)] -= 1

    def read(self, reported: Mapping[Subject, ErrorCounts]) -> None:
        for subject, counts in reported.items():
            if subject[1] == "calls" and counts.good:  # only consecutive failed calls count
                self._counts.pop(subject, None)
            else:
                self._counts[subject].add(counts)

    def abort_reason(self) -> str | None:
        """Return the reason to abort the run, or None."""
        for (role, what), counts in self._counts.items():
            if what == "calls" and self._calls_fail(role, counts):
                return f"every call to models.{role} fails: {counts.cause}"
        for role in self.unusable_roles():
            counts = self._counts[role, "replies"]
            return f"{counts.bad} of {counts.bad + counts.good} replies of models.{role} are unusable: {counts.cause}"
        return None

    def unusable_roles(self) -> list[str]:
        """Return the roles that give almost no usable reply, even if no work is left for them."""
        return [
            role
            for (role, what), counts in self._counts.items()
            if what == "replies"
            and counts.good * _BAD_FOR_EACH_GOOD <= counts.bad
            and self._widespread(role, counts, _MIN_SCOPES)
        ]

    def _kinds_left(self, role: str) -> set[Kind]:
        return {kind for kind, units in self._left[role].items() if units > 0}

    def _calls_fail(self, role: str, counts: ErrorCounts) -> bool:
        scopes = _MIN_SCOPES_FOR_BAD_REQUESTS if counts.bad - counts.bad_requests < _BAD_LIMIT else _MIN_SCOPES
        return counts.fatal >= _FATAL_LIMIT or (bool(self._kinds_left(role)) and self._widespread(role, counts, scopes))

    def _widespread(self, role: str, counts: ErrorCounts, scopes: int) -> bool:
        many = counts.bad >= _BAD_LIMIT and len(counts.scopes) >= min(scopes, self._scopes[role])
        return many and self._kinds_left(role) <= counts.kinds
