"""Inputs past each limit are rejected by a process that has far less memory than reading them would take."""

import io
import json
import os
import struct
import subprocess
import sys
import zlib

import numpy as np
import pyarrow
import pytest
import soundfile
from handmade import handmade
from published import CLIP, FILE, HAYSTACK, PHOTO, data_set, longmemeval, png, put
from pyarrow import parquet
from running import ROOT

from cueforge.formats.common import stream
from cueforge.formats.importing import import_split
from cueforge.formats.opening import validate_any
from cueforge.schemas import limits, load_split, validate
from cueforge.schemas.base import sha256
from cueforge.schemas.errors import InputError
from cueforge.schemas.io.store import Store

# Each line of the input is a reader and a path. It may take 400 MB beyond what its imports took.
CAPPED = """
import json, resource, sys
import psutil, soundfile, PIL.Image
from cueforge.configs.loading import load_config as config
from cueforge.configs.model import Generate
from cueforge.factory.catalog.loading import load_catalog as catalog
from cueforge.factory.planning.people import load_personas
from cueforge.formats.importing import import_split
from cueforge.models.images import cutouts as own
from cueforge.models.sounds.recordings import read_folder as recordings
from cueforge.schemas.errors import CueforgeError

def personas(path): load_personas(Generate(personas=path))
def foreign(path): import_split(path, path + ".split")
def cutouts(path): list(map(own.read, own.files_in(path).values()))

resource.setrlimit(resource.RLIMIT_AS, [psutil.Process().memory_info().vms + 400 * 10**6] * 2)
for line in sys.stdin:
    reader, path = json.loads(line)
    try:
        globals()[reader](path)
        print("accepted", flush=True)
    except (CueforgeError, MemoryError) as error:
        print(type(error).__name__, json.dumps(str(error)), flush=True)
"""
ITEM = json.dumps(longmemeval()[0]).encode()


def laughs(first="[x, x, x, x, x, x, x, x, x]", form="[{}]"):
    lines = [f"a{n}: &a{n} {form.format(', '.join([f'*a{n - 1}'] * 9))}" for n in range(1, 12)]
    return "\n".join([f"a0: &a0 {first}", *lines]).encode()


def huge_png(side):
    """Its header says that it is this large."""
    header = b"IHDR" + struct.pack(">II", side, side) + png(1)[24:29]
    return png(1)[:12] + header + struct.pack(">I", zlib.crc32(header)) + png(1)[33:]


def long_flac(seconds, rate, channels=1):
    """Likewise: 36 bits of its header are the number of frames."""
    soundfile.write(file := io.BytesIO(), np.zeros((100, channels)), rate, format="FLAC")
    data = file.getvalue()
    return data[:18] + (int.from_bytes(data[18:26]) >> 36 << 36 | seconds * rate).to_bytes(8) + data[26:]


def fast_wav():
    soundfile.write(file := io.BytesIO(), np.zeros(100), 2**30 - 1, format="WAV")
    return file.getvalue()


SPARSE = 3 * 10**9
MEDIA = {
    "pixels": ("a.png", lambda: huge_png(9000), "9000 by 9000, more than the limit of 80 million pixels"),
    "billions of pixels": ("a.png", lambda: huge_png(90_000), "limit of 80 million pixels"),
    "large picture": ("a.png", SPARSE, "limit of 256 MB"),
    "hours": ("a.flac", lambda: long_flac(36_000, 48_000), "limit of 20 minutes"),
    "samples": ("a.flac", lambda: long_flac(1100, 192_000, 8), "limit of 120 million samples"),
    "rate": ("a.wav", fast_wav, "limit of 768 kHz"),
    "large clip": ("a.wav", SPARSE, "limit of 256 MB"),
}
CASES = {
    **{f"large {one}": (one, "a.yaml", SPARSE, "limit of 64 MB") for one in ("config", "catalog", "personas")},
    **{
        f"aliases in {one}": (one, "a.yaml", laughs, "aliases expanded, the file has more than the limit")
        for one in ("config", "catalog", "personas")
    },
    "merges": ("config", "a.yaml", lambda: laughs("{x: 1}", "{{<<: [{}]}}"), "aliases expanded"),
    "aliases of a text": ("config", "a.yaml", lambda: laughs("x" * 10**6), "expanded, the file is larger"),
    "deep YAML": ("catalog", "a.yaml", lambda: b"- " * 10**6, "limit of 64 levels"),
    "deep JSON": ("personas", "a.json", lambda: b"[" * 10**5, "limit of 64 levels"),
    "many lines": ("personas", "a.txt", lambda: b"ab\n" * 10**7, "limit of 1,000,000"),
    "wide line": ("personas", "a.jsonl", lambda: b"[" + b"[]," * 10**7, "line 1: has more than the limit"),
    "large history": ("foreign", FILE, SPARSE, "limit of 64 MB"),
    "wide history": ("foreign", FILE, lambda: b"[" + b"[]," * 10**7, "limit of 1,000,000"),
    "wide item": ("foreign", "a.json", lambda: b"[" + ITEM + b",[" + b"[]," * 10**7, "at /1: has more than the limit"),
    "deep item": ("foreign", "a.json", lambda: b"[" + ITEM + b"," + b"[" * 10**7, "at /1: is nested deeper"),
    "long text": ("foreign", "a.json", lambda: b"[" + ITEM + b',"' + b"x" * 70 * 10**6, "at /1: is larger than"),
    "errors": (
        "foreign",
        "a.json",
        lambda: ITEM.replace(b's": [[', b's": [[' + b"0," * 400_000),
        "0/999: must be an object",
    ),
}


@pytest.fixture(scope="module")
def capped():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", CAPPED], text=True, **pipes) as process:

        def said(reader, path):
            print(json.dumps([reader, str(path)]), file=process.stdin, flush=True)
            return process.stdout.readline()

        yield said


def make(root, name, content):
    file = put(root, name, b"" if content is SPARSE else content())
    if content is SPARSE:
        os.truncate(file, SPARSE)
    return file


# These must read up to the real limit, which takes a second or more each.
SLOW = "many lines", "wide line", "wide history", "wide item", "long text", "errors"


@pytest.mark.parametrize(
    "case", [pytest.param(case, marks=pytest.mark.slow) if case in SLOW else case for case in CASES]
)
def test_a_document_past_a_limit_is_rejected(capped, tmp_path, case):
    reader, name, content, words = CASES[case]
    said = capped(reader, file := make(tmp_path, name, content))
    file.unlink()
    assert file.name in said and words in said


@pytest.mark.parametrize("case", MEDIA)
def test_a_medium_past_a_limit_is_rejected_wherever_it_comes_in(capped, tmp_path, case):
    name, content, words = MEDIA[case]
    reader, imported = ("cutouts", PHOTO) if name.endswith("png") else ("recordings", CLIP)
    own, root = make(tmp_path / "own", name, content), data_set(tmp_path / "set")
    import_split(root, split := tmp_path / "split")
    stored = next(
        one for one in load_split(split).users[0].media() if one.sha256 == sha256((root / imported).read_bytes())
    )
    files = own, make(root, imported, content), make(split / "public", stored.path, content)
    said = capped(reader, own.parent), capped("foreign", root), str(validate(split).errors[-1])
    for file, one in zip(files, said, strict=True):
        file.unlink()
        assert file.name in one and words in one


def test_the_limits_hold_for_each_item_and_not_for_a_streamed_file(tmp_path, monkeypatch):
    monkeypatch.setattr(stream, "DOCUMENT", limits.Bounds(2 * len(ITEM), 100, 6))
    monkeypatch.setattr(stream, "_CHUNK", 100)
    items = [longmemeval()[0] | {"question_id": str(number)} for number in range(20)]
    parquet.write_table(pyarrow.Table.from_pylist(items), tmp_path / "a.parquet")
    for file in (put(tmp_path, "a.json", json.dumps({"data": items}).encode()), tmp_path / "a.parquet"):
        found = validate_any(file)
        assert (found.errors, found.counts["users"]) == ((), 20)


@pytest.mark.parametrize(
    ("item", "words"), [([[]] * 200, "has more than"), ("x" * 10**5, "is larger")], ids=["wide", "long"]
)
def test_a_streamed_item_has_limits(tmp_path, monkeypatch, item, words):
    monkeypatch.setattr(stream, "DOCUMENT", limits.Bounds(10**4, 100, 64))
    monkeypatch.setattr(stream, "_CHUNK", 100)
    [error] = validate_any(put(tmp_path, "a.json", [longmemeval()[0], item])).errors
    assert error.pointer == "/1" and words in error.message


@pytest.mark.parametrize(
    ("change", "rows", "words"),
    [
        ({"question": "x" * 10**5}, 1, "is larger"),
        ({"question": "x" * 10**5}, 40, "is larger"),
        ({"answer_session_ids": [""] * 200}, 1, "has more"),
    ],
)
def test_a_parquet_row_has_limits_too(tmp_path, monkeypatch, change, rows, words):
    monkeypatch.setattr(stream, "DOCUMENT", limits.Bounds(10**4, 100, 64))
    first = longmemeval()[0]
    table = pyarrow.Table.from_pylist([first | change] + [first | {HAYSTACK: [[], []]}] * (rows - 1))
    parquet.write_table(table, tmp_path / "a.parquet")
    [fault] = validate_any(tmp_path / "a.parquet").errors
    assert f"has an item that {words}" in fault.message


def test_a_file_in_an_object_store_is_measured_before_it_is_read():
    (store := Store("memory://limits")).write("a", b"1234")
    assert store.read_within("a", 4) == b"1234"
    with pytest.raises(InputError, match="larger than the limit"):
        store.read_within("a", 3)


def test_the_manual_states_the_limits():
    page = (ROOT / "docs/reference/inputs.md").read_text(encoding="utf-8")
    for size, values, levels in (limits.DOCUMENT, limits.WRITTEN):
        assert f"{size // limits.MB} MB, {values:,} keys and values, {levels} levels" in page
    assert f"{limits.MEDIUM_SIZE // limits.MB} MB, {limits.PIXELS // 10**6} million pixels" in page
    assert f"{limits.MINUTES} minutes, {limits.SAMPLES // 10**6} million samples" in page
    assert f"{limits.HERTZ // 1000} kHz" in page


def test_an_outsize_file_of_a_split_is_not_read(tmp_path, monkeypatch):
    file = handmade(tmp_path, users=1) / "public/users/u0/dialogues.json"
    os.truncate(file, limits.WRITTEN.size + 1)
    read, names = Store.read, []
    monkeypatch.setattr(Store, "read", lambda self, name="": names.append(name) or read(self, name))
    (fault,) = validate(tmp_path).errors
    assert "256 MB" in fault.message and names and fault.file not in names
