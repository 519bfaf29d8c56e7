"""Photo decoding for all models: upright, in RGB, with transparent areas made white."""

import io

import numpy as np
from PIL import ExifTags, Image, ImageOps

from cueforge.schemas.io.media import open_image

# MPO is a JPEG with several frames, as phones write it.
_PORTABLE_FORMATS = {"JPEG": "image/jpeg", "MPO": "image/jpeg", "PNG": "image/png"}


def decode_upright(data: bytes, min_side: int | None = None) -> Image.Image:
    """Decode a photo and apply its EXIF rotation. Return it in RGB, or in RGBA if it can be transparent.

    A JPEG may be decoded at a smaller size, down to `min_side` pixels per side.
    """
    with open_image(data) as image:
        if min_side:
            image.draft("RGB", (min_side, min_side))
        ImageOps.exif_transpose(image, in_place=True)
        if image.mode.startswith("I;16"):  # a direct conversion would clip 16-bit values to white
            return Image.fromarray((np.asarray(image) >> 8).astype(np.uint8)).convert("RGB")
        return image.convert("RGBA" if image.has_transparency_data else "RGB")


def decode_rgb(data: bytes, min_side: int | None = None) -> Image.Image:
    """Decode a photo as `decode_upright` does, and return it in RGB with transparent areas made white."""
    image = decode_upright(data, min_side)
    if image.mode == "RGB":
        return image
    white = Image.new("RGB", image.size, "white")
    white.paste(image, mask=image)
    return white


def as_jpeg(image: Image.Image) -> bytes:
    """Encode an image as JPEG without metadata.

    A generator's metadata can hold the prompt, and so reveal the answer. Colour is not subsampled, so each block of 8
    by 8 pixels is encoded on its own.
    """
    file = io.BytesIO()
    Image.frombytes("RGB", image.size, image.convert("RGB").tobytes()).save(file, "JPEG", quality=90, subsampling=0)
    return file.getvalue()


def _is_upright_and_opaque(image: Image.Image, data: bytes) -> bool:
    # Reading a PNG's EXIF decodes the whole image, so first check that it has an EXIF chunk.
    if (image.format != "PNG" or b"eXIf" in data) and image.getexif().get(ExifTags.Base.Orientation, 1) != 1:
        return False
    if image.mode == "RGBA":
        return image.getchannel("A").getextrema()[0] == 255
    return image.mode in ("RGB", "L", "P") and not image.has_transparency_data


def portable(data: bytes) -> tuple[str, bytes]:
    """Return a MIME type and the bytes of a photo that every server reads in the same way.

    Servers differ in how they handle rotation, transparency and file formats, so these are resolved here.
    """
    with open_image(data) as image:
        if (kind := _PORTABLE_FORMATS.get(str(image.format))) and _is_upright_and_opaque(image, data):
            return kind, data
    return "image/jpeg", as_jpeg(decode_rgb(data))
