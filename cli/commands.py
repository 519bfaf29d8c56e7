"""The commands. Each takes parsed arguments, calls the Python API and returns an exit status."""

import json
import sys
from argparse import Namespace
from typing import Any

from cueforge.configs.loading import load_config, parse_override
from cueforge.configs.model import Config
from cueforge.schemas.errors import UsageError
from cueforge.schemas.io.store import Store
from cueforge.schemas.records.result import Result

_FLAGS = {
    "users": "generate.users",
    "k": "evaluate.k",
    "sample": "evaluate.sample",
    "repeats": "evaluate.repeats",
    "retrieval_only": "evaluate.retrieval_only",
    "model": "models.answer.name",
    "concurrency": "models.answer.concurrency",
}


def _config(arguments: Namespace) -> Config:
    given = {flag: value for flag, value in vars(arguments).items() if value is not None}
    overrides: list[tuple[str, Any]] = [(key, given[flag]) for flag, key in _FLAGS.items() if flag in given]
    if "seed" in given:
        overrides.append(("evaluate.seed" if arguments.command == "evaluate" else "seed", given["seed"]))
    if "memory" in given:
        overrides.append(("evaluate.memories", [name.strip() for name in given["memory"].split(",")]))
    if "base_url" in given:
        if "model" not in given:
            raise UsageError("--base-url needs --model, the endpoint's name for the model.")
        first, *mirrors = given["base_url"]
        endpoint = {"backend": "openai", "base_url": first, "mirrors": mirrors}
        overrides += [(f"models.answer.{key}", value) for key, value in endpoint.items()]
    return load_config(arguments.config, [*overrides, *map(parse_override, arguments.set)])


def _counts(counts: dict[str, int]) -> str:
    return ", ".join(f"{count} {name}" for name, count in counts.items())


def _show(result: Result, run: Store) -> int:
    from cueforge.evaluate.report.terminal import table
    from cueforge.evaluate.runs.files import REPORT

    print(f"\n{table(result)}\n\nReport: {run.locate(REPORT)}")
    if incomplete := any(row.incomplete for row in result.rows):
        print("The run is incomplete. Mend the cause of its errors and repeat the evaluation to try them again.")
    return int(incomplete)


def run(arguments: Namespace) -> int:
    from cueforge.cli.job import Job

    job = Job(_config(arguments), Store(arguments.out), arguments.address, overwrite=arguments.overwrite)
    return _show(job.run(), Store(arguments.out) / "run")


def generate(arguments: Namespace) -> int:
    from cueforge import factory
    from cueforge.factory.forecast import forecast

    if arguments.dry_run:
        print(forecast(_config(arguments)))
        return 0
    if arguments.out is None:
        raise UsageError("generate needs --out, the folder of the split, or --dry-run.")
    split = factory.generate(
        _config(arguments), arguments.out, address=arguments.address, overwrite=arguments.overwrite
    )
    print(f"Split: {split.url} ({_counts(split.counts)})")
    return 0


def audit(arguments: Namespace) -> int:
    from cueforge import audit as auditor
    from cueforge.audit.solvers.answerers import SOLVERS
    from cueforge.audit.table import table

    found = auditor.audit(
        arguments.split,
        arguments.config,
        out=arguments.out,
        models=not arguments.no_models,
        solvers=SOLVERS if arguments.solvers is None else [name.strip() for name in arguments.solvers.split(",")],
        reverify=arguments.reverify,
        overrides=[parse_override(text) for text in arguments.set],
        address=arguments.address,
    )
    print(json.dumps(found.model_dump(mode="json"), indent=2) if arguments.json else table(found))
    return int(found.ok is False or any(check.status == "incomplete" for check in found.checks))


def evaluate(arguments: Namespace) -> int:
    from cueforge import evaluate as evaluator

    result = evaluator.evaluate(
        arguments.split, arguments.out, _config(arguments), address=arguments.address, overwrite=arguments.overwrite
    )
    return _show(result, Store(arguments.out))


def report(arguments: Namespace) -> int:
    from cueforge.evaluate.report.terminal import differences_table
    from cueforge.evaluate.runs.comparison import Comparison, check_place, compare, write_comparison
    from cueforge.evaluate.runs.files import REPORT, is_read_only, rescore

    def warn(text: str) -> None:
        print(f"cueforge: {text}", file=sys.stderr)

    stores = list({store.url: store for store in map(Store, arguments.runs)}.values())
    in_place = arguments.out is None
    out = stores[0] / "comparison" if in_place else Store(arguments.out)
    joined = len(stores) > 1 or not in_place
    if writes := joined and not (in_place and is_read_only(stores[0])):
        check_place(out)
    found = compare(stores) if joined else Comparison({}, [], [])
    if writes:
        write_comparison(found, out)
    elif joined:
        warn(f"{stores[0].url} is read-only, so the comparison was not written; give --out to get it.")
    results = [(store, rescore(store, warn, write=in_place)) for store in stores]
    between, notes = found.differences, found.notes
    if not arguments.json:
        status = max([_show(result, store if in_place else out) for store, result in results])
        if between:
            print(f"\n{differences_table(between, found.runs)}")
        for line in (*notes, *([f"\nComparison: {out.locate(REPORT)}"] if writes else [])):
            print(line)
        return status
    runs = [{"run": store.url, **result.model_dump(mode="json")} for store, result in results]
    rows = [{"run": run["run"], **row} for run in runs for row in run.pop("rows")]
    # These top-level fields are null unless all the runs agree.
    shared = {
        key: runs[0][key] if all(run[key] == runs[0][key] for run in runs) else None for key in ("split_hash", "models")
    }
    compared = {"differences": [one.model_dump(mode="json") for one in between], "notes": notes}
    print(json.dumps({**shared, "rows": rows, "runs": runs, **compared}, indent=2))
    return int(any(row["incomplete"] for row in rows))


def doctor(arguments: Namespace) -> int:
    from cueforge.cli.job import Job

    job = Job(_config(arguments), Store(arguments.out) if arguments.out else None, arguments.address)
    for line in job.examine():
        print(f"ok  {line}", flush=True)
    return 0
