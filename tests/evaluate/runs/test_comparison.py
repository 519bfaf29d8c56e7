"""Several runs in one report."""

import csv
import re

from marked import finished, system

from cueforge.cli.main import main
from cueforge.evaluate.runs.comparison import compare


def test_people_and_a_sampled_run_are_compared_on_the_questions_of_both(tmp_path):
    run, _ = finished(tmp_path / "run", system(implicit="++++")[:40])
    study, _ = finished(tmp_path / "study", system(implicit="----", person=1)[24:])
    (lead,) = compare([run, study]).differences
    assert (lead.accuracy.questions, lead.implicit.value) == (16, 1)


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
