"""The presets of RQ2 and RQ3, and other whole evaluations, with fakes whose media carry what they show."""

import json

import pytest
from fakes import calls, fake_config
from handmade import handmade
from published import data_set, history

from cueforge.cli.main import main
from cueforge.evaluate import evaluate
from cueforge.evaluate.perception import edges
from cueforge.evaluate.runs.files import parse_answers

pytestmark = pytest.mark.usefixtures("fast_evaluation")


def run(split, out, preset, keys=None, **options):
    result = evaluate(split, out, fake_config(**options) | {"extends": preset, "evaluate": keys or {}})
    assert not any(row.errors for row in result.rows)
    answers = parse_answers((out / "answers.jsonl").read_bytes(), "")
    own = {row.setting: [one for one in answers if one.setting == row.setting] for row in result.rows}
    return result, {row.setting: row for row in result.rows}, own


def test_rq2_shows_which_level_keeps_the_cue_and_at_what_price(split, tmp_path):
    log = tmp_path / "log"
    result, rows, answers = run(split, tmp_path / "run", "rq2", {"memories": ["full"], "sample_users": 1}, log=str(log))
    kept = {
        name: [row.cues_kept[kind].count / row.cues_kept[kind].of for kind in ("image", "audio")]
        for name, row in rows.items()
    }
    assert list(kept.values()) == [[0, 1], [0, 1], [1, 1], [0, 0], [0, 1]]
    assert {one.cue for one in answers["full medium asr"]} == {None, "not_perceived"}
    assert {one.cue for one in answers["full detailed hint"]} == {None, "shown"}
    read = {name: own[0].tokens_read for name, own in answers.items()}
    assert read["full medium asr"] < read["full medium hint"] < read["full detailed hint"]
    assert rows["full medium asr"].perceiving.calls < rows["full medium hint"].perceiving.calls
    requests = [call["request"] for call in calls(log)]
    assert len({one["turns"][0]["text"] for one in requests if "turns" in one and not one["choices"]}) == 3
    heard = {
        alone: {one["audio"]["sha256"] for one in requests if one.get("alone") is alone} for alone in (True, False)
    }
    assert heard[True] and not heard[True] & heard[False]
    assert len({call["key"] for call in calls(log)}) == len(requests), "settings share their calls"
    assert "no real system could do" in " ".join(result.notes)


def test_ledger_sees_the_edges_and_another_memory_can_share_its_perception(split, tmp_path):
    keys = {"memories": ["ledger", "full"], "captions": "edges", "sample_users": 1, "k": 3}
    log = tmp_path / "log"
    _, rows, answers = run(split, tmp_path / "run", "demo", keys | {"close_ups": 1}, log=str(log))
    assert rows["ledger"].captions == "edges" and rows["ledger"].perceiving == rows["full"].perceiving
    looks = [call["request"]["turns"][0]["text"] for call in calls(log) if call["request"].get("max_tokens") == 24]
    assert set(looks) == {edges.PROMPT}, "no close-up is told what to find"
    assert "At the edges: grey stripe." in log.read_text() and "Heard again and again" in log.read_text()
    assert rows["ledger"].events["facts"] >= 2
    assert sum(one.tokens_read for one in answers["ledger"]) < sum(one.tokens_read for one in answers["full"]) / 4


def test_a_cue_that_a_memory_sees_for_itself_counts_as_perceived(split, tmp_path):
    keys = {"memories": ["fakes:Latest", "fakes:Looking"], "sample_users": 1, "side": "implicit", "audio": "asr"}
    result, rows, answers = run(split, tmp_path / "run", "demo", keys)
    assert {one.cue for one in answers["fakes:Latest"]} - {None} == {"not_perceived"}
    assert "not_retrieved" in {one.cue for one in answers["fakes:Looking"]}
    assert rows["fakes:Looking"].cues_kept["image"].count == rows["fakes:Looking"].cues_kept["image"].of
    assert {one.explicitness for one in answers["fakes:Latest"]} == {"implicit"}
    assert "Only implicit questions were asked." in result.notes


def test_rq3_records_what_reached_the_index_and_the_answerer(tmp_path):
    split, log = handmade(tmp_path / "split", users=1), tmp_path / "log"
    _, rows, answers = run(split, tmp_path / "run", "rq3", {"k": 6}, log=str(log))
    assert rows["fusion-rag TT"].indexed == rows["fusion-rag TM"].indexed == {"text": 12}
    assert rows["fusion-rag MT"].indexed == {"audio": 2, "image": 6, "text": 12}
    for pair in ("TT", "TM", "MT", "MM"):
        first = answers[f"fusion-rag {pair}"][0]
        assert first.sent == ({"image": 3, "audio": 1} if pair[1] == "M" else {})
        assert (first.cue, first.unsent) == ("shown" if pair[1] == "M" else "not_perceived", {})
    assert [one.ranking for one in answers["fusion-rag MT"]] == [one.ranking for one in answers["fusion-rag MM"]]
    assert sum(bool(call["request"].get("image") and call["request"]["text"]) for call in calls(log)) == 4
    assert (rows["oracle-media"].implicit, rows["oracle-media"].perceiving.calls) == (1, 0)
    assert answers["oracle-media"][4].sent == {"image": 5} and answers["no-context media"][4].sent == {"image": 4}
    assert not any("A picture of" in str(call) for call in calls(log) if call["request"].get("image"))


def test_a_clip_that_cannot_be_sent_or_encoded_goes_as_words_and_is_counted(tmp_path):
    split, keys = handmade(tmp_path / "split", users=1), {"memories": ["oracle-media", "fusion-rag"], "k": 6}
    result, rows, answers = run(split, tmp_path / "run", "rq3", keys, senses=["image"])
    heard = answers["oracle-media"][2]
    assert (heard.sent, heard.unsent, heard.choice) == ({}, {"audio": 1}, heard.expected)
    assert rows["fusion-rag MM"].indexed == {"image": 6, "text": 14}
    assert list(rows["fusion-rag MM"].events.values()) == [2]
    assert "a clip went as words" in " ".join(result.notes)


def test_a_budget_cuts_and_says_so_and_repeats_rotate_the_options(tmp_path):
    split, keys = handmade(tmp_path / "split", users=1), {"memories": ["oracle", "full"], "budget": 60, "repeats": 4}
    result, rows, answers = run(split, tmp_path / "run", "demo", keys)
    assert all(one.tokens_read <= 60 and one.over_budget and one.recalled[-1] == "S5:1" for one in answers["full"])
    assert "72 prompts lost entries" in " ".join(result.notes)
    turns = [one for one in answers["oracle"] if (one.user, one.question) == ("u0", "Q0")]
    assert sorted(one.expected for one in turns) == list("ABCD") and all(one.choice == one.expected for one in turns)
    assert all(one.refusal == one.expected for one in answers["oracle"] if one.unanswerable)
    assert all(one.refusal not in (None, one.expected) for one in answers["oracle"][20:36] if not one.unanswerable)
    assert rows["oracle"].questions == 18


def test_a_sample_is_retrieved_with_no_answerer(split, tmp_path, capsys):
    config = fake_config()
    config["models"]["answer"] = {"backend": "openai", "name": "absent"}
    (tmp_path / "config.yaml").write_text(json.dumps(config))
    out = str(tmp_path / "run")
    arguments = ["evaluate", str(split), "--out", out, "--config", str(tmp_path / "config.yaml")]
    assert main([*arguments, "--memory", "bm25,full", "--retrieval-only", "--sample", "7"]) == 0
    assert "leaves them out: full" in capsys.readouterr().out
    assert main(["report", out, "--json"]) == 0
    report = json.loads(capsys.readouterr().out)
    (row,) = report["rows"]
    assert (row["questions"], row["accuracy"], row["errors"]) == (7, None, 0)
    assert row["recall_at_k"] is not None and "answer" not in report["models"]


def test_the_published_layout_is_evaluated_by_its_own_captions(tmp_path):
    document, log = history(), tmp_path / "log"
    document["human-annotated QAs"][0]["clue"] = []
    data_set(tmp_path / "set", document, media=False)
    keys = {"memories": ["oracle", "bm25"], "k": 1}
    result, rows, answers = run(tmp_path / "set", tmp_path / "run", "demo", keys, log=str(log))
    assert all(one.recalled for one in answers["oracle"]), "with no clue, it reads the question's session"
    assert result.models.keys() == {"answer"} and rows["bm25"].recall_at_k is not None
    assert all(says in " ".join(result.notes) for says in ("have no file", "approximate", "The import has"))
    assert sum("SECRET" in str(call) for call in calls(log)) == 4, "only the oracle reads the scripts"
