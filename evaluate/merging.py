"""Merging an evaluation's new rows with the rows that its run already has."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from cueforge.evaluate.conditions import key_of
from cueforge.evaluate.existing import Earlier, EarlierRow
from cueforge.evaluate.planning.grid import named
from cueforge.schemas.records.answer import Answer
from cueforge.schemas.records.result import Setting, Setup


@dataclass
class Joined:
    setups: list[Setup] = field(default_factory=list)
    answers: list[Answer] = field(default_factory=list)
    kept: list[EarlierRow] = field(default_factory=list)
    """The earlier rows that were kept in `setups`."""
    notes: list[str] = field(default_factory=list)


def _errors(answers: Sequence[Answer]) -> Counter[str]:
    return Counter(answer.setting for answer in answers if answer.status == "error")


def lost_to_errors(earlier: Earlier, setups: Sequence[Setup], answers: Sequence[Answer]) -> Iterator[str]:
    """Yield the names of the finished rows that would be replaced only by new rows with errors."""
    errors = _errors(answers)
    failed = {key_of(setup): setup.setting in errors for setup in setups}
    for key, one in earlier.rows.items():
        if one.differences and not one.row.incomplete and failed.get(key, all(failed.values())):
            yield one.row.setting


def join(earlier: Earlier, setups: Sequence[Setup], answers: Sequence[Answer]) -> Joined:
    """Return the earlier rows that can be kept and then the new rows, all renamed by how they differ.

    A new row replaces the earlier row of the same setting, unless the new row has more errors.
    """
    errors, grouped = _errors(answers), defaultdict(list)
    for answer in answers:
        grouped[answer.setting].append(answer)
    new = {key_of(setup): (setup, grouped[setup.setting]) for setup in setups}
    kept = {
        key: one
        for key, one in earlier.rows.items()
        if not one.differences and (key not in new or errors[new[key][0].setting] > one.row.errors)
    }
    if not kept:
        return Joined(list(setups), list(answers))
    rows = new | {key: (one.row.model_copy(update={"origin": one.origin}), one.answers) for key, one in kept.items()}
    order = [key for key in dict.fromkeys([*earlier.rows, *new]) if key in rows]
    settings = [Setting(**{name: getattr(rows[key][0], name) for name in Setting.model_fields}) for key in order]
    joined = Joined(kept=list(kept.values()))
    for key, name in zip(order, (setting.setting for setting in named(settings)), strict=True):
        setup, own = rows[key]
        joined.setups.append(setup.model_copy(update={"setting": name}))
        joined.answers += own if name == setup.setting else (one.model_copy(update={"setting": name}) for one in own)
        if key in kept and key in new:
            count = errors[new[key][0].setting]
            joined.notes.append(f"When {name} was last repeated, {count} answers failed. Its row is the earlier one.")
    return joined
