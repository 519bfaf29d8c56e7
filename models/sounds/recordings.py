"""Background sounds from a folder of recordings, half of which are held out to train a verifier."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import numpy as np

from cueforge.configs.model import ModelSpec
from cueforge.models.backend import Prepared, plain_label
from cueforge.models.common import audio, folders
from cueforge.models.common.audio import RATE, Samples
from cueforge.models.common.batching import Batching
from cueforge.models.protocols import Clip, ModelError, SoundRequest
from cueforge.models.sounds import labels
from cueforge.schemas.base import Record, Text, fingerprint, sha256
from cueforge.schemas.errors import InputError, UsageError
from cueforge.schemas.io.media import mono_blocks, open_clip
from cueforge.schemas.records.catalog import Sound
from cueforge.schemas.records.gold import Credit, in_order
from cueforge.schemas.records.manifest import ModelCard

CARD_PREFIX = "recordings from "
_ENDINGS = (".wav", ".flac", ".ogg", ".opus", ".mp3", ".aiff", ".aif")
# Formats that cannot be decoded here. They cause an error, since skipping them would exclude a sound silently.
_UNSUPPORTED_ENDINGS = (".m4a", ".aac", ".wma", ".amr")
_NOT_STATED = "not stated"
_SILENCE = 1e-4
_FRAME = RATE // 20
_QUIET = 0.03  # as a fraction of the loudest frame's level
_PAUSE = 8  # quiet frames kept on each side of a loud one, so that ticks and barks keep their rhythm
_OPENING = 10  # frames
_STRONG = 0.5  # as a fraction of the power of the strongest opening
_CROSS_FADE = RATE // 10


Sources = dict[str, dict[str, list[Path]]]
"""Files by class, and then by the recording that they were cut from."""


def classes_of(sound: Sound, classes: Collection[str]) -> list[str]:
    """Return those of these classes that are the catalog's sound, by its id or by one of its labels."""
    return sorted({plain_label(name) for name in (sound.id, *sound.labels)}.intersection(classes))


def card_name(folder: str) -> str:
    """Return the name that a split's card gives to this folder's recordings."""
    return CARD_PREFIX + folders.title(folder)


def _files(path: Path) -> list[Path]:
    if path.is_dir():
        return [file for entry in folders.entries(path, "recordings") for file in _files(entry)]
    return [path] if path.suffix.lower() in (*_ENDINGS, *_UNSUPPORTED_ENDINGS) else []


def _sources_by_name(name: str) -> Sources:
    """Read a folder that has a subfolder or a file for each class. `001 - Dog bark` is the class dog-bark."""
    paths: dict[str, Path] = {}
    sources: Sources = {}
    for path in folders.entries(name, "recordings"):
        if not _files(path):
            if path.is_dir():
                raise UsageError(f"{path} holds no recordings; add files that end in {', '.join(_ENDINGS)}")
            continue
        if not (label := plain_label(re.sub(r"^\d+ - ", "", path.name if path.is_dir() else path.stem))):
            raise UsageError(f"{path} names no sound; name it by the sound's id in the catalog")
        if paths.setdefault(label, path) != path:
            raise UsageError(f"{paths[label]} and {path} are both the sound {label}; put them in one subfolder")
        for entry in folders.entries(path, "recordings") if path.is_dir() else [path]:
            if files := _files(entry):
                source = entry.name if entry.is_dir() else labels.without_take(entry)
                sources.setdefault(label, {}).setdefault(source, []).extend(files)
    return sources


def _sources_by_table(rows: Iterable[labels.Row]) -> Sources:
    sources: Sources = {}
    for row in rows:
        sources.setdefault(row.label, {}).setdefault(row.source, []).append(row.file)
    return dict(sorted(sources.items()))


def _halves(sources: Sources, *, shared_names: bool) -> tuple[dict[str, list[Path]], dict[str, list[Path]]]:
    """Return the served and the held-out files by class. A class's sources alternate, in the order of their hashes.

    With `shared_names`, sources of the same name in two classes are one recording. A source is not held out if it is
    served in any class, or if it has a copy of a served file.
    """
    served, unserved, served_names = {}, [], set[str]()
    for label, files in sources.items():
        names = sorted(files, key=lambda name: sha256(name.encode(errors="replace")))
        served[label] = [file for name in names[::2] for file in files[name]]
        served_names.update(names[::2] if shared_names else ())
        unserved += [(label, name) for name in names[1::2]]
    served_hashes = {sha256(file.read_bytes()) for files in served.values() for file in files}
    held_out: dict[str, list[Path]] = {}
    for label, name in unserved:
        takes = sources[label][name]
        if name not in served_names and served_hashes.isdisjoint(sha256(file.read_bytes()) for file in takes):
            held_out.setdefault(label, []).extend(takes)
    return served, held_out


def _check_audible(file: Path) -> None:
    with folders.errors_naming(file), open_clip(folders.contents(file)) as clip:
        audible = max((np.abs(block).max() for block in mono_blocks(clip)), default=0) > _SILENCE
    if not audible:
        raise UsageError(f"{file} is silent; replace or remove it")


@dataclass(frozen=True)
class Folder:
    """A folder's files by class. No source recording, and no copy of a file, is both served and held out."""

    served: dict[str, list[Path]]
    held_out: dict[str, list[Path]]
    """The files for training the verifier. A class with only one source recording has no entry."""
    revision: str
    unlisted: int
    """The number of recordings that the folder's table of labels leaves out."""


def read_folder(name: str) -> Folder:
    """Check a folder's recordings and divide them in two halves. Raise UsageError for a bad file or layout."""
    folder = Path(name).expanduser()
    table = labels.find_table(folder)
    sources = _sources_by_table(labels.read_table(folder, table)) if table else _sources_by_name(name)
    if not sources:
        remedy = f"list them in {table.name}" if table else "give it a subfolder or an audio file for each sound"
        raise UsageError(f"{name} holds no recordings; {remedy}")
    files = [file for takes in sources.values() for source in takes.values() for file in source]
    revision = folders.revision(name, files)
    for file in files:
        _check_audible(file)
    served, held_out = _halves(sources, shared_names=bool(table))
    if table:  # the names of the files do not say what they are
        revision = fingerprint(revision, _names(served, folder), _names(held_out, folder))[:40]
    return Folder(served, held_out, revision, unlisted=len(set(_files(folder)) - set(files)))


def _names(half: Mapping[str, list[Path]], folder: Path) -> dict[str, list[str]]:
    return {label: [file.relative_to(folder).as_posix() for file in files] for label, files in half.items()}


def probe_knows(name: str, revision: str | None, sounds: Iterable[Sound]) -> bool:
    """Return whether a probe trained on this folder knows a split's sounds, given their model's card revision."""
    folder = read_folder(name)
    return folder.revision == revision and all(classes_of(sound, folder.held_out) for sound in sounds)


def _frame_levels(samples: Samples) -> Samples:
    return np.asarray(np.pad(samples, (0, -len(samples) % _FRAME)).reshape(-1, _FRAME).std(axis=1))


def _loud_frames(samples: Samples) -> np.ndarray:
    """Return, for each frame, whether it is audible relative to the loudest frame."""
    levels = _frame_levels(samples)
    return np.asarray(levels >= _QUIET * levels.max())


def _starts(loop: Samples) -> np.ndarray:
    """Return the audible frames from which the sound goes on strongly, so that no excerpt opens on a dying echo."""
    power, audible = np.square(_frame_levels(loop)), np.flatnonzero(_loud_frames(loop))
    ahead = power.take(audible[:, None] + np.arange(_OPENING), mode="wrap").sum(axis=1)
    return np.asarray(audible[ahead >= _STRONG * ahead.max()])


@lru_cache(maxsize=16)
def _loop(file: Path, modified: int) -> Samples:
    """Return a recording as a loop: long silences are removed, and the end fades into the start.

    `modified` is the file's modification time, and serves only as part of the cache key.
    """
    try:
        samples = audio.decode(file.read_bytes())
    except InputError as error:
        raise ModelError(f"{file} {error}") from error
    keep = np.convolve(_loud_frames(samples), np.ones(2 * _PAUSE + 1))[_PAUSE:-_PAUSE] > 0
    samples = (samples - samples.mean())[np.repeat(keep, _FRAME)[: len(samples)]]
    overlap = min(_CROSS_FADE, len(samples) // 4)
    angle, end = np.linspace(0, np.pi / 2, overlap), len(samples) - overlap
    return np.concatenate([samples[:overlap] * np.sin(angle) + samples[end:] * np.cos(angle), samples[overlap:end]])


def excerpt(files: Sequence[Path], seconds: float, seed: int) -> Samples:
    """Return a random recording from `files`, started at an audible point and looped to last `seconds`."""
    rng = np.random.default_rng(seed)
    file = files[int(rng.integers(len(files)))]
    loop = _loop(file, file.stat().st_mtime_ns)
    start = _FRAME * rng.choice(_starts(loop))
    return np.asarray(loop[(start + np.arange(round(seconds * RATE))) % len(loop)])


class Options(Record):
    licence: Text | None = None
    """The licence of the recordings, with any attribution that it requires. It is shown on the split's card."""


def _credits(name: str, files: list[Path], licence: str | None) -> tuple[Credit, ...]:
    """Return a credit for each work. A file whose author the folder does not list is credited by its name."""
    folder = Path(name).expanduser()
    listed = labels.read_credits(folder, files)
    credits = (
        listed.get(file) or Credit(source=file.relative_to(folder).as_posix(), licence=licence or _NOT_STATED)
        for file in files
    )
    return in_order(credits)


class Recordings(Batching):
    roles = ("sound",)
    version = "9a4e61f07c2b"
    options = Options

    @classmethod
    def prepare(cls, spec: ModelSpec, assets: frozenset[str]) -> Prepared:
        if not spec.name:
            raise UsageError("the recordings backend needs a folder of recordings; set its name")
        folder, licence = read_folder(spec.name), Options.model_validate(spec.options).licence
        files = [file for served in folder.served.values() for file in served]
        credits = _credits(spec.name, files, licence)
        unlisted = f" Recordings without a row in the table are not used: {folder.unlisted}." if folder.unlisted else ""
        card = ModelCard(
            backend=spec.backend,
            name=card_name(spec.name),
            revision=folder.revision,
            licence=licence or ", ".join(sorted({credit.licence for credit in credits})),
            note=f"Background sounds are looped excerpts of {len(files)} recordings.{unlisted}",
        )
        return Prepared(
            card=card, memory=300_000_000, labels=frozenset(folder.served), credits=credits, code=cls.code_version()
        )

    def load(self) -> None:
        assert self.spec.name
        self._folder = read_folder(self.spec.name)
        if self._folder.revision != self.card.revision:
            raise ModelError(f"{self.spec.name} has changed since the job checked it; give every node the same files")

    def run(self, requests: Sequence[SoundRequest]) -> list[Clip]:
        sounds = (excerpt(self._files_of(request.sound), request.seconds, request.seed) for request in requests)
        return [Clip(wav=audio.encode(sound)) for sound in sounds]

    def _files_of(self, sound: Sound) -> list[Path]:
        served = self._folder.served
        if not (files := [file for label in classes_of(sound, served) for file in served[label]]):
            raise ModelError(f"there is no recording of {sound.id}; add one to {self.spec.name}")
        return files
