"""Personal links: who gets in through a proxy, and what they can reach."""

import csv
import re
import shutil
import signal
from contextlib import contextmanager
from urllib.parse import urlsplit

import httpx
import pytest
from playwright.sync_api import expect
from proxy import proxying
from running import ROOT, read
from viewing import client_of, collecting, command, fill, in_process, join

from cueforge.cli import view
from cueforge.viewer.study.folder import person_of
from cueforge.viewer.study.invitations import parse_public_url

ORIGIN = "https://study.example.org"
URL = f"{ORIGIN}/lab/one"


def links(study):
    with (study / "invitations/links.csv").open(encoding="utf-8") as file:
        return {row["name"]: row["link"] for row in csv.DictReader(file)}


def paths(study):
    return {name: urlsplit(link).path for name, link in links(study).items()}


def tokens(study):
    return [link.split("/")[-2] for link in links(study).values() if link != "revoked"]


@pytest.fixture
def study(tmp_path):
    return tmp_path / "study"


@pytest.fixture
def run(twins, study, monkeypatch):
    """Runs the command, which calls `visit` with a client in place of serving."""

    def run(*flags, visit=lambda client: None, split=twins, url=URL):
        monkeypatch.setattr(view, "_serve", lambda app, port, what: visit(client_of(app)))
        return in_process("view", split, "--collect", study, *(["--public-url", url] if url else []), *flags)

    return run


def begin(client, path):
    return client.post(path, headers={"Origin": ORIGIN}).headers["Location"]


def test_nothing_is_served_without_a_valid_token_under_any_host(run, study):
    def visit(client):
        ann, (token,) = paths(study)["Ann"], tokens(study)
        fill(client, f"{begin(client, ann)}/1", submit=False)
        inner = ["", "alive", "static/study.js", "forms", "forms/1", "forms/1/0", "forms/1/answer", "forms/1/submit"]
        inner += [f"people/{person_of('Ann')}", f"people/{person_of('Ann')}/1"]
        wrong = ["", f"{'0' * 32}/", f"{token[:-1]}/", f"{token}0/", "None/", "%C3%A9/", "/"]
        for host in "127.0.0.1", "localhost:8766", "study.example.org":
            assert client.get(f"{ann}forms/1/0", headers={"Host": host}).is_success
            replies = (
                client.request(method, f"http://127.0.0.1{prefix}{start}{path}", headers={"Host": host}, data=data)
                for method, data in (("GET", None), ("POST", {"name": "Eve", "begin": ""}))
                for prefix in ("/", "/lab/one/")
                for start in wrong
                for path in inner
            )
            assert {(reply.status_code, reply.text[:22]) for reply in replies} == {(404, "This link is not valid")}

    assert run("--invite", "Ann", visit=visit).returncode == 0
    assert [read(file)["name"] for file in (study / "people").iterdir()] == ["Ann"]


def test_a_link_reaches_only_its_own_forms_and_media_and_no_twins(run, study):
    def media(client, path):
        return {reply.content for n in range(30) if (reply := client.get(f"{path}forms/1/{n}")).is_success}

    def visit(client):
        ann, bo, cy = paths(study).values()
        for path in ann, bo:
            fill(client, f"{begin(client, path)}/1")
        assert client.post(cy, data={"name": "Ann"}).headers["Location"] == f"{cy}forms"
        assert "Your forms, Cy" in client.get(f"{cy}forms?person={person_of('Ann')}").text
        form = client.get(f"{cy}forms/1").text
        assert " checked" not in form and not re.search(r"twin|u0", form)
        offered = {client.get(f"{cy}forms/1/{n}").content for n in set(re.findall(r'src="[./]*forms/1/(\d+)"', form))}
        assert media(client, cy) == offered != media(client, ann) == media(client, bo)
        others = [f"people/{person_of('Ann')}{rest}" for rest in ("", "/1", "/1/0")]
        others += ["forms/0", "forms/2", "invitations/links.csv", "result.json", "users/u0.html"]
        assert {client.get(cy + path).status_code for path in others} == {404}
        for origin in "https://other.example.org", "http://study.example.org", "http://127.0.0.1", "null":
            answer = {"question": 1, "text": "A", "seconds": 1}
            assert client.post(f"{cy}forms/1/answer", data=answer, headers={"Origin": origin}).status_code == 403

    assert run("--invite", "Ann, Bo", "--invite", "Cy", visit=visit).returncode == 0
    forms = {one["name"]: one["forms"][0] for one in map(read, (study / "people").iterdir())}
    assert [(forms[name]["user"], len(forms[name]["replies"])) for name in ("Ann", "Cy")] == [("u0", 9), ("u0-twin", 0)]


def test_a_preview_of_a_link_enrols_nobody_and_learns_no_name(run, study):
    def visit(client):
        ann = paths(study)["Annabel"]
        for path in ann, ann[:-1], f"{ann}?begin", f"{ann}forms", f"{ann}forms/1", f"{ann}forms/1/0":
            page = client.get(path, follow_redirects=True)
            assert page.url.path == ann and ">Begin<" in page.text and "Annabel" not in page.text
        assert client.head(ann).is_success and not (study / "people").exists()
        assert begin(client, ann) == begin(client, ann) == f"{ann}forms"
        assert ">Continue<" in client.get(ann).text

    assert run("--invite", "Annabel", visit=visit).returncode == 0
    assert len(list((study / "people").iterdir())) == 1


def test_links_survive_a_restart_and_are_added_revoked_and_renewed_without_losing_answers(run, study):
    def answer(client):
        fill(client, f"{begin(client, paths(study)['guest-1'])}/1")

    def only_the_first_is_out(client):
        assert [client.get(path).status_code for path in first.values()] == [404, 200]
        assert client.post(f"{first['guest-1']}forms/1/answer").status_code == 404

    def continues(client):
        only_the_first_is_out(client)
        assert "submitted" in client.get(f"{paths(study)['guest-1']}forms").text

    said = [run("--invite", 2, visit=answer)]
    first, secrets = paths(study), tokens(study)
    said += [run("--invite", 2), run()]
    assert paths(study) == first and "2 valid (0 new)" in said[-1].stdout
    said += [run("--invite", 3, "--revoke", "Guest-1", visit=only_the_first_is_out)]
    said += [run("--invite", "guest-1,Ann", "--invite", 3, visit=only_the_first_is_out)]
    assert "stays revoked" in said[-1].stderr and "3 valid (1 new), 1 revoked" in said[-1].stdout
    assert list(links(study)) == ["guest-1", "guest-2", "guest-3", "Ann"] and links(study)["guest-1"] == "revoked"
    assert read(study / "result.json")["rows"][0]["replies"] == 9
    said += [run("--renew", "guest-1", visit=continues)]
    renewed = paths(study)
    said += [run("--renew", "guest-1", url="https://moved.example.org/lab/one")]
    assert paths(study) == renewed and links(study)["Ann"].startswith("https://moved.example.org/")

    said += [in_process("report", study, "--json"), in_process("view", study, "--export", study.parent / "site")]
    assert {done.returncode for done in said} == {0}
    files = [file for file in study.parent.rglob("*") if file.is_file() and file.parent.name != "invitations"]
    written = "".join([*(file.read_text("latin-1") for file in files), *(done.stdout + done.stderr for done in said)])
    assert len(secrets := {*secrets, *tokens(study)}) == 5 and not any(secret in written for secret in secrets)
    assert (study / "invitations").stat().st_mode & 0o777 == 0o700


def test_a_stored_study_gets_links_and_a_numbered_one_never_opens_anothers_forms(run, study, tmp_path):
    stored = shutil.copytree(ROOT / "tests/stored/format-1", tmp_path / "stored")
    shutil.copytree(stored / "study", study)
    with collecting(stored / "split", study, history="oracle") as client:
        join(client, "Guest-1")

    def visit(client):
        assert 'value="C" required checked' in client.get(f"{paths(study)['P3']}forms/1").text

    done = run("--history", "oracle", "--invite", "P3", "--invite", 2, split=stored / "split", visit=visit)
    assert "P3 has already begun" in done.stderr and list(links(study)) == ["P3", "guest-2"]


def test_a_study_with_links_is_never_served_by_name(run):
    run("--invite", 1)
    done = run(url=None, visit=pytest.fail)
    assert done.returncode == 2 and "Add its --public-url" in done.stderr


def test_the_pages_with_gold_are_never_public_and_have_another_port(twins, study, monkeypatch):
    ports = []
    monkeypatch.setattr(view, "_serve", lambda app, port, what: ports.append(port))
    for flags in [], ["--review"], ["--export", study]:
        done = in_process("view", twins, *flags, "--public-url", URL, "--invite", 1)
        assert done.returncode == 2 and "show gold" in done.stderr and not study.exists()
    assert in_process("view", twins, "--collect", study, "--reviewer", "a", "--public-url", URL).returncode == 2
    public = "--collect", study, "--public-url", URL, "--invite", 1
    said = [in_process("view", twins, *flags).stderr for flags in ([], public, [*public, "--port", 8765])]
    assert ports == [8765, 8766, 8765] and ["pages with gold" in text for text in said] == [False, False, True]


@pytest.mark.parametrize(
    ("url", "flags", "says"),
    [
        ("http://study.example.org", "--invite 1", "must start with https://"),
        ("study.example.org", "--invite 1", "not of the form"),
        (f"{ORIGIN}/a?b", "--invite 1", "not of the form"),
        (f"{ORIGIN}/a/../b", "--invite 1", "not of the form"),
        (None, "--invite 1", "with --collect and --public-url"),
        (URL, "", "Nobody is invited"),
        (URL, "--invite 0", "from 1 to"),
        (URL, "--invite ,", "names nobody"),
        (URL, "--invite Ann,ANN", "twice"),
        (URL, "--invite =A1", "start with a letter"),
        (URL, "--invite Anna --revoke Ana", "did you mean 'Anna'"),
        (URL, "--invite Ann --revoke Ann --renew ann", "renew in the next"),
    ],
)
def test_wrong_flags_serve_nothing_and_make_no_link(run, study, url, flags, says):
    done = run(*flags.split(), url=url, visit=pytest.fail)
    assert done.returncode == 2 and says in done.stderr and not (study / "invitations").exists()


def test_a_public_url_is_read_as_a_browser_writes_it():
    assert parse_public_url("HTTPS://Study.Example.org:443/Lab/") == (ORIGIN, "/Lab")
    assert parse_public_url(f"{ORIGIN}:8443/") == (f"{ORIGIN}:8443", "")


@contextmanager
def behind(proxy, *arguments, **options):
    with command(*arguments, "--public-url", f"{proxy.url}/lab/one", **options) as proxy.target:
        assert urlsplit(proxy.target).hostname == "127.0.0.1" and httpx.get(proxy.target).status_code == 404
        yield


@pytest.mark.browser
@pytest.mark.skipif(not shutil.which("openssl"), reason="needs openssl on the PATH")
def test_a_participant_takes_part_through_an_https_proxy_and_a_restart(browser, twins, study, tmp_path, capfd):
    with proxying(keys_in=tmp_path) as proxy, browser.new_page(ignore_https_errors=True) as page:
        with behind(proxy, twins, "--collect", study, "--invite", "Ann,Bo", stop=signal.SIGKILL):
            page.goto(links(study)["Ann"].removesuffix("/"))
            page.get_by_role("button", name="Begin").dblclick()
            page.get_by_role("link", name="Kim").click()
            expect(page.locator("#history img").first).not_to_have_js_property("naturalWidth", 0)
            page.locator("[value=A]").first.check()
            expect(page.locator("#tally")).to_have_text("1 of 9 saved")
        for option in page.locator("[value=A]").all():
            option.check()
        assert len(kept := page.evaluate("Object.entries(localStorage)")) == 8
        page.get_by_role("button", name="Submit").click()
        expect(page.locator("#connection")).to_contain_text("not submitted yet")
        proxy.strips = "/lab/one"
        with behind(proxy, twins, "--collect", study, stop=signal.SIGTERM):
            expect(page.locator(".tag")).to_have_text("submitted")
            page.get_by_role("link", name="Leave").click()
            page.get_by_role("button", name="Continue").click()
            expect(page.locator("h1")).to_have_text("Your forms, Ann")
    assert read(study / "result.json")["rows"][0]["letters"] == {"A": 9}
    assert all(path.startswith(paths(study)["Ann"][:-1]) for path, _ in proxy.seen)
    assert {headers.get("Referer") for _, headers in proxy.seen} == {None, f"{proxy.url}/"}
    assert {headers.get("Origin") for _, headers in proxy.seen} == {None, proxy.url}
    assert tokens(study)[0] not in f"{kept} {capfd.readouterr()}"
