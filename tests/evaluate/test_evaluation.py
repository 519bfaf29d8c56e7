import json
import shutil

import pytest
from endpoint import completion, endpoint
from fakes import calls, fake_config
from running import edit, read

from cueforge.cli.main import main
from cueforge.evaluate import evaluate
from cueforge.schemas import CueforgeError, load_split

pytestmark = pytest.mark.usefixtures("fast_evaluation")


def configured(memories, **options):
    return fake_config(**options) | {"evaluate": {"memories": memories}}


def lines(run):
    return [json.loads(line) for line in (run / "answers.jsonl").read_text().splitlines()]


def test_a_run_has_one_answer_for_each_question_and_memory(finished):
    rows = {row["memory"]: row for row in read(finished.out / "run/result.json")["rows"]}
    answers = lines(finished.out / "run")
    assert len({(one["memory"], one["user"], one["question"]) for one in answers}) == len(answers) == 4 * 34
    for memory, row in rows.items():
        own = [one for one in answers if one["memory"] == memory]
        assert row["accuracy"] == pytest.approx(sum(one["choice"] == one["expected"] for one in own) / 34)
        assert (row["recall_at_k"] is not None) == (memory == "naive-rag")
        for one in own:
            expected = {"no-context": 0, "oracle": len(one["evidence"]), "full": 16, "naive-rag": 2}[memory]
            assert len(one["recalled"]) == expected
    assert rows["oracle"]["accuracy"] > rows["no-context"]["accuracy"] + 0.25


def test_failures_mark_their_rows_and_only_they_are_tried_again(split, tmp_path):
    down, log, run = tmp_path / "down", tmp_path / "log", tmp_path / "run"
    config = configured(["no-context", "full", "fakes:Broken"], fail_while=str(down), log=str(log))
    down.write_text("TranscribeRequest")
    blind, full, _ = evaluate(split, run, config).rows
    assert (blind.errors, full.errors, full.accuracy, full.bounds) == (0, 34, None, (0, 1))
    down.write_text(load_split(split).users[0].questions()[0].text)
    _, full, broken = evaluate(split, run, config).rows
    assert (full.errors, full.incomplete, broken.errors) == (1, True, 34)
    assert "no room" in (run / "report.html").read_text()
    assert main(["report", str(run)]) == 1
    down.unlink()
    before = len(calls(log))
    assert evaluate(split, run, config).rows[1].errors == 0
    assert len(calls(log)) == before + 1


def test_an_endpoint_answers_its_text_stays_text_and_its_key_is_not_stored(split, tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("OPENAI_API_KEY", "sk-very-secret")
    run = tmp_path / "run"
    with endpoint(lambda body: completion("<script>x</script>" if "colour" in str(body) else "**B**")) as server:
        monkeypatch.setenv("OPENAI_BASE_URL", server.url)
        arguments = [
            "evaluate",
            str(split),
            "--out",
            str(run),
            "--memory",
            "no-context",
            "--base-url",
            server.url,
        ]
        assert main([*arguments, "--model", "one", "--concurrency", "4"]) == 0
        assert main([*arguments, "--model", "one"]) == 0
        assert len(server.seen) == 34
        assert main([*arguments, "--model", "two"]) == 2
        assert main([*arguments, "--model", "two", "--overwrite"]) == 0
    assert [seen.body["model"] for seen in server.seen] == ["one"] * 34 + ["two"] * 34
    assert {seen.key for seen in server.seen} == {"Bearer sk-very-secret"}
    (row,) = read(run / "result.json")["rows"]
    assert (row["unparsed"], row["letters"]) == (4, {"B": 30})
    page = (run / "report.html").read_text()
    assert "&lt;script&gt;" in page and "<script" not in page
    stored = b"".join(file.read_bytes() for file in run.rglob("*") if file.is_file())
    assert "sk-very-secret" not in stored.decode() + "".join(capsys.readouterr())


def test_absent_media_and_a_k_that_cannot_miss_are_shown(split, tmp_path):
    edit(split / "public/users/u0001/media.json", lambda media: media[0].update(path=None, caption="A KETTLE"))
    edit(split / "gold/users/u0001/gold.json", lambda gold: gold["media"].pop())
    clip = next(medium.id for medium in load_split(split).users[0].media() if medium.kind == "audio")
    edit(split / "public/users/u0001/questions.json", lambda questions: questions[0].update(media=[clip]))
    config = fake_config(log=str(tmp_path / "log")) | {
        "evaluate": {"memories": ["naive-rag", "oracle"], "k": 16, "audio": "asr"}
    }
    result = evaluate(split, tmp_path / "run", config)
    for says in (
        "1 of 22 media have no file",
        "covers the whole history of 2",
        "oracle is approximate",
        "1 questions are left out",
    ):
        assert says in " ".join(result.notes)
    assert (result.rows[0].recall_at_k, "hear" in result.models) == (1, False)
    assert "A KETTLE" in (tmp_path / "log").read_text()


@pytest.mark.parametrize(("key", "says"), [("media", "only some with a clip"), ("id", "/0/id")])
def test_a_split_that_is_invalid_or_cannot_be_asked_is_rejected(split, tmp_path, key, says):
    for file in split.glob("public/users/*/questions.json"):
        clip = next(medium["id"] for medium in read(file.with_name("media.json")) if medium["kind"] == "audio")
        change = {key: [clip] if key == "media" else "X"}
        file.write_text(json.dumps([question | change for question in read(file)]))
    with pytest.raises(CueforgeError, match=says):
        evaluate(split, tmp_path / "run", fake_config())
    assert not (tmp_path / "run").exists()


def test_report_scores_again_from_the_answers(with_plots, finished, tmp_path, capsys):
    run = shutil.copytree(finished.out / "run", tmp_path / "run")
    (run / "report.html").unlink()
    assert main(["report", str(run), "--json"]) == 0
    printed = json.loads(capsys.readouterr().out)
    assert printed["rows"] == [{"run": str(run), **row} for row in read(finished.out / "run/result.json")["rows"]]
    assert printed["split_hash"] == load_split(finished.out / "split").hash
    assert "revision" in printed["models"]["answer"]
    assert (run / "report.html").read_bytes() == (finished.out / "run/report.html").read_bytes()
    (run / "answers.jsonl").write_text("\n".join(map(json.dumps, lines(run)[1:])))
    assert main(["report", str(run)]) == 1
    assert "should hold 34" in capsys.readouterr().err
    assert main(["report", str(finished.out)]) == 2
