"""Folders of the user's own cut-outs and recordings, and the probe that is trained on the latter."""

import asyncio
import io
import os
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
import soundfile
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from cueforge.configs.model import ModelSpec, Roles
from cueforge.models import protocols as p
from cueforge.models.common import audio
from cueforge.models.common.audio import RATE
from cueforge.models.registry import in_process, prepare
from cueforge.models.sounds import recordings
from cueforge.models.speech.piper_voices import Speakers
from cueforge.schemas.errors import UsageError
from cueforge.schemas.records.catalog import Sound, Thing

SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><rect width="4" height="8" fill="#00f"/></svg>'


def ready(role, backend, name, assets=(), **options):
    spec = ModelSpec(backend=backend, name=name and str(name), options=options)
    return prepare(Roles(**{role: spec}), [role], frozenset(assets))[role]


def picture(colour, kind="PNG", mode="RGBA"):
    image = Image.new("RGBA", (60, 60))
    image.paste(colour, (20, 10, 40, 50))
    image.convert(mode).save(file := io.BytesIO(), kind, lossless=True)
    return file.getvalue()


def tone(hertz, seconds=1.0, rate=RATE):
    return 0.5 * np.sin(2 * np.pi * hertz * np.arange(round(seconds * rate)) / rate)


def wav(hertz):
    return audio.encode(tone(hertz))


def pitch(samples):
    return np.abs(np.fft.rfft(samples)).argmax() * RATE / len(samples)


def fill(folder, files):
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)
    return folder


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
        request = p.DrawRequest(place="park", subject=Thing(name="it", cutout=cutout, tint=tint), seed=0)
        made = asyncio.run(in_process({"draw": model}).draw(request))
        image, box = Image.open(io.BytesIO(made.jpeg)), made.subject
        return image.getpixel(((box.left + box.right) / 2 * image.width, (box.top + box.bottom) / 2 * image.height))

    for cutout, colour in {"mug": (255, 0, 0), "2602": (0, 255, 0), "box": (0, 0, 255)}.items():
        assert drawn(mixed, cutout) == pytest.approx(colour, abs=4)
    assert drawn(own, "coal", "#ff00ff") == pytest.approx((255, 0, 255), abs=4)
    assert drawn(mixed, "1F6B2")
    with pytest.raises(p.ModelError, match="no cut-out 1F6B2"):
        drawn(own, "1F6B2")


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
        ("recordings", {"雨.wav": wav(300)}, "names no sound"),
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


def test_the_seed_picks_among_the_served_recordings_only(tmp_path):
    hertz = {f"001 - Dog bark/{index}.wav": 200 * index for index in range(1, 7)}
    fill(tmp_path, {name: wav(one) for name, one in hertz.items()} | {"SOURCE.md": b""})
    soundfile.write(tmp_path / "Sea_Waves.flac", np.stack([tone(3000, rate=44100)] * 2, axis=1), 44100)
    model = ready("sound", "recordings", tmp_path, {"dog-bark", "sea_waves", "rain"}, licence="CC BY 3.0")
    assert (model.prepared.cannot, model.prepared.card.licence) == ({"rain"}, "CC BY 3.0")
    backend = in_process({"sound": model}).sound

    def clip(sound, seed):
        request = p.SoundRequest(sound=Sound(id=sound, name="it"), seconds=2.5, seed=seed)
        return audio.decode(asyncio.run(backend(request)).wav)

    served = recordings.read_folder(str(tmp_path)).served["dog-bark"]
    heard = {round(pitch(clip("dog-bark", seed)), -2) for seed in range(12)}
    assert heard == {200 * int(file.stem) for file in served} and len(heard) == 3
    assert pitch(clip("sea_waves", 0)) == pytest.approx(3000, abs=2)
    assert np.array_equal(clip("dog-bark", 1), clip("dog-bark", 1))
    with pytest.raises(p.ModelError, match="no recording of rain"):
        clip("rain", 0)


def test_a_folder_that_changed_since_the_check_is_not_served(tmp_path):
    model = ready("sound", "recordings", fill(tmp_path, {"rain.wav": wav(300)}))
    fill(tmp_path, {"rain.wav": wav(400)})
    with pytest.raises(p.ModelError, match="differs here"):
        asyncio.run(
            in_process({"sound": model}).sound(p.SoundRequest(sound=Sound(id="rain", name="x"), seconds=1, seed=0))
        )


@given(st.floats(0.02, 2), st.floats(0, 4), st.floats(0, 4), st.floats(0.3, 9), st.integers(0, 2**31))
def test_an_excerpt_has_the_length_asked_and_no_long_silence(tmp_path_factory, length, before, after, seconds, seed):
    padded = np.pad(tone(310, length), (int(before * RATE), int(after * RATE)))
    file = fill(tmp_path_factory.mktemp("one"), {"a.wav": audio.encode(padded)}) / "a.wav"
    excerpt = recordings.excerpt([file], seconds, seed)
    audible = np.flatnonzero(np.abs(excerpt) > 0.01)
    assert len(excerpt) == round(seconds * RATE)
    assert audible[0] < 0.05 * RATE and np.diff([*audible, len(excerpt)]).max() < RATE


def test_a_loop_has_no_click_and_the_seed_moves_its_start(tmp_path):
    cut_at_a_peak = tone(100, 0.5025)
    file = fill(tmp_path, {"a.wav": audio.encode(cut_at_a_peak)}) / "a.wav"
    assert np.abs(np.diff(recordings.excerpt([file], 3, 0))).max() < 0.06
    assert len({recordings.excerpt([file], 1, seed).tobytes() for seed in range(6)}) > 2


def test_takes_and_copies_of_a_served_recording_are_never_held_out(tmp_path):
    names = [f"rain/{name}.wav" for name in ("1-7-A", "1-7-B", "1-8-A", "1-8-B", "x", "x_take2", "y/1", "y/2")]
    copies = {"bees/1.wav": wav(50), "bees/2.wav": wav(50), "gong.wav": wav(60)}
    fill(tmp_path, {name: wav(100 * index) for index, name in enumerate(names, 1)} | copies)
    folder = recordings.read_folder(str(tmp_path))
    assert folder.held_out.keys() == {"rain"}
    served, held_out = (
        {names.index(file.relative_to(tmp_path).as_posix()) // 2 for file in side["rain"]}
        for side in (folder.served, folder.held_out)
    )
    assert len(served) == len(held_out) == 2 and not served & held_out


def test_esc_10_is_divided_by_source_recording():
    if not (source := Path(os.environ.get("CUEFORGE_SHARED", "unset"), "data", "esc-10")).is_dir():
        pytest.skip("set CUEFORGE_SHARED to a folder that has data/esc-10")
    folder = recordings.read_folder(str(source))
    served, held_out = (
        [file for files in side.values() for file in files] for side in (folder.served, folder.held_out)
    )
    assert len(served) + len(held_out) == 320
    assert len(folder.held_out) == 10 and {"dog-bark", "sea-waves", "clock-tick"} < folder.held_out.keys()
    assert not {file.stem.split("-")[1] for file in served} & {file.stem.split("-")[1] for file in held_out}


def test_recordings_need_only_the_base_install(tmp_path):
    code = (
        "import sys; from cueforge.models.sounds.recordings import *; "
        "excerpt(read_folder(sys.argv[1]).served['rain'], 1, 0); "
        "print(*{'torch', 'sklearn', 'transformers', 'huggingface_hub'} & sys.modules.keys())"
    )
    command = [sys.executable, "-c", code, fill(tmp_path, {"rain.wav": wav(300)})]
    assert subprocess.run(command, check=True, capture_output=True, text=True).stdout.strip() == ""


def test_the_probe_learns_the_held_out_recordings_once(tmp_path, monkeypatch):
    folder = fill(tmp_path / "sounds", {"Low hum/1.wav": wav(700), "gong.wav": wav(3000)})
    with pytest.raises(UsageError, match="no recording to spare"):
        ready("hear", "whisper", "openai/whisper-tiny", recordings=str(folder))
    fill(folder, {"Low hum/2.wav": wav(704)})
    model = ready("hear", "whisper", "openai/whisper-tiny", {"low-hum", "gong", "piano"}, recordings=str(folder))
    assert model.prepared.cannot == {"gong", "piano"}
    assert "knows only low-hum. It was trained on 1 recordings" in model.prepared.card.note
    made_by = ready("sound", "recordings", str(folder)).prepared.card
    assert model.prepared.knows_only == made_by.name
    assert recordings.probe_knows(str(folder), made_by.revision, frozenset({"low-hum"}))
    assert not recordings.probe_knows(str(folder), made_by.revision, frozenset({"low-hum", "gong"}))
    assert not recordings.probe_knows(str(folder), "of a folder with the same name", frozenset({"low-hum"}))

    # A murmur stands in for speech and few examples for many, to keep the training short.
    murmur, excerpt, learnt = tone(140, 2) * tone(2, 2), recordings.excerpt, []
    sides = recordings.read_folder(str(folder))
    clips = [audio.mix(murmur, excerpt(sides.served["low-hum"], 4, 0), -12), audio.pad(murmur)]
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.setattr(Speakers, "say", lambda *_, **__: murmur)
    monkeypatch.setattr("cueforge.models.speech.whisper._ON_RECORDINGS", {"examples": 4, "layers": 0, "shrinkage": 0.5})
    monkeypatch.setattr(recordings, "excerpt", lambda files, *rest: learnt.extend(files) or excerpt(files, *rest))

    def trained(model):
        learnt.clear()
        hear = in_process({"hear": model}).hear
        media = [p.Media.of(audio.encode(clip)) for clip in clips]
        for asked, names in [
            ({"closed_class": True}, ["low hum", None]),
            ({"sounds": (Sound(id="low-hum", name="a hum"),)}, ["a hum", None]),
            ({}, [None, None]),  # it cannot tell its sounds from others, and nobody checked these clips
        ]:
            assert [asyncio.run(hear(p.HearRequest(audio=one, **asked))).name for one in media] == names
        return set(learnt)

    assert trained(model) == set(sides.held_out["low-hum"])
    assert not trained(model)
    (cached,) = (tmp_path / "cache" / "cueforge").iterdir()
    cached.write_bytes(cached.read_bytes()[:500])
    assert trained(model)
    fill(folder, {"gong.wav": wav(3100)})
    with pytest.raises(p.ModelError, match="differ here"):
        trained(model)
    model = ready("hear", "whisper", "openai/whisper-tiny", recordings=str(folder))
    assert trained(model)
    shutil.rmtree(cached.parent)
    cached.parent.touch()  # a cache that cannot be written
    assert trained(model)
