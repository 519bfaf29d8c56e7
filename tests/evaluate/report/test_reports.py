"""Plots, tables as files, and several runs in one report, from made-up answers."""

import csv
import re

import pytest
from handmade import handmade
from hypothesis import given
from hypothesis import strategies as st
from marked import answers, finished
from running import cueforge, edit

from cueforge.evaluate.answering.builder import Keyed
from cueforge.evaluate.report import axes
from cueforge.evaluate.report.plots import members, plots
from cueforge.evaluate.runs.comparison import compare
from cueforge.evaluate.scoring.agreement import people
from cueforge.schemas import load_split
from cueforge.schemas.records.gold import ENTITY_RECALL
from cueforge.schemas.records.manifest import ModelCard
from cueforge.schemas.records.result import Setting, Setup


def system(implicit="+---", **fields):
    sides = ("explicit", "+++-"), ("implicit", implicit)
    return [
        one
        for user in range(10)
        for side, marks in sides
        for one in answers(ENTITY_RECALL, side, marks, side, user=f"u{user}", **fields)
    ]


def test_an_answer_knows_the_strength_of_its_own_cues(tmp_path):
    def change(gold):
        gold["media"][0]["cues"][0]["box"] = {"left": 0.5, "top": 0, "right": 0.7, "bottom": 0.1}
        gold["media"][0]["cues"].append(gold["media"][1]["cues"][0] | {"trait": "pet", "decoy": True})
        gold["media"][2]["cues"][0]["decibels"] = -12

    edit(handmade(tmp_path, users=1) / "gold/users/u0/gold.json", change)
    user, setting = load_split(tmp_path).users[0], Setting(setting="m", memory="m")
    keyed = Keyed(user, "overlap", "en")
    seen, _, heard, said = (keyed.answer(one, setting, 0, {}, {"status": "unasked"}) for one in user.questions()[:4])
    strengths = [(one.cue_area, one.cue_decibels, one.cue_count) for one in (seen, heard, said)]
    assert strengths == [(pytest.approx(0.02), None, 1), (None, -12, 1), (None, None, None)]
    assert said.history_rounds == 6


def test_a_curve_has_a_point_for_each_bin(tmp_path):
    made = [(30_000, "++"), (32_768, "+-"), (32_769, "--"), (None, "++")]
    given = [one for size, marks in made for one in answers(ENTITY_RECALL, None, marks, history_tokens=size)]
    (row,) = finished(tmp_path, given)[1].rows
    assert list(row.curves) == ["history_tokens"]
    assert [(one.at, one.value, one.questions) for one in row.curves["history_tokens"]] == [
        (31_384, 0.75, 4),
        (32_769, 0, 2),
    ]


def test_the_report_draws_each_figure_where_it_lies(tmp_path):
    fields = {"cue": "shown", "evidence": ("a",), "ranking": ("b", "a", "c"), "tokens_read": 100, "history_rounds": 8}
    given = system(**fields, cue_area=0.02, cue_decibels=-15, cue_count=2)
    store, result = finished(tmp_path, given, [Setup(setting="m", memory="m", k=3)])
    figures = {
        re.search("<figcaption>(.*?)<", figure)[1]: figure
        for figure in re.findall("<figure.*?</figure>", store.read("report.html").decode(), re.DOTALL)
    }
    sides, (low, high) = figures.pop("Explicit against implicit"), result.rows[0].estimates["implicit"].interval
    assert re.findall('cx="(.*?)%"', sides) == ["75.00", "25.00"]
    assert f'x1="{100 * low:.2f}%" x2="{100 * high:.2f}%"' in sides
    assert 'width: 75.00%" title="not used: 30 of 40"' in figures.pop("Where cues were lost")
    assert re.findall('cy="(.*?)%"', figures.pop("Recall at k")) == ["100.00", "0.00"]
    subjects = "tokens read", "history length", "a cue&#39;s size", "a cue&#39;s loudness", "a cue&#39;s recurrence"
    assert list(figures) == [f"Accuracy against {subject}" for subject in subjects]
    assert all(re.findall('cy="(.*?)%"', figure) == ["50.00"] for figure in figures.values())


@given(st.lists(st.floats(1e-3, 1e7), min_size=1), st.sampled_from([axes.doublings, axes.tens, axes.whole_numbers]))
def test_an_axis_holds_its_values_in_order(values, scale_of):
    scale = scale_of(values)
    places = [scale.place(value) for value in sorted(values)]
    assert places == sorted(places) and 0 <= places[0] <= places[-1] <= 100


def test_one_system_on_several_splits_is_one_line_and_another_answerer_is_another(tmp_path):
    def run(name, size, marks, model):
        head = {"split_hash": f"{size:064}", "models": {"answer": ModelCard(backend="b", name=model)}}
        return finished(tmp_path / name, system(marks, history_tokens=size), **head)[1]

    runs = {"a": run("a", 1000, "++++", "x"), "b": run("b", 4000, "----", "x"), "c": run("c", 4000, "++--", "y")}
    plot = next(one for one in plots(members(runs)) if "length" in one.title)
    lines = {name: [(mark.value, mark.estimate.value) for mark in marks] for _, name, marks in plot.series}
    runs["b"] = runs["b"].model_copy(update={"settings": {"side": "implicit"}})
    assert len({one.series for one in members(runs)}) == 3
    assert lines == {"a: m and others": [(1000, 0.875), (4000, 0.375)], "c: m": [(4000, 0.625)]}


def test_free_text_is_plotted_by_its_main_measure_and_never_beside_accuracy(tmp_path):
    fields = {"scoring": "overlap", "options": 0, "expected": "red car", "history_rounds": 8}
    written = [one.model_copy(update={"choice": "red"}) for one in system(**fields)]
    runs = {"a": finished(tmp_path / "a", written)[1], "b": finished(tmp_path / "b", system(history_rounds=8))[1]}
    shown = {plot.title: [marks[0].estimate.value for *_, marks in plot.series] for plot in plots(members(runs))}
    assert shown["F1 against history length"] == shown["F1 against tokens read"] == [pytest.approx(2 / 3)]
    assert shown["Accuracy against history length"] == [0.5]


def test_people_and_a_sampled_run_are_compared_on_the_questions_of_both(tmp_path):
    run, _ = finished(tmp_path / "run", system("++++")[:40])
    study, _ = finished(tmp_path / "study", system("----", person=1)[24:])
    (lead,) = compare([run, study]).differences
    assert (lead.accuracy.questions, lead.implicit.value) == (16, 1)


def test_several_runs_are_one_report_with_its_tables(tmp_path):
    for name, marks in ("first", "+++-"), ("second", "+---"):
        finished(tmp_path / name, system(marks))
    done = cueforge("report", tmp_path / "first", tmp_path / "second")
    out = tmp_path / "first/comparison"
    assert f"Comparison: {out}/report.html" in done.stdout
    page = (out / "report.html").read_text()
    assert "second: m" in page and str(tmp_path) not in page and not re.search("src=|href=|<script", page)
    with (out / "tables/results.csv").open() as file:
        assert [(row["Run"], row["Implicit"]) for row in csv.DictReader(file)] == [
            ("first", "75.0"),
            ("second", "25.0"),
        ]
    assert "| first: m | second: m | 80 | 25.0 (" in (out / "tables/differences.md").read_text()
    refused = cueforge("report", tmp_path / "first", tmp_path / "second", "--out", tmp_path / "second")
    assert refused.returncode == 2 and "Nothing was changed" in refused.stderr


def test_a_name_stays_text_in_every_form_and_a_negative_number_a_number(tmp_path):
    names = ["=1+1", "-2", " @x", "a|b\n<i>*c*", r"[1] 5% & \input{x}_$"]
    finished(tmp_path, [one for name in names for one in system("++++", setting=name)])
    with (tmp_path / "tables/results.csv").open(newline="") as file:
        rows = list(csv.DictReader(file))
    assert [row["Setting"] for row in rows] == ["'=1+1", "'-2", "' @x", *names[3:]]
    assert (rows[0]["Gap"], rows[0]["Gap users"]) == ("-25.0", "10")
    assert r"| a\|b \<i\>\*c\* | 80 | 87.5 (" in (tmp_path / "tables/results.md").read_text()
    assert r"{[}1] 5\% \& \textbackslash{}input\{x\}\_\$ & 80 & 87.5 (" in (tmp_path / "tables/results.tex").read_text()


def test_a_table_that_no_longer_applies_is_removed_and_errors_give_no_figure(tmp_path):
    finished(tmp_path, system() + system(setting="other"))
    assert (tmp_path / "tables/differences.tex").exists()
    finished(tmp_path, system("+++!"))
    assert not (tmp_path / "tables/differences.tex").exists()
    assert "| m (incomplete) | 80 | - | 75.0 (" in (tmp_path / "tables/results.md").read_text()


def test_alpha_equals_krippendorffs_worked_example():
    """From "Computing Krippendorff's Alpha-Reliability" (2011): four observers, twelve units, some values missing."""
    observers = "123321412...", "1233224125.3", ".3332342251.", "12332441251."
    (blank,) = answers(ENTITY_RECALL, None, "+")
    given = [
        blank.model_copy(update={"question": str(unit), "choice": value, "person": person, "seconds": person})
        for person, values in enumerate(observers, 1)
        for unit, value in enumerate(values)
        if value != "."
    ]
    found = people(given)
    assert (found.count, found.shared, found.agreement, round(found.alpha, 3)) == (4, 11, pytest.approx(43 / 55), 0.743)
    assert people([blank]) is None
