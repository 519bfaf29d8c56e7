"""A split's photos and clips, for a browser."""

import io
from pathlib import Path, PurePosixPath

from PIL import Image, ImageOps

from cueforge.models import audio
from cueforge.schemas.history import Medium
from cueforge.schemas.split import PUBLIC
from cueforge.schemas.store import Store
from cueforge.viewer.server import Response

# Nothing that a browser would run.
_KINDS = {f".{name}": f"image/{name}" for name in ("jpeg", "png", "webp", "gif", "bmp")} | {".jpg": "image/jpeg"}
_KINDS |= {f".{name}": f"audio/{name}" for name in ("wav", "flac", "ogg")} | {".mp3": "audio/mpeg"}


def as_stored(split: Store, path: str) -> Response | None:
    """`path` is a medium's. It is refused if it leads out of the split's public folder, through a link too."""
    name, kind = f"{PUBLIC}/{path}", _KINDS.get(PurePosixPath(path).suffix.lower())
    if not kind or not path.startswith("media/") or not all(part.strip(".") for part in path.split("/")):
        return None
    if split.local and not Path(split.locate(name)).resolve().is_relative_to(Path(split.url).resolve() / PUBLIC):
        return None
    return Response(split.read(name), kind) if split.is_file(name) else None


def stripped(split: Store, medium: Medium) -> Response | None:
    """Its pixels or samples alone, since a file's tags may hold a label."""
    if not (stored := as_stored(split, medium.path or "")):
        return None
    if medium.kind == "audio":
        return Response(audio.encode(audio.decode(stored.body)), "audio/wav")
    upright = ImageOps.exif_transpose(Image.open(io.BytesIO(stored.body))).convert("RGBA")
    Image.frombytes("RGBA", upright.size, upright.tobytes()).save(file := io.BytesIO(), "PNG", compress_level=1)
    return Response(file.getvalue(), "image/png")
