"""No command replaces a split's seed, users or edits unless it is told to."""

import shutil
from pathlib import Path

import pytest
from fakes import calls, fake_config
from made import SMALL
from running import apart_from_spending, edit, outputs, read, save

from cueforge.cli.main import main
from cueforge.configs.loading import load_config
from cueforge.factory import generate
from cueforge.factory.generation import Generation
from cueforge.schemas import CueforgeError, validate
from cueforge.schemas.errors import UsageError
from cueforge.schemas.io.store import PARTIAL, Store

QUESTIONS = "public/users/u0001/questions.json"


def unseeded(**options):
    return {key: value for key, value in fake_config(**options).items() if key != "seed"} | {"generate": SMALL}


def everything(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def seed_of(split):
    return read(split / "gold/config.json")["seed"]


def reword(split):
    edit(split / QUESTIONS, lambda questions: questions[0].update(text="Reworded by the author?"))


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    generate(unseeded() | {"seed": 7340912}, out := tmp_path_factory.mktemp("made") / "split")
    return out


@pytest.fixture
def out(made, tmp_path):
    return shutil.copytree(made, tmp_path / "split")


def test_a_repeat_without_the_seed_keeps_the_split_and_its_edits(out):
    reword(out)
    before = everything(out)
    generate(unseeded(), out)
    assert everything(out) == before


@pytest.mark.parametrize(
    ("flags", "named"),
    [
        (["--seed", "0"], "another seed"),
        (["--users", "1"], "it has 2 users"),
        (["--set", "generate.cue_db=-20"], "generate.cue_db was -12"),
        (["--users", "3", "--set", "generate.explicit.pets=1"], "generate.explicit.pets was 0"),
        (["--set", "models.write.name=other"], "models.write.name"),
        (["--set", "generate.personas=people.txt"], "other personas"),
    ],
)
@pytest.mark.parametrize("missing", [None, "manifest.json", ".work"])
def test_what_would_replace_finished_work_is_rejected(out, tmp_path, monkeypatch, capsys, flags, named, missing):
    monkeypatch.chdir(tmp_path)
    Path("people.txt").write_text("A night porter.\nA retired judge.\n")
    if missing:
        (out / missing).rename(tmp_path / "removed")
    before = everything(out)
    assert main(["generate", str(save(tmp_path / "config.yaml", unseeded())), "--out", str(out), *flags]) == 2
    message = capsys.readouterr().err
    assert named in message and "--overwrite" in message and "7340912" not in message
    assert everything(out) == before


@pytest.mark.parametrize("work", ["kept", "deleted"])
def test_more_users_leave_the_others_as_they_are(out, tmp_path, work):
    reword(out)
    if work == "deleted":
        shutil.rmtree(out / ".work")
    more = unseeded() | {"generate": SMALL | {"users": 3, "attempts": 9}}
    assert generate(more, out).counts["users"] == 3
    generate(more | {"seed": 7340912}, whole := tmp_path / "whole")
    reword(whole)
    same = apart_from_spending if work == "deleted" else dict  # with no journal, the traits are screened again
    assert same(outputs(out)) == same(outputs(whole))
    assert read(out / "gold/config.json") == read(whole / "gold/config.json")


def test_a_split_stays_whole_if_adding_users_fails(tmp_path):
    config, out = unseeded(fail_while=str(down := tmp_path / "down")), tmp_path / "split"
    generate(config | {"generate": SMALL | {"users": 1}}, out)
    before = outputs(out)
    down.write_text("Age ")
    with pytest.raises(CueforgeError, match="the fake is down"):
        generate(config, out)
    assert outputs(out) == before


@pytest.mark.parametrize("change", [{"users": 3}, {"price": 1}])
@pytest.mark.parametrize("file", ["manifest.json", "README.md"])
def test_a_repeat_completes_a_change_that_was_interrupted_among_its_last_files(
    out, tmp_path, monkeypatch, change, file
):
    config, write = unseeded() | {"generate": SMALL | {"users": change.get("users", 2)}}, Store.write
    if "price" in change:
        config["models"]["write"]["price"] = {"input": change["price"], "output": change["price"]}

    def write_or_interrupt(store, name, data):
        if name == file:
            raise KeyboardInterrupt
        write(store, name, data)

    generate(config, unbroken := shutil.copytree(out, tmp_path / "unbroken"))
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(Store, "write", write_or_interrupt)
        generate(config, out)
    generate(config, out)
    assert outputs(out) == outputs(unbroken)
    assert read(out / "gold/config.json") == read(unbroken / "gold/config.json")


def test_a_file_that_a_lost_worker_began_is_not_left_in_the_split(out, made, monkeypatch):
    write_all = Store.write_all

    def write_after_a_loss(store, files):
        if QUESTIONS in files:
            store.write(f"public/media/{PARTIAL}lost", b"half a photo")
        write_all(store, files)

    reword(out)
    monkeypatch.setattr(Store, "write_all", write_after_a_loss)
    generate(unseeded(), out, overwrite=True)
    assert outputs(out) == outputs(made)


def test_overwrite_undoes_edits_and_keeps_the_seed_unless_given_another(out, made):
    reword(out)
    generate(unseeded(), out, overwrite=True)
    assert (outputs(out), seed_of(out)) == (outputs(made), 7340912)
    generate(unseeded() | {"seed": 1, "generate": SMALL | {"users": 1}}, out, overwrite=True)
    assert (seed_of(out), validate(out).ok) == (1, True)
    assert not (out / "gold/users/u0002/gold.json").exists()


def test_a_missing_file_is_put_back_beside_an_edit(out):
    reword(out)
    before = outputs(out)
    (out / "public" / read(out / "public/users/u0001/media.json")[0]["path"]).unlink()
    generate(unseeded(), out)
    assert outputs(out) == before


def test_an_edit_that_broke_the_split_or_is_in_an_unfinished_one_is_not_undone(out):
    (out / QUESTIONS).write_text("[{")
    with pytest.raises(UsageError, match=r"not valid.*questions.json.*--overwrite"):
        generate(unseeded(), out)
    (out / "manifest.json").unlink()
    with pytest.raises(UsageError, match=r"questions.json was edited"):
        generate(unseeded(), out)
    assert (out / QUESTIONS).read_text() == "[{"


def test_a_drawn_seed_survives_a_run_that_fails(tmp_path):
    log, down, out = tmp_path / "log", tmp_path / "down", tmp_path / "split"
    config = unseeded(log=str(log), fail_while=str(down)) | {"generate": SMALL | {"users": 1}}
    down.write_text("Age ")
    with pytest.raises(CueforgeError, match="the fake is down"):
        generate(config, out)
    before = len(calls(log))
    with pytest.raises(UsageError, match="another seed"):
        generate(config | {"seed": 3}, out)
    down.unlink()
    generate(config, out)
    assert all("Age " in call["request"]["turns"][-1]["text"] for call in calls(log)[before:])


def test_an_unfinished_split_with_no_stored_seed_continues_only_with_its_own(out, made):
    for name in ("manifest.json", "gold/config.json", ".work/inputs.json"):
        (out / name).unlink()
    before = outputs(out)
    with pytest.raises(UsageError, match="u0001 was made from another seed"):
        generate(unseeded(), out)
    assert outputs(out) == before
    generate(unseeded() | {"seed": 7340912}, out)
    assert apart_from_spending(outputs(out)) == apart_from_spending(outputs(made))  # the other seed was screened


def test_a_key_that_an_older_split_stored_is_neither_a_difference_nor_printed(out):
    edit(out / "gold/config.json", lambda config: config["models"]["write"]["options"].update(api_key="hunter2"))
    config = unseeded()
    with pytest.raises(UsageError, match=r"models\.write\.options") as refusal:
        generate(config, out)
    assert "hunter2" not in str(refusal.value)
    config["models"]["write"] = {"backend": "fakes:Fake", "options": {"api_key": "hunter2"}}
    assert generate(config, out).counts["users"] == 2


def test_a_split_that_was_finished_while_a_command_started_is_kept(made, tmp_path):
    store = Store(tmp_path / "split")
    late = Generation(load_config(unseeded()), store)
    shutil.copytree(made, store.url)
    with pytest.raises(UsageError, match="another command wrote to it"):
        late.run(None, store)


def test_overwriting_a_jobs_run_keeps_the_edits_of_its_split(out, tmp_path_factory):
    config = save(tmp_path_factory.mktemp("config") / "config.yaml", unseeded() | {"evaluate": {"memories": ["full"]}})
    command = ["run", str(config), "--out", str(out.parent)]
    assert main(command) == 0
    reword(out)
    assert (main(command), main([*command, "--overwrite"])) == (2, 0)
    assert read(out / QUESTIONS)[0]["text"] == "Reworded by the author?"
