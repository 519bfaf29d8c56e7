"""Text, dates, photos and clips as people's tools save them."""

import io

import numpy as np
import soundfile
from hypothesis import strategies as st
from PIL import ExifTags, Image

ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
SAVERS = st.builds(
    lambda encoding, end: lambda text: text.replace("\n", end).encode(encoding),
    st.sampled_from(ENCODINGS),
    st.sampled_from(["\n", "\r\n", "\r"]),
)
PLAIN_DAYS = [
    "%Y-%m-%d",
    "%Y/%m/%d (%a)",
    "%Y.%m.%d",
    "%Y%m%d",
    "%Y年%m月%d日",
    "%d %B, %Y",
    "%A, %b %d, %Y",
    "%d-%b-%Y",
]
DAY_FIRST, MONTH_FIRST = ["%d/%m/%Y", "%d.%m.%Y"], ["%m/%d/%Y", "%m-%d-%Y"]

# The quarters of the photo, as it is meant to be seen: the last is transparent where a format can say so.
QUARTERS = [(200, 0, 0), (0, 200, 0), (0, 0, 200), (255, 255, 255)]
SIZE = 64, 32
# What undoes each EXIF orientation.
_STORED = {3: Image.Transpose.ROTATE_180, 5: Image.Transpose.TRANSPOSE, 6: Image.Transpose.ROTATE_90}
PHOTOS = {
    "turned JPEG": ("JPEG", "RGB", 6),
    "mirrored JPEG": ("JPEG", "RGB", 5),
    "CMYK JPEG": ("JPEG", "CMYK", 1),
    "WebP": ("WEBP", "RGB", 1),
    "turned RGBA WebP": ("WEBP", "RGBA", 6),
    "RGBA PNG": ("PNG", "RGBA", 1),
    "turned PNG": ("PNG", "RGB", 3),
    "palette PNG": ("PNG", "P", 1),
    "GIF": ("GIF", "RGBA", 1),
    "BMP": ("BMP", "RGB", 1),
    "turned TIFF": ("TIFF", "RGB", 6),
    "turned AVIF": ("AVIF", "RGB", 6),
}
CLIPS = {
    "stereo MP3": ("MP3", None, 44_100, 2),
    "24-bit stereo WAV": ("WAV", "PCM_24", 48_000, 2),
    "float WAV": ("WAV", "FLOAT", 16_000, 1),
    "telephone WAV": ("WAV", "ULAW", 8_000, 1),
    "surround FLAC": ("FLAC", None, 96_000, 6),
    "Ogg": ("OGG", "VORBIS", 22_050, 2),
    "Opus": ("OGG", "OPUS", 48_000, 1),
    "AIFF at an odd rate": ("AIFF", None, 11_127, 1),
}


def photo(kind="PNG", mode="RGB", orientation=1):
    image, (width, height) = Image.new("RGBA", SIZE), SIZE
    for index, colour in enumerate(QUARTERS[: 3 if mode in ("RGBA", "P") else 4]):
        left, top = index % 2 * width // 2, index // 2 * height // 2
        image.paste(colour, (left, top, left + width // 2, top + height // 2))
    options = {"quality": 95} if kind != "TIFF" else {}
    if orientation > 1:
        image, options["exif"] = image.transpose(_STORED[orientation]), Image.Exif()
        options["exif"][ExifTags.Base.Orientation] = orientation
    image.convert(mode).save(file := io.BytesIO(), kind, **options)
    return file.getvalue()


def looks_right(image):
    """To a reader that knows nothing of EXIF or transparency."""
    seen = [
        image.convert("RGB").getpixel((image.width * x // 4, image.height * y // 4)) for y in (1, 3) for x in (1, 3)
    ]
    return image.width == 2 * image.height and np.allclose(seen, QUARTERS, atol=12)


def clip(kind="WAV", subtype=None, rate=16_000, channels=1):
    """One second of 440 Hz, in the last channel only."""
    samples = np.zeros((rate, channels))
    samples[:, -1] = 0.5 * np.sin(2 * np.pi * 440 * np.arange(rate) / rate)
    soundfile.write(file := io.BytesIO(), samples, rate, subtype, format=kind)
    return file.getvalue()


def sounds_right(samples):
    """To a reader that takes it for mono at 16 kHz."""
    pitch = np.abs(np.fft.rfft(samples)).argmax() * 16_000 / len(samples)
    return samples.ndim == 1 and abs(len(samples) - 16_000) < 800 and abs(pitch - 440) < 3
