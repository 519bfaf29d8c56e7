"""Sounds from a folder of recordings."""

import asyncio
import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
import soundfile
from backends import fill, ready, tone, wav
from hypothesis import given
from hypothesis import strategies as st

from cueforge.models import protocols as p
from cueforge.models.common import audio
from cueforge.models.common.audio import RATE
from cueforge.models.registry import in_process
from cueforge.models.sounds import recordings
from cueforge.schemas.records.catalog import Sound


def pitch(samples):
    return np.abs(np.fft.rfft(samples)).argmax() * RATE / len(samples)


def test_the_seed_picks_among_the_served_recordings_only(tmp_path):
    hertz = {f"001 - Dog bark/{index}.wav": 200 * index for index in range(1, 7)}
    fill(tmp_path, {name: wav(one) for name, one in hertz.items()} | {"SOURCE.md": b""})
    soundfile.write(tmp_path / "Sea_Waves.flac", np.stack([tone(3000, rate=44100)] * 2, axis=1), 44100)
    model = ready("sound", "recordings", tmp_path, {"dog-bark", "sea_waves", "rain"}, licence="CC BY 3.0")
    assert (model.prepared.labels, model.prepared.card.licence) == ({"dog-bark", "sea-waves"}, "CC BY 3.0")
    assert {credit.licence for credit in model.prepared.credits} == {"CC BY 3.0"} and len(model.prepared.credits) == 4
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
    with pytest.raises(p.ModelError, match="has changed since"):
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


def test_an_excerpt_does_not_open_on_a_dying_echo(tmp_path):
    bang = tone(310, 4) * np.logspace(0, -1.5, 4 * RATE)
    file = fill(tmp_path, {"a.wav": audio.encode(bang)}) / "a.wav"
    assert min(audio.level(recordings.excerpt([file], 0.5, seed)) for seed in range(30)) > 0.25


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


@pytest.mark.slow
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
