"""The figures of one or more runs, as tables that do not depend on the output format."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from cueforge.evaluate.report.labels import ALWAYS, NONE, labels
from cueforge.evaluate.report.terminal import MEASURES, has_replies, implicit_replies, is_traced, leading, row_name
from cueforge.evaluate.scoring.matrix import SIDES
from cueforge.schemas.records.result import Difference, Estimate, Result, Row

Cell = str | int | float | Estimate | None
Line = dict[str, Cell]
Labels = Mapping[str, str | None]
Runs = Mapping[str, Result]
"""Results by a short run name. The name is empty for a single run."""


class Table(NamedTuple):
    name: str
    title: str
    columns: list[str]
    rows: list[list[Cell]]
    labels: tuple[str, ...] = ()
    """The titles of the last columns, which name each row's models and levels."""

    def for_reading(self) -> tuple["Table", str]:
        """Return the table without the labels that are equal in all rows, and a line that states those labels."""
        shared = {}
        for title in self.labels:
            values = {row[self.columns.index(title)] for row in self.rows}
            if len(values - {None} if title in ALWAYS else values) <= 1:
                shared[title] = next(filter(None, values), NONE)
        names = [title for title in self.columns if title in ("Run", "Setting", "Less")]
        order = dict.fromkeys([*names, *self.labels, *self.columns])  # at the far right, a label would be overlooked
        kept = [self.columns.index(title) for title in order if title not in shared]
        columns, rows = [self.columns[at] for at in kept], [[row[at] for at in kept] for row in self.rows]
        line = " ".join(f"{title}: {value}." for title, value in shared.items())
        return Table(self.name, self.title, columns, rows), line


def _results(row: Row) -> Iterator[Line]:
    written = row.free_text.overall if row.free_text else {}
    yield {
        "Questions": row.questions,
        "Accuracy": row.estimates["accuracy"],
        **{_by(MEASURES[measure]): estimate for measure, estimate in written.items()},
        "Explicit": row.estimates["explicit"],
        "Implicit": row.estimates["implicit"],
        "Gap": row.estimates["gap"],
        "Paired": row.estimates["paired_accuracy"],
        "k": row.k,
        "Recall at k": row.estimates["recall_at_k"],
        "Tokens read": None if row.tokens_read is None else round(row.tokens_read),
        "Unparsed": row.unparsed,
        "Errors": row.errors,
    }


def _by(measure: str) -> str:
    return f"By {measure}"


def _tasks(row: Row) -> Iterator[Line]:
    for task, scores in row.tasks.items():
        if scores.all.questions and not row.unasked:
            sides = {side.capitalize(): getattr(scores, side) for side in SIDES}
            yield {"Task": task, "Questions": scores.all.questions, **sides}


def _free_text(row: Row) -> Iterator[Line]:
    for task, scores in (row.free_text.tasks if row.free_text else {}).items():
        for measure, one in scores.items():
            line: Line = {"Task": task, "Measure": MEASURES[measure], "Questions": one.questions}
            yield line | {"Score": one, "Best constant": 100.0 * one.constant.value}


def _retrieval(row: Row) -> Iterator[Line]:
    for side, found in (row.retrieval or {}).items():
        for one in found.cutoffs if found.questions else ():
            line: Line = {"Side": side, "Questions": found.questions, "k": one.k, "Recall": one.recall}
            yield line | {"Precision": one.precision, "NDCG": one.ndcg}


def _lost_cues(row: Row) -> Iterator[Line]:
    if is_traced(row):
        lost = {trace.replace("_", " ").capitalize(): count for trace, count in row.traces.items()}
        yield {"Implicit replies": implicit_replies(row), **lost}


def _curves(row: Row) -> Iterator[Line]:
    for axis, points in row.curves.items():
        for point in points if not row.unasked else ():
            at = 100 * point.at if axis == "cue_area" else point.at
            yield {"Axis": axis, "At": float(at), "Questions": point.questions, leading(row)[0]: point}


def _people(row: Row) -> Iterator[Line]:
    if people := row.people:
        yield {
            "People": people.count,
            "Shared questions": people.shared,
            "Agreement": None if people.agreement is None else 100.0 * people.agreement,
            "Alpha (x 100)": None if people.alpha is None else 100.0 * people.alpha,
            "Median seconds": float(people.median_seconds),
        }


def _difference(one: Difference) -> Line:
    first, second = (f"{run}: " for run in one.runs) if one.runs else ("", "")
    return {
        "Setting": first + one.first,
        "Less": second + one.second,
        "Questions": one.accuracy.questions,
        "Accuracy": one.accuracy,
        **{_by(MEASURES[measure]): lead for measure, lead in one.free_text.items()},
        "Explicit": one.explicit,
        "Implicit": one.implicit,
        "Recall at k": one.recall_at_k,
    }


_OF_ROWS: dict[str, tuple[str, Callable[[Row], Iterator[Line]]]] = {
    "results": ("Results", _results),
    "people": ("How far the people agree", _people),
    "tasks": ("Accuracy by task", _tasks),
    "free-text": ("Free text by task", _free_text),
    "retrieval": ("Retrieval", _retrieval),
    "lost-cues": ("Wrong implicit answers, by where the cue was lost", _lost_cues),
    "curves": ("Scores by the history's length and the cues' strength", _curves),
}
NAMES = (*_OF_ROWS, "differences")


def _is_known(cell: Cell) -> bool:
    return isinstance(cell, Estimate) and cell.value is not None


def _is_empty(cell: Cell) -> bool:
    return cell in (None, "") or (isinstance(cell, Estimate) and not cell.questions)


def _table(name: str, title: str, lines: Sequence[tuple[Line, Labels]], hidden: Iterable[str]) -> Table:
    columns = dict.fromkeys(column for line, _ in lines for column in line if column not in hidden)
    kept = [column for column in columns if not all(_is_empty(line.get(column)) for line, _ in lines)]
    titles = dict.fromkeys(key for _, labelled in lines for key in labelled)
    named = tuple(key for key in titles if key in ALWAYS or any(labelled[key] for _, labelled in lines))
    rows = [[*map(line.get, kept), *map(labelled.get, named)] for line, labelled in lines]
    return Table(name, title, [*kept, *named], rows, named)


def _of_both(first: Labels, second: Labels) -> Labels:
    """Return the labels of a difference between two rows. A label on which the rows differ shows both values."""
    return {
        title: f"{one} vs {other}" if one and other and one != other else one or other
        for title, one, other in zip(first, first.values(), second.values(), strict=True)
    }


def tables(runs: Runs, differences: Sequence[Difference]) -> list[Table]:
    """Return the tables that have at least one row. Empty columns are left out."""
    answered = any(map(has_replies, runs.values()))
    hidden = () if answered else ("Accuracy", "Explicit", "Implicit", "Gap", "Paired", "Unparsed")
    rows = [(run, row) for run, result in runs.items() for row in result.rows]
    labelled = {(run, row.setting): labels(runs[run], row) for run, row in rows}
    found = []
    for name, (title, lines_of) in _OF_ROWS.items():
        lines: list[tuple[Line, Labels]] = [
            ({"Run": run, "Setting": row_name(row), **line}, labelled[run, row.setting])
            for run, row in rows
            for line in lines_of(row)
        ]
        found.append(_table(name, title, lines, hidden))
    leads = []
    for one in differences:
        first, second = one.runs or ("", "")
        if any(map(_is_known, (line := _difference(one)).values())):
            leads.append((line, _of_both(labelled[first, one.first], labelled[second, one.second])))
    found.append(_table("differences", "Differences, in points", leads, hidden))
    return [table for table in found if table.rows]
