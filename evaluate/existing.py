"""The rows that a run already has, and whether a new evaluation may replace them."""

import json
from collections import defaultdict
from dataclasses import dataclass, field, replace

from cueforge.configs.evaluation import Evaluate
from cueforge.evaluate.conditions import (
    Conditions,
    Details,
    conditions,
    details_of,
    differing,
    key_of,
    likely_origin,
    origin_of,
)
from cueforge.evaluate.evaluation import Evaluation
from cueforge.evaluate.planning.sampling import draw
from cueforge.evaluate.runs.files import is_run, open_run, read_result, whole_files
from cueforge.evaluate.runs.key_checks import as_evaluated
from cueforge.schemas.documents import InvalidData
from cueforge.schemas.errors import WouldReplace
from cueforge.schemas.io.store import Store
from cueforge.schemas.records.answer import Answer
from cueforge.schemas.records.result import Origin, Result, Row
from cueforge.schemas.split import WORK, Split

DETAILS = f"{WORK}/models.json"
_SPLIT, _GROWN, _DAMAGED = ("split",), ("users",), ("answers",)
_CHOOSE_QUESTIONS = {
    ("evaluate", key) for key in ("sample", "sample_users", "side", "seed", "repeats", "retrieval_only")
}


@dataclass(frozen=True)
class EarlierRow:
    row: Row
    origin: Origin
    conditions: Conditions
    answers: list[Answer]
    differences: dict[tuple[str, ...], str]
    """The reasons why the row cannot be kept with the new rows. Empty if it can be kept."""


@dataclass(frozen=True)
class Earlier:
    result: Result | None = None
    details: Details = field(default_factory=dict)
    rows: dict[str, EarlierRow] = field(default_factory=dict)
    """The stored rows, by `key_of`."""


def _split_differences(split: Split, then: Split | None, config: Evaluate) -> dict[tuple[str, ...], str]:
    if then is None:
        return {_SPLIT: "the split is another one, or has changed"}
    if not (gained := len(split.users) - len(then.users)):
        return {}
    asked = draw(split, config)
    if all(questions <= asked.get(user, set()) for user, questions in draw(then, config).items()):
        return {_GROWN: f"the split has gained {gained} users, and a row that this command leaves out would lack them"}
    return {_SPLIT: f"the split has gained {gained} users, so the sample is another one"}


def _is_protected(earlier: EarlierRow, asked_again: bool) -> bool:
    """Return whether replacing a row whose conditions differ needs --overwrite.

    A row with errors may be run again with any change that fixes them, but not with another model or other questions.
    """
    row, keys = earlier.row, earlier.differences.keys()
    if row.errors == row.replies:
        return False
    if not asked_again:
        return True
    if row.incomplete:
        return any(key in {_SPLIT, *_CHOOSE_QUESTIONS} or (key[0] == "models" and len(key) == 2) for key in keys)
    return bool(keys - {_GROWN, _DAMAGED})


def _key(row: Row, result: Result, evaluation: Evaluation) -> str:
    """Return the key of the new setting that repeats a row, or else the row's own key.

    A row with no origin may be stored with a level that was then the default for data with no media files. If neither
    the stored nor the new run has a model for a modality, the level of that modality is ignored when matching rows.
    """
    roles = result.models.keys() | evaluation.models.keys()
    idle = [axis for axis, role in (("captions", "see"), ("audio", "transcribe")) if role not in roles]
    if row.origin is None and row.audio != "asr" and key_of(row) not in map(key_of, evaluation.settings):
        for setting in evaluation.settings:
            same = row.model_copy(update={axis: getattr(setting, axis) for axis in idle})
            if key_of(same) == key_of(setting) and key_of(setting) not in map(key_of, result.rows):
                return key_of(setting)
    return key_of(row)


def _read(store: Store, evaluation: Evaluation, split: Split | None) -> Earlier:
    result, files = read_result(store), whole_files(store)
    config = Evaluate.model_validate(result.settings)
    details = json.loads(files.read(DETAILS)) if files.exists(DETAILS) else {}
    then = split and as_evaluated(split, result)
    common = _split_differences(split, then, config) if split else {}
    answers = defaultdict(list)
    try:
        opened = open_run(store, then)
    except InvalidData as error:
        common[_DAMAGED] = f"the stored answers are damaged ({error.faults[0]})"
    else:
        result = opened.result
        for answer in opened.answers:
            answers[answer.setting].append(answer)
    cards = {role: model.prepared.card for role, model in evaluation.models.items()}
    new: Conditions = {}
    for setting in evaluation.settings:
        new |= conditions(setting, origin_of(setting, evaluation), evaluation.config, cards, details_of(evaluation))
    rows = {}
    for row in result.rows:
        origin = row.origin or likely_origin(row, result)
        own = conditions(row, origin, config, result.models, details)
        key = _key(row, result, evaluation)
        differences = common | differing(own, new)
        rows[key_of(row) if key in rows else key] = EarlierRow(row, origin, own, answers[row.setting], differences)
    return Earlier(result, details, rows)


def check_replacement(evaluation: Evaluation, store: Store, split: Split | None = None, *, overwrite: bool) -> Earlier:
    """Return the run's stored rows. Raise WouldReplace if finished rows would be replaced without `overwrite`.

    If `split` is None, everything except the split is compared.
    """
    if not is_run(store):
        return Earlier()
    try:
        earlier = _read(store, evaluation, split)
    except InvalidData as error:
        if overwrite:
            return Earlier()
        raise WouldReplace(f"{error}\nNothing was changed. Give another folder, or add --overwrite.") from error
    again = {key_of(setting) for setting in evaluation.settings}
    lost = [one for key, one in earlier.rows.items() if one.differences and _is_protected(one, key in again)]
    if lost and not overwrite:
        reasons = dict.fromkeys(reason for one in lost for reason in one.differences.values())
        only_grown = all(one.differences.keys() == {_GROWN} for one in lost)
        raise WouldReplace(
            f"{store.url} has results that cannot stay beside those of this command: "
            f"{', '.join(one.row.setting for one in lost)}.\n"
            + "".join(f"  {reason}\n" for reason in reasons)
            + f"Nothing was changed. {'Evaluate those rows too' if only_grown else 'Give another folder'}, "
            "or add --overwrite to replace them."
        )
    if overwrite:
        return replace(
            earlier, rows={key: one for key, one in earlier.rows.items() if one.row.errors < one.row.replies}
        )
    return earlier
