"""Several evaluations into one run: rows accumulate, and no finished one is lost."""

import shutil
import threading

import fsspec
import pytest
from evaluating import configured, files_of, without_ray
from handmade import handmade
from objectstore import ObjectStore
from published import sibling
from running import ROOT, edit, read

from cueforge.cli.main import main
from cueforge.evaluate import evaluate
from cueforge.evaluate.memories.bm25 import Bm25
from cueforge.evaluate.runs.files import open_run, read_run
from cueforge.schemas.errors import CueforgeError, UsageError
from cueforge.schemas.io.store import Store

pytestmark = pytest.mark.usefixtures("fast_evaluation")

OWN_MEMORY = """
from dataclasses import dataclass

from cueforge.evaluate import Memory

class Mine(Memory):
    @dataclass
    class Options:
        size: int = 1
        api_key: str = ""

    async def write(self, session):
        pass

    async def recall(self, question):
        return {}
"""


@pytest.fixture(autouse=True)
def requests(monkeypatch):
    return without_ray(monkeypatch)


@pytest.fixture
def split(tmp_path):
    return handmade(tmp_path / "split", users=1)


@pytest.fixture
def run(tmp_path):
    return tmp_path / "run"


@pytest.fixture(scope="module")
def bm25_run(tmp_path_factory):
    """A folder with a split and a finished run of `bm25` on it. Tests only read it."""
    folder = tmp_path_factory.mktemp("bm25")
    evaluate(handmade(folder / "split", users=1), folder / "run", configured("bm25"))
    return folder


def names(result):
    return [row.setting for row in result.rows]


def rejected(split, run, config, *phrases):
    before = files_of(run)
    with pytest.raises(UsageError, match="--overwrite") as caught:
        evaluate(split, run, config)
    assert files_of(run) == before
    assert all(phrase in str(caught.value) for phrase in phrases), caught.value
    return str(caught.value)


def test_rows_accumulate_and_a_repeat_is_the_same_row(split, run, requests):
    first = evaluate(split, run, configured("no-context", "full"))
    second = evaluate(split, run, configured("oracle", "bm25", k=3))
    assert names(second) == ["no-context", "full", "oracle", "bm25"] and second.rows[:2] == first.rows
    assert len(second.differences) == 6 and second.settings["memories"] == names(second)
    assert len((run / "answers.jsonl").read_text().splitlines()) == 4 * 18
    paid = len(requests)
    again = evaluate(split, run, configured("full"))
    assert [(row.setting, row.correct) for row in again.rows] == [(row.setting, row.correct) for row in second.rows]
    assert (len(requests), again.settings["k"], again.rows[3].k) == (paid, 3, 3)
    assert main(["report", str(run)]) == 0


def test_names_say_what_sets_the_rows_of_two_commands_apart(split, run):
    (brief,) = evaluate(split, run, configured("naive-rag", captions="brief")).rows
    result = evaluate(split, run, configured("naive-rag", captions="detailed"))
    assert [(row.setting, row.captions) for row in result.rows] == [
        ("naive-rag brief", "brief"),
        ("naive-rag detailed", "detailed"),
    ]
    assert result.rows[0].correct == brief.correct and result.settings["captions"] == ["brief", "detailed"]
    assert {answer.setting for answer in read_run(Store(run))[1]} == set(names(result))
    assert names(evaluate(split, run, configured("naive-rag", captions="brief"))) == names(result)
    assert {path.name for path in (run / "percepts").iterdir()} >= {"brief-hint", "detailed-hint"}


def test_a_row_that_reads_fewer_media_leaves_the_percepts_of_the_others(split, run):
    evaluate(split, run, configured("full", sample=1))
    before = {path: read(path) for path in (run / "percepts").rglob("*.json")}
    evaluate(split, run, configured("oracle-perceived", sample=1))
    assert before and {path: read(path) for path in before} == before


@pytest.mark.parametrize(
    ("change", "says"),
    [
        ({"models": {"answer": {"name": "other"}}}, "models.answer is other (fakes:Fake), and was fake"),
        ({"models": {"answer": {"options": {"say": "B"}}}}, "models.answer.options"),
        ({"models": {"answer": {"base_url": "http://127.0.0.1:9/v1"}}}, "models.answer.base_url"),
        ({"models": {"see": {"name": "other"}}}, "models.see is other"),
        ({"tasks": ["long_pattern"]}, 'evaluate.tasks is ["long_pattern"], and was null'),
        ({"budget": 50}, "evaluate.budget is 50, and was null"),
        ({"sample": 4}, "evaluate.sample is 4"),
        ({"seed": 1}, "evaluate.seed is 1"),
        ({"repeats": 2}, "evaluate.repeats is 2"),
        ({"side": "implicit"}, "evaluate.side is implicit"),
        ({"retrieval_only": True}, "evaluate.retrieval_only is true"),
        ({"caption_tokens": {"brief": 9}}, "evaluate.caption_tokens.brief is 9"),
    ],
)
def test_other_conditions_are_rejected_for_the_same_row_and_for_another(bm25_run, run, requests, change, says):
    split = bm25_run / "split"
    shutil.copytree(bm25_run / "run", run)
    journal = files_of(run / ".work/journal-1")
    for memory in ("bm25", "naive-rag"):
        rejected(split, run, configured(memory, **change), says, ": bm25.")
    assert not requests
    assert names(evaluate(split, run, configured("naive-rag", **change), overwrite=True)) == ["naive-rag"]
    assert journal.items() <= files_of(run / ".work/journal-1").items()


def test_overwrite_replaces_only_the_rows_that_are_in_the_way(split, run):
    evaluate(split, run, configured("oracle", "full", budget=40, captions="medium"))
    added = evaluate(split, run, configured("no-context", captions="medium"))
    assert added.settings["budget"] == 40, "a budget has no bearing on a baseline"
    result = evaluate(split, run, configured("bm25", models={"see": {"name": "other"}}), overwrite=True)
    assert (names(result), result.models["see"].name, result.settings["budget"]) == (["oracle", "bm25"], "other", None)
    assert not list(run.glob("percepts/medium*/*"))


def test_changed_code_or_options_of_a_memory_are_rejected(split, run, tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path)
    (tmp_path / "changing.py").write_text(OWN_MEMORY.format("[]"))
    first = evaluate(split, run, configured("oracle", "changing:Mine", "full"))
    assert names(evaluate(split, run, configured("no-context")))[:3] == names(first)
    rejected(split, run, configured("changing:Mine", options={"changing:Mine": {"size": 3}}), 'is {"size": 3}')
    (tmp_path / "changing.py").write_text(OWN_MEMORY.format("()"))
    rejected(split, run, configured("changing:Mine"), "the code of changing:Mine is the source with hash")
    result = evaluate(split, run, configured("changing:Mine"), overwrite=True)
    assert names(result) == [*names(first), "no-context"]
    (note,) = (note for note in result.notes if note.startswith("changing:Mine is"))
    assert note not in first.notes


def test_another_split_or_a_changed_one_is_rejected(split, run, tmp_path):
    evaluate(split, run, configured("oracle"))
    rejected(handmade(tmp_path / "other", users=1, seed=1), run, configured("oracle"), "the split is another one")
    rejected(sibling(tmp_path / "foreign", "locomo"), run, configured("oracle"), "the split is another one")
    edit(split / "public/users/u0/questions.json", lambda questions: questions[0].update(text="Which one?"))
    rejected(split, run, configured("no-context"), "has changed")


def test_a_split_that_gained_users_extends_the_rows_if_all_are_named(split, run):
    evaluate(split, run, configured("oracle", "no-context"))
    handmade(split, users=2)
    assert main(["report", str(run)]) == 0
    rejected(split, run, configured("oracle"), "gained 2 users", ": no-context.", "Evaluate those rows too")
    result = evaluate(split, run, configured("oracle", "no-context"))
    assert (result.users, [row.questions for row in result.rows]) == (4, [36, 36])


def test_a_row_with_errors_is_completed_and_never_replaces_a_finished_one(split, run, tmp_path):
    down = tmp_path / "down"
    models = {"answer": {"options": {"fail_while": str(down)}}}
    down.write_text(read(split / "public/users/u0/questions.json")[3]["text"])
    assert 0 < evaluate(split, run, configured("full", models=models)).rows[0].errors < 18
    rejected(split, run, configured("full", models={"answer": {"name": "other"}}), "models.answer is other")
    rejected(split, run, configured("full", models=models, sample=3), "evaluate.sample is 3")
    down.unlink()
    (good,) = evaluate(split, run, configured("full", models=models, budget=900)).rows
    assert not good.incomplete

    down.write_text("")
    shutil.rmtree(run / ".work/journal-1")
    shutil.rmtree(run / ".work/done")
    result = evaluate(split, run, configured("full", "no-context", models=models, budget=900))
    assert result.rows[0] == good and result.rows[1].errors == 18
    assert "When full was last repeated, 18 answers failed" in " ".join(result.notes)
    before = (run / "result.json").read_bytes(), files_of(run / "percepts")
    with pytest.raises(CueforgeError, match="keeps its finished results: full"):
        evaluate(split, run, configured("full", models=models | {"see": {"name": "other"}}), overwrite=True)
    assert ((run / "result.json").read_bytes(), files_of(run / "percepts")) == before
    down.unlink()
    assert names(evaluate(split, run, configured("oracle", models=models), overwrite=True)) == ["full", "oracle"]


def test_damaged_answers_are_rebuilt_but_not_dropped(split, run):
    first = evaluate(split, run, configured("oracle", "no-context"))
    (run / "answers.jsonl").write_text("")
    rejected(split, run, configured("oracle"), "the stored answers are damaged")
    again = evaluate(split, run, configured("oracle", "no-context"))
    assert [row.correct for row in again.rows] == [row.correct for row in first.rows]
    (run / "result.json").write_text("{")
    rejected(split, run, configured("oracle"), "result.json")


def test_a_released_run_with_no_work_folder_gains_rows_and_pays_for_none_of_its_own(tmp_path, requests):
    stored = shutil.copytree(ROOT / "tests/stored/format-1", tmp_path / "stored")
    split, run, then = stored / "split", stored / "run", read(stored / "run/result.json")["rows"]
    rejected(split, run, configured("bm25", budget=30), "evaluate.budget is 30, and was null")
    assert not (run / ".work").exists()
    evaluate(split, run, configured("no-context", "oracle", "bm25"))
    assert not requests
    result = evaluate(split, run, configured("full"))
    assert [(row.setting, row.correct) for row in result.rows[:3]] == [(row["setting"], row["correct"]) for row in then]
    assert names(result)[3] == "full" and result.rows[0].traces["not_perceived"] == 0
    assert "| full |" in (run / "tables/results.md").read_text()
    with pytest.raises(UsageError, match="something other than a run"):
        evaluate(split, stored / "study", configured("full"), overwrite=True)


def test_an_interruption_does_not_make_a_copy_pay_for_its_finished_row(split, run, monkeypatch, requests):
    def interrupt(*arguments, **options):
        raise KeyboardInterrupt

    evaluate(split, run, configured("fifo", k=1))
    shutil.rmtree(run / ".work")
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr("cueforge.evaluate.running.publish", interrupt)
        evaluate(split, run, configured("fifo", k=[1, 3]))
    requests.clear()
    assert names(evaluate(split, run, configured("fifo", k=[1, 3]))) == ["fifo k=1", "fifo k=3"]
    assert not requests


def test_a_row_stored_at_a_level_that_had_no_effect_is_the_same_row(run, tmp_path):
    file = sibling(tmp_path / "foreign", "locomo")
    evaluate(file, run, configured("full", captions="brief", audio="hint"))
    edit(run / "result.json", lambda result: result["rows"][0].pop("origin"))
    assert names(evaluate(file, run, configured("full"))) == ["full"]


def test_a_secret_among_the_options_is_not_stored_and_still_tells_rows_apart(split, run, tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path)
    (tmp_path / "with_key.py").write_text(OWN_MEMORY.format("[]"))

    def config(key):
        return configured("with_key:Mine", options={"with_key:Mine": {"api_key": key}})

    evaluate(split, run, config("sk-first-secret"))
    said = rejected(split, run, config("sk-other-secret"), "options")
    evaluate(split, run, config("sk-first-secret"))
    assert "-secret" not in said and not any(b"-secret" in data for data, _ in files_of(run).values())


@pytest.mark.slow
@pytest.mark.parametrize("overwrite", [False, True])
def test_a_kill_before_any_write_or_delete_leaves_a_whole_result(split, run, tmp_path, monkeypatch, overwrite):
    fsspec.register_implementation("objects", ObjectStore, clobber=True)
    evaluate(split, run, configured("full", sample=2))
    models = {"see": {"name": "other"}} if overwrite else {}
    config = configured("bm25", captions="detailed", sample=2, models=models)
    wanted = ["bm25"] if overwrite else ["full brief", "bm25 detailed"]
    killed, lock = [], threading.Lock()

    def copying(method):
        def call(store, name, *data):
            with lock:  # the copy is what a kill at this moment would leave; one table stands for all
                if "tables/" not in name or "results.md" in name:
                    copy = tmp_path / f"killed-{len(killed)}"
                    killed.append(shutil.copytree(run, copy, ignore=shutil.ignore_patterns("leases")))
                return method(store, name, *data)

        return call

    with monkeypatch.context() as patch:
        patch.setattr(Store, "write", copying(Store.write))
        patch.setattr(Store, "delete", copying(Store.delete))
        evaluate(split, f"objects://{run}", config, overwrite=overwrite)
    states = {}
    for copy in killed:
        opened = open_run(Store(f"objects://{copy}"))
        assert names(opened.result) in (["full"], wanted)
        for row in opened.result.rows:
            assert opened.files.exists(f"percepts/{row.captions}-hint/u0.json")
            assert row.setting in opened.files.read("tables/results.md").decode()
        in_place = [wanted[-1] in (copy / name).read_text() for name in ("answers.jsonl", "result.json")]
        states[names(opened.result) == wanted, *in_place] = copy
    assert list(states) == [(False, False, False), (True, False, False), (True, True, False), (True, True, True)]
    for copy in states.values():
        assert main(["report", str(copy)]) == 0
        assert names(evaluate(split, copy, config, overwrite=overwrite)) == wanted
        assert [row["setting"] for row in read(copy / "result.json")["rows"]] == wanted
        assert not [path for path in (copy / ".work/next").rglob("*") if path.is_file()]


@pytest.mark.parametrize(("others", "name"), [({}, "bm25"), ({"k": 3}, "bm25 k=2")])
def test_a_repeated_row_whose_answers_change_gets_a_note(split, run, monkeypatch, others, name):
    evaluate(split, run, configured("bm25"))
    assert "last repeated" not in " ".join(evaluate(split, run, configured("bm25", **others)).notes)

    async def nothing(self, question):
        return []

    monkeypatch.setattr(Bm25, "recall", nothing)  # as an upgrade might change it
    shutil.rmtree(run / ".work/done")
    recalling = sum(bool(one.recalled) for one in open_run(Store(run), None).answers if one.setting == name)
    notes = " ".join(evaluate(split, run, configured("bm25")).notes)
    assert recalling and f"When {name} was last repeated, {recalling} of its answers changed" in notes
