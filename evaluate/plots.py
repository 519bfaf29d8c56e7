"""What the report's plots show, for one run or several. plots.html draws them."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple, cast

from cueforge.evaluate import axes
from cueforge.evaluate.report import MEASURES, main_measure, row_name
from cueforge.evaluate.tables import Runs
from cueforge.schemas.base import fingerprint
from cueforge.schemas.result import Axis, Estimate, Result, Row, Setting

_LENGTH = "Each point holds the users whose histories are within one doubling."
_STRENGTH = "Implicit questions. Within one split, cues that differ in this may differ in other ways too."
_CURVES: dict[Axis, tuple[str, str, str, Callable[[Sequence[float]], axes.Scale]]] = {
    "history_tokens": ("history length", "tokens in the history", _LENGTH, axes.doublings),
    "history_rounds": ("history length", "rounds in the history", _LENGTH, axes.doublings),
    "cue_area": ("a cue's size", "percent of the photo", _STRENGTH, axes.doublings),
    "cue_decibels": ("a cue's loudness", "decibels against the speech", _STRENGTH, axes.whole_numbers),
    "cue_count": ("a cue's recurrence", "photos or clips that hold it", _STRENGTH, axes.whole_numbers),
}


class Member(NamedTuple):
    """A row of a run. Rows of the same series are the same system, on different splits."""

    name: str
    series: int
    result: Result
    row: Row


class Mark(NamedTuple):
    place: float
    value: float
    estimate: Estimate


@dataclass(frozen=True)
class Plot:
    title: str
    across: str
    up: str
    remark: str
    ticks: list[tuple[float, str]]
    series: list[tuple[int, str, list[Mark]]]
    """Each one's number, name and marks."""
    joined: bool


def members(runs: Runs) -> list[Member]:
    found, systems, seen = [], dict[tuple[str, int], int](), Counter[tuple[str, str]]()
    for run, result in runs.items():
        for row in result.rows:
            options = cast(dict[str, object], result.settings.get("options") or {}).get(row.memory)
            models = [result.models.get(role) for role in ("answer", "see", "judge")]
            setting = [getattr(row, name) for name in Setting.model_fields]
            system = fingerprint(setting, options, result.settings.get("budget"), models)
            seen[system, result.split_hash] += 1
            series = systems.setdefault((system, seen[system, result.split_hash]), len(systems))
            found.append(Member(f"{run}: " * bool(run) + row_name(row), series, result, row))
    return found


def _plot(
    words: tuple[str, str, str, str],
    scale_of: Callable[[Sequence[float]], axes.Scale],
    points: Iterable[tuple[tuple[int, str], float, Estimate]],
    joined: bool = True,
) -> Iterator[Plot]:
    """Nothing, if no point has a value."""
    if known := [point for point in points if point[2].value is not None]:
        scale, series = scale_of([value for _, value, _ in known]), defaultdict(list)
        for who, value, estimate in known:
            series[who].append(Mark(scale.place(value), value, estimate))
        marked = [(*who, sorted(marks, key=lambda mark: mark.place)) for who, marks in series.items()]
        yield Plot(*words, scale.ticks, marked, joined)


def _against_tokens(rows: Sequence[Member]) -> Iterator[Plot]:
    measures = {main_measure(one.result) for one in rows}
    main = measures.pop() if len(measures) == 1 else None
    score = MEASURES[main] if main else "Accuracy"
    points = (
        ((number, name), row.tokens_read, row.free_text.overall[main] if main and row.free_text else accuracy)
        for number, (name, _, _, row) in enumerate(rows)
        for accuracy in [row.estimates["accuracy"]]
        if row.tokens_read is not None
    )
    words = (
        f"{score} against tokens read",
        "mean tokens of memory in a prompt",
        score,
        "Media sent as such are not counted.",
    )
    return _plot(words, axes.tens, points, joined=False)


def _recall(rows: Sequence[Member]) -> Iterator[Plot]:
    points = (
        ((number, one.name), cutoff.k, cutoff.recall)
        for number, one in enumerate(rows)
        for cutoff in (one.row.retrieval["all"].cutoffs if one.row.retrieval else ())
    )
    words = "Recall at k", "k", "Recall", "The share of a question's evidence among the first k rounds."
    return _plot(words, axes.these, points)


def _curves(rows: Sequence[Member]) -> Iterator[Plot]:
    names: dict[int, tuple[int, str]] = {}
    for number, one in enumerate(rows):
        same = [other for other in rows if other.series == one.series]
        alone = len(same) == 1 or len(same) < sum(other.row.setting == one.row.setting for other in rows)
        names.setdefault(one.series, (number, one.name + " and others" * (len(same) > 1) if alone else one.row.setting))
    counted = all("history_tokens" in one.row.curves for one in rows)
    for axis, (subject, across, remark, scale) in _CURVES.items():
        if axis != ("history_rounds" if counted else "history_tokens"):
            points = (
                (names[one.series], point.at * (100 if axis == "cue_area" else 1), point)
                for one in rows
                for point in one.row.curves.get(axis, ())
                if point.at or axis == "cue_decibels"
            )
            yield from _plot((f"Accuracy against {subject}", across, "Accuracy", remark), scale, points)


def plots(rows: Sequence[Member]) -> list[Plot]:
    return [*_against_tokens(rows), *_recall(rows), *_curves(rows)]
