"""Folders of the user's own cut-outs and recordings."""

import asyncio
import io

import pytest
from backends import fill, ready, wav
from PIL import Image

from cueforge.models import protocols as p
from cueforge.models.registry import in_process
from cueforge.schemas.errors import UsageError
from cueforge.schemas.records.catalog import Place, Thing

SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><rect width="4" height="8" fill="#00f"/></svg>'


def picture(colour, kind="PNG", mode="RGBA"):
    image = Image.new("RGBA", (60, 60))
    image.paste(colour, (20, 10, 40, 50))
    image.convert(mode).save(file := io.BytesIO(), kind, lossless=True)
    return file.getvalue()


@pytest.mark.parametrize(
    ("role", "backend", "name", "data"),
    [("draw", "collage", "{}.png", picture), ("sound", "recordings", "{}/a.wav", lambda colour: wav(99 * len(colour)))],
)
def test_a_revision_follows_the_files_and_their_names_but_not_the_folder(tmp_path, role, backend, name, data):
    versions = [("one", "red"), ("one", "red"), ("one", "blue"), ("two", "red")]
    first, moved, edited, renamed = (
        ready(role, backend, fill(tmp_path / str(index), {name.format(stem): data(colour)})).prepared.card.revision
        for index, (stem, colour) in enumerate(versions)
    )
    assert first == moved and len({first, edited, renamed}) == 3


@pytest.mark.parametrize(
    ("backend", "files", "says"),
    [
        ("collage", {}, "media cannot be read as a folder"),
        ("collage", {"a.txt": b""}, "holds no cut-outs"),
        ("collage", {"a.png": picture("red")[:70]}, "a.png does not decode"),
        ("collage", {"a.svg": b"<svg"}, "a.svg cannot be read"),
        ("collage", {"a.heic": b"ftypheic"}, "a.heic does not decode.*convert it"),
        ("collage", {"a.png": picture((0, 0, 0, 0))}, "a.png is wholly transparent"),
        ("collage", {"a.png": picture("red"), "a.svg": SVG.encode()}, "both the cut-out a"),
        ("recordings", {}, "media cannot be read as a folder"),
        ("recordings", {"a.txt": b""}, "media holds no recordings"),
        ("recordings", {"rain/a.txt": b""}, "rain holds no recordings"),
        ("recordings", {"rain.m4a": b"ftyp", "bees.wav": wav(300)}, "rain.m4a does not decode.*convert it"),
        ("recordings", {"rain/a.wav": b"words"}, "a.wav does not decode"),
        ("recordings", {"rain.wav": wav(0)}, "rain.wav is silent"),
        ("recordings", {"---.wav": wav(300)}, "names no sound"),
        ("recordings", {"rain.wav": wav(300), "02 - Rain/a.wav": wav(400)}, "both the sound rain"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_folder_is_refused_before_any_work(tmp_path, backend, files, says):
    with pytest.raises(UsageError, match=says):
        ready("draw" if backend == "collage" else "sound", backend, fill(tmp_path / "media", files))


def test_settings_that_need_a_folder_are_refused_without_one():
    with pytest.raises(UsageError, match="set name to the folder"):
        ready("draw", "collage", None, licence="CC0")
    with pytest.raises(UsageError, match="needs a folder of recordings"):
        ready("sound", "recordings", None)


def test_cutouts_come_from_the_folder_and_only_on_request_from_openmoji(tmp_path):
    files = {"mug.png": picture("red"), "2602.WEBP": picture("lime", "WEBP"), "box.svg": SVG.encode()}
    fill(tmp_path, files | {"coal.png": picture("black"), "notes.txt": b"", "._mug.png": b""})
    assets = {"mug", "box", "2602", "1F6B2", "nothing"}
    own = ready("draw", "collage", tmp_path, assets, licence="CC0")
    mixed = ready("draw", "collage", tmp_path, assets, openmoji=True)
    assert (own.prepared.cannot, mixed.prepared.cannot) == ({"1F6B2", "nothing"}, {"nothing"})
    assert own.prepared.card.licence == "CC0"
    assert "not stated" in mixed.prepared.card.licence and "CC BY-SA" in mixed.prepared.card.licence
    assert str(tmp_path) not in own.prepared.card.model_dump_json()

    def drawn(model, cutout, tint=None):
        request = p.DrawRequest(
            place=Place(id="park", phrase="in a park", backdrop="park"),
            subject=Thing(name="it", cutout=cutout, tint=tint),
            seed=0,
        )
        made = asyncio.run(in_process({"draw": model}).draw(request))
        image, box = Image.open(io.BytesIO(made.jpeg)), made.subject
        return image.getpixel(((box.left + box.right) / 2 * image.width, (box.top + box.bottom) / 2 * image.height))

    for cutout, colour in {"mug": (255, 0, 0), "2602": (0, 255, 0), "box": (0, 0, 255)}.items():
        assert drawn(mixed, cutout) == pytest.approx(colour, abs=4)
    assert drawn(own, "coal", "#ff00ff") == pytest.approx((255, 0, 255), abs=4)
    assert drawn(mixed, "1F6B2")
    with pytest.raises(p.ModelError, match="no cut-out 1F6B2"):
        drawn(own, "1F6B2")
