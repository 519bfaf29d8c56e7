"""Expanding the config's grid into settings, each named by how it differs from the others."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from typing import Any

from cueforge.configs.evaluation import Evaluate, Grid
from cueforge.evaluate.memories import (
    BASELINES,
    BUILT_IN,
    NO_CONTEXT,
    ORACLE,
    ORACLE_MEDIA,
    ORACLE_PERCEIVED,
    WORDS_ONLY,
)
from cueforge.evaluate.plugins.lookup import Plugin, find_memory, is_baseline
from cueforge.schemas.documents import suggest
from cueforge.schemas.errors import UsageError
from cueforge.schemas.records.history import Modality
from cueforge.schemas.records.result import Setting, Without

_AXES = ("memories", "captions", "audio", "index", "evidence", "without")
# Values that these baselines always use, whatever the grid says.
# The first two baselines read captions only for options that are pictures.
_FIXED: dict[str, dict[str, Any]] = {
    NO_CONTEXT: {"audio": None, "without": "nothing"},
    WORDS_ONLY: {"audio": None, "evidence": "text", "without": "nothing"},
    ORACLE: {"captions": None, "audio": None, "evidence": "text"},
    ORACLE_PERCEIVED: {"evidence": "text"},
    ORACLE_MEDIA: {"evidence": "media"},
}
_REMOVED: dict[Without, tuple[Modality, ...]] = {
    "nothing": (),
    "images": ("image",),
    "audio": ("audio",),
    "media": ("image", "audio"),
}


def _points(config: Evaluate) -> Iterator[tuple[Any, ...]]:
    for grid in config.grids or (Grid(),):
        axes = [getattr(grid, axis) or getattr(config, axis) for axis in _AXES]
        yield from product(*(axis if isinstance(axis, tuple) else [axis] for axis in axes))


def memories_of(config: Evaluate) -> list[str]:
    return list(dict.fromkeys(memory for memory, *_ in _points(config)))


def plugins_of(config: Evaluate) -> dict[str, Plugin]:
    """Find and validate the grid's memories, and return their plugins by name. A baseline has no plugin."""
    names = [name for name in memories_of(config) if not is_baseline(name)]
    plugins = {name: find_memory(name, config.options.get(name, {})) for name in names}
    for name in config.options.keys() - plugins.keys():  # a preset may have options for memories that --memory omits
        if name in BASELINES:
            raise UsageError(f"evaluate.options.{name}: a baseline takes no options; remove them")
        if name not in BUILT_IN:
            raise UsageError(
                f"evaluate.options.{name}: this run has no such memory; {suggest(name, {*names, *BUILT_IN})}"
            )
    return plugins


def settings_of(config: Evaluate, plugins: Mapping[str, Plugin]) -> list[Setting]:
    """Return the grid's settings. A level that is null in the config gets the default for a generated split."""
    found: dict[Setting, None] = {}
    for memory, captions, audio, index, evidence, without in _points(config):
        plugin = plugins.get(memory)
        setting = Setting(
            setting=memory,
            memory=memory,
            captions=captions or "brief",
            audio=audio or "hint",
            index=index if plugin and plugin.roles_by_index else None,
            evidence="text" if config.retrieval_only else evidence,
            without=without,
            k=config.k if plugin and plugin.ranked else None,
        )
        if setting.k or not config.retrieval_only:
            found[setting.model_copy(update=_FIXED.get(memory, {}))] = None
    if not found:
        raise UsageError("--retrieval-only scores rankings, and none of these memories ranks. Add bm25 or naive-rag.")
    return named(list(found))


def named(settings: Sequence[Setting]) -> list[Setting]:
    """Return the settings, each named by its memory and by the values in which it differs from the others."""
    return [setting.model_copy(update={"setting": _name(setting, settings)}) for setting in settings]


def _name(setting: Setting, grid: Sequence[Setting]) -> str:
    def uses(other: Setting, axis: str) -> bool:
        return getattr(other, axis) is not None and axis not in _FIXED.get(other.memory, {})

    def varies(axis: str) -> bool:
        return uses(setting, axis) and len({getattr(other, axis) for other in grid if uses(other, axis)}) > 1

    words = [setting.memory, *(getattr(setting, axis) for axis in ("captions", "audio") if varies(axis))]
    if setting.index and (varies("index") or varies("evidence")):
        words.append((setting.index[0] + setting.evidence[0]).upper())
    elif varies("evidence"):
        words.append(setting.evidence)
    if len({other.k for other in grid if other.memory == setting.memory}) > 1:
        words.append(f"k={setting.k}")
    if setting.without != "nothing":
        words += ["without", setting.without]
    return " ".join(words)


def removed(setting: Setting) -> frozenset[Modality]:
    """Return the modalities that the setting removes from the history."""
    return frozenset(_REMOVED[setting.without])


def memory_roles(setting: Setting, plugins: Mapping[str, Plugin]) -> tuple[str, ...]:
    """Return the model roles that the setting's memory calls. A baseline calls none."""
    return plugins[setting.memory].roles_for(setting) if setting.memory in plugins else ()
