"""Studies, runs and sealed releases that were made before a review changed their split."""

import shutil
from contextlib import closing

import pytest
from evaluating import configured
from handmade import handmade
from reviewing import applied, decide
from running import read
from viewing import browsing, client_of, fill, folder_of, join

from cueforge.evaluate import evaluate, score
from cueforge.schemas import load_split
from cueforge.schemas.errors import CueforgeError, UsageError
from cueforge.schemas.records.prediction import Prediction
from cueforge.schemas.split import sealed
from cueforge.viewer.study import baseline
from cueforge.viewer.study.site import Questionnaire


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    return handmade(tmp_path_factory.mktemp("made") / "split", users=1)


@pytest.fixture
def out(made, tmp_path):
    return shutil.copytree(made, tmp_path / "split")


def test_a_study_does_not_begin_on_decisions_that_are_not_applied(out, tmp_path):
    folder_of(out, tmp_path / "begun")
    decide(out, "u0", "Q0", "drop")
    with pytest.raises(UsageError, match="not applied"):
        folder_of(out, tmp_path / "new")
    folder_of(out, tmp_path / "begun")


def test_a_study_under_way_neither_shows_nor_scores_a_changed_split(out, tmp_path):
    folder = folder_of(out, study := tmp_path / "study")
    with closing(Questionnaire(folder)) as questionnaire, client_of(questionnaire.app) as client:
        fill(client, join(client, "Ann") + "/1")
    decide(out, "u0", "Q0", "drop")
    applied(out)
    with pytest.raises(CueforgeError, match=r"has changed during the study.*A review has changed"):
        baseline.score(folder)
    assert read(study / "result.json")["rows"][0]["questions"] == 9
    with pytest.raises(UsageError, match="A review has changed"):
        folder_of(out, study)
    (out / "gold/review.yaml").unlink()
    applied(out)
    assert baseline.score(folder_of(out, study)).rows[0].questions == 9


@pytest.mark.slow
def test_predictions_and_runs_of_the_former_split_name_the_review(out, tmp_path):
    release = sealed(load_split(out), twins=False).hash
    line = Prediction(user="u0", question="Q0", reply="A", release=release).model_dump_json(exclude_none=True)
    (file := tmp_path / "sent.jsonl").write_text(line)
    score(out, file, tmp_path / "run")
    decide(out, "u0", "Q0", "reword", text="Which now?")
    applied(out)
    with pytest.raises(CueforgeError, match="A review has changed"):
        score(out, file, tmp_path / "late")
    for split in (None, out):
        with pytest.raises(UsageError, match="A review has changed"), browsing(tmp_path / "run", split):
            pass


@pytest.mark.slow
def test_a_run_says_if_decisions_are_not_applied(out, tmp_path):
    def noted(folder):
        evaluated = evaluate(out, folder / "evaluated", configured("no-context"))
        scored = score(out, file, folder / "scored")
        return [any("decisions that are not applied" in note for note in run.notes) for run in (evaluated, scored)]

    (file := tmp_path / "sent.jsonl").write_text('{"user": "u0", "question": "Q1", "reply": "A"}')
    decide(out, "u0", "Q0", "drop")
    assert noted(tmp_path / "before") == [True, True]
    applied(out)
    assert noted(tmp_path / "after") == [False, False]
