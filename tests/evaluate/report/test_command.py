"""`report`: what it checks, what it names, and which files it leaves alone."""

import csv
import json
import re
import shutil

import fsspec
import pytest
from evaluating import configured, files_of, without_ray
from handmade import handmade
from marked import answers, finished
from objectstore import ObjectStore
from running import ROOT, edit, read

from cueforge.cli.main import main
from cueforge.cluster.outputs import claim
from cueforge.evaluate import evaluate
from cueforge.evaluate.report.terminal import table
from cueforge.schemas.io.store import Store
from cueforge.schemas.records.answer import Cost
from cueforge.schemas.records.gold import ENTITY_RECALL
from cueforge.schemas.records.manifest import ModelCard
from cueforge.schemas.records.result import Setup


@pytest.fixture
def run(tmp_path):
    """A released run, beside its split."""
    return shutil.copytree(ROOT / "tests/stored/format-1", tmp_path / "stored") / "run"


@pytest.fixture
def report(capsys):
    def call(*arguments):
        capsys.readouterr()
        status = main(["report", *map(str, arguments)])
        return status, *capsys.readouterr()

    return call


def change_line(run, number, **fields):
    lines = (run / "answers.jsonl").read_text().splitlines()
    lines[number - 1] = json.dumps(json.loads(lines[number - 1]) | fields)
    (run / "answers.jsonl").write_text("\n".join(lines))


@pytest.mark.parametrize("pattern", ["**/*", "", "report.html"])
def test_a_read_only_run_is_reported_and_left_alone_even_by_root(run, report, pattern):
    paths = [*run.glob(pattern), *([run] if "*" in pattern else [])] if pattern else [run]
    for path in paths:
        path.chmod(path.stat().st_mode & ~0o222)
    before = files_of(run)
    for others in ([], [run.parent / "study"]):
        status, said, warned = report(run, *others)
        assert (status, files_of(run)) == (0, before) and "oracle" in said and "read-only" in warned
    for path in paths:
        path.chmod(0o700)


def test_a_store_that_refuses_writes_is_reported(run, report):
    class Refusing(ObjectStore):
        protocol = "refusing"

        def pipe_file(self, path, value, **kwargs):
            raise PermissionError("access denied")

    fsspec.register_implementation("refusing", Refusing, clobber=True)
    status, said, warned = report(f"refusing://{run}")
    assert status == 0 and "oracle" in said and "give --out" in warned


def test_with_out_or_while_it_is_evaluated_a_run_is_not_written(run, report, tmp_path):
    before = files_of(run)
    assert report(run, "--out", tmp_path / "out")[0] == 0 and files_of(run) == before
    assert "Costs" in (tmp_path / "out/report.html").read_text()
    with claim(Store(run), "run", "result.json"):
        status, _, warned = report(run)
    assert status == 0 and "is being written" in warned and before.items() <= files_of(run).items()


def test_only_its_own_files_in_out_are_replaced_or_deleted(run, report, tmp_path):
    out, study = tmp_path / "out", run.parent / "study"
    (out / "tables").mkdir(parents=True)
    mine = {out / "tables/free-text.csv": "mine", out / "tables/notes.txt": "mine too"}
    for path, text in mine.items():
        path.write_text(text)
    assert report(run, study, "--out", out)[0] == 0
    (out / "tables/people.tex").write_text(edited := (out / "tables/people.tex").read_text() + "% for the paper")
    assert report(run, "--out", out)[0] == 0
    assert not (out / "tables/people.md").exists() and (out / "tables/people.tex").read_text() == edited
    assert {path: path.read_text() for path in mine} == mine
    for name in ("tables/results.csv", "report.html"):
        (out / name).write_text("mine")
        before = files_of(out)
        status, _, warned = report(run, "--out", out)
        assert (status, files_of(out)) == (2, before) and name in warned
        (out / name).unlink()


def test_a_released_run_has_its_tables_renewed_but_not_those_of_its_user(run, report):
    for name in ("people.csv", "tasks.md"):
        (run / "tables" / name).write_text("Setting,my figure")
    kept = {name: (run / name).read_bytes() for name in ("result.json", "answers.jsonl")}
    status, _, warned = report(run)
    assert status == 0 and "tables/tasks.md was edited" in warned
    for path in (run / "tables").iterdir():
        assert ("Answerer" in path.read_text()) == (path.name not in ("people.csv", "tasks.md")), path
    assert {name: (run / name).read_bytes() for name in kept} == kept


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("expected", "B"),
        ("task", "long_pattern"),
        ("explicitness", "implicit"),
        ("unanswerable", True),
        ("evidence", []),
        ("refusal", "D"),
        ("twin_of", "u0009"),
        ("user", "u0009"),
        ("question", "Q999"),
        ("choice", "B"),
        ("choice", "Z"),
        ("choice", None),
    ],
)
def test_an_edited_answer_is_refused_with_its_line(run, report, field, value):
    change_line(run, 1, **{field: value})
    before = files_of(run)
    status, _, warned = report(run)
    assert (status, files_of(run)) == (1, before)
    assert f"{run}/answers.jsonl, line 1 at /{field}" in warned


def test_the_recorded_split_is_used_and_turned_options_and_samples_pass(tmp_path, report, monkeypatch):
    without_ray(monkeypatch)
    split, run = handmade(tmp_path / "elsewhere", users=2), tmp_path / "run"
    evaluate(split, run, configured("oracle", repeats=2, sample=5))
    assert report(run)[::2] == (0, "")
    edit(run / "result.json", lambda result: result["settings"].update(sample=4))
    assert re.search(r"line \d+ at /question: this run did not ask", report(run)[2])
    edit(run / "result.json", lambda result: result["settings"].update(sample=6))
    assert "end after 10 of the run's 12" in report(run)[2]


def test_without_its_split_a_run_says_so_and_must_agree_with_its_result(run, report):
    edit(run.parent / "split/public/users/u0001/questions.json", lambda questions: questions[0].update(text="Which?"))
    status, _, warned = report(run)
    assert status == 0 and "were not checked" in warned
    change_line(run, 1, expected="B")
    status, _, warned = report(run)
    assert status == 1 and "disagrees with result.json about no-context: correct is 4 here, and 5 there" in warned


def test_a_released_run_traces_no_cue_that_its_setting_never_had(run, report):
    assert read(run / "result.json")["rows"][0]["traces"]["not_perceived"] == 7
    blind, _, searching = json.loads(report(run, "--json")[1])["rows"]
    assert (blind["traces"]["not_perceived"], searching["traces"]["not_perceived"]) == (0, 3)
    assert "no-context" not in (run / "tables/lost-cues.csv").read_text()


@pytest.mark.parametrize(("without", "lost"), [("nothing", 3), ("images", 1), ("audio", 2), ("media", 0)])
def test_a_stored_cue_in_a_removed_medium_is_not_counted_as_not_perceived(tmp_path, report, without, lost):
    given = answers(ENTITY_RECALL, "implicit", "--", cue="not_perceived", cue_area=0.01)
    given += answers(ENTITY_RECALL, "implicit", "-", cue="not_perceived", cue_decibels=-12)
    finished(tmp_path, given, [Setup(setting="m", memory="full", without=without)])
    assert json.loads(report(tmp_path, "--json")[1])["rows"][0]["traces"]["not_perceived"] == lost


@pytest.mark.parametrize(
    ("mark", "fields"),
    [
        ("?", {"reply": "", "cut": True}),
        ("?", {"reply": "<think>Let me see</think>"}),
        ("+", {"reply": "A. A violin: the history has no", "cut": True}),
        ("+", {"reply": "◁think▷The answer is A.◁/think▷C"}),
        ("+", {"scoring": "LongMemEval", "refusal": "No", "verdict": {"score": 0, "status": "unparsed"}}),
    ],
)
def test_a_stored_cut_or_empty_reply_is_an_error_and_no_score(tmp_path, report, mark, fields):
    finished(tmp_path, answers(ENTITY_RECALL, "explicit", mark * 2, **fields))
    status, said, _ = report(tmp_path, "--json")
    (row,) = json.loads(said)["rows"]
    assert (status, row["errors"], row["accuracy"], row["incomplete"]) == (1, 2, None, True)
    assert "result.json keeps the old figures" in report(tmp_path)[1]


def made(folder, answerer, captions, **fields):
    models = {role: ModelCard(backend="b", name=name) for role, name in (("answer", answerer), ("see", "cap-tioner"))}
    fields |= {"cue": "shown", "evidence": ("a",), "ranking": ("a",), "history_rounds": 8}
    given = [one for name in "ab" for one in answers(ENTITY_RECALL, "implicit", "+-", "q", setting=name, **fields)]
    setups = [Setup(setting=name, memory=name, captions=captions, audio="asr", k=1) for name in "ab"]
    return finished(folder, given, setups, models=models)[1]


def test_every_table_in_every_format_names_the_models_and_the_levels(tmp_path, report):
    result = made(tmp_path / "one", "first-model", "medium", answering=Cost(served=("cheap-model",)))
    made(tmp_path / "two", "second-model", "detailed")
    _, said, _ = report(tmp_path / "one", tmp_path / "two")
    words = "first-model", "cheap-model", "cap-tioner", "medium", "asr"
    for folder, wanted in ("one", words), ("one/comparison", (*words, "second-model", "detailed")):
        files = list((tmp_path / folder / "tables").iterdir())
        page = re.findall("<table>.*?</table>", (tmp_path / folder / "report.html").read_text(), re.DOTALL)
        visible = [re.sub("(?m)^%.*", "", path.read_text()) for path in files]
        assert len(files) == 18 and len(page) >= 6
        assert all(word in text for text in (*visible, *page) for word in wanted)
    blocks = [block for block in said.split("\n\n") if re.search("^(Figures|setting  |first  )", block, re.MULTILINE)]
    assert all("Captioner: cap-tioner" in block for block in blocks if not block.lstrip().startswith("setting"))
    assert "Answerer: first-model. Answerer served as: cheap-model. Captioner: cap-tioner." in table(result)
    with (tmp_path / "one/comparison/tables/results.csv").open() as file:
        rows = [[row[key] for key in ("Answerer", "Answerer served as", "Captions")] for row in csv.DictReader(file)]
    assert rows[1:3] == [["first-model", "cheap-model", "medium"], ["second-model", "", "detailed"]]
    row = json.loads(report(tmp_path / "one", "--json")[1])["rows"][0]
    assert (row["answerer"], *row["answering"]["served"], row["captioner"], row["captions"], row["audio"]) == words


def test_a_models_name_stays_text_in_every_format(tmp_path):
    made(tmp_path, "=<b>x_1</b>\n%", "brief")
    assert "<b>x" not in (tmp_path / "report.html").read_text()
    assert "'=<b>x_1" in (tmp_path / "tables/results.csv").read_text()
    assert r"=\<b\>x_1\</b\> %." in (tmp_path / "tables/results.md").read_text()
    assert r"x\_1\textless{}/b\textgreater{} \%." in (tmp_path / "tables/results.tex").read_text()
