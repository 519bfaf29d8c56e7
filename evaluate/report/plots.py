"""The data of the report's plots, for one run or several. plots.html draws them."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple, cast

from cueforge.configs.evaluation import Grid
from cueforge.evaluate.report import axes
from cueforge.evaluate.report.summary import main_score, row_name
from cueforge.evaluate.report.tables import Runs
from cueforge.schemas.base import fingerprint
from cueforge.schemas.records.result import Axis, Estimate, Result, Row, Setting

_APART = {*Grid.model_fields, "grids", "options", "sample", "sample_users", "repeats", "seed"}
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

    number: int
    name: str
    series: int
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
    """The number, name and points of each series."""
    joined: bool


def _system(result: Result, row: Row) -> str:
    """Return a hash of everything that affects a row's scores, except the split and the choice of questions."""
    settings = {key: value for key, value in result.settings.items() if key not in _APART}
    options = cast(dict[str, object], result.settings.get("options") or {}).get(row.memory)
    setting = [getattr(row, name) for name in Setting.model_fields]
    return fingerprint(setting, options, settings, result.models, row.free_text and row.free_text.scoring)


def members(runs: Runs) -> list[Member]:
    found, systems, seen = list[Member](), dict[tuple[str, int], int](), Counter[tuple[str, str]]()
    for run, result in runs.items():
        for row in result.rows:
            seen[(system := _system(result, row)), result.split_hash] += 1
            series = systems.setdefault((system, seen[system, result.split_hash]), len(systems))
            found.append(Member(len(found), f"{run}: " * bool(run) + row_name(row), series, row))
    return found


def _plot(
    words: tuple[str, str, str, str],
    scale_of: Callable[[Sequence[float]], axes.Scale],
    points: Iterable[tuple[tuple[int, str], float, Estimate]],
    joined: bool = True,
) -> Iterator[Plot]:
    """Yield one plot of the points, or nothing if no point has a value."""
    if known := [point for point in points if point[2].value is not None]:
        scale, series = scale_of([value for _, value, _ in known]), defaultdict(list)
        for who, value, estimate in known:
            series[who].append(Mark(scale.place(value), value, estimate))
        marked = [(*who, sorted(marks, key=lambda mark: mark.place)) for who, marks in series.items()]
        yield Plot(*words, scale.ticks, marked, joined)


def _against_tokens(score: str, rows: Sequence[Member]) -> Iterator[Plot]:
    read = (one for one in rows if one.row.tokens_read is not None)
    points = (((one.number, one.name), one.row.tokens_read or 0, main_score(one.row)[1]) for one in read)
    words = f"{score} against tokens read", "mean tokens of memory in a prompt", score, "Media sent as such add none."
    return _plot(words, axes.tens, points, joined=False)


def _recall(rows: Sequence[Member]) -> Iterator[Plot]:
    points = (
        ((one.number, one.name), cutoff.k, cutoff.recall)
        for one in rows
        for cutoff in (one.row.retrieval["all"].cutoffs if one.row.retrieval else ())
    )
    words = "Recall at k", "k", "Recall", "The share of a question's evidence among the first k rounds."
    return _plot(words, axes.these, points)


def _line(one: Member, rows: Sequence[Member]) -> tuple[int, str]:
    """Return the number and the name of the member's series."""
    first, *others = (other for other in rows if other.series == one.series)
    if others and all(other.series == one.series for other in rows if other.row.setting == one.row.setting):
        return first.number, one.row.setting
    return first.number, first.name + " and others" * bool(others)


def _curves(score: str, rows: Sequence[Member]) -> Iterator[Plot]:
    counted = all("history_tokens" in one.row.curves for one in rows)
    for axis, (subject, across, remark, scale) in _CURVES.items():
        if axis != ("history_rounds" if counted else "history_tokens"):
            points = (
                (_line(one, rows), point.at * (100 if axis == "cue_area" else 1), point)
                for one in rows
                for point in one.row.curves.get(axis, ())
                if point.at or axis == "cue_decibels"
            )
            yield from _plot((f"{score} against {subject}", across, score, remark), scale, points)


def plots(rows: Sequence[Member]) -> list[Plot]:
    """Return the plots for the rows. Rows that are scored by different measures never share a score plot."""
    scored: defaultdict[str, list[Member]] = defaultdict(list)
    for one in rows:
        scored[main_score(one.row)[0]].append(one)
    first, last = ([plot for pair in scored.items() for plot in kind(*pair)] for kind in (_against_tokens, _curves))
    return [*first, *_recall(rows), *last]
