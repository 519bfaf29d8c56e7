"""The settings and the models that affect a row's scores. All rows of a run must agree on them."""

import json
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from cueforge.configs.evaluation import Evaluate, Grid
from cueforge.configs.secrets import HIDDEN, evaluation_without_secrets
from cueforge.evaluate.evaluation import Evaluation
from cueforge.evaluate.memories import BASELINES, ORACLE, ORACLE_MEDIA, ORACLE_PERCEIVED
from cueforge.evaluate.perception.percepts import Perception
from cueforge.evaluate.planning.grid import memory_roles, removed
from cueforge.schemas.base import fingerprint
from cueforge.schemas.records.history import Modality
from cueforge.schemas.records.manifest import ModelCard
from cueforge.schemas.records.result import Head, Origin, Setting

Conditions = dict[tuple[str, ...], Any]
"""The values that affect a row's scores, by their path in the config."""
Details = Mapping[str, Mapping[str, str | None]]
"""Other values that affect replies, by role or memory. They include URLs, so they are kept out of result.json."""
_KINDS: tuple[Modality, ...] = "image", "audio"
_PERCEIVERS = {"see", "hear", "transcribe"}


def key_of(setting: Setting) -> str:
    """Return a key that is equal for settings that are the same row. The key leaves out k, since a run has one k."""
    return fingerprint([getattr(setting, name) for name in Setting.model_fields if name not in ("setting", "k")])


def _perceivers(setting: Setting) -> tuple[str, ...]:
    """Return the roles that may caption or transcribe media. At level `source`, they do so for files with no text."""
    if not setting.captions:
        return ()
    kinds = [kind for kind in _KINDS if kind == "image" or kind not in removed(setting)]  # questions keep pictures
    return Perception("brief", "hint" if setting.audio == "source" else setting.audio).roles(kinds)


def percept_folders(settings: Sequence[Setting]) -> set[str]:
    return {Perception(one.captions, audio).folder for one in settings if one.captions for audio in (one.audio, None)}


def origin_of(setting: Setting, evaluation: Evaluation) -> Origin:
    """Return the model roles that a setting uses, and the source of its memory's code."""
    plugin = evaluation.plugins.get(setting.memory)
    roles = {*_perceivers(setting), *memory_roles(setting, evaluation.plugins)}
    if not evaluation.config.retrieval_only:
        roles |= {"answer", "judge"}
    return Origin(roles=tuple(sorted(roles & evaluation.models.keys())), code=plugin.source if plugin else "")


def likely_origin(setting: Setting, head: Head) -> Origin:
    """Infer the origin of a row that was stored without one. A memory may have used any of the run's models."""
    roles = {"answer", "judge", *_perceivers(setting)}
    if setting.memory not in BASELINES:
        roles |= head.models.keys() - _PERCEIVERS
    start = f"{setting.memory} is "
    code = next((note.removeprefix(start)[:-1] for note in head.notes if note.startswith(start)), "")
    starts = (start, *(f"In {folder}," for folder in percept_folders([setting])))
    notes = tuple(note for note in head.notes if note.startswith(starts))
    return Origin(roles=tuple(sorted(roles & head.models.keys())), code=code, notes=notes)


def details_of(evaluation: Evaluation) -> Details:
    """Return the `Details` of an evaluation's models and memories. Options are hashed, since they may hold a secret."""

    def hashed(options: object) -> str:
        return f"those with hash {fingerprint(options)[:12]}"

    return {
        role: {"base_url": model.spec.base_url, "options": hashed(model.spec.options), "version": model.prepared.code}
        for role, model in evaluation.models.items()
    } | {f"memory {name}": {"options": hashed(dict(plugin.options))} for name, plugin in evaluation.plugins.items()}


def _of_config(setting: Setting, config: Evaluate) -> Iterator[tuple[tuple[str, ...], Any]]:
    """Yield the config keys that affect this setting, with their values. A key not listed here affects every row."""
    is_memory, answers = setting.memory not in BASELINES, not config.retrieval_only
    bears = dict.fromkeys([*Grid.model_fields, "grids", "options", "caption_tokens"], False) | {
        "k": is_memory and setting.memory != "full",
        "budget": is_memory,
        "oracle": setting.memory in (ORACLE, ORACLE_PERCEIVED, ORACLE_MEDIA),
        "close_ups": setting.captions == "edges",
        "repeats": answers,
        "answer_tokens": answers,
    }
    values = evaluation_without_secrets(config.model_dump(mode="json"))
    yield from (((key,), value) for key, value in values.items() if bears.get(key, True))
    for level, limit in values["caption_tokens"].items():
        if level == setting.captions or (level, setting.captions) == ("brief", "edges"):
            yield ("caption_tokens", level), limit
    if is_memory:
        yield ("options", setting.memory), values["options"].get(setting.memory, {})


def _in_words(card: ModelCard) -> str:
    return f"{card.name} ({', '.join(filter(None, (card.backend, card.precision, card.revision)))})"


def conditions(
    setting: Setting, origin: Origin, config: Evaluate, models: Mapping[str, ModelCard], details: Details
) -> Conditions:
    """Return the config values, memory code and models that affect one row's scores."""
    found: Conditions = {("evaluate", *key): value for key, value in _of_config(setting, config)}
    found["code", setting.memory] = origin.code
    if HIDDEN in str(found.get(("evaluate", "options", setting.memory))):
        hidden = details.get(f"memory {setting.memory}", {})
        found |= {(setting.memory, key): value for key, value in hidden.items()}
    found["models", "judge"] = None  # rows with and without a judge have different measures
    for role in origin.roles:
        found["models", role] = _in_words(models[role])
        found |= {("models", role, key): value for key, value in details.get(role, {}).items()}
    return found


def differing(stored: Conditions, new: Conditions) -> dict[tuple[str, ...], str]:
    """Return a description of each condition that `stored` and `new` both have, with different values."""

    def shown(value: object) -> str:
        return value if value and isinstance(value, str) else json.dumps(value, ensure_ascii=False)

    def name(key: tuple[str, ...]) -> str:
        return f"the code of {key[1]}" if key[0] == "code" else ".".join(key)

    found = {key: value for key, value in stored.items() if key in new and new[key] != value}
    return {
        key: f"{name(key)} is {shown(new[key])}, and was {shown(value)}"
        for key, value in found.items()
        if len(key) < 3 or key[:2] not in found  # if the model itself differs, do not also list its details
    }


def joint_config(config: Evaluate, kept: Sequence[Conditions], settings: Sequence[Setting]) -> Evaluate:
    """Return one config that describes every row: the new config, plus the values that affect the `kept` rows."""
    if not kept:
        return config
    values = config.model_dump(mode="json")
    for (section, *place), value in (pair for own in kept for pair in own.items()):
        if section == "evaluate" and value != {}:
            (values[place[0]] if place[1:] else values)[place[-1]] = value
    axes = [axis for axis in Grid.model_fields if axis != "memories"]
    for axis in axes:
        if used := list(dict.fromkeys(filter(None, (getattr(one, axis) for one in settings)))):
            values[axis] = used if used[1:] else used[0]
    values["memories"] = list(dict.fromkeys(one.memory for one in settings))
    values["grids"] = [{"memories": [one.memory]} | {axis: getattr(one, axis) for axis in axes} for one in settings]
    return Evaluate.model_validate(values)
