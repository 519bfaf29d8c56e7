"""`cueforge fetch`, against a loopback server with small archives. The real hosts are never contacted."""

import hashlib
import io
import json
import shlex
import threading
import zipfile
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from backends import ready, wav
from filelock import FileLock

from cueforge.cli.main import main
from cueforge.formats import fetching

LABELS, IMAGES = "/annotations/annotations_trainval2017.zip", "/zips/val2017.zip"
ESC = "/karolpiczak/ESC-50/archive/master.zip"
INSTANCES = json.dumps({"images": [{"file_name": "001.jpg"}, {"file_name": "002.jpg"}]})
RECORDINGS = {
    "meta/esc50.csv": "filename,fold,category,src_file\n1-7-A-0.wav,1,dog,7\n1-8-A-10.wav,1,rain,8\n",
    "LICENSE": "- [1-7-A.ogg]: clip derived from a.wav (http://example.org/7/) by Ann [CC0]\n",
    "audio/1-7-A-0.wav": wav(300),
    "audio/1-8-A-10.wav": wav(400),
}


def zipped(files, prefix=""):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, contents in files.items():
            archive.writestr(prefix + name, contents)
    return data.getvalue()


def esc(files):
    return zipped(files, "ESC-50-master/")


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        server = self.server
        server.seen.append((self.path, self.headers["Range"]))
        if self.path not in server.files:
            return self.send_error(404)
        start = int(self.headers["Range"][6:-1]) if self.headers["Range"] and server.ranges else 0
        if not (body := server.files[self.path][start:]):
            return self.send_error(416)
        self.send_response(206 if start else 200)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        return self.wfile.write(body[: server.cut_at])

    def log_message(self, *_):
        pass


@pytest.fixture
def server(monkeypatch):
    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    server.files = {
        LABELS: zipped({"annotations/instances_val2017.json": INSTANCES, "annotations/instances_train2017.json": ""}),
        IMAGES: zipped({"001.jpg": "one", "002.jpg": "two"}, "val2017/"),
        ESC: esc(RECORDINGS),
    }
    server.seen, server.ranges, server.cut_at = [], True, None
    for name, public in fetching.SETS.items():
        archives = tuple(
            replace(
                archive,
                host="http://127.0.0.1:1",  # in case --mirror were ignored
                sha256=archive.sha256 and hashlib.sha256(server.files[f"/{archive.path}"]).hexdigest(),
            )
            for archive in public.archives
        )
        monkeypatch.setitem(fetching.SETS, name, replace(public, archives=archives, count=2))
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    yield server
    server.shutdown()
    server.server_close()


@pytest.fixture
def out(tmp_path):
    return tmp_path / "my data"


@pytest.fixture
def fetch(server, out):
    return lambda *more: main(["fetch", "--out", str(out), "--mirror", f"http://127.0.0.1:{server.server_port}", *more])


def files(folder):
    return {file.relative_to(folder).as_posix() for file in folder.rglob("*") if file.is_file()}


def test_both_sets_are_fetched_once_and_the_next_command_is_printed(server, fetch, out, capsys):
    assert fetch() == 0
    printed = capsys.readouterr().out
    assert "CC BY 4.0" in printed and "CC BY-NC 3.0" in printed
    settings = {f"models.draw.name={out / 'coco'}", f"models.sound.name={out / 'esc-50'}"}
    assert settings < set(shlex.split(printed.splitlines()[-1]))
    assert files(out / "coco") == {"instances.json", "images/001.jpg", "images/002.jpg"}
    assert not list(out.glob("*.download"))
    prepared = ready("sound", "recordings", out / "esc-50").prepared
    assert prepared.labels == {"dog", "rain"} and "Ann" in {credit.author for credit in prepared.credits}
    assert fetch() == 0 and len(server.seen) == 3


@pytest.mark.parametrize("ranges", [True, False])
def test_an_interrupted_download_leaves_no_folder_and_continues(server, fetch, out, capsys, ranges):
    server.cut_at, server.ranges = 1000, ranges
    assert fetch("esc-50") == 1
    assert "Repeat the command" in capsys.readouterr().err and not (out / "esc-50").exists()
    server.cut_at = None
    assert fetch("esc-50") == 0
    assert server.seen == [(ESC, None), (ESC, "bytes=1000-")]
    assert (out / "esc-50/audio/1-7-A-0.wav").read_bytes() == wav(300)
    assert "models.draw.name=FOLDER" in capsys.readouterr().out


def test_a_download_that_was_interrupted_after_its_last_byte_is_used(server, fetch, out):
    (out / ".esc-50.download").mkdir(parents=True)
    (out / ".esc-50.download/master.partial").write_bytes(server.files[ESC])
    assert fetch("esc-50") == 0 and files(out / "esc-50") == set(RECORDINGS)


@pytest.mark.parametrize(
    ("path", "data", "message"),
    [
        (IMAGES, zipped({"001.jpg": "other", "002.jpg": "two"}, "val2017/"), "its SHA-256 is"),
        (ESC, b"<html>Sign in</html>", "not a zip file"),
        (ESC, esc(RECORDINGS).replace(b"by Ann", b"by Bob"), "Bad CRC"),
        (ESC, esc(dict(list(RECORDINGS.items())[:3])), "lacks 1 of its files, such as 1-8-A-10.wav"),
        (ESC, esc(RECORDINGS | {"meta/esc50.csv": "filename\n1-7-A-0.wav\n"}), "name 1 files, not 2"),
        (ESC, esc(RECORDINGS | {"meta/esc50.csv": "name\n1-7-A-0.wav\n"}), "labels cannot be read"),
        (ESC, zipped(RECORDINGS), "lacks LICENSE"),
    ],
    ids=["checksum", "no zip", "crc", "missing", "count", "labels", "layout"],
)
def test_a_bad_archive_is_refused_and_fetched_anew(server, fetch, out, capsys, path, data, message):
    name, good = "coco" if path == IMAGES else "esc-50", server.files[path]
    server.files[path] = data
    assert fetch(name) == 1
    assert message in capsys.readouterr().err and not (out / name).exists()
    server.files[path] = good
    assert fetch(name) == 0


def test_only_the_expected_members_are_extracted(server, fetch, out, tmp_path):
    server.files[ESC] = esc(RECORDINGS | {"audio/../../../../stray.wav": "", "../stray": "", "setup.py": ""})
    assert fetch("esc-50") == 0
    assert {name for name in files(tmp_path) if "lock" not in name} == {f"my data/esc-50/{one}" for one in RECORDINGS}


def test_an_oversized_download_or_archive_is_refused(server, fetch, capsys, monkeypatch):
    monkeypatch.setattr(fetching, "_MOST", 5000)
    assert fetch("esc-50") == 1 and "is far larger" in capsys.readouterr().err
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("ESC-50-master/LICENSE", " " * 6000)
    server.files[ESC] = data.getvalue()
    assert fetch("esc-50") == 1 and "files are far larger" in capsys.readouterr().err


def test_a_missing_archive_is_reported(server, fetch, capsys):
    del server.files[ESC]
    assert fetch("esc-50") == 1 and "answered 404" in capsys.readouterr().err


def test_a_folder_that_is_there_is_checked_and_never_changed(fetch, out, capsys):
    assert fetch("coco") == 0
    (out / "coco/images/002.jpg").unlink()
    assert fetch("coco") == 2 and "such as 002.jpg" in capsys.readouterr().err
    assert files(out / "coco") == {"instances.json", "images/001.jpg"}


def test_a_second_command_does_not_disturb_the_first(server, fetch, out, capsys):
    with FileLock(out / ".coco.lock"):
        assert fetch("coco") == 2
    assert "another command" in capsys.readouterr().err and not server.seen


@pytest.mark.parametrize(
    ("more", "message"),
    [(["esc50"], "esc-50"), (["--mirror", "a folder"], "http or https"), (["--out", "memory://data"], "local")],
)
def test_a_wrong_command_fetches_nothing(server, fetch, capsys, more, message):
    assert fetch(*more) == 2
    assert message in capsys.readouterr().err and not server.seen
