"""The audit after a review."""

import json

import pytest
from fakes import calls, fake_config
from handmade import handmade
from published import sibling
from reviewing import decide, stems
from running import call_main, read

from cueforge.audit import audit, review
from cueforge.schemas import load_split, validate

pytestmark = pytest.mark.slow


def status(found, name):
    return next(check.status for check in found.checks if check.name == name)


def test_dropping_by_hidden_value_fails_the_audit(tmp_path):
    out = handmade(tmp_path / "split", users=16)
    assert status(audit(out, models=False), "drops-by-value") == "passed"
    for user in load_split(out).users:
        if user.gold().facts[1].value == load_split(out).users[0].gold().facts[1].value:
            decide(out, user.id, "Q1", "drop")
    done = call_main("review", out)
    assert done.returncode == 1 and "The audit failed: drops-by-value." in done.stdout
    assert "The audit failed: drops-by-value." in (out / "README.md").read_text()
    assert read(out / "audit.json")["split_hash"] == load_split(out).hash


def test_dropping_one_kind_fails_the_audit_and_undoing_it_audits_again(tmp_path):
    out = handmade(tmp_path / "split", users=2)
    for user in ("u0", "u1"):
        decide(out, user, "Q4", "drop")
    assert status(review(out).audit, "drops-by-kind") == "failed"
    (out / "gold/review.yaml").unlink()
    assert status(review(out).audit, "drops-by-kind") == "passed"


def test_the_audit_has_the_solvers_and_models_of_the_last_one_and_pays_nothing_again(tmp_path):
    out, config = handmade(tmp_path / "split", users=2), fake_config(log=str(log := tmp_path / "calls"))
    config["models"]["answer"]["name"] = "the last audit's"
    audit(out, config, solvers=["oracle"])
    paid = len(calls(log))
    decide(out, "u0", "Q3", "drop")
    first = call_main("review", out, "--json")  # a split's own files may not name code to run
    assert "the last audit also ran oracle" in first.stderr and json.loads(first.stdout)["totals"]["dropped"] == 1
    assert read(out / "audit.json")["split_hash"] == load_split(out).hash
    found = review(out, config).audit
    assert status(found, "oracle") != "not_run" == status(found, "no-context")
    assert found.models["answer"].name == "the last audit's" and len(calls(log)) == paid > 0


def test_the_last_audits_models_are_used_where_they_can_be_trusted(tmp_path, monkeypatch):
    monkeypatch.setattr("cueforge.audit.settings._untrusted_part", lambda spec: None)
    out, config = handmade(tmp_path / "split", users=2), fake_config()
    config["models"]["answer"]["name"] = "not the split's own"
    audit(out, config, solvers=["no-context"])
    for question in ("Q3", "Q2"):
        decide(out, "u0", question, "drop")
        assert status(review(out, models=False).audit, "no-context") == "not_run"
        assert review(out).audit.models["answer"].name == "not the split's own"


def test_an_import_takes_drops_and_rewordings_but_no_remake(tmp_path):
    sibling(source := tmp_path / "source", "mem-gallery")
    assert "cueforge import" in call_main("review", source).stderr
    out = tmp_path / "split"
    assert call_main("import", source, "--out", out).returncode == 0
    user, before = load_split(out).users[0], load_split(out).hash
    pictured = next(question.id for question in user.questions() if question.media)
    dropped, worded = [question.id for question in user.questions() if question.id != pictured][:2]
    decide(out, user.id, dropped, "drop")
    decide(out, user.id, worded, "reword", text="And now?")
    decide(out, user.id, pictured, "remake", medium=next(one for one in user.questions() if one.media).media[0])
    done = review(out)
    assert (
        "has no gold/config.json" in done.unmade[0].message and status(done.audit, "drops-by-kind") != "not_applicable"
    )
    assert dropped not in stems(out, user.id) and stems(out, user.id)[worded] == "And now?" and validate(out).ok
    (out / "gold/review.yaml").unlink()
    review(out)
    assert load_split(out).hash == before
