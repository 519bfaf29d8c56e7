"""`evaluate`: run an evaluation, and add its rows to the run."""

import json
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from copy import copy

from cueforge.cluster.outputs import check_output, claim
from cueforge.cluster.runtime import Runtime
from cueforge.cluster.spending.totals import spending_of
from cueforge.configs.loading import Source, load_config
from cueforge.evaluate import notes
from cueforge.evaluate.answering.jobs import work_key
from cueforge.evaluate.answering.judge_check import JudgeChecker
from cueforge.evaluate.checks import contents, open_split
from cueforge.evaluate.conditions import details_of, merged_config, origin_of, percept_folders, row_key
from cueforge.evaluate.evaluation import Evaluation, EvaluationOutput
from cueforge.evaluate.existing import DETAILS, StoredRun, check_replacement
from cueforge.evaluate.head import head_of
from cueforge.evaluate.merging import MergedRows, merge_rows, rows_lost_to_errors
from cueforge.evaluate.planning.sampling import Sample, draw_sample
from cueforge.evaluate.plugins.services import notes_on_replays
from cueforge.evaluate.publishing import install_staged, publish
from cueforge.evaluate.runs.files import RESULT, SPLIT_URL, is_run, not_written_warning, read_result, scored, version_of
from cueforge.evaluate.runs.key_checks import IMPORTS
from cueforge.formats.opening import as_split, is_sealed
from cueforge.schemas.errors import CueforgeError, UsageError, WouldReplace
from cueforge.schemas.io.store import Location, Store
from cueforge.schemas.records.result import Head, Result, Setting, Setup
from cueforge.schemas.split import MANIFEST, WORK, Split, location_of

_WITHOUT_CALLS = "rows without stored calls"


def evaluate(
    split: Location | Split,
    out: Location,
    config: Source = None,
    *,
    address: str | None = None,
    overwrite: bool = False,
    max_cost: float | None = None,
) -> Result:
    """Evaluate memories on a split or on another benchmark's files, and add their rows to the run in `out`.

    `config` is a preset's name, a YAML file or a mapping. `address` joins a Ray cluster. If the run has finished rows
    that are incompatible with the new rows, UsageError is raised, unless `overwrite` is set. The result has all of the
    run's rows. Failed model calls mark their rows as incomplete, and the next evaluation retries them. Failed calls
    raise CueforgeError only if the incomplete rows would replace finished rows, which are then kept.
    CostLimitReached is raised before this call spends more than `max_cost`.
    """
    settings, store = load_config(config), Store(out)
    path, warnings = location_of(split), list[str]()
    if is_sealed(path):
        raise UsageError(
            f"{Store(path).url} is sealed, so it gives no scores. Call `predict`, with the same arguments."
        )
    check_run_folder(store)
    imported = set(store.files(IMPORTS))
    try:
        with as_split(path, store / IMPORTS, warnings.append) as native:
            opened = open_split(native, address)
            evaluation = Evaluation(settings, contents(opened))
            with Runtime(settings.cluster, address, [evaluation.models], evaluation.gpus, max_cost=max_cost) as runtime:
                return run_evaluation(evaluation, runtime, opened, store, warnings, overwrite=overwrite)
    except WouldReplace:  # undo the import; delete its manifest first, since a manifest marks it as complete
        for name in sorted(set(store.files(IMPORTS)) - imported, key=lambda name: not name.endswith(f"/{MANIFEST}")):
            store.delete(name)
        raise


def _identifying_file(store: Store) -> str | None:
    """Return the file that identifies a run even without its work folder, or None if the folder holds no run.

    A human study does not count as a run.
    """
    with suppress(CueforgeError, OSError):
        if not any(row.people for row in read_result(store).rows):
            return RESULT
    return None


def check_run_folder(store: Store) -> None:
    """Reject a folder that holds anything but a run, or that another process is writing."""
    check_output(store, "run", _identifying_file(store))


def _note_rows_without_calls(earlier: StoredRun, store: Store) -> set[str]:
    """Return the keys of the finished rows whose calls the run has not stored, as in a copy with no work folder.

    Asking these again would pay for the calls again, and replace the rows. They are noted in the run's details before
    any work, since a new row with another k or answerer leaves a work file of the same name as theirs.
    """
    work_keys = {name.removesuffix(".jsonl").rpartition("-")[2] for name in store.files(f"{WORK}/answers")}
    noted = earlier.details.get(_WITHOUT_CALLS, {})
    finished = {key: old.row for key, old in earlier.rows.items() if not old.differences and not old.row.incomplete}
    keys = {key for key, row in finished.items() if key in noted or work_key(row) not in work_keys}
    if new := sorted(keys - noted.keys()):
        store.write(DETAILS, json.dumps({**earlier.details, _WITHOUT_CALLS: dict.fromkeys([*noted, *new])}).encode())
    return keys


def setups_with_origin(evaluation: Evaluation, split: Split, asked: Sample, output: EvaluationOutput) -> list[Setup]:
    """Return each setting's totals with its origin.

    A note that begins with the name of a memory or of a percept folder goes only to the settings that use that memory
    or folder.
    """
    shared = set(notes.of_settings(split, evaluation.config, evaluation.settings, asked))
    row_notes = [*evaluation.notes(split, asked, output, []), *evaluation.config_notes()]
    row_notes = [note for note in row_notes if note not in shared]
    all_prefixes = (*_note_prefixes(evaluation.settings), *(f"{name} is " for name in evaluation.plugins))
    setups = []
    for setup in evaluation.totals(output):
        prefixes = _note_prefixes([setup])
        own = tuple(note for note in row_notes if note.startswith(prefixes) or not note.startswith(all_prefixes))
        own += tuple(notes_on_replays(evaluation.plugins, [setup]))
        origin = origin_of(setup, evaluation).model_copy(update={"notes": own})
        setups.append(setup.model_copy(update={"origin": origin}))
    return setups


def _note_prefixes(settings: Sequence[Setting]) -> tuple[str, ...]:
    """Return how the notes begin that are about only these settings."""
    memories = (f"{setting.memory} " for setting in settings)
    return *memories, *(f"In {folder}," for folder in percept_folders(settings))


def _head(
    evaluation: Evaluation, split: Split, asked: Sample, earlier: StoredRun, merged: MergedRows, warnings: Sequence[str]
) -> Head:
    """Return the run's head, with the settings and models of its kept rows and of its new ones."""
    config = merged_config(evaluation.config, [kept.conditions for kept in merged.kept], merged.setups)
    stored = earlier.result.models if earlier.result else {}
    cards = {role: stored[role] for kept in merged.kept for role in kept.origin.roles}
    cards |= evaluation.cards
    return head_of(split, asked, config, cards, merged.setups, merged.answers, [*merged.notes, *warnings])


def run_evaluation(
    evaluation: Evaluation,
    runtime: Runtime,
    split: Split,
    store: Store,
    warnings: Sequence[str] = (),
    *,
    overwrite: bool = False,
) -> Result:
    """Answer the split's questions under every setting, and add the rows to the run in `store`."""
    if evaluation.memories_replaced:
        runtime.log(notes.BM25_BY_DEFAULT)
    asked, version = draw_sample(split, evaluation.config), version_of(store)
    earlier = check_replacement(evaluation, store, split, overwrite=overwrite)
    with claim(store, "run", _identifying_file(store)):
        if version_of(store) != version:  # another command finished since the check above
            earlier = check_replacement(evaluation, store, split, overwrite=overwrite)
        install_staged(store)
        if not is_run(store):
            store.write(SPLIT_URL, split.url.encode())
        asking = copy(evaluation)
        requested, without_calls = set(map(row_key, evaluation.settings)), _note_rows_without_calls(earlier, store)
        if overwrite:
            without_calls -= requested
        asking.settings = [setting for setting in evaluation.settings if row_key(setting) not in without_calls]
        if not_asked := [setting.setting for setting in evaluation.settings if setting not in asking.settings]:
            runtime.log(f"finished before, and asked again only with --overwrite: {', '.join(not_asked)}")
        output = asking.answer(runtime, split, store, asked) if asking.settings else EvaluationOutput()
        answers = output.read_answers()
        for error, count in Counter(answer.error for answer in answers if answer.error).most_common(3):
            runtime.log(f"{count} answers failed: {error}")
        setups = setups_with_origin(asking, split, asked, output)
        for note in notes_on_replays(evaluation.plugins, setups):
            runtime.log(note)
        if lost := list(rows_lost_to_errors(earlier, setups, answers)):
            raise CueforgeError(
                f"Some answers failed, so {store.url} keeps its finished results: {', '.join(lost)}. Fix the cause "
                "and repeat the command; successful calls are cached. To see the incomplete rows, give another folder."
            )
        judge_check = JudgeChecker(split, asked, evaluation.config, evaluation.models).run(runtime, store)
        merged = merge_rows(earlier, setups, answers, evaluation.first_answerer)
        spending = spending_of(store, evaluation.models, earlier.result.spending if earlier.result else None)
        head = _head(evaluation, split, asked, earlier, merged, warnings)
        prices = evaluation.prices(earlier.result)
        head = head.model_copy(update={"spending": spending, "prices": prices, "judge_check": judge_check})
        result = scored(head, merged.setups, merged.answers)
        skipped = publish(
            store,
            result,
            merged.answers,
            split_url=split.url,
            details={**earlier.details, **details_of(evaluation), _WITHOUT_CALLS: dict.fromkeys(sorted(without_calls))},
            kept=[stored.row for stored in merged.kept],
            percepts=output.percepts,
        )
    removed = [old.row.setting for key, old in earlier.rows.items() if old.differences and key not in requested]
    if removed:
        runtime.log(f"removed from the run: {', '.join(removed)}")
    for name in skipped:
        runtime.log(not_written_warning(store, name))
    return result
