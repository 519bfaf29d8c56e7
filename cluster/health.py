"""Deciding whether errors affect the whole run or only one user. Workers count errors, and the driver decides."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, Self

from cueforge.cluster.units import Unit
from cueforge.models.protocols import FatalModelError, ModelError, Rejected, Unavailable

Subject = tuple[str, Literal["calls", "replies"]]
"""A role, and what is counted for it: failed calls or unusable replies."""
Kind = tuple[str, ...]
"""A kind of work, identified by a unit's stages. Units of one memory with the same settings are one kind."""

_FATAL, _BAD, _SCOPES = 3, 100, 3
_BAD_FOR_EACH_GOOD = 50
_REFUSED_SCOPES = 16  # a bad request fails fast, so a few long histories can fail before any good reply arrives


@dataclass
class ErrorCounts:
    """Counts of good and bad calls or replies, with the scopes and kinds of work that had the bad ones."""

    good: int = 0
    bad: int = 0
    fatal: int = 0
    refused: int = 0
    """The number of failed calls that the request itself may have caused."""
    scopes: set[str] = field(default_factory=set)
    kinds: set[Kind] = field(default_factory=set)
    cause: str = ""

    @classmethod
    def of(cls, unit: Unit, fault: ModelError | str | None) -> Self:
        """Return the counts for one call or reply.

        `fault` is an error, what was wrong with a reply, or None if good.
        """
        if fault is None:
            return cls(good=1)
        if isinstance(fault, Rejected):  # the model works, and the caller rewords the request or counts a drop
            return cls()
        refused = not isinstance(fault, str | FatalModelError | Unavailable)
        return cls(0, 1, isinstance(fault, FatalModelError), refused, {unit.scope}, {tuple(unit.stages)}, str(fault))

    def add(self, other: Self) -> None:
        self.cause = other.cause if other.bad and other.fatal >= bool(self.fatal) else self.cause
        self.good += other.good
        self.bad += other.bad
        self.fatal += other.fatal
        self.refused += other.refused
        self.scopes |= other.scopes
        self.kinds |= other.kinds


class Health:
    """The rule for aborting a run.

    Errors must affect several users, and every kind of work that is left for the model. A few fatal errors in a row
    also abort the run.
    """

    def __init__(self, units: Sequence[Unit], pending: Sequence[Unit]) -> None:
        self._counts: defaultdict[Subject, ErrorCounts] = defaultdict(ErrorCounts)
        self._scopes = Counter(role for role, _ in {(role, unit.scope) for unit in units for role in unit.roles})
        self._left: defaultdict[str, Counter[Kind]] = defaultdict(Counter)
        for unit in pending:
            for role in unit.roles:
                self._left[role][tuple(unit.stages)] += 1
        waiting = {unit.name for unit in pending}
        self._proven = {role for unit in units if unit.name not in waiting for role in unit.roles}

    def settled(self, unit: Unit) -> None:
        for role in unit.roles:
            self._left[role][tuple(unit.stages)] -= 1

    def read(self, gathered: Mapping[Subject, ErrorCounts]) -> None:
        for subject, counts in gathered.items():
            if subject[1] == "calls" and counts.good:  # only consecutive failed calls count
                self._counts.pop(subject, None)
            else:
                self._counts[subject].add(counts)

    def abort_reason(self) -> str | None:
        """Return the reason to abort the run, or None."""
        for (role, what), counts in self._counts.items():
            if what == "calls" and self._calls_fail(role, counts):
                return f"every call to models.{role} fails: {counts.cause}"
        for role in self.useless():
            counts = self._counts[role, "replies"]
            return f"{counts.bad} of {counts.bad + counts.good} replies of models.{role} are of no use: {counts.cause}"
        return None

    def useless(self) -> list[str]:
        """Return the roles that give almost no usable reply, even if no work is left for them."""
        return [
            role
            for (role, what), counts in self._counts.items()
            if what == "replies"
            and role not in self._proven
            and counts.good * _BAD_FOR_EACH_GOOD <= counts.bad
            and self._widespread(role, counts, _SCOPES)
        ]

    def _calls_fail(self, role: str, counts: ErrorCounts) -> bool:
        scopes = _REFUSED_SCOPES if counts.bad - counts.refused < _BAD else _SCOPES
        return counts.fatal >= _FATAL or (bool(+self._left[role]) and self._widespread(role, counts, scopes))

    def _widespread(self, role: str, counts: ErrorCounts, scopes: int) -> bool:
        many = counts.bad >= _BAD and len(counts.scopes) >= min(scopes, self._scopes[role])
        return many and (+self._left[role]).keys() <= counts.kinds
