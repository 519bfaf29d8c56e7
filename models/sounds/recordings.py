"""Background sounds from a folder of recordings, half of which are held out to train a verifier."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import numpy as np

from cueforge.configs.model import ModelSpec
from cueforge.models.backend import Prepared
from cueforge.models.common import audio, folders
from cueforge.models.common.audio import RATE, Samples
from cueforge.models.common.batching import Batching
from cueforge.models.protocols import Clip, ModelError, SoundRequest
from cueforge.schemas.base import Record, Text, sha256
from cueforge.schemas.errors import InputError, UsageError
from cueforge.schemas.io.media import mono_blocks, open_clip
from cueforge.schemas.records.manifest import ModelCard

_ENDINGS = (".wav", ".flac", ".ogg", ".opus", ".mp3", ".aiff", ".aif")
# Formats that cannot be decoded here. They cause an error, since skipping them would exclude a sound silently.
_UNSUPPORTED_ENDINGS = (".m4a", ".aac", ".wma", ".amr")
_TAKE = re.compile(r"[-_ ]([a-z]|take[-_ ]?\d+)$")
_SILENCE = 1e-4
_FRAME = RATE // 20
_QUIET = 0.03  # as a fraction of the loudest frame's level
_PAUSE = 8  # quiet frames kept on each side of a loud one, so that ticks and barks keep their rhythm
_CROSS_FADE = RATE // 10


def sound_id(name: str) -> str:
    """Return the sound id for a file or folder name. `001 - Dog bark` and `Dog_Bark` both give dog-bark."""
    return "-".join(re.findall(r"[a-z0-9]+", re.sub(r"^\d+ - ", "", name).lower()))


def card_name(folder: str) -> str:
    """Return the name that a split's card gives to this folder's recordings."""
    return f"recordings from {folders.title(folder)}"


def missing_sounds(assets: frozenset[str], sounds: Iterable[str]) -> frozenset[str]:
    """Return the assets whose sound id is not among `sounds`."""
    known = set(sounds)
    return frozenset(asset for asset in assets if sound_id(asset) not in known)


def _files(path: Path) -> list[Path]:
    if path.is_dir():
        return [file for entry in folders.entries(path, "recordings") for file in _files(entry)]
    return [path] if path.suffix.lower() in (*_ENDINGS, *_UNSUPPORTED_ENDINGS) else []


def _sources(path: Path) -> list[list[Path]]:
    """Return a sound's files, grouped by the recording that they were cut from. Groups are ordered by name hash."""
    sources: dict[str, list[Path]] = {}
    for entry in folders.entries(path, "recordings") if path.is_dir() else [path]:
        if files := _files(entry):
            name = entry.name if entry.is_dir() else _TAKE.sub("", entry.stem.lower())
            sources.setdefault(name, []).extend(files)
    return [sources[name] for name in sorted(sources, key=lambda name: sha256(name.encode(errors="replace")))]


def _check_audible(file: Path) -> None:
    with folders.errors_naming(file), open_clip(folders.contents(file)) as clip:
        audible = max((np.abs(block).max() for block in mono_blocks(clip)), default=0) > _SILENCE
    if not audible:
        raise UsageError(f"{file} is silent; replace or remove it")


@dataclass(frozen=True)
class Folder:
    """A folder's files by sound id. No source recording, and no copy of a file, is both served and held out."""

    served: dict[str, list[Path]]
    held_out: dict[str, list[Path]]
    """The files for training the verifier. A sound with only one source recording has no entry."""
    revision: str


def read_folder(name: str) -> Folder:
    """Check a folder's recordings and divide them in two halves. Raise UsageError for a bad file or layout."""
    paths: dict[str, Path] = {}
    served, unserved = {}, {}
    for path in folders.entries(name, "recordings"):
        if not (sources := _sources(path)):
            if path.is_dir():
                raise UsageError(f"{path} holds no recordings; add files that end in {', '.join(_ENDINGS)}")
            continue
        if not (sound := sound_id(path.name if path.is_dir() else path.stem)):
            raise UsageError(f"{path} names no sound; name it by the sound's id in the catalog")
        if paths.setdefault(sound, path) != path:
            raise UsageError(f"{paths[sound]} and {path} are both the sound {sound}; put them in one subfolder")
        served[sound] = [file for source in sources[::2] for file in source]
        unserved[sound] = sources[1::2]
    if not served:
        raise UsageError(f"{name} holds no recordings; give it a subfolder or an audio file for each sound")
    files = [file for path in paths.values() for file in _files(path)]
    revision = folders.revision(name, files)
    for file in files:
        _check_audible(file)
    served_hashes = {sha256(file.read_bytes()) for sound_files in served.values() for file in sound_files}
    held_out: dict[str, list[Path]] = {}
    for sound, sources in unserved.items():
        for source in sources:
            if served_hashes.isdisjoint(sha256(file.read_bytes()) for file in source):
                held_out.setdefault(sound, []).extend(source)
    return Folder(served, held_out, revision)


def probe_knows(name: str, revision: str | None, sounds: frozenset[str]) -> bool:
    """Return whether a probe trained on this folder knows a split's sounds, given their ids and card revision."""
    folder = read_folder(name)
    return folder.revision == revision and not missing_sounds(sounds, folder.held_out)


def _loud_frames(samples: Samples) -> np.ndarray:
    """Return, for each frame, whether it is audible relative to the loudest frame."""
    levels = np.pad(samples, (0, -len(samples) % _FRAME)).reshape(-1, _FRAME).std(axis=1)
    return np.asarray(levels >= _QUIET * levels.max())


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
    start = _FRAME * rng.choice(np.flatnonzero(_loud_frames(loop)))
    return np.asarray(loop[(start + np.arange(round(seconds * RATE))) % len(loop)])


class Options(Record):
    licence: Text | None = None
    """The licence of the recordings, with any attribution that it requires. It is shown on the split's card."""


class Recordings(Batching):
    roles = ("sound",)
    version = "3c505325d572"
    options = Options

    @classmethod
    def prepare(cls, spec: ModelSpec, assets: frozenset[str]) -> Prepared:
        if not spec.name:
            raise UsageError("the recordings backend needs a folder of recordings; set its name")
        folder = read_folder(spec.name)
        card = ModelCard(
            backend=spec.backend,
            name=card_name(spec.name),
            revision=folder.revision,
            licence=Options.model_validate(spec.options).licence or "not stated",
            note=f"Background sounds are looped excerpts of {sum(map(len, folder.served.values()))} recordings.",
        )
        cannot = missing_sounds(assets, folder.served)
        return Prepared(card=card, memory=300_000_000, cannot=cannot, code=cls.code_version())

    def load(self) -> None:
        assert self.spec.name
        self._folder = read_folder(self.spec.name)
        if self._folder.revision != self.card.revision:
            raise ModelError(f"{self.spec.name} has changed since the job checked it; give every node the same files")

    def run(self, requests: Sequence[SoundRequest]) -> list[Clip]:
        served = self._folder.served
        if missing := missing_sounds(frozenset(request.sound.id for request in requests), served):
            raise ModelError(f"there is no recording of {min(missing)}; add one to {self.spec.name}")
        sounds = (excerpt(served[sound_id(request.sound.id)], request.seconds, request.seed) for request in requests)
        return [Clip(wav=audio.encode(sound)) for sound in sounds]
