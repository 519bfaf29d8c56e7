"""Fetching the public sets of photographs and recordings, as folders that the backends take."""

import csv
import hashlib
import re
import shutil
import zipfile
import zlib
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path

import ijson
from filelock import FileLock, Timeout

from cueforge.formats.common.download import download
from cueforge.schemas.errors import CueforgeError, InputError, UsageError
from cueforge.schemas.limits import MB

_MOST = 2000 * MB  # of an archive, and of the files taken from it. The largest real one has under half of that


@dataclass(frozen=True)
class Archive:
    host: str
    path: str
    members: Mapping[str, str]
    """For each pattern of names in the archive, their place in the folder. No other member is extracted."""
    sha256: str | None = None


@dataclass(frozen=True)
class PublicSet:
    role: str
    """The role whose backend takes the folder."""
    archives: tuple[Archive, ...]
    listed: Callable[[Path], list[Path]]
    """Return the media files that a folder's labels name."""
    count: int
    """The documented number of media files."""
    size: str
    licence: str


def _photos(folder: Path) -> list[Path]:
    with (folder / "instances.json").open("rb") as file:
        return [folder / "images" / name for name in ijson.items(file, "images.item.file_name")]


def _recordings(folder: Path) -> list[Path]:
    (folder / "LICENSE").stat()  # it names each recording's author
    with (folder / "meta" / "esc50.csv").open(encoding="utf-8", newline="") as file:
        return [folder / "audio" / row["filename"] for row in csv.DictReader(file, restval="")]


# This host's certificate is for another name, so HTTPS fails. The checksums vouch for the files instead.
_COCO = "http://images.cocodataset.org"
SETS = {
    "coco": PublicSet(
        role="draw",
        archives=(
            Archive(
                _COCO,
                "annotations/annotations_trainval2017.zip",
                {r"annotations/instances_val2017\.json": "instances.json"},
                "113a836d90195ee1f884e704da6304dfaaecff1f023f49b6ca93c4aaae470268",
            ),
            Archive(
                _COCO,
                "zips/val2017.zip",
                {r"val2017/(\d+\.jpg)": r"images/\1"},
                "4f7e2ccb2866ec5041993c9cf2a952bbed69647b115d0f74da7ce8f4bef82f05",
            ),
        ),
        listed=_photos,
        count=5000,
        size="1.1 GB",
        licence="The annotations are CC BY 4.0, by the COCO Consortium. Each photograph is from Flickr and has its own "
        "licence, which instances.json gives; many forbid commercial use or derived works.",
    ),
    "esc-50": PublicSet(
        role="sound",
        archives=(
            Archive(
                "https://github.com",
                "karolpiczak/ESC-50/archive/master.zip",
                {r"ESC-50-master/(audio/[\w-]+\.wav|meta/esc50\.csv|LICENSE)": r"\1"},
            ),
        ),
        listed=_recordings,
        count=2000,
        size="0.6 GB",
        licence="CC BY-NC 3.0, for non-commercial use only. Collected by Karol J. Piczak from Freesound; LICENSE gives "
        "each recording's author and licence.",
    ),
}


def _extract(archive: Archive, file: Path, folder: Path) -> None:
    """Copy the archive's wanted members, as plain files. Reading a member checks its CRC."""
    if archive.sha256:
        with file.open("rb") as stream:
            if (found := hashlib.file_digest(stream, "sha256").hexdigest()) != archive.sha256:
                raise InputError(f"its SHA-256 is {found}, not {archive.sha256}")
    with zipfile.ZipFile(file) as contents:
        wanted = {
            folder / match.expand(place): member
            for member in contents.infolist()
            for pattern, place in archive.members.items()
            if (match := re.fullmatch(pattern, member.filename))
        }
        if sum(member.file_size for member in wanted.values()) > _MOST:
            raise InputError("its files are far larger than they should be")
        for target, member in wanted.items():
            target.parent.mkdir(parents=True, exist_ok=True)
            with contents.open(member) as source, target.open("wb") as copy:
                shutil.copyfileobj(source, copy)


def _fault(public: PublicSet, folder: Path) -> str | None:
    """Return how a folder differs from the documented set, or None if it does not."""
    try:
        files = set(public.listed(folder))
    except (FileNotFoundError, NotADirectoryError) as error:
        return f"it lacks {Path(error.filename).name}"
    except (KeyError, TypeError, ValueError, csv.Error, ijson.JSONError):
        return "its labels cannot be read"
    if len(files) != public.count:
        return f"its labels name {len(files)} files, not {public.count}"
    missing = sorted(file.name for file in files if not file.is_file())
    return f"it lacks {len(missing)} of its files, such as {missing[0]}" if missing else None


def _build(public: PublicSet, work: Path, mirror: str | None, log: Callable[[str], None]) -> Path:
    """Download and extract a set in `work`, where the downloads of an earlier try may be. Return its folder."""
    folder = work / "extracted"
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    for archive in public.archives:
        url, file = f"{(mirror or archive.host).rstrip('/')}/{archive.path}", work / Path(archive.path).name
        log(f"fetching {url}")
        download(url, file, _MOST)
        try:
            _extract(archive, file, folder)
        except (InputError, zipfile.BadZipFile, zlib.error, EOFError, RuntimeError) as error:
            file.unlink()
            raise CueforgeError(f"{url} is damaged or has changed ({error}). Repeat the command to retry.") from error
    if fault := _fault(public, folder):
        shutil.rmtree(work)
        raise CueforgeError(f"the download is not the documented set: {fault}. Give another --mirror.")
    return folder


def fetch(name: str, out: Path, mirror: str | None, log: Callable[[str], None]) -> Path:
    """Fetch and check a set, and return its folder in `out`. The folder appears only when it is complete.

    A folder that is already there is checked, and never changed.
    """
    public, folder, work = SETS[name], out / name, out / f".{name}.download"
    out.mkdir(parents=True, exist_ok=True)
    try:
        with FileLock(out / f".{name}.lock", blocking=False):
            if not folder.exists():
                log(f"{name}: about {public.size} to download")
                _build(public, work, mirror, log).rename(folder)
            elif fault := _fault(public, folder):
                raise UsageError(f"{folder} is not the whole of {name}: {fault}. Remove it, or give another --out.")
            shutil.rmtree(work, ignore_errors=True)
    except Timeout as error:
        raise UsageError(f"another command is fetching {name} into {out}; wait for it to end.") from error
    return folder
