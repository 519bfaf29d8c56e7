"""Several runs in one report."""

import csv
import re

import pytest
from evaluating import configured
from handmade import handmade
from marked import finished, system
from running import call_main, edit

from cueforge.cli.main import main
from cueforge.evaluate import evaluate
from cueforge.evaluate.runs.comparison import compare
from cueforge.schemas.io.store import Store


def test_people_and_a_sampled_run_are_compared_on_the_questions_of_both(tmp_path):
    run, _ = finished(tmp_path / "run", system(implicit="++++")[:40])
    study, _ = finished(tmp_path / "study", system(implicit="----", person=1)[24:])
    (lead,) = compare([run, study]).differences
    assert (lead.accuracy.questions, lead.implicit.value) == (16, 1)


def test_a_difference_is_that_of_the_shared_questions_and_says_how_many_they_are(tmp_path):
    whole, _ = finished(tmp_path / "whole", system("++--", "+---"))
    part, _ = finished(tmp_path / "part", system("+-", "-++++", users=4))
    (lead,), (back,) = compare([whole, part]).differences, compare([part, whole]).differences
    assert (lead.accuracy.questions, lead.accuracy.users, lead.explicit.value, lead.implicit.value) == (
        24,
        4,
        0.5,
        -0.5,
    )
    assert back.accuracy.interval == pytest.approx([-end for end in reversed(lead.accuracy.interval)])
    said, out = call_main("report", whole.url, part.url).stdout, tmp_path / "whole/comparison"
    assert "on 24 shared questions" in said
    for text in (said, (out / "report.html").read_text()):
        assert "part are compared on the 24 questions that they share, of 80 and 28." in text
    assert "| whole: m | part: m | 24 |" in (out / "tables/differences.md").read_text()


@pytest.fixture(scope="module")
def whole(tmp_path_factory):
    folder = tmp_path_factory.mktemp("whole")
    evaluate(handmade(folder / "split", users=1), folder / "run", configured("oracle"))
    return folder


@pytest.mark.parametrize(
    ("keys", "shared", "remark"),
    [
        ({"sample": 5}, 5, ""),
        ({"twins": False}, 9, ""),
        ({"side": "explicit"}, 10, ""),
        ({"repeats": 2}, 18, " Each question counts once, with the mean of its repeats: 1 and 2."),
    ],
)
def test_a_full_run_is_compared_with_a_part_of_it(whole, tmp_path, keys, shared, remark):
    evaluate(whole / "split", tmp_path, configured("oracle", **keys))
    compared = compare([Store(whole / "run"), Store(tmp_path)])
    (lead,), (note,) = compared.differences, compared.notes
    assert (lead.accuracy.questions, lead.accuracy.value) == (shared, 0)
    assert note.endswith(f"are compared on the {shared} questions that they share, of 18 and {shared}.{remark}")


@pytest.mark.parametrize("changed", [False, True])
def test_a_split_that_gained_users_is_compared_only_if_the_first_users_are_unchanged(whole, tmp_path, changed):
    split = handmade(tmp_path / "split", users=2)
    if changed:
        edit(split / "public/users/u0/questions.json", lambda questions: questions[0].update(text="Which one?"))
    evaluate(split, tmp_path / "run", configured("oracle"))
    stores = [Store(whole / "run"), Store(tmp_path / "run")]
    for compared in map(compare, (stores, stores[::-1])):
        assert [one.accuracy.questions for one in compared.differences] == ([] if changed else [18])
        assert ("different splits" if changed else "with more users") in compared.notes[0]


def test_several_runs_are_one_report_with_its_tables(with_plots, tmp_path, capsys):
    for name, marks in ("first", "+++-"), ("second", "+---"):
        finished(tmp_path / name, system(implicit=marks))
    command = ["report", str(tmp_path / "first"), str(tmp_path / "second")]
    assert main(command) == 0
    out = tmp_path / "first/comparison"
    assert f"Comparison: {out}/report.html" in capsys.readouterr().out
    page = (out / "report.html").read_text()
    assert "<svg" in page
    assert "second: m" in page and str(tmp_path) not in page and not re.search('src=|href=(?!"#)|<script', page)
    with (out / "tables/results.csv").open() as file:
        assert [(row["Run"], row["Implicit"]) for row in csv.DictReader(file)] == [
            ("first", "75.0"),
            ("second", "25.0"),
        ]
    assert "| first: m | second: m | 80 | 25.0 (" in (out / "tables/differences.md").read_text()
    assert main([*command, "--out", str(tmp_path / "second")]) == 2
    assert "Nothing was changed" in capsys.readouterr().err
