"""A split's photos and clips, for a browser."""

import io
from pathlib import Path, PurePosixPath

from PIL import Image

from cueforge.models.common import audio, photos
from cueforge.schemas.io.store import Store
from cueforge.schemas.records.history import Modality
from cueforge.schemas.split import PUBLIC
from cueforge.viewer.server import Content

# The file types that are served unchanged. None of them can hold code that a browser would run.
_AS_STORED = {f".{name}": f"image/{name}" for name in ("jpeg", "png", "webp", "avif", "gif", "bmp")}
_AS_STORED |= {f".{name}": f"audio/{name}" for name in ("wav", "flac", "ogg")}
_AS_STORED |= {".jpg": "image/jpeg", ".mp3": "audio/mpeg", ".opus": "audio/ogg"}
_CONVERTED: dict[str, Modality] = {".tif": "image", ".tiff": "image", ".aif": "audio", ".aiff": "audio"}


def is_inside(split: Store, path: str) -> bool:
    """Return whether a medium's path is a file in the split's public folder, and no link leads out of that folder."""
    name = f"{PUBLIC}/{path}"
    if not path.startswith("media/") or "\0" in path or not all(part.strip(".") for part in path.split("/")):
        return False
    if split.local and not Path(split.locate(name)).resolve().is_relative_to(Path(split.url).resolve() / PUBLIC):
        return False
    return split.is_file(name)


def without_metadata(split: Store, path: str, kind: Modality) -> Content | None:
    """Return a medium with only the pixels or samples that a model gets, since file metadata may hold a label."""
    if not is_inside(split, path):
        return None
    data = split.read(f"{PUBLIC}/{path}")
    if kind == "audio":
        return Content(audio.encode(audio.decode(data)), "audio/wav")
    image, file = photos.decode_rgb(data), io.BytesIO()
    Image.frombytes(image.mode, image.size, image.tobytes()).save(file, "PNG", compress_level=1)
    return Content(file.getvalue(), "image/png")


def playable(split: Store, path: str) -> Content | None:
    """Return a medium as it is stored if browsers support its format, and otherwise converted.

    Return None if the file's type or path is not served.
    """
    suffix = PurePosixPath(path).suffix.lower()
    if suffix in _CONVERTED:
        return without_metadata(split, path, _CONVERTED[suffix])
    if suffix in _AS_STORED and is_inside(split, path):
        return Content(split.read(f"{PUBLIC}/{path}"), _AS_STORED[suffix])
    return None
