"""A new metric needs one class and one entry in `METRICS`."""

import csv
import json
import re

import pytest
from marked import answers, finished
from running import read

from cueforge.cli.main import main
from cueforge.evaluate.report.terminal import table
from cueforge.evaluate.scoring.matrix import UNKNOWN, is_answered
from cueforge.evaluate.scoring.metrics import METRICS
from cueforge.evaluate.scoring.metrics.base import MeanMetric
from cueforge.schemas.records.gold import ENTITY_RECALL
from cueforge.schemas.records.result import Setup


class ParseRate(MeanMetric):
    name = "parse_rate"
    label = "Parse rate"
    note = "Parse rate is the share of replies that name an option."

    def scores(self, matrix):
        return matrix.scores(lambda answer: answer.status == "ok" if is_answered(answer) else UNKNOWN)


@pytest.fixture
def add_metric(monkeypatch):
    return lambda metric: monkeypatch.setitem(METRICS, metric.name, metric)


def run(folder, **marks_by_setting):
    given = [
        answer
        for setting, marks in marks_by_setting.items()
        for user in "uv"
        for answer in answers(ENTITY_RECALL, None, marks, "q", user=user, setting=setting)
    ]
    return finished(folder, given)[1]


def csv_rows(file):
    return list(csv.DictReader(file.read_text().splitlines()))


def html_column(page, heading):
    """Return the values under a heading, from every table that has it."""
    values = []
    for html in re.findall("<table>.*?</table>", page.read_text(), re.DOTALL):
        head, *rows = (re.findall(r"<t[hd]\b[^>]*>([^<]*)", row) for row in html.split("<tr")[1:])
        if heading in head:
            values += [row[head.index(heading)] for row in rows]
    return values


def test_one_entry_puts_a_metric_into_every_output(add_metric, tmp_path):
    add_metric(ParseRate())
    result = run(tmp_path, good="+------?", poor="+--?????")
    stored = read(tmp_path / "result.json")
    assert [row["estimates"]["parse_rate"]["value"] for row in stored["rows"]] == [0.875, 0.375]
    assert stored["differences"][0]["estimates"]["parse_rate"]["value"] == 0.5
    header, good, poor = (re.split(r"\s\s+", line) for line in table(result).splitlines()[:3])
    assert [line[header.index("parse rate")] for line in (good, poor)] == ["87.5", "37.5"]
    assert [row["Parse rate"] for row in csv_rows(tmp_path / "tables/results.csv")] == ["87.5", "37.5"]
    assert [row["Parse rate"] for row in csv_rows(tmp_path / "tables/differences.csv")] == ["50.0"]
    assert html_column(tmp_path / "report.html", "Parse rate") == ["87.5", "37.5", "50.0"]
    assert ParseRate.note in table(result) and ParseRate.note in (tmp_path / "report.html").read_text()


def test_earlier_runs_gain_a_metric_and_are_compared_by_it(add_metric, tmp_path, capsys):
    run(tmp_path / "a", m="+------?")
    run(tmp_path / "b", m="+--?????")
    add_metric(ParseRate())
    assert main(["report", str(tmp_path / "a"), str(tmp_path / "b"), "--out", str(tmp_path / "out")]) == 0
    assert re.search(r"^first .* parse rate\n.* 50\.0 \(", capsys.readouterr().out, re.MULTILINE)
    assert html_column(tmp_path / "out/report.html", "Parse rate") == ["87.5", "37.5", "50.0"]


def test_a_run_opens_where_its_added_metric_is_unknown(add_metric, monkeypatch, tmp_path):
    add_metric(ParseRate())
    run(tmp_path, good="+-", poor="+?")
    monkeypatch.delitem(METRICS, "parse_rate")
    assert main(["report", str(tmp_path)]) == 0


@pytest.mark.parametrize("needs_replies", [True, False])
def test_a_retrieval_only_run_shows_only_metrics_that_need_no_reply(add_metric, tmp_path, needs_replies):
    metric = ParseRate()
    metric.needs_replies = needs_replies
    add_metric(metric)
    result = run(tmp_path, m="..")
    for text in (table(result), *((tmp_path / name).read_text() for name in ("report.html", "tables/results.csv"))):
        assert ("parse rate" in text.lower()) != needs_replies


def test_direct_and_inferred_cues_are_scored_apart_in_every_output(tmp_path, capsys):
    marks = {
        "good": {"direct": "+++-", "inferred": "+-", None: "+"},
        "poor": {"direct": "+---", "inferred": "--", None: "+"},
    }
    given = [
        answer
        for setting, by_type in marks.items()
        for user in "uv"
        for cue_type, mark in by_type.items()
        for answer in answers(
            ENTITY_RECALL, "implicit", mark, str(cue_type), user=user, setting=setting, cue_type=cue_type
        )
    ]
    header, good = (re.split(r"\s\s+", line) for line in table(finished(tmp_path, given)[1]).splitlines()[:2])
    assert [good[header.index(name)] for name in ("direct", "inferred")] == ["75.0", "50.0"]
    assert html_column(tmp_path / "report.html", "Inferred") == ["50.0", "0.0", "50.0"]
    line = csv_rows(tmp_path / "tables/results.csv")[0]
    assert float(line["Direct low"]) < float(line["Direct"]) == 75 < float(line["Direct high"])
    assert main(["report", str(tmp_path), "--json"]) == 0
    inferred = json.loads(capsys.readouterr().out)["rows"][0]["estimates"]["inferred"]
    assert (inferred["value"], inferred["questions"], len(inferred["interval"])) == (0.5, 4, 2)


def test_a_run_without_cue_types_shows_nothing_of_them(tmp_path):
    texts = [table(run(tmp_path, good="+-", poor="--")), *(file.read_text() for file in tmp_path.rglob("[a-z]*.*"))]
    assert len(texts) > 5 and not [text for text in texts if re.search("inferred|cue_type", text, re.IGNORECASE)]


def test_each_metric_has_a_column_of_its_own_and_stored_differences_gain_no_key(tmp_path):
    retrieved = {"evidence": ("x",), "ranking": ("x",)}
    given = [
        answer.model_copy(update={"cue_type": {"implicit.0": "direct", "implicit.1": "inferred"}.get(answer.question)})
        for setting in "ab"
        for side, marks in (("explicit", "+++-"), ("implicit", "+----"))
        for user in ({"user": "u"}, {"user": "t", "twin_of": "u", "expected": "B"})
        for answer in answers(ENTITY_RECALL, side, marks, side, setting=setting, **retrieved, **user)
    ]
    row = finished(tmp_path, given, [Setup(setting=name, memory="m", k=1) for name in "ab"])[1].rows[0]
    line = csv_rows(tmp_path / "tables/results.csv")[0]
    assert len({metric.label for metric in METRICS.values()}) == len(METRICS)
    for name, metric in METRICS.items():
        assert float(line[metric.label]) == pytest.approx(100 * row.estimates[name].value, abs=1e-4)
    assert read(tmp_path / "result.json")["differences"][0].get("estimates") != {}
