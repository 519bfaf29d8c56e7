"""What an evaluation needs of a split and of its models, checked before any work."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from cueforge.configs.evaluation import Evaluate
from cueforge.evaluate.grid import memory_roles, removed
from cueforge.evaluate.history import pictures_of, sent_in
from cueforge.evaluate.perception import Perception, has_words
from cueforge.evaluate.plugins import Plugin
from cueforge.evaluate.rules import scoring_of
from cueforge.evaluate.sampling import askable
from cueforge.models.synth import LIBRARY
from cueforge.schemas.documents import InvalidData
from cueforge.schemas.errors import CueforgeError, UsageError
from cueforge.schemas.history import Modality
from cueforge.schemas.result import Scoring, Setting
from cueforge.schemas.split import Split, load_split
from cueforge.schemas.store import Location
from cueforge.schemas.validation import validate


@dataclass(frozen=True)
class Contents:
    """What a split holds, as far as that decides the models. The defaults are those of any generated split."""

    language: str
    kinds: frozenset[Modality] = frozenset(("image", "audio"))
    """Of the histories' media files."""
    pictured: bool = True
    """Some question has a picture in a file."""
    uncaptioned: frozenset[Modality] = frozenset(("image", "audio"))
    """The kinds of which it has files, and none that came with words."""
    fileless: frozenset[Modality] = frozenset()
    """The kinds of which it has media, but no file."""
    tracked: bool = True
    """Its clips' backgrounds are also stored on their own."""
    scoring: Scoring | None = None
    """Whose rules score its free-text questions, if it has any."""
    worded: frozenset[Modality] = frozenset()
    """The kinds that came with words: some file of the kind did, or else it has no files and some medium did."""
    wordless: frozenset[Modality] = frozenset(("image", "audio"))
    """The kinds of which some file came with no words."""
    planned: bool = True
    """The split is yet to be generated, so what follows is not known."""
    sound_model: str | None = None
    """The name of the model that made its background sounds, if its manifest has one."""
    sound_revision: str | None = None
    sounds: frozenset[str] = frozenset()
    """The ids of the sounds behind its speech."""
    library_sounds: bool = False
    """It was generated, and every sound of its catalog is named in the synthesised library."""


def open_split(path: Location) -> Split:
    """A split that is valid, and has a question that can be put to the answerer."""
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
    """`senses` are the answerer's. A baseline that sends such media needs no words for them."""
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
