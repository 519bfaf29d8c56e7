"""The human baseline, through its routes."""

import io
import json
import re
import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest
from handmade import handmade, swap_medium
from PIL import Image
from published import sibling
from running import edit, read
from viewing import browsing, collecting, fill, folder_of, in_process, join, serving

from cueforge.evaluate.runs.files import read_run
from cueforge.evaluate.scoring.matrix import is_right
from cueforge.formats.importing import import_split
from cueforge.schemas import load_split
from cueforge.schemas.errors import UsageError
from cueforge.schemas.io.store import Store
from cueforge.viewer.study.baseline import score


def crawl(client, start):
    """All that links and sources lead to."""
    found, waiting = {}, [client.base_url.join(start)]
    while waiting:
        if (url := waiting.pop()).path not in found:
            reply = client.get(url)
            assert reply.status_code == 200, url
            found[url.path] = reply.content
            if "html" in reply.headers["Content-Type"]:
                waiting += map(url.join, re.findall(r'(?:href|src)="(?!data:|#)([^"]*)"', reply.text))
    return found


def other_gold(gold):
    """Another answer and other labels for everything. The evidence stays, since the oracle's history shows it."""
    for key in gold["keys"]:
        key.update(answer="BCDA"["ABCD".index(key["answer"])], task="other", explicitness=None, trait=None, group=None)
        key.update(unanswerable=not key["unanswerable"])
    gold.update(facts=[], media=[])


@pytest.mark.parametrize("history", ["full", "oracle"])
def test_what_a_participant_gets_does_not_depend_on_the_gold(job, tmp_path, history):
    changed, seen = shutil.copytree(job / "split", tmp_path / "changed"), []
    for file in changed.glob("gold/users/*/gold.json"):
        edit(file, other_gold)
    for number, split in enumerate((job / "split", changed)):
        with collecting(split, tmp_path / f"study{number}", history=history) as client:
            home = join(client, "Ann")
            before = crawl(client, home)
            fill(client, f"{home}/1")
            seen.append((before, crawl(client, home)))
    assert seen[0] == seen[1]
    assert sum(content.startswith((b"\x89PNG", b"RIFF")) for content in seen[0][0].values()) >= 14
    pages = b"".join(content for content in seen[0][1].values() if content.startswith(b"<!doctype"))
    assert not re.search(rb"twin|S\d:1|Q\d|outline|implicit|at the edge", pages)


def test_no_other_route_answers_a_participant(job, tmp_path):
    medium = read(job / "split/public/users/u0/media.json")[0]["path"]
    paths = ["index.html", "users/u0.html", "search/u0.js", "audit.html", "report.html", "run.html", "result.json"]
    paths += ["answers.jsonl", "study.json", "gold/users/u0/gold.json", medium, "static/templates/gold.html"]
    with collecting(job / "split", tmp_path, history="oracle", sample=2) as client:
        home = join(client, "Ann")
        fill(client, f"{home}/1")
        paths += [f"{home}.json", f"{home}/0", f"{home}/2", "people/" + "0" * 16]
        assert {client.get(path).status_code for path in paths} == {404}
        assert client.get(f"{home}/1/answer").status_code == 405
        shown = {path for path in crawl(client, home) if path.startswith(f"{home}/1/")}
        assert {path for n in range(20) if client.get(path := f"{home}/1/{n}").is_success} == shown


def test_a_files_tags_and_an_errors_words_stay_on_the_server(tmp_path, capsys):
    split, file = handmade(tmp_path / "split", users=1), io.BytesIO()
    Image.new("RGB", (9, 7)).save(file, "JPEG", comment="SECRET", xmp=b"SECRET")
    swap_medium(split, "u0", "idle", file.getvalue())
    (old,) = split.glob("public/media/*.bin")
    old.rename(old.with_suffix(".jpg"))
    edit(split / "public/users/u0/media.json", lambda media: media[-1].update(path=f"media/{old.stem}.jpg"))
    with collecting(split, tmp_path / "study") as client:
        home = join(client, "Ann")
        contents = crawl(client, home).values()
        assert (9, 7) in [Image.open(io.BytesIO(one)).size for one in contents if one.startswith(b"\x89PNG")]
        assert not any(b"SECRET" in one for one in contents)
    with collecting(split, tmp_path / "oracle", history="oracle") as client:
        home = join(client, "Ann")
        edit(split / "gold/users/u0/gold.json", lambda gold: gold["keys"][0].update(explicitness="SECRET"))
        failed = client.get(f"{home}/1")
        assert failed.status_code == 500 and "SECRET" not in failed.text
    assert "SECRET" in capsys.readouterr().err


def test_people_are_a_row_with_their_agreement_and_are_compared_on_their_questions(job, tmp_path):
    with collecting(job / "split", tmp_path / "study") as client:
        for name, letter in ("Ann", "A"), ("Bo", "A"), ("Cy", "B"):
            home = join(client, name)
            fill(client, f"{home}/1", letter)
        fill(client, f"{home}/2", submit=False)
    done = in_process("report", job / "run", tmp_path / "study", "--json", "--out", tmp_path / "both")
    report = json.loads(done.stdout)
    row, users = report["rows"][-1], {user.id: user for user in load_split(job / "split").users}
    right = [
        sum(key.answer == letter for key in users[name].gold().keys) for name, letter in (("u0", "A"), ("u0-twin", "B"))
    ]
    assert (row["setting"], row["questions"], row["replies"]) == ("people full multimodal", 18, 27)
    assert (row["accuracy"], row["tokens_read"]) == (pytest.approx(sum(right) / 18), None)
    assert (row["paired_accuracy"], row["reached"]["answerer"]) == (None, ["text", "image", "audio"])
    assert row["people"] == {"count": 3, "shared": 9, "agreement": 1, "alpha": None, "median_seconds": 2}
    lead = next(one["accuracy"] for one in report["differences"] if one["first"] == "oracle")
    theirs = [one for one in read_run(Store(job / "run"))[1] if one.setting == "oracle" and "u0" in one.user]
    assert (lead["questions"], lead["value"]) == (18, pytest.approx((sum(map(is_right, theirs)) - sum(right)) / 18))
    page = (tmp_path / "both/report.html").read_text()
    assert "people full multimodal" in page and "100.0% of pairs agree" in page
    assert not any("Ann" in file.read_text() for file in (tmp_path / "study").glob("[!.]*.*"))
    assert "9 answers are in forms that are not submitted" in str(
        score(folder_of(job / "split", tmp_path / "study")).notes
    )


def test_answers_at_the_same_time_are_all_kept_and_a_change_adds_its_time(job, tmp_path):
    with collecting(job / "split", tmp_path, connect=serving) as client, ThreadPoolExecutor(6) as threads:
        form = f"{join(client, 'Ann')}/1"
        sent = [{"question": 1 + number % 9, "text": "C", "seconds": 1.5} for number in range(18)]
        list(threads.map(lambda data: client.post(f"{form}/answer", data=data), sent))
    (person,) = folder_of(job / "split", tmp_path).people.values()
    assert [(reply.text, reply.seconds) for reply in person.forms[0].replies.values()] == [("C", 3)] * 9


def test_what_is_no_answer_is_rejected_and_a_submitted_form_is_final(job, tmp_path):
    good = {"question": 1, "text": "A", "seconds": 1}
    with collecting(job / "split", tmp_path) as client:
        assert client.post("/", data={"name": " "}).status_code == 400
        form = f"{join(client, 'Ann')}/1"
        assert "That name is taken" in client.post("/", data={"name": "ann", "begin": ""}).text
        assert "Nobody has begun" in client.post("/", data={"name": "An"}).text
        assert form.startswith(client.post("/", data={"name": " ANN"}).headers["Location"])
        for bad in {"question": 0}, {"question": "x"}, {"text": "E"}, {"text": ""}, {"seconds": "nan"}, {"seconds": -1}:
            assert client.post(f"{form}/answer", data=good | bad).status_code == 400
        assert "9 questions have no answer" in client.post(f"{form}/submit").text
        assert not (tmp_path / "result.json").exists()
        fill(client, form)
        assert client.post(f"{form}/answer", data=good).status_code == 409


def test_a_submission_must_bring_all_its_answers(job, tmp_path):
    def stored():
        (file,) = (tmp_path / "people").iterdir()
        return read(file)["forms"][0]

    answers = {f"q{number}": "A" for number in range(1, 10)}
    with collecting(job / "split", tmp_path) as client:
        form = f"{join(client, 'Ann')}/1"
        fill(client, form, "B", submit=False)
        for sent, status in ({}, 409), (answers | {"q3": " "}, 409), (answers | {"q3": "E"}, 400):
            rejected = client.post(f"{form}/submit", data=sent)
            assert rejected.status_code == status and rejected.json()["rejected"].startswith("Not submitted")
            assert list(rejected.json()["problems"]) == (["3"] if sent else list("123456789"))
        assert not stored()["submitted"]
        for _ in range(2):
            assert client.post(f"{form}/submit", data=answers | {"seconds1": 2}).status_code == 303
    assert sorted(reply["seconds"] for reply in stored()["replies"].values()) == [2] * 8 + [4]


def test_a_request_may_have_ten_megabytes(job, tmp_path):
    with collecting(job / "split", tmp_path) as client:
        for size, status in (9_000_000, 200), (10_000_001, 413):
            assert client.post("/", data={"name": "Ann", "padding": "x" * size}).status_code == status


def test_a_text_study_shows_a_runs_captions_and_no_media(job, tmp_path):
    with collecting(job / "split", tmp_path / "study", captions=job / "run") as client:
        form = f"{join(client, 'Ann')}/1"
        page = client.get(form).text
        percepts = read(job / "run/percepts/brief-hint/u0.json").values()
        assert all(one["description"] in page and one["speech"] in page for one in percepts)
        assert '<img src="' not in page and "<audio" not in page and client.get(f"{form}/0").status_code == 404
        fill(client, form)
    assert read(tmp_path / "study/result.json")["rows"][0]["setting"] == "people full text"


def test_a_study_keeps_its_terms_and_needs_words_for_all_that_it_shows(job, tmp_path):
    folder_of(job / "split", tmp_path / "study")
    other = handmade(tmp_path / "other", users=1)
    for split, study, terms, message in (
        (job / "split", "study", {"history": "oracle"}, "other terms: history"),
        (other, "study", {}, "a study of another split"),
        (other, "new", {"captions": job / "run"}, "a run on another split"),
        (job / "split", "new", {"captions": "source"}, "has no caption or transcript for"),
        (job / "split", "new", {"captions": job / "run/percepts/none"}, "Give one of .*brief-hint"),
    ):
        with pytest.raises(UsageError, match=message):
            folder_of(split, tmp_path / study, **terms)
    assert not (tmp_path / "new").exists()


def test_free_text_is_scored_by_its_benchmarks_rules_unless_they_need_a_judge(tmp_path):
    for name in "locomo", "longmemeval":
        import_split(sibling(tmp_path / name, name), tmp_path / f"{name}-split")
    with pytest.raises(UsageError, match="need a judge"):
        folder_of(tmp_path / "longmemeval-split", tmp_path / "refused")
    with pytest.raises(UsageError, match="Add --captions source"):
        folder_of(tmp_path / "locomo-split", tmp_path / "refused")
    with collecting(tmp_path / "locomo-split", tmp_path / "study", captions="source") as client:
        form = f"{join(client, 'Ann')}/1"
        assert "SECRET" not in client.get(form).text
        for text, seconds in ("a", 60), ("", 1):
            client.post(f"{form}/answer", data={"question": 1, "text": text, "seconds": seconds})
        assert "0 of" in client.get(form.rpartition("/")[0]).text
        fill(client, form, "Not mentioned")
    assert max(one.seconds for one in read_run(Store(tmp_path / "study"))[1]) == 63
    (row,) = read(tmp_path / "study/result.json")["rows"]
    assert row["refusals"]["all"]["refused"]["value"] == 1 > row["free_text"]["overall"]["f1"]["value"]


def test_a_question_that_names_only_sessions_does_not_stand_out_under_the_oracle(tmp_path):
    def lengthen(sessions):
        for session in sessions:
            session["rounds"].append({"id": f"{session['id']}:2", "messages": [{"role": "user", "text": "More."}]})

    split = handmade(tmp_path / "split", users=1)
    edit(split / "public/users/u0/dialogues.json", lengthen)
    for name, more in ("rounds", 0), ("sessions", 9):
        with collecting(split, tmp_path / name, history="oracle") as client:
            assert client.get(f"{join(client, 'Ann')}/1").text.count("More.") == more
        edit(
            split / "gold/users/u0/gold.json",
            lambda gold: gold["keys"][8].update(evidence=[], evidence_sessions=["S4"]),
        )


def test_a_format_that_browsers_lack_is_converted_and_a_link_out_is_rejected(tmp_path):
    split, file = handmade(tmp_path / "split", users=1), tmp_path / "split/public/media/idle.tiff"
    Image.new("RGB", (9, 7)).save(file)
    edit(split / "public/users/u0/media.json", lambda media: media[-1].update(path="media/idle.tiff"))
    with browsing(split) as client:
        assert client.get("media/idle.tiff").content.startswith(b"\x89PNG")
    file.symlink_to(file.rename(tmp_path / "outside.tiff"))
    with pytest.raises(UsageError, match=r"idle\.tiff lies outside"):
        folder_of(split, tmp_path / "study")
