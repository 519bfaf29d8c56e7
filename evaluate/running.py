"""`evaluate`: run an evaluation, and add its rows to the run."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from copy import copy

from cueforge.cluster.outputs import check_output, claim
from cueforge.cluster.runtime import Runtime
from cueforge.configs.loading import Source, load_config
from cueforge.configs.secrets import evaluation_without_secrets
from cueforge.evaluate import notes
from cueforge.evaluate.answering.jobs import work_key
from cueforge.evaluate.checks import contents, open_split
from cueforge.evaluate.conditions import details_of, joint_config, key_of, origin_of, percept_folders
from cueforge.evaluate.evaluation import Answered, Evaluation
from cueforge.evaluate.existing import Earlier, check_replacement
from cueforge.evaluate.merging import Joined, join, lost_to_errors
from cueforge.evaluate.planning.sampling import Asked, draw
from cueforge.evaluate.publishing import publish, put_in_place
from cueforge.evaluate.runs.files import RESULT, SPLIT_URL, is_run, not_written, read_result, scored, version_of
from cueforge.evaluate.runs.key_checks import IMPORTS
from cueforge.formats.opening import as_split
from cueforge.schemas.base import FORMAT_VERSION, release
from cueforge.schemas.errors import CueforgeError, WouldReplace
from cueforge.schemas.io.store import Location, Store
from cueforge.schemas.records.result import Head, Result, Setting, Setup
from cueforge.schemas.split import MANIFEST, WORK, Split


def evaluate(
    split: Location | Split,
    out: Location,
    config: Source = None,
    *,
    address: str | None = None,
    overwrite: bool = False,
) -> Result:
    """Evaluate memories on a split or on another benchmark's files, and add their rows to the run in `out`.

    `config` is a preset's name, a YAML file or a mapping. `address` joins a Ray cluster. If the run has finished rows
    that are incompatible with the new rows, UsageError is raised, unless `overwrite` is set. The result has all of the
    run's rows. Failed model calls mark their rows as incomplete, and the next evaluation retries them. Failed calls
    raise CueforgeError only if the incomplete rows would replace finished rows, which are then kept.
    """
    settings, store = load_config(config), Store(out)
    check_run_folder(store)
    path, warnings = split.url if isinstance(split, Split) else split, list[str]()
    imported = set(store.files(IMPORTS))
    try:
        with as_split(path, store / IMPORTS, warnings.append) as native:
            opened = open_split(native)
            evaluation = Evaluation(settings, contents(opened))
            with Runtime(settings.cluster, address, [evaluation.models], evaluation.gpus) as runtime:
                return run_evaluation(evaluation, runtime, opened, store, warnings, overwrite=overwrite)
    except WouldReplace:  # undo the import; delete its manifest first, since a manifest marks it as complete
        for name in sorted(set(store.files(IMPORTS)) - imported, key=lambda name: not name.endswith(f"/{MANIFEST}")):
            store.delete(name)
        raise


def _sign(store: Store) -> str | None:
    """Return the file that identifies a run even without its work folder, or None if the folder holds no run.

    A human study does not count as a run.
    """
    with suppress(CueforgeError, OSError):
        if not any(row.people for row in read_result(store).rows):
            return RESULT
    return None


def check_run_folder(store: Store) -> None:
    """Reject a folder that holds anything but a run, or that another process is writing."""
    check_output(store, "run", _sign(store))


def _to_ask(evaluation: Evaluation, earlier: Earlier, store: Store) -> list[Setting]:
    """Return the settings to evaluate.

    A finished row is left out if the run has not stored its calls: asking again would pay for the calls again, and
    replace the row.
    """
    stored = {name.removesuffix(".jsonl").rpartition("-")[2] for name in store.files(f"{WORK}/answers")}
    finished = {key for key, one in earlier.rows.items() if not one.differences and not one.row.incomplete}
    return [one for one in evaluation.settings if key_of(one) not in finished or work_key(one) in stored]


def _setups(evaluation: Evaluation, split: Split, asked: Asked, done: Answered) -> list[Setup]:
    """Return each setting's totals with its origin.

    A note that begins with the name of a memory or of a percept folder goes only to the settings that use that memory
    or folder.
    """
    shared = set(notes.of_settings(split, evaluation.config, evaluation.settings, asked))
    found = [*evaluation.notes(split, asked, done, []), *evaluation.source_notes()]

    def starts(settings: Sequence[Setting]) -> tuple[str, ...]:
        return (*(f"{one.memory} " for one in settings), *(f"In {folder}," for folder in percept_folders(settings)))

    anyone, setups = starts(evaluation.settings) + tuple(f"{name} is " for name in evaluation.plugins), []
    for setup in evaluation.totals(done):
        own = (note for note in found if note.startswith(starts([setup])) or not note.startswith(anyone))
        origin = origin_of(setup, evaluation).model_copy(
            update={"notes": tuple(one for one in own if one not in shared)}
        )
        setups.append(setup.model_copy(update={"origin": origin}))
    return setups


def _head(
    evaluation: Evaluation, split: Split, asked: Asked, earlier: Earlier, joined: Joined, warnings: Sequence[str]
) -> Head:
    config = joint_config(evaluation.config, [one.conditions for one in joined.kept], joined.setups)
    stored = earlier.result.models if earlier.result else {}
    cards = {role: stored[role] for one in joined.kept for role in one.origin.roles}
    cards |= {role: model.prepared.card for role, model in evaluation.models.items()}
    found = [
        *notes.of_models(split, cards),
        *notes.of_settings(split, config, joined.setups, asked),
        *(note for setup in joined.setups if setup.origin for note in setup.origin.notes),
        *notes.of_refusals(joined.setups),
        *notes.of_answers(joined.answers),
        *joined.notes,
        *warnings,
    ]
    first = joined.setups[0].setting
    expected = Counter(one.expected for one in joined.answers if one.setting == first and not one.scoring)
    return Head(
        kind="run",
        format_version=FORMAT_VERSION,
        source=release(),
        split_hash=split.hash,
        users=len(asked),
        settings=evaluation_without_secrets(config.model_dump(mode="json")),
        models=dict(sorted(cards.items())),
        expected_letters=dict(sorted(expected.items())),
        notes=tuple(dict.fromkeys(found)),
    )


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
    asked, version = draw(split, evaluation.config), version_of(store)
    earlier = check_replacement(evaluation, store, split, overwrite=overwrite)
    with claim(store, "run", _sign(store)):
        if version_of(store) != version:  # another command finished since the check above
            earlier = check_replacement(evaluation, store, split, overwrite=overwrite)
        put_in_place(store)
        if not is_run(store):
            store.write(SPLIT_URL, split.url.encode())
        asking = copy(evaluation)
        asking.settings = evaluation.settings if overwrite else _to_ask(evaluation, earlier, store)
        if left := [one.setting for one in evaluation.settings if one not in asking.settings]:
            runtime.log(f"finished before, and asked again only with --overwrite: {', '.join(left)}")
        done = asking.answer(runtime, split, store, asked) if asking.settings else Answered()
        answers = done.take_answers()
        for error, count in Counter(answer.error for answer in answers if answer.error).most_common(3):
            runtime.log(f"{count} answers failed: {error}")
        setups = _setups(asking, split, asked, done)
        if lost := list(lost_to_errors(earlier, setups, answers)):
            raise CueforgeError(
                f"Some answers failed, so {store.url} keeps its finished results: {', '.join(lost)}. Mend the cause "
                "and repeat the command, which pays for no call twice. To see the incomplete rows, give another folder."
            )
        joined = join(earlier, setups, answers)
        result = scored(_head(evaluation, split, asked, earlier, joined, warnings), joined.setups, joined.answers)
        skipped = publish(
            store,
            result,
            joined.answers,
            split_url=split.url,
            details={**earlier.details, **details_of(evaluation)},
            kept=[one.row for one in joined.kept],
            percepts=done.percepts,
        )
    again = set(map(key_of, evaluation.settings))
    if gone := [one.row.setting for key, one in earlier.rows.items() if one.differences and key not in again]:
        runtime.log(f"removed from the run: {', '.join(gone)}")
    for name in skipped:
        runtime.log(not_written(store, name))
    return result
