"""Several runs side by side."""

import posixpath
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations, product

from cueforge.cluster.outputs import check_holds_only
from cueforge.evaluate.differences import differences
from cueforge.evaluate.page import comparison_html
from cueforge.evaluate.runs import REPORT, contenders_of, read_run, write_report
from cueforge.evaluate.tables import tables
from cueforge.schemas.result import Difference, Result
from cueforge.schemas.store import Store


@dataclass(frozen=True)
class Comparison:
    runs: dict[str, Result]
    """By URL."""
    differences: list[Difference]
    """Between the settings of different runs."""
    notes: list[str]
    """On each two runs that have none."""


def compare(stores: Sequence[Store]) -> Comparison:
    found, settings = Comparison({}, [], []), {}
    for store in stores:
        found.runs[store.url], answers = read_run(store)
        settings[store.url] = contenders_of(found.runs[store.url].rows, answers)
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
    check_holds_only(out, {REPORT, "tables"}, "a comparison of runs")


def write_comparison(found: Comparison, out: Store) -> None:
    """A run is named by its path, less the folders that all of them share."""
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
    write_report(out, comparison_html(runs, shown, notes), shown)
