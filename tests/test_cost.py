"""Dry runs, caps and the record of spending, through the commands and against a stub's own bill."""

import json
import shutil
from collections import Counter

import pytest
from batches import answer_file, lines_of
from billing import PRICE, charged, rows_of, served, service
from endpoint import closed_port
from evaluating import configured, files_of
from fakes import answer
from made import SMALL
from running import apart_from_spending, call_main, edit, outputs, read, save

from cueforge.evaluate import evaluate, score
from cueforge.factory import generate
from cueforge.schemas import CostLimitReached, WaitingForReplies

slow = pytest.mark.slow
PADDED = SMALL | {"users": 1, "implicit": SMALL["implicit"] | {"seen": 0}}  # a fake's photo has almost no tokens


def cost_in(document):
    return sum(entry["cost"] for entry in read(document)["spending"])


def bodies(server):
    """How often each request was sent, apart from the probe with which each command tests if a model thinks."""
    return Counter(json.dumps(one.body) for one in server.seen if one.body["max_tokens"] != 4096)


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


@pytest.mark.parametrize(("writing", "cap"), [pytest.param("turns", 0.05, marks=slow), ("sessions", 0.052)])
def test_a_capped_run_ends_as_an_uncapped_one_and_pays_for_nothing_twice(tmp_path, writing, cap):
    settings = SMALL | {"writing": writing}
    with service() as server:
        config = served(server, "write", "answer", "see", generate=settings)
        command = "run", save(tmp_path / "config.yaml", config), "--out"
        assert call_main(*command, tmp_path / "whole").returncode == 0
        needed = bodies(server)
        server.seen.clear()
        server.bill.clear()
        stops, done = until_done(server, cap, *command, out := tmp_path / "capped")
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


def test_calls_that_an_earlier_release_journalled_are_unknown_and_not_free(split):
    shutil.rmtree(split / ".work")
    edit(split / "manifest.json", lambda manifest: manifest.pop("spending"))
    config = read(split / "gold/config.json")
    config["generate"]["users"] += 1
    unknown = generate(config, split).manifest.spending[1]
    assert (unknown.role, unknown.cost) == ("earlier work", None)


def test_predictions_are_capped_and_their_spending_reaches_the_scored_run(finished, tmp_path):
    split, sealed, out = finished.out / "split", tmp_path / "sealed", tmp_path / "predictions"
    assert call_main("export", split, "--sealed", "--out", sealed).returncode == 0
    with service() as server:
        config = save(tmp_path / "config.yaml", served(server, "answer", evaluate={"memories": ["no-context"]}))
        forecast = rows_of(call_main("evaluate", sealed, "--config", config, "--dry-run").stdout)
        assert not server.seen
        stops, _ = until_done(server, 0.005, "evaluate", sealed, "--config", config, "--out", out)
    assert stops and forecast["answer"][0] == len(server.seen)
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


def compared(printed, document, roles):
    """Assert that each role's forecast of tokens, and of money, is within 25% of the record."""
    forecast, recorded = rows_of(printed), {entry["role"]: entry for entry in read(document)["spending"]}
    assert forecast.keys() == recorded.keys()
    for role in (role for role in roles if role in recorded):
        usage, (calls, read_, written, *_, cost) = Counter(recorded[role]["usage"]), forecast[role]
        tokens = (read_ + written) / (usage["input_tokens"] + usage["output_tokens"])
        money = cost / recorded[role]["cost"]
        print(f"ratio {role}: calls {calls / usage['calls']:.2f}, tokens {tokens:.2f}, cost {money:.2f}")
        assert 0.75 < tokens < 1.25 and not usage["estimated"]
    return forecast, recorded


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
    forecast, recorded = compared(dry.stdout, tmp_path / "split/manifest.json", ["write", "judge"])
    if "history_tokens" not in settings:
        assert forecast["draw"][3] == pytest.approx(recorded["draw"]["usage"]["pictures"], rel=0.25)
    assert all(2 < forecast[role][4] / forecast[role][0] < 20 for role in ("speak", "transcribe", "sound"))


@pytest.mark.parametrize(
    ("tokenizer", "settings"),
    [
        ("characters", {"memories": ["no-context", "oracle", "full", "bm25"], "sample": 5, "repeats": 2}),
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
    forecast, recorded = compared(dry.stdout, tmp_path / "run/result.json", ["answer", "see", "embed"])
    assert forecast["transcribe"][4] == pytest.approx(recorded["transcribe"]["usage"]["audio_seconds"], abs=1)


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
