"""Whatever format a photo or a clip was saved in, every model gets the same thing."""

import base64
import io

import numpy as np
import pytest
import soundfile
from PIL import Image
from saved import CLIPS, PHOTOS, QUARTERS, clip, looks_right, photo, sounds_right

from cueforge.audit.checks.media import _clip_error, _picture_error
from cueforge.configs.model import ModelSpec, Roles
from cueforge.evaluate.perception.edges import close_ups
from cueforge.models import protocols as p
from cueforge.models.common import audio, photos, windows
from cueforge.models.common.openai_blocks import message
from cueforge.models.endpoints import gemini
from cueforge.models.endpoints import media as openai_media
from cueforge.models.images import cutouts
from cueforge.models.registry import prepare
from cueforge.models.sounds import recordings
from cueforge.schemas.errors import InputError

every_photo, every_clip = pytest.mark.parametrize("name", PHOTOS), pytest.mark.parametrize("name", CLIPS)


def sent(kind, data):
    """What an OpenAI-compatible server, vLLM and Gemini get: a MIME type and a file."""
    shown = p.Shown(kind=kind, media=p.Media.of(data))
    [block] = message(p.Turn(role="user", text="", shown=(shown,)), "audio_url")["content"]
    mime, _, text = block[block["type"]]["url"].removeprefix("data:").partition(";base64,")
    assert gemini._part(shown)["inlineData"] == {"mimeType": mime, "data": text}
    return mime, base64.b64decode(text)


@every_photo
def test_a_photo_is_upright_and_on_white_for_every_model(name):
    data = photo(*PHOTOS[name])
    mime, file = sent("image", data)
    image = Image.open(io.BytesIO(file))
    assert (mime, dict(image.getexif()), looks_right(image)) == (image.get_format_mimetype(), {}, True)
    assert mime in ("image/jpeg", "image/png")
    assert looks_right(photos.decode_rgb(data))
    corners = [tile.getpixel((16, y)) for y in (8, 24) for tile in windows.tiles(p.Media.of(data))]
    assert np.allclose(corners, QUARTERS, atol=12)
    assert {Image.open(io.BytesIO(one)).mode for one in close_ups(data, 2)} == {"RGB"}
    assert _picture_error(data, []) is None


def test_a_plain_photo_and_a_plain_clip_are_sent_as_they_are():
    Image.new("RGBA", (4, 4), "red").save(opaque := io.BytesIO(), "PNG")
    for kind, data in (("image", photo()), ("image", photo("JPEG")), ("image", opaque.getvalue()), ("audio", clip())):
        assert sent(kind, data)[1] == data


def test_sixteen_bits_of_grey_are_not_clipped_to_white():
    Image.fromarray(np.full((4, 4), 100 * 257, np.uint16)).save(file := io.BytesIO(), "PNG")
    assert Image.open(io.BytesIO(sent("image", file.getvalue())[1])).getpixel((1, 1)) == (100, 100, 100)


def test_the_audit_judges_a_picture_as_models_see_it():
    def fault(pixels):
        Image.fromarray(pixels).save(file := io.BytesIO(), "PNG")
        return _picture_error(file.getvalue(), [])

    ink, hidden = np.zeros((2, 8, 8, 4), np.uint8)
    ink[:4, :, 3] = hidden[:4, :, 0] = 255
    assert (fault(ink), fault(hidden)) == (None, "the picture is flat")


@every_clip
def test_a_clip_is_mono_at_one_rate_for_every_model(name):
    data = clip(*CLIPS[name])
    mime, file = sent("audio", data)
    samples, rate = soundfile.read(io.BytesIO(file))
    assert (mime, rate, soundfile.info(io.BytesIO(file)).subtype) == ("audio/wav", 16_000, "PCM_16")
    assert sounds_right(samples) and sounds_right(audio.decode(data))
    assert openai_media.transcribe(p.TranscribeRequest(audio=p.Media.of(data), language="en")).files[0][1][1] == file
    assert _clip_error(data, []) is None


def test_an_mp3_may_begin_with_tags():
    tags = b"ID3\3\0\0\0\0\1\0" + bytes(128)
    assert sounds_right(audio.decode(tags + clip(*CLIPS["stereo MP3"])))


def test_samples_that_are_no_numbers_are_refused():
    soundfile.write(file := io.BytesIO(), np.array([0, np.nan]), 8000, "FLOAT", format="WAV")
    with pytest.raises(InputError, match="no numbers"):
        audio.decode(file.getvalue())


@every_clip
def test_a_recording_may_be_of_any_kind(tmp_path, name):
    (tmp_path / f"Rain.{CLIPS[name][0]}").write_bytes(clip(*CLIPS[name]))
    (tmp_path / "__MACOSX").mkdir()
    assert sounds_right(recordings.excerpt(recordings.read_folder(str(tmp_path)).served["rain"], 1, 0))


@every_photo
def test_a_cutout_may_be_of_any_kind_and_the_card_counts_the_opaque(tmp_path, name):
    kind, mode, _ = PHOTOS[name]
    (file := tmp_path / f"Flag.{kind}").write_bytes(photo(*PHOTOS[name]))
    image = cutouts.read(file)
    assert looks_right(Image.alpha_composite(Image.new("RGBA", image.size, "white"), image))
    spec = ModelSpec(backend="collage", name=str(tmp_path), options={"openmoji": True})
    prepared = prepare(Roles(draw=spec), ["draw"], frozenset({"flag", "1f6b2"}))["draw"].prepared
    assert (prepared.cannot, "1 of the folder's 1" in prepared.card.note) == (set(), mode in ("RGB", "CMYK"))


@pytest.mark.parametrize(("encoding", "height"), [("utf-8-sig", 2), ("utf-16", 2), ("utf-8", 1000)])
def test_an_svg_may_have_any_encoding_and_keeps_its_shape(tmp_path, encoding, height):
    svg = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 {height}"><rect width="1" height="{height}"/></svg>'
    (tmp_path / "a.svg").write_text(f'<?xml version="1.0" encoding="{encoding}"?>\r\n{svg}', encoding)
    assert cutouts.read(tmp_path / "a.svg").size == (max(1, 840 // height), 840)
