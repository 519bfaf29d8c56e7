"""The pages of a split and of a run, and their export."""

import http.client
import re
import shutil
from html import unescape
from urllib.parse import urljoin, urlsplit

import pytest
from handmade import handmade
from published import sibling
from running import edit, read
from viewing import MARKUP, browsing, in_process, serving

from cueforge.schemas.errors import UsageError
from cueforge.viewer.server import create_app, listen


def raw(client, path, **headers):
    """httpx would tidy the path."""
    connection = http.client.HTTPConnection("127.0.0.1", client.base_url.port)
    connection.request("GET", path, headers=headers)
    return connection.getresponse().status


def test_an_export_is_what_is_served_and_every_link_in_it_resolves(job, tmp_path):
    done = in_process("view", job, "--export", tmp_path / "site")
    assert (done.returncode, done.stderr) == (0, "")
    files = {
        str(file.relative_to(tmp_path / "site")): file for file in (tmp_path / "site").rglob("*") if file.is_file()
    }
    assert {"index.html", "audit.html", "twins/u1.html", "answers/u1-twin/9.html", "report.html"} <= files.keys()
    assert {name for name in files if name.startswith("settings/")} == {f"settings/{n}.html" for n in range(1, 6)}
    with browsing(job) as client:
        assert all(client.get(name).content == file.read_bytes() for name, file in files.items())
    pages = {name: file.read_text() for name, file in files.items() if name.endswith(".html")}
    for name, page in pages.items():
        assert MARKUP not in page
        for link in set(re.findall(r'(?:href|src)="([^"]*)"', page)) - {"data:,"}:
            _, host, path, _, anchor = urlsplit(urljoin(f"http://site/{name}", link))
            target = path.removeprefix("/")
            assert host == "site" and target in files, f"{name} has {link}"
            assert not anchor or f'id="{anchor}"' in pages[target], f"{name} has {link}"
    assert MARKUP in unescape(pages["users/u0.html"])


def test_an_export_overwrites_nothing(job, tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    done = in_process("view", job, "--export", tmp_path)
    assert (done.returncode, [file.name for file in tmp_path.iterdir()]) == (2, ["notes.txt"])


def test_an_answer_shows_what_was_recalled_and_where_the_cue_was_lost(job):
    with browsing(job / "run") as client:
        page = client.get("answers/u0/1.html").text
        cards = dict(re.findall(r'<article class="card">\s*<b>(.*?)</b>(.*?)</article>', page, re.DOTALL))
        assert "Nothing was recalled" in cards["no-context"] and "perceived" not in cards["no-context"]
        assert "was not perceived" in cards["full"]
        assert "Answerer: fake" in client.get("answers/u0.html").text
        assert "with 1 of the 1 that hold the evidence" in cards["oracle"] and "reached the answerer" in cards["oracle"]
        assert "Recalled 6 rounds" in cards["full"] and "In short" not in cards["full"]
        assert "<blockquote>In short: Kim: Day 0" in cards["paraphrasing:Paraphrasing"]
        assert "at the edge" not in cards["full"], "it did not read the true descriptions"
        assert "perceived (brief):" in page
        assert client.get("answers/u0/10.html").status_code == client.get("answers/nobody.html").status_code == 404


def test_no_file_outside_the_split_is_served_or_exported(tmp_path):
    split, secret = handmade(tmp_path / "split", users=1), tmp_path / "secret.jpg"
    secret.write_text("secret")
    first, second, *_ = (one["path"] for one in read(split / "public/users/u0/media.json"))
    for name, target in (first, secret), ("media/gold.jpg", split / "gold/catalog.json"), ("media/up", tmp_path):
        (split / "public" / name).unlink(missing_ok=True)
        (split / "public" / name).symlink_to(target)
    (split / "public/media/page.html").write_text("<script></script>")
    paths = [first, "media/gold.jpg", "media/up/secret.jpg", "media/page.html", "media/../../../secret.jpg", secret]
    paths += ["../secret.jpg", "media/%2e%2e/%2e%2e/%2e%2e/secret.jpg", "static/../server.py", "gold/catalog.json"]
    paths += ["media/%00.jpg"]
    with browsing(split, connect=serving) as client:
        assert raw(client, f"/{second}") == 200
        assert {raw(client, f"/{path}") for path in paths} == {404}
    done = in_process("view", split, "--export", tmp_path / "site")
    assert "1 media were left out" in done.stderr
    assert not (tmp_path / "site" / first).exists()


def test_only_the_servers_own_pages_may_call_it(job, capfd):
    with browsing(job, connect=serving) as client:
        assert [raw(client, "/", Host=host) for host in ("localhost:9000", "other.invalid")] == [200, 403]
        assert raw(client, "/", Origin="http://other.invalid") == 403
        assert client.base_url.host == "127.0.0.1"
        with pytest.raises(UsageError, match="Give --port another"):
            listen(create_app(), client.base_url.port)
    assert capfd.readouterr() == ("", ""), "requests are not logged"


def test_every_response_has_the_security_headers(job):
    with browsing(job) as client:
        for response in client.get("report.html"), client.get("nothing"), client.get("/", headers={"Origin": "null"}):
            assert "default-src 'self'" in response.headers["Content-Security-Policy"]
            assert response.headers["X-Content-Type-Options"] == "nosniff"
            assert response.headers["Cross-Origin-Resource-Policy"] == "same-origin"
            assert response.headers["Cache-Control"] == "no-store"
        assert client.get("report.html").headers["Content-Type"] == "text/html; charset=utf-8"


def test_a_player_can_seek(job):
    clip = next(one["path"] for one in read(job / "split/public/users/u0/media.json") if one["kind"] == "audio")
    whole = (job / "split/public" / clip).read_bytes()
    with browsing(job) as client:
        part = client.get(clip, headers={"Range": "bytes=10-19"})
        assert (part.status_code, part.content) == (206, whole[10:20])
        assert part.headers["Content-Range"] == f"bytes 10-19/{len(whole)}"
        assert client.get(clip, headers={"Range": "bytes=10-"}).content == whole[10:]


def test_a_run_is_shown_only_with_its_own_split(job, tmp_path):
    run = shutil.copytree(job / "run", tmp_path / "run")
    with browsing(run) as client:
        assert client.get("answers/u0.html").status_code == 200
    shutil.rmtree(run / ".work")
    other = handmade(tmp_path / "split", users=2)
    for split, message in (None, "Name it with --split"), (other, "is not the split that"):
        with pytest.raises(UsageError, match=message), browsing(run, split):
            pass
    with browsing(run, job / "split") as client:
        assert client.get("answers/u0.html").status_code == 200


def test_an_audit_is_shown_only_while_it_is_of_these_files(job, tmp_path):
    split = shutil.copytree(job / "split", tmp_path / "split")
    with browsing(split) as client:
        assert "longest-option" in client.get("audit.html").text
    edit(split / "gold/users/u0/profile.json", lambda profile: profile.update(age=40))
    with browsing(split) as client:
        assert "has changed since its audit" in client.get("audit.html").text


@pytest.mark.parametrize("name", ["locomo", "mem-gallery", "memlens"])
def test_another_benchmarks_files_open_too(tmp_path, name):
    with browsing(sibling(tmp_path, name)) as client:
        page = client.get(re.search(r'href="(users/.*?)"', client.get("/").text)[1])
        assert 'class="evidence"' in page.text


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--history", "oracle"], "Add --collect"),
        (["--split", "x"], "--split is for a run"),
        (["--port", "-1"], "Port"),
    ],
)
def test_a_wrong_call_is_rejected(job, flags, message):
    done = in_process("view", job / "split", *flags)
    assert done.returncode == 2 and message in done.stderr
