"""What an audit finds."""

from typing import Literal

from pydantic import Field

from cueforge.schemas.base import Count, Record, Sha256, Share, Text
from cueforge.schemas.manifest import ModelCard

AUDIT = "audit.json"
Status = Literal["passed", "failed", "inconclusive", "not_run", "incomplete", "measured", "not_applicable"]


class Figure(Record):
    """A solver's accuracy on some of the questions, or its lead over another solver."""

    value: float
    n: Count
    families: Count
    """The independent units: users, each with their twin."""
    chance: float | None = None
    interval: tuple[float, float] | None = None
    """95%."""
    p: Share | None = None
    """One-sided, and corrected for the number of tests."""


class Check(Record):
    name: Text
    value: float | None
    ok: bool | None
    """Null unless it passed or failed."""
    status: Status
    """Incomplete: model calls failed. Measured: a figure that nothing is required of."""
    message: Text
    n: Count | None = None
    """How many things were checked."""
    chance: float | None = None
    interval: tuple[float, float] | None = None
    p: Share | None = None
    parts: dict[str, Figure] = Field(default_factory=dict)
    """By task, or by explicitness and task."""
    findings: tuple[Text, ...] = ()
    """The first faults, each with its place. They can give answers away, so audit.json never holds them."""


class Audit(Record):
    """A split's audit.json."""

    kind: Literal["audit"]
    format_version: Literal[1]
    source: Text
    split_hash: Sha256 | None
    """Null if the split is too damaged to have one."""
    ok: bool | None
    """False if a check failed. Otherwise null if one was inconclusive, not run or incomplete. Only true is a pass."""
    checks: tuple[Check, ...] = Field(min_length=1)
    models: dict[str, ModelCard] = Field(default_factory=dict)
    notes: tuple[Text, ...] = ()

    @property
    def verdict(self) -> str:
        """One sentence."""
        if self.ok:
            return "The audit passed."
        if self.ok is False:
            return f"The audit failed: {', '.join(check.name for check in self.checks if check.ok is False)}."
        statuses = [check.status for check in self.checks]
        undone = statuses.count("not_run") + statuses.count("incomplete")
        return (
            f"The audit is inconclusive, which is not a pass: no check failed, but {statuses.count('inconclusive')} "
            f"could not be decided and {undone} were not run to their end."
        )
