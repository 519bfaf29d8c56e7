"""A photo as every model gets it: upright, in RGB, and on white where it was transparent."""

import io

import numpy as np
from PIL import ExifTags, Image, ImageOps

from cueforge.schemas.media import open_image

# MPO is a phone's JPEG with more frames.
_TAKEN_EVERYWHERE = {"JPEG": "image/jpeg", "MPO": "image/jpeg", "PNG": "image/png"}


def upright(data: bytes, enough: int | None = None) -> Image.Image:
    """In RGB, or in RGBA if it can be transparent. A JPEG may be decoded smaller, down to sides of `enough`."""
    with open_image(data) as image:
        if enough:
            image.draft("RGB", (enough, enough))
        ImageOps.exif_transpose(image, in_place=True)
        if image.mode.startswith("I;16"):  # which a conversion would clip to white
            return Image.fromarray((np.asarray(image) >> 8).astype(np.uint8)).convert("RGB")
        return image.convert("RGBA" if image.has_transparency_data else "RGB")


def opened(data: bytes, enough: int | None = None) -> Image.Image:
    if (image := upright(data, enough)).mode == "RGB":
        return image
    white = Image.new("RGB", image.size, "white")
    white.paste(image, mask=image)
    return white


def as_jpeg(image: Image.Image) -> bytes:
    """Only the pixels: a generator's metadata can hold the prompt, and with it the answer."""
    file = io.BytesIO()
    Image.frombytes("RGB", image.size, image.convert("RGB").tobytes()).save(file, "JPEG", quality=90)
    return file.getvalue()


def _is_plain(image: Image.Image, data: bytes) -> bool:
    # To look for a PNG's EXIF is to decode it.
    if (image.format != "PNG" or b"eXIf" in data) and image.getexif().get(ExifTags.Base.Orientation, 1) != 1:
        return False
    if image.mode == "RGBA":
        return image.getchannel("A").getextrema()[0] == 255
    return image.mode in ("RGB", "L", "P") and not image.has_transparency_data


def portable(data: bytes) -> tuple[str, bytes]:
    """A MIME type and a file to send. Servers differ on rotation, transparency and formats, so none is left to them."""
    with open_image(data) as image:
        if (kind := _TAKEN_EVERYWHERE.get(str(image.format))) and _is_plain(image, data):
            return kind, data
    return "image/jpeg", as_jpeg(opened(data))
