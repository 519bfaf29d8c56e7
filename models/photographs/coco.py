"""Reading a folder in COCO's format: images/ and instances.json. The file is streamed, and no image is decoded."""

import os
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath
from typing import Annotated, Any, Literal, TypeVar
from urllib.parse import unquote, urlsplit

import ijson
from PIL import Image
from pydantic import BaseModel, ConfigDict, Field, ValidationError

from cueforge.models.common import folders
from cueforge.models.common.photos import decode_rgb
from cueforge.models.common.weights import file_hash
from cueforge.models.photographs.classes import class_of
from cueforge.models.photographs.masks import Outline, Rect, outline_of
from cueforge.schemas.base import fingerprint, sha256
from cueforge.schemas.errors import InputError, UsageError
from cueforge.schemas.io.syntax import NOT_UNICODE, open_text
from cueforge.schemas.records.gold import Credit

NOT_STATED = "not stated"
_NO_DERIVATIVES = re.compile(r"no[\W_]*deriv|(?<![a-z])nd(?![a-z])|all[\W_]+rights[\W_]+reserved", re.IGNORECASE)
_CREATIVE_COMMONS = re.compile(r"creativecommons\.org/licenses/([a-z-]+)/(\d\.\d)")
_HASHED_TAIL = 4096  # bytes of each image; reading all of a large set would take minutes


class _Entry(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True, allow_inf_nan=False)


class _Licence(_Entry):
    id: str
    name: str | None = None
    url: str | None = None

    @property
    def title(self) -> str:
        if found := _CREATIVE_COMMONS.search(self.url or ""):
            return f"CC {found[1].upper()} {found[2]}"
        return (self.name or "").strip() or (self.url or "").strip()


class _Category(_Entry):
    id: str
    name: str


class _Image(_Entry):
    id: str
    width: Annotated[int, Field(gt=0)]
    height: Annotated[int, Field(gt=0)]
    file_name: str | None = None
    coco_url: str | None = None
    flickr_url: str | None = None
    license: str | None = None
    author: str | None = None


class _Annotation(_Entry):
    image_id: str
    category_id: str
    segmentation: list[Any] | dict[str, Any] | None = None
    bbox: tuple[float, float, float, float] | tuple[()] | None = None
    iscrowd: bool | None = None


Entry = TypeVar("Entry", bound=_Entry)


@dataclass(frozen=True, slots=True, eq=False)
class Instance:
    """A labelled object in a photograph."""

    label: str
    box: Rect
    outline: Outline | None
    """None if the annotation has only a box."""
    crowd: bool

    @property
    def width(self) -> float:
        return self.box[2] - self.box[0]

    @property
    def height(self) -> float:
        return self.box[3] - self.box[1]


@dataclass(frozen=True, slots=True, eq=False)
class Photo:
    file: Path
    size: tuple[int, int]
    """The width and height to which the labels refer. The file may be a scaled copy."""
    credit: Credit
    instances: list[Instance] = field(default_factory=list)

    @property
    def part(self) -> Literal["dev", "test"]:
        return "dev" if int(sha256(self.file.name.encode()), 16) % 2 else "test"

    def holds_whole(self, instance: Instance) -> bool:
        """Return whether the instance is clear of the photograph's borders."""
        (left, top, right, bottom), (width, height) = instance.box, self.size
        return min(left, top, width - right, height - bottom) > 0.006 * max(self.size)

    def open(self) -> Image.Image:
        """Decode the photograph, upright. Raise InputError if it is damaged, or unlike its labels in shape."""
        image = decode_rgb(folders.contents(self.file))
        if abs(image.width / image.height * self.size[1] / self.size[0] - 1) > 0.02:
            raise InputError(f"is {image.width} by {image.height} when upright, unlike its labels")
        return image if image.size == self.size else image.resize(self.size, Image.Resampling.LANCZOS)


@dataclass(frozen=True)
class Folder:
    photos: list[Photo] = field(compare=False)
    left_out: Counter[str] = field(compare=False)
    """How many photographs and annotations are not used, by reason."""
    revision: str
    origin: tuple[Path, bool, str | None]
    """The folder's path, and the options that it was read with."""


def _entries(file: Path, key: str, schema: type[Entry]) -> Iterator[Entry]:
    """Yield the checked entries of one of the file's lists."""
    with folders.errors_naming(file), file.open("rb") as stream, open_text(stream) as text:
        chunks = ijson.from_iter(iter(lambda: text.read(1 << 16).encode(), b""))
        try:
            for index, entry in enumerate(ijson.items(chunks, f"{key}.item", use_float=True)):
                try:
                    yield schema.model_validate(entry)
                except ValidationError as invalid:
                    error = invalid.errors()[0]
                    path = "/".join(map(str, (key, index, *error["loc"][:1])))
                    raise InputError(f"at /{path}: {error['msg']}") from invalid
        except UnicodeError as error:
            raise InputError(NOT_UNICODE) from error
        except ijson.JSONError as error:
            raise InputError(f"is not valid JSON ({str(error).splitlines()[0]})") from error


def _by_id(file: Path, key: str, schema: type[Entry]) -> dict[str, Entry]:
    found: dict[str, Entry] = {}
    for entry in _entries(file, key, schema):
        if found.setdefault(name := vars(entry)["id"], entry) != entry:
            raise UsageError(f"{file} has two {key} with the id {name}; give each its own")
    return found


def _file_of(image: _Image, images: Path) -> Path | None:
    """Return an image's file, or None if it is missing. No name leads out of the folder.

    Labelling tools write paths of their own machine, so leading folders are dropped until the name is found.
    """
    name = image.file_name or unquote(urlsplit(image.coco_url or "").path)
    steps = [step for step in PurePosixPath(name.replace("\\", "/")).parts if step.strip("/")]
    if ".." in steps:
        steps = steps[len(steps) - steps[::-1].index("..") :]
    files = (images.joinpath(*steps[start:]) for start in range(len(steps)))
    return next(filter(os.path.isfile, files), None)  # Path.is_file raises an error for a name that is too long


def _tail_hash(file: Path) -> tuple[int, str]:
    with folders.errors_naming(file), file.open("rb") as stream:
        stream.seek(max(0, (size := file.stat().st_size) - _HASHED_TAIL))
        return size, sha256(stream.read())


def _instance(annotation: _Annotation, label: str, size: tuple[int, int]) -> Instance | None:
    if outline := outline_of(annotation.segmentation, size):
        left, top, right, bottom = outline.bounds()
    elif annotation.bbox:
        left, top, width, height = annotation.bbox
        right, bottom = left + width, top + height
    else:
        return None
    box = max(left, 0), max(top, 0), min(right, size[0]), min(bottom, size[1])
    return Instance(label, box, outline, bool(annotation.iscrowd)) if box[0] < box[2] and box[1] < box[3] else None


def read_folder(name: str, *, any_licence: bool = False, licence: str | None = None) -> Folder:
    """Return a folder's photographs with their labels. `licence` is for those that state none.

    Raise UsageError for a bad layout or file.
    """
    folder = Path(name).expanduser()
    file, images = folder / "instances.json", folder / "images"
    if not (file.is_file() and images.is_dir()):
        raise UsageError(f"{name} is not a folder with images/ and instances.json; give one in COCO's format")
    listed, licences = _by_id(file, "images", _Image), _by_id(file, "licenses", _Licence)
    labels = {key: class_of(category.name) for key, category in _by_id(file, "categories", _Category).items()}
    if not (listed and labels):
        raise UsageError(f"{file} lists no {'categories' if listed else 'images'}; export it in COCO's format")
    photos: dict[str, Photo] = {}
    left_out, forbidden = Counter[str](), set()
    for key, image in listed.items():
        terms = licences.get(image.license or "", _Licence(id=""))
        title = terms.title if terms.title.casefold() not in ("", "unknown") else licence or NOT_STATED
        if not any_licence and _NO_DERIVATIVES.search(f"{title} {terms.name} {terms.url}"):
            left_out["photos whose licence forbids derived works"] += 1
            forbidden.add(key)
        elif found := _file_of(image, images):
            source = image.flickr_url or image.coco_url or found.relative_to(images).as_posix()
            credit = Credit(source=source, licence=title, author=(image.author or "").strip() or None)
            photos[key] = Photo(found, (image.width, image.height), credit)
        else:
            left_out["photos that are not in images/"] += 1
    if shared := [path for path, count in Counter(photo.file for photo in photos.values()).items() if count > 1]:
        raise UsageError(f"{file} has two images that are both {shared[0]}; give each a file of its own")
    if not photos:
        advice = "set options.any_licence if you may edit them" if forbidden else "check each file_name"
        raise UsageError(f"{name} has no photo to use ({counted(left_out)}); {advice}")
    for index, annotation in enumerate(_entries(file, "annotations", _Annotation)):
        if annotation.category_id not in labels:
            raise UsageError(f"{file} at /annotations/{index}: there is no category {annotation.category_id}")
        if photo := photos.get(annotation.image_id):
            try:
                instance = _instance(annotation, labels[annotation.category_id], photo.size)
            except (ValueError, TypeError, OverflowError) as error:
                raise UsageError(f"{file} at /annotations/{index}: the segmentation is malformed ({error})") from error
            if instance:
                photo.instances.append(instance)
            else:
                left_out["annotations with no area"] += 1
        elif annotation.image_id not in forbidden:
            left_out["annotations whose photo is missing"] += 1
    ordered = sorted(photos.values(), key=lambda photo: photo.file)
    revision = fingerprint(file_hash(file), [_tail_hash(photo.file) for photo in ordered])[:40]
    return Folder(ordered, left_out, revision, (folder.resolve(), any_licence, licence))


def counted(counts: Counter[str]) -> str:
    return "; ".join(f"{reason}: {count:,}" for reason, count in sorted(counts.items()))
