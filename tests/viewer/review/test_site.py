"""The review's server, without a browser."""

import shutil

import pytest
from fakes import fake_config
from made import SMALL
from reviewing import applied, decide, user_of
from viewing import client_of, in_process

from cueforge.audit import review
from cueforge.factory import generate
from cueforge.schemas import load_split
from cueforge.schemas.io.store import Store
from cueforge.viewer.review.site import ReviewSite


@pytest.fixture
def out(job, tmp_path):
    return shutil.copytree(job / "split", tmp_path / "split")


def site(split, *arguments, **options):
    return client_of(ReviewSite(Store(split), *arguments, **options).app)


def post(client, at, decision, **more):
    about = client.get(f"/question?at={at}").json()["about"]
    return client.post("/decide", json={**about, "decision": decision, **more})


def test_edits_by_hand_stay_and_the_page_opens_at_the_first_undecided_question(out):
    client, file = site(out, reviewer="a model"), out / "gold/review.yaml"
    assert post(client, 0, "accept").json()["at"] == 1
    file.write_text(mine := file.read_text() + "# mine\n- user: u0-twin\n  question: Q2\n  decision: drop  # why")
    assert post(client, 1, "drop", note="").json()["at"] == 3
    assert file.read_text().startswith(mine) and site(out).get("/question").json()["at"] == 3
    assert applied(out).reviewers == ("a model",)
    assert "Dropped" in client.get("/question?at=2").json()["html"]


def test_a_file_with_a_mistake_is_shown_and_not_written(out):
    client = site(out)
    about = client.get("/question").json()["about"]
    (out / "gold/review.yaml").write_text(text := "- {user: u0, question: Q77, decision: drop}\n")
    reply = client.post("/decide", json={**about, "decision": "accept"})
    assert reply.status_code == 409 and "line 1: u0 has no question 'Q77'" in reply.text
    assert (out / "gold/review.yaml").read_text() == text


def test_what_cannot_be_applied_is_not_saved(out):
    client = site(out)
    assert "which is a value of pet" in post(client, 0, "reword", text="A rabbit?").text
    assert "Only media that" in post(client, 0, "remake", medium="S0:1:image").text
    assert "has changed" in post(client, 0, "drop", fingerprint=f"w{'0' * 12}-m{'0' * 12}").text
    assert not (out / "gold/review.yaml").exists()


def test_a_dropped_question_keeps_its_pictures_on_the_page(out):
    paths = [medium.path for medium in user_of(out, "u0").media() if medium.id.startswith("Q4")]
    for user in ("u0", "u1"):
        decide(out, user, "Q4", "drop")
    applied(out)
    client = site(out)
    assert not (out / "public" / paths[0]).exists() and paths[0] in client.get("/question?at=4").json()["html"]
    assert client.get(paths[0]).headers["Content-Type"] == "image/jpeg"


@pytest.mark.slow
def test_accepting_a_medium_that_was_made_again_does_not_count_as_good(tmp_path):
    config = fake_config() | {"generate": SMALL | {"users": 1}}
    user = generate(config, out := tmp_path / "split").users[0]
    keys = user.gold().keys
    first, second = [
        at for at, key in enumerate(keys) if key.explicitness == "implicit" and "image" in key.evidence_media[0]
    ][:2]
    client = site(out)
    assert "to be made again" in post(client, first, "remake", medium=keys[first].evidence_media[0]).json()["html"]
    generate(config, out)
    assert "<mark>made again" in client.get(f"/question?at={second}").json()["html"]
    for at in range(len(keys)):
        post(client, at, "accept")
    sample = site(out, len(keys))
    while not (shown := sample.get("/question").json())["html"].count("All are decided"):
        assert "gives no rate yet" in shown["html"] and "<mark>made again" not in shown["html"]
        post(sample, shown["at"], "accept")
        second = None if shown["about"]["question"] == keys[second or 0].question else second
    assert second is None and f"{len(keys) - 1} were accepted as generated" in shown["html"]
    assert applied(out).sample.interval is None and load_split(out).manifest.review.remade == 1


@pytest.mark.parametrize("flags", [["--review", "--seed", "1"], ["--reviewer", "me"], ["--review", "--sample", "0"]])
def test_flags_that_make_no_sense_are_refused(out, flags):
    assert in_process("view", out, *flags).returncode == 2


@pytest.mark.slow
def test_a_remake_that_arrives_twice_is_saved_once_but_one_that_failed_can_be_asked_for_again(tmp_path):
    user = generate(fake_config() | {"generate": SMALL | {"users": 1}}, out := tmp_path / "split").users[0]
    at, key = next((at, key) for at, key in enumerate(user.gold().keys) if "audio" in str(key.evidence_media))
    client, medium = site(out), key.evidence_media[0]
    for _ in range(2):
        post(client, at, "remake", medium=medium)
    assert review(out, fake_config(blind_to=[truth.description for truth in user.gold().media])).unmade
    assert "could not be made again" in client.get(f"/question?at={at}").json()["html"]
    assert "to be made again</mark>" in post(client, at, "remake", medium=medium).json()["html"]
    assert (out / "gold/review.yaml").read_text().count('"remake"') == 2
