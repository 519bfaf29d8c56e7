"""The whole audit, without models, on a sound split of 10 users and their twins, and on spoiled ones."""

import io
import json
import shutil
import subprocess
import sys

import pytest
from handmade import REFUSAL, handmade, swap_medium
from PIL import Image
from running import edit, read

from cueforge.audit import audit
from cueforge.cli.main import main
from cueforge.schemas import load_split, validate


@pytest.fixture(scope="module")
def sound(tmp_path_factory):
    return handmade(tmp_path_factory.mktemp("sound"))


@pytest.fixture
def split(sound, tmp_path):
    return shutil.copytree(sound, tmp_path / "split")


@pytest.fixture
def failed(split, capsys):
    def run():
        assert main(["audit", str(split), "--json", "--no-models"]) == 1
        printed = json.loads(capsys.readouterr().out)
        assert printed["ok"] is False
        assert "The audit failed" in (split / "README.md").read_text()
        return {check["name"]: check for check in printed["checks"] if check["ok"] is False}

    return run


def each_user(split, change):
    """`change` takes a user's questions and their keys."""
    for user in load_split(split).users:
        asked, gold = split / f"public/users/{user.id}/questions.json", split / f"gold/users/{user.id}/gold.json"
        questions = read(asked)
        edit(gold, lambda document, questions=questions: change(questions, document["keys"]))
        asked.write_text(json.dumps(questions))


@pytest.mark.slow  # a new process shows what is imported
def test_a_sound_split_fails_nothing_and_loads_no_extra_but_is_no_pass_without_models(split):
    before = load_split(split).hash
    script = (
        "import sys; from cueforge.cli.main import main; "
        "sys.exit(main() or len({'torch', 'sklearn', 'ray'} & {*sys.modules}))"
    )
    done = subprocess.run([sys.executable, "-c", script, "audit", split, "--json"], capture_output=True)
    printed = json.loads(done.stdout)
    checks = {check["name"]: check for check in printed["checks"]}
    assert (done.returncode, printed["ok"]) == (0, None)
    assert not [name for name, check in checks.items() if check["ok"] is False]
    for name in ("schema", "leaks", "cues-verified", "cue-evidence", "media", "twins", "paired-accuracy"):
        assert checks[name]["ok"] is True
    assert (checks["always-refuse"]["value"], checks["always-refuse"]["status"]) == (0.25, "inconclusive")
    assert set(checks["classifier"]["parts"]) == {"answer_refusal", "entity_recall", "long_pattern"}
    assert checks["oracle"]["status"] == "not_run" and "Give --config" in checks["oracle"]["message"]
    assert read(split / "audit.json") == printed
    assert "not a pass" in (split / "README.md").read_text()
    assert load_split(split).hash == printed["split_hash"] == before


def test_a_planted_leak_fails_and_is_named_only_to_the_caller(split, failed):
    for user in ("u3", "u3-twin"):
        edit(
            split / f"public/users/{user}/dialogues.json",
            lambda sessions: sessions[3]["rounds"][0]["messages"][1].update(text="How are the Tortoises?"),
        )
    (check,) = failed().values()
    assert (check["name"], check["value"]) == ("leaks", 2)
    assert check["findings"][0] == "u3, round S3:1: 'tortoises' gives away pet"
    assert "tortoise" not in ((split / "audit.json").read_text() + (split / "README.md").read_text()).lower()


def test_a_missing_cue_fails_whether_gold_or_only_the_file_lacks_it(split, failed):
    edit(split / "gold/users/u1/gold.json", lambda gold: gold["media"][1].update(cues=[]))
    Image.new("RGB", (64, 64)).save(black := io.BytesIO(), "JPEG")
    swap_medium(split, "u2", "S0:1:image", black.getvalue())
    checks = failed()
    assert checks.keys() == {"cue-evidence", "media"}
    assert "u1, question Q1: S1:1:image has no verified cue of ride/" in checks["cue-evidence"]["findings"][0]
    assert checks["media"]["findings"] == ["u2, medium S0:1:image: the picture is flat"]


def test_skewed_letters_fail(split, failed):
    def skew(questions, keys):  # only where twins share their answer, so that they stay alike
        for question, key in zip(questions, keys, strict=True):
            if key["explicitness"] == "explicit":
                first, right = question["options"][0], question["options"]["ABCD".index(key["answer"])]
                first["text"], right["text"], key["answer"] = right["text"], first["text"], "A"

    each_user(split, skew)
    assert failed().keys() == {"letter-balance", "always-A", "classifier"}


def test_a_refusal_option_that_is_always_right_fails(split, failed):
    def refuse(questions, keys):
        for question, key in zip(questions, keys, strict=True):
            key["answer"] = next((o["letter"] for o in question["options"] if o["text"] == REFUSAL), key["answer"])

    each_user(split, refuse)
    checks = failed()
    assert {"always-refuse", "refusal-groups"} <= checks.keys()
    assert checks["always-refuse"]["value"] == 1 and checks["always-refuse"]["p"] < 0.001


def test_an_invalid_split_fails_and_a_folder_that_is_none_is_not_written_to(tmp_path, capsys):
    split = handmade(tmp_path / "split", users=1)
    (split / "gold/users/u0/gold.json").unlink()
    assert main(["audit", str(split)]) == 1
    assert "gold/users/u0/gold.json: cannot be read" in capsys.readouterr().out
    assert read(split / "audit.json")["ok"] is False
    (tmp_path / "other").mkdir()
    assert audit(tmp_path / "other").ok is False
    assert not list((tmp_path / "other").iterdir())
    assert main(["audit", str(split), "--solvers", "oracel"]) == 2
    assert "did you mean 'oracle'" in capsys.readouterr().err


def test_out_leaves_the_split_untouched_and_one_family_decides_nothing(tmp_path, capsys):
    split = handmade(tmp_path / "split", users=1)
    before = sorted(split.rglob("*"))
    for _ in range(2):
        assert main(["audit", str(split), "--no-models", "--out", str(tmp_path / "out")]) == 0
    assert "inconclusive    always-A" in capsys.readouterr().out
    assert sorted(split.rglob("*")) == before and validate(split).ok
    assert (tmp_path / "out/README.md").exists() and read(tmp_path / "out/audit.json")["ok"] is None
    assert main(["audit", str(split), "--no-models", "--out", str(tmp_path)]) == 2
