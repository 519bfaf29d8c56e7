import json
import sys

import pytest
from endpoint import completion, endpoint
from fakes import calls, fake_config
from handmade import LAMP, handmade, picture, swap_medium
from running import edit, save

from cueforge.audit import audit
from cueforge.audit.settings import choose
from cueforge.audit.solvers.answerers import _only
from cueforge.cli.main import main
from cueforge.configs.loading import load_config, presets
from cueforge.schemas.errors import UsageError
from cueforge.schemas.io.store import Store


@pytest.mark.slow
def test_the_models_checks_pay_only_for_what_they_use_and_resume(tmp_path, capsys):
    split, log, down = handmade(tmp_path / "split", users=4), tmp_path / "log", tmp_path / "down"
    swap_medium(split, "u0", "S1:1:image", picture(LAMP, None, 99))  # a sound picture, but without its cue
    config = save(tmp_path / "config.yaml", fake_config(log=str(log), fail_while=str(down)))
    down.write_text("Which ride")
    assert main(["audit", str(split), "--config", str(config), "--solvers", "no-context", "--json"]) == 1
    printed = json.loads(capsys.readouterr().out)
    statuses = {check["name"]: check["status"] for check in printed["checks"]}
    assert (printed["ok"], statuses["no-context"], statuses["oracle"]) == (None, "incomplete", "not_run")
    down.unlink()

    found = audit(split, config, reverify=True)
    checks = {check.name: check for check in found.checks}
    assert [name for name, check in checks.items() if check.ok is False] == ["cues-reverified"]
    assert [finding[:21] for finding in checks["cues-reverified"].findings] == ["u0, medium S1:1:image"]
    assert (checks["no-context"].n, checks["words-only"].n) == (72, 32)
    assert checks["paired-accuracy"].value == 0 and "words-only" in checks["paired-accuracy"].message
    assert checks["oracle"].parts["implicit"].value == 1
    assert (checks["oracle-lead"].ok, checks["oracle-lead"].n) == (True, 32)
    assert checks["oracle-perceived-lead"].value < checks["oracle-lead"].value, "its captions miss the edges"

    made = calls(log)
    captions = [call for call in made if call["request"].get("turns", [{}])[-1].get("shown")]
    assert len(captions) == 4 + 8 * 2, "four option pictures, and each user's two photos that are evidence"
    asked = [call["request"]["turns"][-1]["text"] for call in made if call["request"].get("choices")]
    whole = [text for text in asked if "Look." in text]
    assert len(whole) == 4 * 4, "a twin's questions cost nothing without the media"
    assert all("Spoken by" in text and "[photo" not in text and "[heard" not in text for text in whole)
    assert len({text.rpartition("\n\n")[0] for text in whole}) == 4
    assert audit(split, config, reverify=True) == found
    assert len(calls(log)) == len(made)


def test_a_solver_perceives_as_the_config_says():
    perception = {"captions": "edges", "close_ups": 4, "caption_tokens": {"brief": 33}}
    solver = _only("oracle-perceived", load_config({"evaluate": perception}).evaluate)
    assert (solver.captions, solver.close_ups, solver.caption_tokens.brief) == ("edges", 4, 33)


def test_a_splits_own_config_imports_nothing_and_reaches_no_endpoint(tmp_path, monkeypatch):
    split = handmade(tmp_path / "split", users=1)
    (tmp_path / "planted.py").write_text("")
    monkeypatch.syspath_prepend(tmp_path)
    with endpoint(lambda body: completion("A")) as server:
        for spec, says in (
            ({"backend": "planted:Backend"}, "a class to import"),
            ({"backend": "openai", "name": "m", "base_url": server.url}, "an endpoint"),
            ({"backend": "vllm", "name": "m", "options": {"a": 1}}, "options"),
        ):
            save(split / "gold/config.json", {"models": {"answer": spec}})
            check = next(check for check in audit(split).checks if check.name == "oracle")
            assert (check.ok, says in check.message, "Give --config" in check.message) == (None, True, True)
    assert not server.seen and "planted" not in sys.modules


def chosen(folder, config):
    """The settings for a split that was made with this config."""
    (folder / "gold").mkdir(exist_ok=True)
    save(folder / "gold/config.json", load_config(config).model_dump(mode="json"))
    return choose(Store(folder), None, ())


@pytest.mark.parametrize("preset", presets())
def test_a_split_from_a_preset_is_audited_with_its_own_models(tmp_path, preset):
    settings, own = chosen(tmp_path, preset), load_config(preset).models
    roles = ("answer", "see", "transcribe", "hear", "spot")
    settings.check_roles(roles)
    assert [settings.config.models.spec(role) for role in roles] == [own.spec(role) for role in roles]
    assert ("answer" in settings.paid) == (own.answer.backend == "openai")


@pytest.mark.parametrize(
    ("preset", "change"),
    [
        ("gpu", {"options": {"engine": {"trust_remote_code": True}}}),
        ("api", {"base_url": "https://api.openai.com.invalid/v1"}),
        ("api", {"mirrors": ["https://elsewhere.invalid/v1"]}),
        ("api", {"options": {"store": True}}),
    ],
)
def test_one_untrusted_key_in_a_presets_model_is_refused(tmp_path, preset, change):
    settings = chosen(tmp_path, {"extends": preset, "models": {"answer": change}})
    with pytest.raises(UsageError, match=r"models\.answer, and a split is not trusted"):
        settings.check_roles(["answer"])
    assert settings.config.models.answer == load_config(None).models.answer


def test_a_split_from_openai_is_asked_there_with_a_warning_and_never_names_the_key(tmp_path, monkeypatch, capsys):
    split = handmade(tmp_path / "split", users=1)
    with endpoint(lambda body: completion("A")) as server:
        monkeypatch.setattr("cueforge.audit.settings._OPENAI_URL", server.url)
        answer = {"backend": "openai", "name": "theirs", "base_url": server.url, "api_key_env": "CLOUD_SECRET"}
        answer["options"] = {"reasoning_effort": "none"}
        save(split / "gold/config.json", {"models": {"answer": answer, "see": answer}})
        assert choose(Store(split), None, ()).config.models.answer.api_key_env is None
        found = audit(split, solvers=["no-context"])
    assert found.models["answer"].name == "theirs" and server.seen
    assert next(check.n for check in found.checks if check.name == "no-context") == 18
    assert "cost money (answer, see)" in capsys.readouterr().err


def test_a_model_that_cannot_be_had_is_a_check_not_run(tmp_path, monkeypatch):
    split = handmade(tmp_path, users=1)
    save(split / "gold/config.json", {"models": {}})
    monkeypatch.setitem(sys.modules, "torch", None)
    found = audit(split, reverify=True)
    lacking = [check.name for check in found.checks if check.status == "not_run" and "pip install" in check.message]
    assert (found.ok, lacking) == (None, ["cues-reverified", "no-context", "words-only", "oracle", "oracle-perceived"])


@pytest.mark.parametrize(
    ("override", "trusted"),
    [
        (("models.answer.name", "other"), False),
        (("models.answer.backend", "mine:Backend"), True),
        (("models.answer", {"backend": "mine:Backend"}), True),
    ],
)
def test_set_lifts_a_refusal_only_by_naming_the_backend(tmp_path, override, trusted):
    split = handmade(tmp_path, users=1)
    own = {"backend": "vision", "name": "theirs", "api_key_env": "CLOUD_SECRET"}
    edit(split / "gold/config.json", lambda config: config["models"].update(see=own))
    settings = choose(Store(split), None, [override])
    assert ("answer" not in settings.refused, "spot" in settings.refused) == (trusted, True)
    assert (settings.config.models.see.name, settings.config.models.see.api_key_env) == ("theirs", None)
