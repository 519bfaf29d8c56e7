"""Checks, made before any work, of what an evaluation needs from its split and its models."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from cueforge.configs.evaluation import Evaluate
from cueforge.evaluate.answering.history import pictures_of, sent_in
from cueforge.evaluate.perception.percepts import Perception, has_words
from cueforge.evaluate.planning.grid import memory_roles, removed
from cueforge.evaluate.planning.sampling import askable
from cueforge.evaluate.plugins.lookup import Plugin
from cueforge.evaluate.scoring.rules import scoring_of
from cueforge.models.sounds.synth import LIBRARY
from cueforge.schemas.documents import InvalidData
from cueforge.schemas.errors import CueforgeError, UsageError
from cueforge.schemas.io.store import Location
from cueforge.schemas.records.answer import Scoring
from cueforge.schemas.records.history import Modality
from cueforge.schemas.records.result import Setting
from cueforge.schemas.split import Split, load_split
from cueforge.schemas.validation import validate


@dataclass(frozen=True)
class Contents:
    """The properties of a split that decide which models are needed. The defaults describe any generated split."""

    language: str
    kinds: frozenset[Modality] = frozenset(("image", "audio"))
    """The modalities of the media files in the histories."""
    pictured: bool = True
    """Whether some question has a picture with a file."""
    uncaptioned: frozenset[Modality] = frozenset(("image", "audio"))
    """The modalities that have files, but no caption or transcript at all."""
    fileless: frozenset[Modality] = frozenset()
    """The modalities that have media, but no file."""
    tracked: bool = True
    """Whether the clips' background sounds are also stored as separate tracks."""
    scoring: Scoring | None = None
    """The benchmark whose rules score the free-text questions, or None if there are no such questions."""
    worded: frozenset[Modality] = frozenset()
    """The modalities in which some file has a caption or transcript or, if there are no files, some medium has one."""
    wordless: frozenset[Modality] = frozenset(("image", "audio"))
    """The modalities in which some file has no caption or transcript."""
    planned: bool = True
    """Whether the split is not generated yet. If so, the fields below are unknown."""
    sound_model: str | None = None
    """The name of the model that made the background sounds, if the manifest gives one."""
    sound_revision: str | None = None
    sounds: frozenset[str] = frozenset()
    """The ids of the background sounds in the clips."""
    library_sounds: bool = False
    """Whether the split was generated, and every sound in its catalog is named in the synthesised sound library."""


def open_split(path: Location) -> Split:
    """Validate and load a split. Raise an error if it is invalid or has no question that can be asked."""
    if errors := validate(path).errors:
        raise InvalidData(errors)
    split = load_split(path)
    check_askable(split)
    return split


def check_askable(split: Split) -> None:
    if not any(map(askable, split.users)):
        raise CueforgeError(f"{split.url} has no questions, or only some with a clip. Give a split that has others.")


def contents(split: Split) -> Contents:
    kinds: set[Modality] = set()
    captioned: set[Modality] = set()
    mentioned: set[Modality] = set()
    with_words: set[Modality] = set()
    wordless: set[Modality] = set()
    heard: set[str] = set()
    pictured = tracked = written = False
    for user in split.users:
        media = user.media()
        files = {medium.id: medium.kind for medium in media if medium.path}
        captioned |= {medium.kind for medium in media if has_words(medium)}
        mentioned |= {medium.kind for medium in media}
        questions = askable(user)
        pictured |= bool(pictures_of(questions) & files.keys())
        written |= not all(question.options for question in questions)
        truths = user.gold().media
        tracked |= any(truth.track for truth in truths)
        heard |= {cue.description for truth in truths for cue in truth.cues if cue.role == "background"}
        sent = sent_in(user.sessions())
        kinds |= {files[medium] for medium in sent & files.keys()}
        read = (sent | pictures_of(questions)) & files.keys()
        with_words |= {medium.kind for medium in media if medium.id in read and has_words(medium)}
        wordless |= {medium.kind for medium in media if medium.id in read and not has_words(medium)}
    sound, catalog = split.manifest.models.get("sound"), split.users[0].catalog()
    traits = catalog.traits if catalog else ()
    sounds = [value.sound for trait in traits for value in trait.values if value.sound]
    return Contents(
        language=split.manifest.language,
        kinds=frozenset(kinds),
        pictured=pictured,
        uncaptioned=frozenset(kinds - captioned),
        fileless=frozenset(mentioned - kinds - ({"image"} if pictured else set())),
        tracked=tracked,
        scoring=scoring_of(split.manifest.source) if written else None,
        worded=frozenset(with_words | (captioned - wordless)),
        wordless=frozenset(wordless),
        planned=False,
        sound_model=sound.name if sound else None,
        sound_revision=sound.revision if sound else None,
        sounds=frozenset(one.id for one in sounds if heard & {one.name, one.local}),
        library_sounds=bool(sound and catalog) and all(one.id in LIBRARY for one in sounds),
    )


def check_grid(settings: Sequence[Setting], held: Contents) -> None:
    """Raise UsageError if a setting needs media, captions or background tracks that the split does not have."""
    levels = {setting.captions for setting in settings}
    if "image" in held.fileless and len(levels - {None}) > 1:
        raise UsageError(
            "evaluate.captions: no photo of this split has a file, so every level would read the same words. "
            "Add the files, or evaluate each set of captions that came with the data in a run of its own."
        )
    for setting in settings:
        if removed(setting) and removed(setting).isdisjoint(held.kinds | held.fileless):
            raise UsageError(f"evaluate.without: this split's histories have no {setting.without}; leave that out")
        for key, kind in (("captions", "image"), ("audio", "audio")):
            if getattr(setting, key) == "source" and kind in held.uncaptioned:
                raise UsageError(f"evaluate.{key}: no {kind} of this split came with words; choose another than source")
        if setting.audio == "split" and "audio" in held.kinds | held.fileless and not held.tracked:
            raise UsageError(
                "evaluate.audio: split needs each clip's background on its own, which this split does not store. "
                "Choose asr or hint, or source for data that came with such captions."
            )


def roles_needed(
    config: Evaluate,
    settings: Sequence[Setting],
    plugins: Mapping[str, Plugin],
    held: Contents,
    senses: frozenset[Modality] = frozenset(),
    fallbacks: Mapping[Modality, Perception] | None = None,
) -> set[str]:
    """Return the model roles that the settings need.

    `senses` are the modalities that the answerer supports. A baseline that sends such media as files needs no captions
    or transcripts for them.
    """
    roles = set() if config.retrieval_only else {"answer"}
    for setting in settings:
        roles.update(memory_roles(setting, plugins))
        sent = senses if setting.evidence == "media" and setting.memory not in plugins else frozenset()
        if setting.captions and held.pictured and "image" not in sent:
            roles.update(Perception(setting.captions).roles(["image"], fallbacks))
        if setting.captions and setting.audio:
            kinds = held.kinds - sent - removed(setting)
            roles.update(Perception(setting.captions, setting.audio).roles(kinds, fallbacks))
    return roles
