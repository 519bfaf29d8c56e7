import pytest
from fakes import calls, fake_config
from running import outputs, read

from cueforge.factory import generate
from cueforge.schemas import CueforgeError, validate

pytestmark = pytest.mark.usefixtures("ray_connection")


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
    config = fake_config(log=str(log), lacks=["1F408"], blind_to=["a banana"])
    split = generate(config, out)
    first, before = outputs(out), len(calls(log))
    assert split.manifest.ruled_out == ("fruit/banana", "pet/cat")
    assert not {"cat", "banana"} & {one for user in split.users for fact in user.gold().facts for one in fact.options}

    generate(config | {"generate": {"cue_db": -6, "users": 1}}, out)
    assert {tuple(call["request"]) for call in calls(log)[before:]} == {("audio", "sounds")}
    assert validate(out).ok
    media = {f"public/{medium['path']}" for medium in read(out / "public/users/u0001/media.json")}
    assert {name for name in outputs(out) if "/media/" in name or "u0002" in name} == media

    (out / "public/notes.txt").write_text("mine")
    before = len(calls(log))
    generate(config, out)
    assert (outputs(out), len(calls(log))) == (first | {"public/notes.txt": b"mine"}, before)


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
        generate(config | {"generate": {"max_dropped": 0, "attempts": 2}}, out)
    assert not (out / "manifest.json").exists()
