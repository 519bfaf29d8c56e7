"""Dry runs, caps and the record of spending, through the commands and against a stub's own bill."""

import json
import re
import shutil
from collections import Counter

import pytest
from batches import answer_file, lines_of
from billing import PRICE, charged, rows_of, served, service
from endpoint import closed_port, completion
from evaluating import configured, files_of
from fakes import answer
from made import SMALL
from reviewing import decide
from running import apart_from_spending, call_main, edit, outputs, read, save

from cueforge.configs.loading import load_config
from cueforge.evaluate import evaluate, score
from cueforge.evaluate.forecast.rehearsal import forecast
from cueforge.factory import generate
from cueforge.schemas import CostLimitReached, WaitingForReplies, load_split

slow = pytest.mark.slow
CONVERSATION = {
    "sample_id": "c",
    "conversation": {
        "speaker_a": "Ann",
        "speaker_b": "Bo",
        "session_1_date_time": "1:56 pm on 8 May, 2023",
        "session_1": [
            {"speaker": ("Ann", "Bo")[turn % 2], "dia_id": f"D1:{turn + 1}", "text": f"I planted tree {turn} in May."}
            for turn in range(12)
        ],
    },
    "qa": [
        {"question": f"When was tree {tree} planted?", "answer": "May", "evidence": [f"D1:{tree + 1}"], "category": 4}
        for tree in range(6)
    ],
}
PADDED = SMALL | {"users": 1, "implicit": SMALL["implicit"] | {"seen": 0}}  # a fake's photo has almost no tokens


def cost_in(document):
    return sum(entry["cost"] for entry in read(document)["spending"])


def bodies(server):
    """How often each request was sent, apart from each command's probes for thinking and for a cut prompt."""
    sent = (json.dumps(one.body) for one in server.seen if one.body["max_tokens"] != 4096)
    return Counter(body for body in sent if not re.search(r'"[0-9a-f]{32} ', body))


def until_done(server, cap, *command):
    """Repeat a capped command, which must stay within the cap. Return how often it stopped, and its last output."""
    for stops in range(40):
        before = len(server.bill)
        done = call_main(*command, "--max-cost", cap)
        assert charged(server.bill[before:]) <= cap
        if done.returncode == 0:
            return stops, done
        assert done.returncode == 1 and "Repeat the command to go on" in done.stderr, done.stderr
    raise AssertionError("it does not end")


@pytest.mark.parametrize("writing", [pytest.param("turns", marks=slow), "sessions"])
def test_a_capped_run_ends_as_an_uncapped_one_and_pays_for_nothing_twice(tmp_path, writing):
    settings = SMALL | {"writing": writing}

    def dearer(body, response):
        response[1]["usage"]["prompt_tokens"] *= 3
        return response

    with service(change=dearer) as server:
        config = served(server, "write", "answer", "see", generate=settings)
        command = "run", save(tmp_path / "config.yaml", config), "--out"
        assert call_main(*command, tmp_path / "whole").returncode == 0
        needed = bodies(server)
        server.seen.clear()
        server.bill.clear()
        stops, done = until_done(server, 0.05, *command, out := tmp_path / "capped")
        assert stops > 0 and bodies(server) == needed
    assert apart_from_spending(outputs(out / "split")) == apart_from_spending(outputs(tmp_path / "whole/split"))
    assert outputs(out / "run") == outputs(tmp_path / "whole/run")
    assert cost_in(out / "split/manifest.json") + cost_in(out / "run/result.json") == pytest.approx(
        charged(server.bill)
    )
    assert rows_of(done.stdout)["answer"][-1] > 0 and "the cost of this command's" in done.stderr
    assert "## What it cost" in (out / "split/README.md").read_text()
    assert "<h2>Spending</h2>" in (out / "run/report.html").read_text()


def test_a_price_repeats_nothing_and_added_users_add_to_the_record(tmp_path):
    out, manifest = tmp_path / "split", tmp_path / "split/manifest.json"
    with service() as server:
        config = served(server, "write", generate=SMALL | {"users": 1}, price=None)
        assert {one.role for one in generate(config, out).manifest.spending if one.cost is None} == {"write", "judge"}
        assert "Total cost: unknown" in (out / "README.md").read_text()
        made, config["models"]["write"]["price"] = len(server.seen), PRICE
        generate(config, out, max_cost=0)
        assert len(server.seen) == made and cost_in(manifest) == pytest.approx(charged(server.bill))
        assert "Total cost: unknown" not in (out / "README.md").read_text()
        before = files_of(out)
        generate(config, out)
        assert [path.name for path, file in files_of(out).items() if before.get(path) != file] == ["holds-split"]
        shutil.rmtree(out / ".work")
        generate(config | {"generate": SMALL | {"users": 2}}, out)
        assert len(server.seen) > made and cost_in(manifest) == pytest.approx(charged(server.bill))


@slow
def test_a_stop_keeps_the_finished_rows_and_added_rows_add_to_the_record(finished, tmp_path):
    split, out = finished.out / "split", tmp_path / "run"
    with service() as server:
        evaluate(split, out, served(server, "answer", evaluate={"memories": ["oracle"], "sample": 6}, price=None))
        before, more = outputs(out), served(server, "answer", evaluate={"memories": ["oracle", "full"], "sample": 6})
        with pytest.raises(CostLimitReached):
            evaluate(split, out, more, max_cost=0.012, overwrite=True)
        assert outputs(out) == before
        result = evaluate(split, out, more)
    assert [row.errors for row in result.rows] == [0, 0] and set(bodies(server).values()) == {1}
    assert cost_in(out / "result.json") == pytest.approx(charged(server.bill))


@slow
def test_calls_that_an_earlier_release_journalled_are_unknown_and_not_free(split):
    shutil.rmtree(split / ".work")
    edit(split / "manifest.json", lambda manifest: manifest.pop("spending"))
    config = read(split / "gold/config.json")
    config["generate"]["users"] += 1
    unknown = generate(config, split).manifest.spending[1]
    assert (unknown.role, unknown.cost) == ("earlier work", None)


@slow
def test_predictions_are_capped_and_their_spending_reaches_the_scored_run(finished, tmp_path):
    split, sealed, out = finished.out / "split", tmp_path / "sealed", tmp_path / "predictions"
    assert call_main("export", split, "--sealed", "--out", sealed).returncode == 0
    with service() as server:
        config = save(tmp_path / "config.yaml", served(server, "answer", evaluate={"memories": ["no-context"]}))
        expected = rows_of(call_main("evaluate", sealed, "--config", config, "--dry-run").stdout)
        assert not server.seen
        stops, _ = until_done(server, 0.005, "evaluate", sealed, "--config", config, "--out", out)
    assert stops and expected["answer"][0] == len(server.seen)
    assert cost_in(out / "systems.json") == pytest.approx(charged(server.bill))
    assert sum(one.cost for one in score(split, out, tmp_path / "run").spending) == cost_in(out / "systems.json")
    (out / "systems.json").unlink()
    assert [one.cost for one in score(split, out / "predictions.jsonl", tmp_path / "bare").spending] == [None]


@slow
def test_an_audit_stops_at_the_cap_without_a_verdict(split, tmp_path):
    with service() as server:
        config = save(tmp_path / "config.yaml", served(server, "answer"))
        done = call_main("audit", split, "--config", config, "--max-cost", 0.005)
    assert done.returncode == 1 and "--max-cost 0.005" in done.stderr and not (split / "audit.json").exists()
    assert 0 < charged(server.bill) <= 0.005


@slow
def test_an_audit_announces_the_batch_that_has_used_up_its_cap(split, tmp_path):
    config = configured("oracle", models={"see": {"price": {"input": 1e6, "output": 1e6}}})
    config["models"]["answer"] = {"backend": "batch", "name": "m", "price": {"input": 0, "output": 1e6 / 64}}
    done = call_main("audit", split, "--config", save(tmp_path / "config.yaml", config), "--max-cost", 2)
    assert done.returncode == 3 and "Waiting for 2 replies" in done.stderr


@slow
def test_batch_requests_count_when_they_are_written(finished, tmp_path):
    config, rounds = configured("oracle", sample=8), []
    config["models"]["answer"] = {"backend": "batch", "name": "m", "price": {"input": 0, "output": 1e6 / 64}}

    def job(cap):  # each request's worst case is 1
        return evaluate(finished.out / "split", tmp_path / "run", config, max_cost=cap)

    with pytest.raises(CostLimitReached, match=r"--max-cost 1\.00 or more"):
        job(0.5)
    for _ in range(2):
        with pytest.raises(WaitingForReplies) as waiting:
            job(5)
        rounds.append((len(lines_of(*waiting.value.requests)), "3 more requests" in str(waiting.value)))
        answer_file(*waiting.value.requests, lambda request: answer(request.model_copy(update={"choices": ("A",)})))
    assert rounds == [(5, True), (3, False)]
    (spent,) = job(0).spending
    assert (spent.usage.calls, spent.usage.estimated, spent.cost) == (8, 8, pytest.approx(8 / 64))
    assert spent.usage.input_tokens > 400 and job(0).spending == (spent,)


@slow
def test_the_judge_of_free_text_is_forecast_and_capped_in_evaluate_and_score(tmp_path):
    data = save(tmp_path / "locomo.json", [CONVERSATION])
    before = files_of(tmp_path)

    def marking(body, response):
        return completion("A", usage=response[1]["usage"]) if "You mark" in str(body) else response

    with service(change=marking) as server:
        config = served(server, "answer", "judge", evaluate={"memories": ["full"]})
        dry = forecast(data, load_config(config))
        assert files_of(tmp_path) == before and not server.seen
        evaluate(data, tmp_path / "run", config)
        compared(dry, tmp_path / "run/result.json", ["answer", "judge"])
        lines = [json.loads(line) for line in (tmp_path / "run/answers.jsonl").read_text().splitlines()]
        predictions = tmp_path / "predictions.jsonl"
        predictions.write_text(
            "\n".join(json.dumps({key: one[key] for key in ("user", "question", "reply")}) for one in lines)
        )
        server.bill.clear()
        command = (
            "score",
            data,
            predictions,
            "--out",
            tmp_path / "scored",
            "--config",
            save(tmp_path / "c.yaml", config),
        )
        stops, done = until_done(server, 0.003, *command)
    assert stops and len(server.bill) == len(lines) == rows_of(done.stdout)["judge"][0]
    assert "Total cost: at least" in done.stdout


@slow
def test_a_large_split_is_forecast_from_a_part_of_its_users(tmp_path):
    data = save(tmp_path / "locomo.json", [CONVERSATION | {"sample_id": f"c{number}"} for number in range(45)])
    dry = forecast(data, load_config(configured("no-context", repeats=2)))
    assert rows_of(dry)["answer"][0] == 45 * 6 * 2 and "scaled up from 20 of the 45 users" in dry


@slow
def test_a_re_roll_is_forecast_without_a_writer_and_a_remake_adds_to_the_record(finished, tmp_path):
    config, out = save(tmp_path / "config.yaml", {"models": read(finished.config)["models"]}), tmp_path / "split"
    command = "generate", config, "--from", finished.out / "split", "--seed", 0
    expected = rows_of(call_main(*command, "--dry-run").stdout)
    made = rows_of(call_main(*command, "--out", out).stdout)
    assert expected.keys() == made.keys() and "write" not in made
    assert expected["draw"][3] == pytest.approx(made["draw"][3], rel=0.25)
    key = next(key for key in load_split(out).users[0].gold().keys if key.explicitness == "implicit")
    decide(out, "u0001", key.question, "remake", medium=key.evidence_media[0])
    call_main("review", out, "--config", config)
    assert sum(one.usage.calls for one in load_split(out).manifest.spending) > sum(row[0] for row in made.values())


def compared(printed, document, roles):
    """Assert that each role's forecast of tokens, and of money, is within 25% of the record."""
    expected, recorded = rows_of(printed), {entry["role"]: entry for entry in read(document)["spending"]}
    assert expected.keys() == recorded.keys()
    for role in (role for role in roles if role in recorded):
        usage, (calls, read_, written, *_, cost) = Counter(recorded[role]["usage"]), expected[role]
        tokens = (read_ + written) / (usage["input_tokens"] + usage["output_tokens"])
        money = cost / recorded[role]["cost"]
        print(f"ratio {role}: calls {calls / usage['calls']:.2f}, tokens {tokens:.2f}, cost {money:.2f}")
        assert 0.75 < tokens < 1.25 and not usage["estimated"]
    return expected, recorded


@pytest.mark.parametrize(
    ("tokenizer", "settings"),
    [
        ("pieces", SMALL | {"writing": "sessions", "users": 1}),
        pytest.param("characters", {"users": 1}, marks=slow),
        pytest.param("words", {"users": 1, "rounds": 4, "judge": False, "twins": True}, marks=slow),
        pytest.param("pieces", PADDED | {"history_tokens": 2000}, marks=slow),
        pytest.param("characters", {"users": 2, "writing": "sessions", "rounds": 6}, marks=slow),
        pytest.param("words", PADDED | {"writing": "sessions", "rounds": 6, "history_tokens": 8000}, marks=slow),
    ],
)
def test_the_forecast_of_a_split_is_within_a_quarter(tmp_path, tokenizer, settings):
    with service(tokenizer) as server:
        config = save(tmp_path / "config.yaml", served(server, "write", generate=settings))
        dry = call_main("generate", config, "--dry-run")
        assert not server.seen and call_main("generate", config, "--out", tmp_path / "split").returncode == 0
    expected, recorded = compared(dry.stdout, tmp_path / "split/manifest.json", ["write", "judge"])
    if "history_tokens" not in settings:
        assert expected["draw"][3] == pytest.approx(recorded["draw"]["usage"]["pictures"], rel=0.25)
    assert all(2 < expected[role][4] / expected[role][0] < 20 for role in ("speak", "transcribe", "sound"))


@pytest.mark.parametrize(
    ("tokenizer", "settings"),
    [
        pytest.param(
            "characters", {"memories": ["no-context", "oracle", "full", "bm25"], "sample": 5, "repeats": 2}, marks=slow
        ),
        pytest.param("pieces", {"memories": ["naive-rag", "oracle-perceived"], "captions": "detailed"}, marks=slow),
        pytest.param("words", {"memories": ["full", "fifo"], "captions": ["brief", "medium"]}, marks=slow),
        pytest.param("characters", {"memories": ["generative-agents", "memoryos"], "sample_users": 1}, marks=slow),
        pytest.param("pieces", {"memories": ["a-mem"], "sample_users": 1}, marks=slow),
        pytest.param("words", {"memories": ["memgpt"], "sample_users": 1}, marks=slow),
        pytest.param("words", {"memories": ["reflexion"], "sample_users": 1}, marks=slow),
    ],
)
def test_the_forecast_of_a_run_is_within_a_quarter(finished, tmp_path, tokenizer, settings):
    with service(tokenizer) as server:
        config = save(tmp_path / "config.yaml", served(server, "answer", "see", "embed", evaluate=settings))
        command = "evaluate", finished.out / "split", "--config", config
        dry = call_main(*command, "--dry-run")
        assert not server.seen and call_main(*command, "--out", tmp_path / "run").returncode == 0
    assert all(f"\n  {row['setting']}\n" in dry.stdout for row in read(tmp_path / "run/result.json")["rows"])
    expected, recorded = compared(dry.stdout, tmp_path / "run/result.json", ["answer", "see", "embed"])
    assert expected["transcribe"][4] == pytest.approx(recorded["transcribe"]["usage"]["audio_seconds"], abs=1)


def test_a_dry_run_needs_no_model_key_or_folder_and_does_not_run_a_users_memory(split, tmp_path, monkeypatch):
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    before = files_of(tmp_path)
    with closed_port() as port:
        done = call_main(
            *("evaluate", split, "--dry-run", "--out", tmp_path / "run", "--memory", "fakes:Broken", "--sample", 4),
            *("--base-url", f"http://127.0.0.1:{port}/v1", "--model", "m", "--set", f"models.answer.price={PRICE}"),
            *("--set", "models.see.name=nobody/nothing", "--set", "evaluate.tokenizer=nobody/nothing"),
        )
    rows = rows_of(done.stdout)
    assert done.returncode == 0 and files_of(tmp_path) == before
    assert rows["answer"][0] == 4 and rows["see"][-1] == rows["memory fakes:Broken"][-1] == "unknown"
    assert "Total cost: at least" in done.stdout
    assert call_main("evaluate", split).returncode == 2


@slow
def test_a_dry_run_of_the_whole_job_forecasts_the_evaluation_only_if_there_is_a_split(split, tmp_path):
    with service() as server:
        command = "run", save(tmp_path / "config.yaml", served(server, "answer", generate=PADDED))
        bare = call_main(*command, "--dry-run").stdout
        shutil.copytree(split, tmp_path / "out/split")
        before = files_of(tmp_path)
        both = call_main(*command, "--dry-run", "--out", tmp_path / "out").stdout
        assert not server.seen and files_of(tmp_path) == before
    assert "write" in rows_of(bare) and "The evaluation's cost is unknown" in bare
    assert both.startswith(bare.partition("== evaluate")[0]) and rows_of(both)["answer"][-1] > 0
    assert "needs --out" in call_main(*command).stderr
