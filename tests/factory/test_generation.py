import pytest
from fakes import calls, fake_config
from made import settings_of
from running import apart_from_spending, outputs, read

from cueforge.cli.main import main
from cueforge.factory import generate
from cueforge.factory.catalog.loading import load_catalog
from cueforge.factory.planner import Planner
from cueforge.schemas import CueforgeError, validate


def test_the_public_half_holds_no_gold(finished):
    public = b"".join(
        data
        for name, data in outputs(finished.out / "split").items()
        if name.endswith(".json") and not name.startswith("gold")
    )
    for word in (b"seed", b"implicit", b"long_pattern", b"refusal", b"evidence", b"at the edge"):
        assert word not in public


def test_a_changed_setting_redoes_only_what_depends_on_it(tmp_path):
    log, out = tmp_path / "log", tmp_path / "split"
    plan = Planner(load_catalog(None), settings_of("demo"), 0).plan(0)
    lacking, unseen = [topic.trait for topic in plan.topics if topic.trait.kind == "habit" and topic.trait.seen][:2]
    config = fake_config(log=str(log), lacks=[lacking.values[0].thing.id], blind_to=[unseen.values[0].thing.name])
    split = generate(config, out)
    first, before = outputs(out), len(calls(log))
    ruled_out = {f"{trait.id}/{trait.values[0].id}" for trait in (lacking, unseen)}
    assert ruled_out <= set(split.manifest.ruled_out)
    facts = [fact for user in split.users for fact in user.gold().facts]
    assert not ruled_out & {f"{fact.trait}/{one}" for fact in facts for one in fact.options}
    assert all(value in (out / "README.md").read_text().replace("\\", "") for value in ruled_out)

    generate(config | {"generate": {"cue_db": -6, "users": 1}}, out, overwrite=True)
    assert {tuple(call["request"]) for call in calls(log)[before:]} == {("audio", "sounds", "alone")}
    assert validate(out).ok
    media = {f"public/{medium['path']}" for medium in read(out / "public/users/u0001/media.json")}
    assert {name for name in outputs(out) if "/media/" in name or "u0002" in name} == media

    (out / "public/notes.txt").write_text("mine")
    before = len(calls(log))
    generate(config, out, overwrite=True)
    assert apart_from_spending(outputs(out)) == apart_from_spending(first) | {"public/notes.txt": b"mine"}
    assert sum(one["usage"]["calls"] for one in read(out / "manifest.json")["spending"]) == len(calls(log)) == before


@pytest.mark.slow
def test_a_chinese_split_with_twins_pictures_a_persona_and_a_new_trait(tmp_path):
    (tmp_path / "people.txt").write_text("一位58岁的夜班门卫。", encoding="utf-8")
    settings = {"language": "zh", "users": 1, "twins": True, "image_options": 1, "new_traits": 1}
    split = generate(fake_config() | {"generate": settings | {"personas": tmp_path / "people.txt"}}, tmp_path / "split")
    assert validate(split.url).ok
    assert (split.manifest.language, split.manifest.dropped_questions) == ("zh", {})
    assert [(user.id, user.twin_of) for user in split.users] == [("u0001", None), ("u0001-twin", "u0001")]
    assert split.users[1].profile().age == 58
    assert any(option.image for question in split.users[1].questions() for option in question.options)
    assert load_catalog(f"{split.url}/gold/catalog.json", "zh").traits[-1].id == "relic"


def test_a_dry_run_touches_no_model_and_no_folder(tmp_path, capsys):
    assert main(["generate", "gpu", "--dry-run", "--users", "3", "--out", str(tmp_path / "split")]) == 0
    printed = " ".join(capsys.readouterr().out.split())
    assert 108 * 8 < int(printed.partition("3 users 108 sessions ")[2].split()[0]) < 108 * 12
    assert "216 judge (vllm" in printed, "once as the judge, and once as the reader"
    assert not (tmp_path / "split").exists()
    assert main(["generate", "gpu"]) == 2


def test_a_failed_call_or_too_many_drops_leave_the_split_unfinished(tmp_path):
    down, out = tmp_path / "down", tmp_path / "split"
    down.write_text("Age ")
    config = fake_config(fail_while=str(down))

    with pytest.raises(CueforgeError, match=r"2 of 2 units failed.*the fake is down"):
        generate(config, out)
    assert not (out / "manifest.json").exists()
    down.unlink()
    assert generate(config, out).counts["questions"] == 34

    config["models"]["transcribe"] = {"backend": "fakes:Deaf"}
    with pytest.raises(CueforgeError, match="speech_unclear"):
        generate(config | {"generate": {"max_dropped": 0, "attempts": 2}}, out, overwrite=True)
    assert not (out / "manifest.json").exists()
