"""The defaults that depend on the split or on what is installed, and which audio a closed-class model may get."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field

from cueforge.configs.evaluation import Evaluate, Grid
from cueforge.configs.model import ModelSpec, Roles
from cueforge.evaluate.checks import Contents
from cueforge.evaluate.memories import READ_GOLD
from cueforge.evaluate.perception.percepts import Perception
from cueforge.models.registry import Ready, backend_class
from cueforge.models.sounds import recordings
from cueforge.schemas.errors import UsageError
from cueforge.schemas.records.catalog import Sound
from cueforge.schemas.records.history import Modality

_KEYS: dict[Modality, str] = {"image": "captions", "audio": "audio"}


@dataclass(frozen=True)
class Levels:
    """The caption and audio levels of an evaluation, after the defaults are applied."""

    config: Evaluate
    """The config, with `captions` and `audio` set."""
    from_source: frozenset[Modality] = frozenset()
    """The modalities that use the data's own captions or transcripts because no level was requested."""
    fallbacks: Mapping[Modality, Perception] = field(default_factory=dict)
    """For each modality in `from_source`, how a file with no text is perceived. Empty if every file has text."""


def levels_for(config: Evaluate, data: Contents, hears: bool = True) -> Levels:
    """Fill in the levels that the config leaves null. `hears` is False if models.hear does not know these sounds."""
    generated = Perception("brief", "hint" if hears else "asr")
    levels: dict[str, str] = {}
    from_source: set[Modality] = set()
    for kind, key in _KEYS.items():
        if getattr(config, key) is not None:
            continue
        levels[key] = "source" if kind in data.with_text else getattr(generated, key)
        if kind in data.with_text and _uses_default(config, key):
            from_source.add(kind)
    fallbacks = dict.fromkeys(sorted(from_source & data.lacking_text), generated)
    return Levels(config.model_copy(update=levels), frozenset(from_source), fallbacks)


def _uses_default(config: Evaluate, key: str) -> bool:
    """Return whether some grid leaves out a key, and so takes its value from `evaluate`."""
    return not all(getattr(grid, key) for grid in config.grids or (Grid(),))


def with_runnable_memories(config: Evaluate, embedder: ModelSpec) -> Evaluate:
    """Return the config with `bm25` in place of the default `naive-rag` if the embedder's modules are not installed.

    A memory that the user named is never replaced.
    """
    if "memories" in config.model_fields_set or not _uses_default(config, "memories"):
        return config
    with suppress(UsageError):  # an unknown backend is reported later, with its role
        if backend_class(embedder).missing_modules():
            memories = tuple("bm25" if name == "naive-rag" else name for name in config.memories)
            return config.model_copy(update={"memories": memories})
    return config


def without_gold(config: Evaluate, requested: Evaluate) -> Evaluate:
    """Return the config for a sealed split: without the default baselines that read gold, if `requested` names none."""
    if "memories" in requested.model_fields_set:
        return config
    return config.model_copy(update={"memories": tuple(name for name in config.memories if name not in READ_GOLD)})


def with_detection(config: Evaluate, detector: ModelSpec) -> Evaluate:
    """Return the config with `detect` decided, if it has `edges` captions: true if the detector can run."""
    levels = [config.captions, *(grid.captions for grid in config.grids)]
    if config.detect is not None or not any(level and "edges" in level for level in levels):
        return config
    installed = True
    with suppress(UsageError):  # an unknown backend is reported later, with its role
        # A detector that the user chose is never dropped: what it lacks is reported later too.
        installed = detector.without_price() != Roles().detect or not backend_class(detector).missing_modules()
    return config.model_copy(update={"detect": installed})


def knows_the_sounds(model: Ready, data: Contents) -> bool:
    """Return whether a `hear` or `encode` model may get this split's clips. An open-vocabulary model always may."""
    prepared = model.prepared
    if prepared.knows_only is None or data.planned:
        return True
    if prepared.card.backend in ("whisper", "joint") and (folder := model.spec.options.get("recordings")):
        return recordings.probe_knows(str(folder), data.sound_revision, data.sounds)
    return prepared.knows_only == data.sound_model or bool(sounds_to_choose_from(model, data))


def sounds_to_choose_from(model: Ready | None, data: Contents) -> tuple[Sound, ...]:
    """Return the sounds among which a `hear` model captions a clip. Only CLAP, which has no classes, needs a list."""
    return data.catalog_sounds if model and model.prepared.card.backend == "clap" else ()
