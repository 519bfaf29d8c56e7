"""The command `report`, and the printing of a result."""

import json
import sys
from argparse import Namespace
from collections.abc import Mapping
from typing import Any

from cueforge.evaluate.report.files import LEADERBOARD
from cueforge.evaluate.report.terminal import differences_table, table
from cueforge.evaluate.runs.comparison import Comparison, check_output_folder, compare, write_comparison
from cueforge.evaluate.runs.files import REPORT, is_read_only, rescore
from cueforge.schemas.io.store import Store
from cueforge.schemas.records.result import Result

_RETRY = "Fix the cause of its errors, and repeat the evaluation to retry them."
_PRINTED_RUNS = 6
"""With more runs than this, the differences between each two are too many for a terminal."""


def print_result(result: Result, folder: Store, advice: str = _RETRY) -> int:
    """Print a result's table and the path of its report, and return the exit status."""
    print(f"\n{table(result)}\n\nReport: {folder.locate(REPORT)}")
    incomplete = any(row.incomplete for row in result.rows)
    if incomplete:
        print(f"The run is incomplete. {advice}")
    return int(incomplete)


def _warn(text: str) -> None:
    print(f"cueforge: {text}", file=sys.stderr)


def _as_json(results: Mapping[str, Result], comparison: Comparison) -> dict[str, Any]:
    """Return the document that --json prints. Its `split_hash` and `models` are null unless all runs agree."""
    runs = [{"run": url, **result.model_dump(mode="json")} for url, result in results.items()]
    rows = [{"run": run["run"], **row} for run in runs for row in run.pop("rows")]
    shared = {
        key: runs[0][key] if all(run[key] == runs[0][key] for run in runs) else None for key in ("split_hash", "models")
    }
    differences = [difference.model_dump(mode="json") for difference in comparison.differences]
    return {**shared, "rows": rows, "runs": runs, "differences": differences, "notes": comparison.notes}


def _print_comparison(comparison: Comparison, out: Store | None) -> None:
    """Print the differences and the notes, and which of the pages in `out` may be published."""
    if out and comparison.differences and len(comparison.opened) > _PRINTED_RUNS:
        print(f"\nThe {len(comparison.differences)} differences are in {out.locate('tables/differences.md')}.")
    elif comparison.differences:
        print(f"\n{differences_table(comparison.differences, comparison.runs)}")
    for note in comparison.notes:
        print(note)
    if out:
        print(f"\nComparison: {out.locate(REPORT)}")
        print("  It shows right answers, as each run's report does. Keep these private if the benchmark is sealed.")
        print(f"Leaderboard: {out.locate(LEADERBOARD)}")
        print("  It holds no answers, and is safe to publish. Publish this file alone, not its folder.")


def report(arguments: Namespace) -> int:
    runs = {store.url: store for store in map(Store, arguments.runs)}
    first = next(iter(runs.values()))
    in_place = arguments.out is None
    out = first / "comparison" if in_place else Store(arguments.out)
    comparison, written = Comparison(), False
    if len(runs) > 1 or not in_place:
        written = not (in_place and is_read_only(first))
        if written:
            check_output_folder(out)
        comparison = compare(list(runs.values()))
        if written:
            write_comparison(comparison, out)
        else:
            _warn(f"{first.url} is read-only, so the comparison was not written; give --out to get it.")
    results = {
        url: rescore(store, _warn, write=in_place, run=comparison.opened.get(url)) for url, store in runs.items()
    }
    if arguments.json:
        print(json.dumps(_as_json(results, comparison), indent=2))
    else:
        for url, result in results.items():
            print_result(result, runs[url] if in_place else out)
        _print_comparison(comparison, out if written else None)
    return int(any(row.incomplete for result in results.values() for row in result.rows))
