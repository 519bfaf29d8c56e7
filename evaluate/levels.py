"""The caption and audio levels that a run gets by default, and which audio a closed-class model may describe."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from cueforge.configs.evaluation import Evaluate, Grid
from cueforge.evaluate.checks import Contents
from cueforge.evaluate.perception.percepts import Perception
from cueforge.models.registry import Ready
from cueforge.models.sounds import recordings
from cueforge.schemas.records.history import Modality

_KEYS: dict[Modality, str] = {"image": "captions", "audio": "audio"}


@dataclass(frozen=True)
class Levels:
    config: Evaluate
    """The config, with `captions` and `audio` set."""
    own_words: frozenset[Modality] = frozenset()
    """The modalities that use the data's own captions or transcripts because no level was requested."""
    fallbacks: Mapping[Modality, Perception] = field(default_factory=dict)
    """For each modality in `own_words`, how a file with no text is perceived. Empty if every file has text."""


def levels_for(config: Evaluate, held: Contents, hears: bool = True) -> Levels:
    """Fill in the levels that the config leaves null. `hears` is False if models.hear does not know these sounds."""
    usual = Perception("brief", "hint" if hears else "asr")
    unset = {kind: key for kind, key in _KEYS.items() if getattr(config, key) is None}
    chosen = {key: "source" if kind in held.worded else getattr(usual, key) for kind, key in unset.items()}
    grids = config.grids or (Grid(),)
    own_words = frozenset(
        kind for kind, key in unset.items() if kind in held.worded and not all(getattr(grid, key) for grid in grids)
    )
    return Levels(config.model_copy(update=chosen), own_words, dict.fromkeys(sorted(own_words & held.wordless), usual))


def knows_the_sounds(model: Ready, held: Contents) -> bool:
    """Return whether a `hear` or `encode` model may get this split's clips. An open-vocabulary model always may."""
    prepared = model.prepared
    if prepared.knows_only is None or held.planned:
        return True
    if prepared.card.backend in ("whisper", "joint") and (folder := model.spec.options.get("recordings")):
        return recordings.probe_knows(str(folder), held.sound_revision, held.sounds)
    # CLAP is not tied to a sound model. Its classes are the library's names, whichever model made those sounds.
    return prepared.knows_only == held.sound_model or (prepared.card.backend == "clap" and held.library_sounds)
