"""What a release stored opens, whole, in this one. Nothing under stored/ may change: a new format gets a new folder.

format-1 was made with the fake models, and its participants' answers were scripted.
"""

import json
import shutil
from contextlib import chdir

import pytest
from fakes import fake_config
from running import ROOT, call_main, edit, read
from viewing import browsing, collecting, fill

from cueforge.evaluate import evaluate
from cueforge.evaluate.runs.files import read_run
from cueforge.schemas import load_split, validate
from cueforge.schemas.io.store import Store


@pytest.fixture(params=sorted((ROOT / "tests/stored").iterdir()), ids=lambda folder: folder.name)
def stored(request, tmp_path):
    return shutil.copytree(request.param, tmp_path / "stored")


def leaves(value, path=""):
    """Every value by its place, so that a later release may add keys."""
    if isinstance(value, dict | list):
        steps = value.items() if isinstance(value, dict) else enumerate(value)
        return {place: leaf for step, inner in steps for place, leaf in leaves(inner, f"{path}/{step}").items()}
    return {path: value}


def assert_holds(now, then):
    now, then = leaves(now), leaves(then)
    assert then and {place: now.get(place, "lost") for place in then} == pytest.approx(then)


def test_a_split_is_valid_and_loses_no_value(stored):
    split, found = load_split(stored / "split"), validate(stored / "split")
    assert (found.ok, found.warnings) == (True, ())
    assert split.hash == read(stored / "run/result.json")["split_hash"]
    for user in split.users:
        assert_holds(user.gold().model_dump(mode="json"), read(stored / f"split/gold/users/{user.id}/gold.json"))
        for name, records in ("dialogues", user.sessions()), ("questions", user.questions()), ("media", user.media()):
            then = read(stored / f"split/public/users/{user.id}/{name}.json")
            assert_holds([record.model_dump(mode="json") for record in records], then)


def test_a_split_can_be_evaluated(stored):
    result = evaluate(stored / "split", stored / "again", fake_config() | {"evaluate": {"memories": ["oracle"]}})
    assert (result.rows[0].questions, result.rows[0].errors) == (20, 0)


@pytest.mark.parametrize("name", ["run", "study"])
def test_a_run_and_a_study_keep_their_answers_and_score_the_same(stored, name):
    then, lines = read(stored / name / "result.json"), (stored / name / "answers.jsonl").read_text().splitlines()
    answers = read_run(Store(stored / name))[1]
    assert_holds([answer.model_dump(mode="json") for answer in answers], list(map(json.loads, lines)))
    assert call_main("report", stored / name).returncode == 0
    assert_holds(read(stored / name / "result.json"), then)
    with browsing(stored / name) as client:
        assert all(client.get(page).is_success for page in ("answers/u0001/1.html", "report.html"))
        assert "longest-option" in client.get("audit.html").text


def test_a_study_continues_where_it_stopped(stored):
    (begun,) = (file for file in (stored / "study/people").iterdir() if not read(file)["forms"][0]["submitted"])
    with collecting(stored / "split", stored / "study", history="oracle") as client:
        form = f"/people/{begun.stem}/1"
        assert 'value="C" required checked' in client.get(form).text
        fill(client, form)
    assert read(stored / "study/result.json")["rows"][0]["people"]["count"] == 3


@pytest.mark.parametrize(
    ("files", "call"),
    [
        ("split/manifest.json", "validate split"),
        ("run/result.json", "report run"),
        ("study/study.json", "view split --collect study --history oracle --port 0"),
        ("study/people/*", "view split --collect study --history oracle --port 0"),
    ],
)
def test_a_later_format_is_rejected_with_the_advice_to_upgrade(stored, files, call):
    edit(next(stored.glob(files)), lambda document: document.update(format_version=99))
    with chdir(stored):
        done = call_main(*call.split())
    assert done.returncode == 1 and "upgrade Cueforge" in done.stdout + done.stderr
