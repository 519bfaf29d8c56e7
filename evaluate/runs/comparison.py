"""Comparison of several runs."""

import posixpath
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import combinations, product

from cueforge.cluster.outputs import check_holds_only
from cueforge.evaluate.report.files import HASHES, conflicting_files, write_report
from cueforge.evaluate.report.page import comparison_html, html
from cueforge.evaluate.report.table_files import table_files
from cueforge.evaluate.report.tables import tables
from cueforge.evaluate.runs.files import REPORT, open_run, score_matrices
from cueforge.evaluate.scoring.differences import comparable_part, differences
from cueforge.schemas.errors import UsageError
from cueforge.schemas.io.store import PARTIAL, Store
from cueforge.schemas.records.answer import Answer
from cueforge.schemas.records.result import Difference, Result
from cueforge.schemas.split import WORK


@dataclass(frozen=True)
class Comparison:
    runs: dict[str, Result]
    """Each run's result, by the run's URL."""
    differences: list[Difference]
    """The paired differences between settings of different runs."""
    notes: list[str]
    """For each pair of runs that was not compared, a note with the reason."""
    answers: dict[str, list[Answer]] = field(default_factory=dict)
    """Each run's answers, by the run's URL."""


def compare(stores: Sequence[Store]) -> Comparison:
    """Score the runs again, and compare each setting with each setting of every other run."""
    comparison = Comparison({}, [], [])
    matrices = {}
    for store in stores:
        opened = open_run(store)
        comparison.runs[store.url], comparison.answers[store.url] = opened.result, opened.answers
        matrices[store.url] = score_matrices(opened.result.rows, opened.answers)
    for (first_url, first), (second_url, second) in combinations(comparison.runs.items(), 2):
        judges = [run.models["judge"] for run in (first, second) if "judge" in run.models]
        settings = product(matrices[first_url], matrices[second_url])
        pairs = ((comparable_part(a, b), comparable_part(b, a)) for a, b in settings)
        if first.split_hash != second.split_hash:
            reason = "they are runs on different splits"
        elif len(judges) == 2 and judges[0] != judges[1]:
            reason = "their judges differ. Name one in models.judge"
        elif paired := list(differences(pairs, (first_url, second_url))):
            comparison.differences.extend(paired)
            continue
        else:
            reason = "they were asked different questions"
        comparison.notes.append(f"{first_url} and {second_url} are not compared: {reason}.")
    return comparison


def check_output_folder(out: Store) -> None:
    """Raise an error if the output folder holds anything other than a comparison of runs."""
    allowed = {REPORT, "tables"}
    check_holds_only(out, {*allowed, WORK}, "a comparison of runs")
    if any(name != HASHES and PARTIAL not in name for name in out.files(WORK)):  # an unfinished split or run
        check_holds_only(out, allowed, "a comparison of runs")


def _shared_folder(urls: Iterable[str]) -> str:
    """Return the deepest folder that holds all the URLs, with its final slash, or "" if that is the root."""
    prefix = posixpath.commonprefix([url.rpartition("/")[0] + "/" for url in urls])
    folder = prefix.rpartition("/")[0]
    return f"{folder}/" if folder else ""


def write_comparison(comparison: Comparison, out: Store) -> None:
    """Write the comparison's report and tables. Each run is named by its path, without the folders that all share."""
    shared = _shared_folder(comparison.runs)
    runs = {url.removeprefix(shared): result for url, result in comparison.runs.items()}
    renamed = [
        difference.model_copy(update={"runs": tuple(url.removeprefix(shared) for url in difference.runs or ())})
        for difference in comparison.differences
    ]
    notes = [note.replace(shared, "") for note in comparison.notes]
    if any(row.people for result in runs.values() for row in result.rows):
        notes.append("A difference from people uses only the questions that both answered. Each row uses all its own.")
    all_tables = tables(runs, renamed)
    (url, result), *others = comparison.runs.items()
    answers = {url.removeprefix(shared): given for url, given in comparison.answers.items()}
    page = comparison_html(runs, answers, all_tables, notes) if others else html(result, comparison.answers[url])
    files = table_files(all_tables) | {REPORT: page.encode()}
    if conflicts := conflicting_files(out, files):
        raise UsageError(
            f"{out.locate(conflicts[0])} was edited or is not Cueforge's. Nothing was changed. "
            "Move it, or give another folder to --out."
        )
    write_report(out, files)
