"""Merging an evaluation's new rows with the rows that its run already has."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain

from cueforge.evaluate.common.answer_table import answer_table, by_setting, by_user
from cueforge.evaluate.conditions import row_key
from cueforge.evaluate.existing import StoredRow, StoredRun
from cueforge.evaluate.planning.grid import named
from cueforge.schemas.records.answer import Answer
from cueforge.schemas.records.result import Setting, Setup


@dataclass
class MergedRows:
    """All the rows of a run's next result."""

    setups: list[Setup] = field(default_factory=list)
    answers: Sequence[Answer] = ()
    kept: list[StoredRow] = field(default_factory=list)
    """The earlier rows that were kept in `setups`."""
    notes: list[str] = field(default_factory=list)


def _error_counts(answers: Sequence[Answer]) -> Counter[str]:
    return Counter(answer.setting for answer in answers if answer.status == "error")


def _changed_answers(before: Sequence[Answer], after: Sequence[Answer]) -> int:
    """Return how many questions were answered both times, but with another reply or from other rounds."""
    changed, later = 0, by_user(after)
    for user, earlier in by_user(before).items():
        old, new = (
            {(one.question, one.repeat): (one.reply, one.recalled) for one in answers if one.status != "error"}
            for answers in (earlier, later[user])
        )
        changed += sum(old[key] != new[key] for key in old.keys() & new.keys())
    return changed


def _under_name(answers: Sequence[Answer], name: str) -> Iterator[Answer]:
    return (answer if answer.setting == name else answer.model_copy(update={"setting": name}) for answer in answers)


def rows_lost_to_errors(earlier: StoredRun, setups: Sequence[Setup], answers: Sequence[Answer]) -> Iterator[str]:
    """Yield the names of the finished rows that would be replaced only by new rows with errors."""
    errors = _error_counts(answers)
    failed = {row_key(setup): setup.setting in errors for setup in setups}
    for key, stored in earlier.rows.items():
        if stored.differences and not stored.row.incomplete and failed.get(key, all(failed.values())):
            yield stored.row.setting


def merge_rows(
    earlier: StoredRun, setups: Sequence[Setup], answers: Sequence[Answer], first_answerer: str
) -> MergedRows:
    """Return the earlier rows that can be kept and then the new rows, all renamed by how they differ.

    A new row replaces the earlier row of the same setting, unless the new row has more errors.
    """
    errors = _error_counts(answers)
    new = {row_key(setup): setup for setup in setups}
    kept = {
        key: stored
        for key, stored in earlier.rows.items()
        if not stored.differences and (key not in new or errors[new[key].setting] > stored.row.errors)
    }
    new_answers = by_setting(answers)

    def notes(key: str, name: str) -> Iterator[str]:
        """Yield a note if a row was repeated with other results. `name` is its name among all the rows."""
        if key not in new or key not in earlier.rows or earlier.rows[key].differences:
            return
        own_name = new[key].setting
        if key in kept:
            yield f"When {name} was last repeated, {errors[own_name]} answers failed. Its row is the earlier one."
        elif changed := _changed_answers(earlier.rows[key].answers, new_answers[own_name]):
            yield f"When {name} was last repeated, {changed} of its answers changed. Its row has the new ones."

    if not kept:
        return MergedRows(list(setups), answers, notes=[note for key in new for note in notes(key, new[key].setting)])
    rows = {key: (setup, new_answers[setup.setting]) for key, setup in new.items()}
    for key, stored in kept.items():
        rows[key] = stored.row.model_copy(update={"origin": stored.origin}), stored.answers
    order = [key for key in dict.fromkeys([*earlier.rows, *new]) if key in rows]
    settings = [Setting(**rows[key][0].model_dump(include=set(Setting.model_fields))) for key in order]
    merged = MergedRows(kept=list(kept.values()))
    parts = []
    for key, setting in zip(order, named(settings, first_answerer), strict=True):
        (setup, row_answers), name = rows[key], setting.setting
        merged.setups.append(setup.model_copy(update={"setting": name}))
        parts.append(_under_name(row_answers, name))
        merged.notes += notes(key, name)
    merged.answers = answer_table(chain.from_iterable(parts))
    return merged
