"""Comparison of several runs."""

import posixpath
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import combinations, product

from cueforge.cluster.outputs import check_holds_only
from cueforge.evaluate.report.files import WRITTEN, in_the_way, write_report
from cueforge.evaluate.report.page import comparison_html, html
from cueforge.evaluate.report.table_files import table_files
from cueforge.evaluate.report.tables import tables
from cueforge.evaluate.runs.files import REPORT, contenders_of, open_run
from cueforge.evaluate.scoring.differences import differences
from cueforge.schemas.errors import UsageError
from cueforge.schemas.io.store import PARTIAL, Store
from cueforge.schemas.records.answer import Answer
from cueforge.schemas.records.result import Difference, Result
from cueforge.schemas.split import WORK


@dataclass(frozen=True)
class Comparison:
    runs: dict[str, Result]
    """By URL."""
    differences: list[Difference]
    """The paired differences between settings of different runs."""
    notes: list[str]
    """For each pair of runs that was not compared, a note with the reason."""
    answers: dict[str, list[Answer]] = field(default_factory=dict)
    """By URL."""


def compare(stores: Sequence[Store]) -> Comparison:
    found, settings = Comparison({}, [], []), {}
    for store in stores:
        opened = open_run(store)
        found.runs[store.url], found.answers[store.url] = opened.result, opened.answers
        settings[store.url] = contenders_of(opened.result.rows, opened.answers)
    for (url, run), (other_url, other) in combinations(found.runs.items(), 2):
        judges = [one.models["judge"] for one in (run, other) if "judge" in one.models]
        pairs = ((one.beside(two), two.beside(one)) for one, two in product(settings[url], settings[other_url]))
        if run.split_hash != other.split_hash:
            reason = "they are runs on different splits"
        elif judges[1:] and judges[0] != judges[1]:
            reason = "their judges differ. Name one in models.judge"
        elif paired := list(differences(pairs, (url, other_url))):
            found.differences.extend(paired)
            continue
        else:
            reason = "they were asked different questions"
        found.notes.append(f"{url} and {other_url} are not compared: {reason}.")
    return found


def check_place(out: Store) -> None:
    """Raise an error if the output folder holds anything other than a comparison of runs."""
    allowed = {REPORT, "tables"}
    check_holds_only(out, {*allowed, WORK}, "a comparison of runs")
    if any(name != WRITTEN and PARTIAL not in name for name in out.files(WORK)):  # an unfinished split or run
        check_holds_only(out, allowed, "a comparison of runs")


def write_comparison(found: Comparison, out: Store) -> None:
    """Write the comparison's report and tables. Each run is named by its path, without the folders that all share."""
    shared = posixpath.commonprefix([url.rpartition("/")[0] + "/" for url in found.runs]).rpartition("/")[0] + "/"
    shared *= len(shared) > 1

    def short(url: str) -> str:
        return url.removeprefix(shared)

    runs = {short(url): result for url, result in found.runs.items()}
    between = [one.model_copy(update={"runs": tuple(map(short, one.runs or ()))}) for one in found.differences]
    notes = [note.replace(shared, "") for note in found.notes]
    if any(row.people for result in runs.values() for row in result.rows):
        notes.append("A difference from people is taken on the questions that both answered. Rows keep all of theirs.")
    shown = tables(runs, between)
    (url, result), *others = found.runs.items()
    page = comparison_html(runs, shown, notes) if others else html(result, found.answers[url])
    files = table_files(shown) | {REPORT: page.encode()}
    if taken := in_the_way(out, files):
        raise UsageError(
            f"{out.locate(taken[0])} was edited or is not Cueforge's. Nothing was changed. "
            "Move it, or give another folder to --out."
        )
    write_report(out, files)
