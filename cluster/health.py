"""Telling a doomed run from one with a bad user. Workers gather the signs, and the driver reads them."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from cueforge.cluster.units import Unit
from cueforge.models.protocols import Hopeless, ModelError, Rejected, Unavailable

Subject = tuple[str, Literal["calls", "replies"]]
"""A role, and whether it is about its calls failing or its replies being of no use."""
Kind = tuple[str, ...]
"""A unit's stages. Those of one memory under the same settings are of a kind."""

_HOPELESS, _BAD, _SCOPES = 3, 100, 3
_BAD_FOR_EACH_GOOD = 50
_REFUSED_SCOPES = 16  # a refusal is quick, so those of a few long histories come before any good reply


@dataclass
class Signs:
    good: int = 0
    bad: int = 0
    hopeless: int = 0
    refused: int = 0
    """Failed calls whose own request may be the cause."""
    scopes: set[str] = field(default_factory=set)
    kinds: set[Kind] = field(default_factory=set)
    cause: str = ""

    @classmethod
    def of(cls, unit: Unit, fault: ModelError | str | None) -> "Signs":
        """A text says what was wrong with a reply."""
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
    """Faults doom a run only if they reach several users, and every kind of work that is left for the model."""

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
            if subject[1] == "calls" and signs.good:  # only an unbroken run of failed calls counts
                self._signs.pop(subject, None)
            else:
                self._signs[subject].add(signs)

    def doom(self) -> str | None:
        for (role, what), signs in self._signs.items():
            if what == "calls" and self._calls_fail(role, signs):
                return f"every call to models.{role} fails: {signs.cause}"
        for role in self.useless():
            signs = self._signs[role, "replies"]
            return f"{signs.bad} of {signs.bad + signs.good} replies of models.{role} are of no use: {signs.cause}"
        return None

    def useless(self) -> list[str]:
        """Return the roles that give almost no usable reply. This holds even when no work is left for them."""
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
