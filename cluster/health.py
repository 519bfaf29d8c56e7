"""Deciding whether errors affect the whole run or only one user. Workers count errors, and the driver decides."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from cueforge.cluster.units import Unit
from cueforge.models.protocols import Hopeless, ModelError, Rejected, Unavailable

Subject = tuple[str, Literal["calls", "replies"]]
"""A role, and what is counted for it: failed calls or unusable replies."""
Kind = tuple[str, ...]
"""A kind of work, identified by a unit's stages. Units of one memory with the same settings are one kind."""

_HOPELESS, _BAD, _SCOPES = 3, 100, 3
_BAD_FOR_EACH_GOOD = 50
_REFUSED_SCOPES = 16  # a bad request fails fast, so a few long histories can fail before any good reply arrives


@dataclass
class Signs:
    """Counts of good and bad calls or replies, with the scopes and kinds of work that had the bad ones."""

    good: int = 0
    bad: int = 0
    hopeless: int = 0
    refused: int = 0
    """The number of failed calls that the request itself may have caused."""
    scopes: set[str] = field(default_factory=set)
    kinds: set[Kind] = field(default_factory=set)
    cause: str = ""

    @classmethod
    def of(cls, unit: Unit, fault: ModelError | str | None) -> "Signs":
        """Return the counts for one call or reply.

        `fault` is an error, what was wrong with a reply, or None if good.
        """
        if fault is None:
            return cls(good=1)
        if isinstance(fault, Rejected):  # the model works, and the caller rewords the request or counts a drop
            return cls()
        refused = not isinstance(fault, str | Hopeless | Unavailable)
        return cls(0, 1, isinstance(fault, Hopeless), refused, {unit.scope}, {tuple(unit.stages)}, str(fault))

    def add(self, other: "Signs") -> None:
        self.cause = other.cause if other.bad and other.hopeless >= bool(self.hopeless) else self.cause
        self.good += other.good
        self.bad += other.bad
        self.hopeless += other.hopeless
        self.refused += other.refused
        self.scopes |= other.scopes
        self.kinds |= other.kinds


class Health:
    """The rule for aborting a run.

    Errors must affect several users, and every kind of work that is left for the model. A few fatal (`Hopeless`) errors
    in a row also abort the run.
    """

    def __init__(self, units: Sequence[Unit], pending: Sequence[Unit]) -> None:
        self._signs: defaultdict[Subject, Signs] = defaultdict(Signs)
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

    def read(self, gathered: Mapping[Subject, Signs]) -> None:
        for subject, signs in gathered.items():
            if subject[1] == "calls" and signs.good:  # only consecutive failed calls count
                self._signs.pop(subject, None)
            else:
                self._signs[subject].add(signs)

    def doom(self) -> str | None:
        """Return the reason to abort the run, or None."""
        for (role, what), signs in self._signs.items():
            if what == "calls" and self._calls_fail(role, signs):
                return f"every call to models.{role} fails: {signs.cause}"
        for role in self.useless():
            signs = self._signs[role, "replies"]
            return f"{signs.bad} of {signs.bad + signs.good} replies of models.{role} are of no use: {signs.cause}"
        return None

    def useless(self) -> list[str]:
        """Return the roles that give almost no usable reply, even if no work is left for them."""
        return [
            role
            for (role, what), signs in self._signs.items()
            if what == "replies"
            and role not in self._proven
            and signs.good * _BAD_FOR_EACH_GOOD <= signs.bad
            and self._widespread(role, signs, _SCOPES)
        ]

    def _calls_fail(self, role: str, signs: Signs) -> bool:
        scopes = _REFUSED_SCOPES if signs.bad - signs.refused < _BAD else _SCOPES
        return signs.hopeless >= _HOPELESS or (bool(+self._left[role]) and self._widespread(role, signs, scopes))

    def _widespread(self, role: str, signs: Signs, scopes: int) -> bool:
        many = signs.bad >= _BAD and len(signs.scopes) >= min(scopes, self._scopes[role])
        return many and (+self._left[role]).keys() <= signs.kinds
