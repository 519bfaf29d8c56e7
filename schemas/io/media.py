"""Opening pictures and clips. The header is checked against the limits before anything is decoded."""

import io
from collections.abc import Iterator, Sized
from contextlib import contextmanager
from typing import TYPE_CHECKING

from cueforge.schemas import limits
from cueforge.schemas.errors import InputError

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray
    from PIL import Image
    from soundfile import SoundFile

_PICTURES = ("JPEG", "PNG", "WebP", "AVIF", "GIF", "BMP", "TIFF")
_FORMATS = {"image": ", ".join(_PICTURES), "audio": "WAV, FLAC, Ogg, Opus, MP3, AIFF"}
_SUFFIXES = {"jpeg": "jpg", "mpo": "jpg", "wavex": "wav"}
_BLOCK = 1 << 20  # samples


@contextmanager
def _decoding(kind: str) -> Iterator[None]:
    try:
        yield
    except (InputError, MemoryError):
        raise
    except Exception as error:  # decoders raise almost any exception on damaged input
        raise InputError(
            f"does not decode as {kind}; restore it (with Git LFS, if it is a pointer), "
            f"or convert it to one of {_FORMATS[kind]}"
        ) from error


@contextmanager
def open_image(data: bytes) -> Iterator["Image.Image"]:
    """Open an image as it is stored, without decoding its pixels. An error inside the block becomes `InputError`."""
    from PIL import Image

    over = f"more than the limit of {limits.PIXELS // 10**6} million pixels; scale it down"
    with _decoding("image"):
        try:
            image = Image.open(io.BytesIO(data), formats=[name.upper() for name in _PICTURES])
        except Image.DecompressionBombError as error:
            raise InputError(f"has {over}") from error
        if image.width * image.height > limits.PIXELS:
            raise InputError(f"is {image.width} by {image.height}, {over}")
        yield image


@contextmanager
def open_clip(data: bytes) -> Iterator["SoundFile"]:
    """Open a clip without decoding its samples. An error inside the block becomes `InputError`."""
    from soundfile import SoundFile

    with _decoding("audio"), SoundFile(io.BytesIO(data)) as clip:
        if clip.frames > 60 * limits.MINUTES * clip.samplerate:
            raise InputError(f"lasts longer than the limit of {limits.MINUTES} minutes; cut it")
        if clip.samplerate > limits.HERTZ:
            raise InputError(f"has a sample rate above the limit of {limits.HERTZ // 1000} kHz; resample it")
        if clip.frames * clip.channels > limits.SAMPLES:
            raise InputError(
                f"has more than the limit of {limits.SAMPLES // 10**6} million samples; cut or resample it"
            )
        yield clip


def mono_blocks(clip: "SoundFile") -> Iterator["NDArray[np.float32]"]:
    """Yield the mean of the channels, block by block. An MP3 file may have fewer samples than its header says."""
    import numpy as np

    while len(block := clip.read(_BLOCK // clip.channels, dtype="float32", always_2d=True)):
        if not np.isfinite(block).all():
            raise InputError("has samples that are no numbers (NaN or infinite); export it again")
        yield block.mean(axis=1)


def _any_blocks(clip: "SoundFile") -> Iterator[Sized]:
    """Yield the clip's samples in blocks. Integer (PCM) samples skip the check for NaN and infinity."""
    if clip.subtype.startswith("PCM"):
        while block := clip.buffer_read(_BLOCK // clip.channels, "int16"):
            yield block
    else:
        yield from mono_blocks(clip)


def suffix(data: bytes, kind: str) -> str:
    """Return the file extension for the data's format. The content decides, so no part of the original name is kept."""
    with open_image(data) if kind == "image" else open_clip(data) as medium:
        name = str(medium.format).lower()
    return _SUFFIXES.get(name, name)


def check(data: bytes, kind: str) -> None:
    """Decode the whole image or clip, and raise `InputError` if it is damaged or exceeds the limits."""
    if kind == "image":
        with open_image(data) as image:
            image.draft("L", (1, 1))  # every block of a JPEG is still read, but gives only one grey pixel
            image.load()
    else:
        with open_clip(data) as clip:
            if not sum(map(len, _any_blocks(clip))):
                raise InputError("does not decode as audio, since it has no samples; restore it")
