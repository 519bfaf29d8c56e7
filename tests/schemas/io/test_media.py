"""`check` decodes less than a reader of the medium does, and must still come to the same verdict."""

import io
from random import Random

import numpy as np
import pytest
import soundfile
from PIL import Image

from cueforge.schemas.errors import InputError
from cueforge.schemas.io.media import check, mono_blocks, open_clip, open_image


def picture(name, mode="RGB", **options):
    file, grain = io.BytesIO(), np.random.default_rng(0).integers(0, 255, (48, 64, 3), np.uint8)
    Image.fromarray(grain).convert(mode).save(file, name, **options)
    return "image", file.getvalue()


def clip(name, subtype, channels=1):
    file, noise = io.BytesIO(), np.random.default_rng(0).uniform(-0.5, 0.5, (6000, channels))
    soundfile.write(file, noise, 16000, subtype, format=name)
    return "audio", file.getvalue()


MEDIA = {
    "jpeg": picture("JPEG"),
    "progressive": picture("JPEG", progressive=True),
    "cmyk": picture("JPEG", "CMYK"),
    "png": picture("PNG"),
    "wav": clip("WAV", "PCM_16"),
    "stereo": clip("WAV", "PCM_24", 2),
    "float": clip("WAV", "FLOAT"),
    "flac": clip("FLAC", "PCM_16"),
}


def decode_whole(data, kind):
    with open_image(data) if kind == "image" else open_clip(data) as medium:
        if kind == "image":
            medium.load()
        elif not list(mono_blocks(medium)):
            raise InputError("has no samples")


def passes(read, data, kind):
    try:
        read(data, kind)
    except InputError:
        return False
    return True


def damaged(data, rng):
    at = rng.randrange(rng.choice((60, 700, len(data))))
    patch = rng.choice((rng.randbytes(3), b"\xff" * 8, bytes(8)))
    return rng.choice((data[:at], data[:at] + patch + data[at + len(patch) :]))


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("name", MEDIA)
def test_a_damaged_medium_gets_the_verdict_of_a_whole_decoding(name):
    (kind, data), rng = MEDIA[name], Random(0)
    cases = [data, *(damaged(data, rng) for _ in range(300))]
    verdicts = [passes(check, case, kind) for case in cases]
    assert verdicts == [passes(decode_whole, case, kind) for case in cases]
    assert verdicts[0] and not all(verdicts)
