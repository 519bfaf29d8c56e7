"""Validation in users' CI: annotations, the pre-commit hook, and the examples."""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path
from urllib.parse import unquote

import fsspec
import pytest
import yaml
from handmade import handmade
from hypothesis import given
from hypothesis import strategies as st
from manual import Page
from published import FILE, data_set, history, locomo
from running import ROOT, edit, read

from cueforge.cli import hook
from cueforge.cli.json_lines import JsonLines
from cueforge.cli.main import main
from cueforge.schemas.documents import pointer

EXAMPLES = ROOT / "examples/ci"
QUESTIONS = "public/users/u0/questions.json"
WITH_CUEFORGE = {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}


@pytest.fixture
def repository(tmp_path, monkeypatch):
    for name in ("dev", "test"):
        handmade(tmp_path / "splits" / name, users=1)
    monkeypatch.chdir(tmp_path)
    git("init", "--quiet")
    return tmp_path


def git(*arguments):
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false"]
    subprocess.run(["git", *identity, *arguments], check=True, capture_output=True)


def spoil(split="splits/dev", **changes):
    """Changes the first question, and writes the file as the factory would."""
    first, *rest = read(file := Path(split, QUESTIONS))
    file.write_text(json.dumps([first | (changes or {"text": 7}), *rest], indent=2))


def annotated(capsys, *arguments):
    """The exit status, and the commands as GitHub's runner reads them."""
    status = main(["validate", *arguments, "--github"])
    *lines, verdict = re.split(r"\r\n?|\n", capsys.readouterr().out.removesuffix("\n"))
    assert verdict.startswith("Invalid" if status else "Valid")
    commands = []
    for line in lines:
        before, command, message = line.split("::", 2)
        level, _, properties = command.partition(" ")
        place = {key: unquote(value) for one in properties.split(",") if one for key, value in [one.split("=", 1)]}
        assert (before, level in ("error", "warning")) == ("", True)
        commands.append({"level": level, **place, "message": unquote(message)})
    return status, commands


def line_of(annotation):
    return Path(annotation["file"]).read_text().split("\n")[int(annotation["line"]) - 1].strip()


class TestAnnotations:
    def test_the_manual_shows_what_is_printed(self, repository, capsys):
        assert annotated(capsys, "splits/dev") == (0, [])
        spoil()
        assert main(["validate", "splits/dev", "--github"]) == 1
        (shown,) = Page(ROOT / "docs/how-to/ci.md").blocks("text")
        assert capsys.readouterr().out.startswith(shown.replace("u0001", "u0").partition(": 7 ")[0])

    @pytest.mark.parametrize("given", ["splits/dev/", "./splits/../splits/dev", "{}/splits/dev", "link"])
    def test_the_path_is_from_the_working_directory(self, repository, capsys, given):
        spoil()
        Path("link").symlink_to("splits/dev")
        _, (one,) = annotated(capsys, given.format(repository))
        assert (one["file"], line_of(one)) == (f"splits/dev/{QUESTIONS}", '"text": 7,')

    def test_no_name_or_text_can_end_a_command_or_start_one(self, repository, capsys):
        name, key = "a,line=9::b%0A\n::stop-commands::数", "%25\r\n::warning::x"
        Path("splits/dev").rename(name)
        spoil(name, **{key: 1})
        _, (one,) = annotated(capsys, name)
        assert (one["file"], line_of(one)) == (f"{name}/{QUESTIONS}", f"{json.dumps(key)}: 1")
        assert one["message"].startswith(f"{name}/{QUESTIONS} at /0/{key}: unknown key")

    def test_a_lost_file_has_no_line_and_is_not_sought_above(self, repository, capsys):
        Path("splits/dev/manifest.json").rename("manifest.json")
        _, (one,) = annotated(capsys, "splits/dev")
        assert (one["file"], "line" in one) == ("splits/dev/manifest.json", False)

    def test_a_merge_conflict_is_shown_on_its_line(self, repository, capsys):
        Path("splits/dev", QUESTIONS).write_text("[\n\n<<<<<<< HEAD\n]")
        assert line_of(annotated(capsys, "splits/dev")[1][0]) == "<<<<<<< HEAD"

    def test_a_warning_fails_nothing(self, repository, capsys):
        edit(
            Path("splits/dev/gold/users/u0/gold.json"),
            lambda gold: gold["keys"][0].update(evidence=[], evidence_media=[]),
        )
        status, (one,) = annotated(capsys, "splits/dev")
        assert (status, one["level"], one["file"]) == (0, "warning", "splits/dev/gold/users/u0/gold.json")

    @pytest.mark.parametrize("given", ["theirs", "theirs/data/dialog", f"theirs/{FILE}"])
    def test_another_benchmarks_folder_is_annotated_from_any_level(self, repository, capsys, given):
        document = history()
        document["multi_session_dialogues"][0]["date"] = "soon"
        data_set(repository / "theirs", document)
        Path("theirs", FILE).write_text(json.dumps(document, indent=2))
        one = annotated(capsys, given)[1][0]
        assert (one["file"], line_of(one)) == (f"theirs/{FILE}", '"date": "soon",')

    def test_another_benchmarks_file(self, repository, capsys):
        document = locomo()
        document[0]["qa"][1]["question"] = ["what"]
        Path("splits/theirs.json").write_text(json.dumps(document, indent="\t"))
        one = annotated(capsys, "splits/theirs.json")[1][0]
        assert (one["file"], line_of(one)) == ("splits/theirs.json", '"question": [')

    def test_a_split_at_a_url_has_no_file(self, repository, capsys):
        spoil()
        fsspec.filesystem("memory").put("splits/dev", "/annotated", recursive=True)
        _, (one,) = annotated(capsys, "memory://annotated")
        assert one.keys() == {"level", "message"}
        assert one["message"].startswith(f"memory://annotated: {QUESTIONS} at /0/text")

    def test_json_stays_alone(self, capsys):
        with pytest.raises(SystemExit, match="2"):
            main(["validate", "split", "--github", "--json"])
        assert "not allowed with" in capsys.readouterr().err


TEXTS = st.text('ab,:"\\/~{}[] \n\u2028数', max_size=4)
DOCUMENTS = st.recursive(
    st.none() | st.integers() | TEXTS, lambda inner: st.lists(inner) | st.dictionaries(TEXTS, inner), max_leaves=20
)


def places(node, *steps):
    """In the order of the text, with None for each closing bracket that has a line of its own."""
    yield steps
    if node and isinstance(node, dict | list):
        for step, inner in node.items() if isinstance(node, dict) else enumerate(node):
            yield from places(inner, *steps, step)
        yield None


@given(DOCUMENTS, st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]), st.sampled_from(["\n", "\r\n"]))
def test_every_value_is_found_on_its_line(tmp_path_factory, document, encoding, newline):
    file = tmp_path_factory.mktemp("lines") / "a.json"
    file.write_text(json.dumps([document], indent=1, ensure_ascii=False), encoding, newline=newline)
    lines = JsonLines(file)
    for line, steps in enumerate(places([document]), 1):
        if steps:
            assert lines.line(pointer(*steps)) == lines.line(pointer(*steps, "missing", 0)) == line


def test_a_large_file_and_one_that_is_not_json_have_no_lines(tmp_path, monkeypatch):
    for name, data in (("a.json", b"[1]"), ("a.parquet", b"PAR1"), ("b.json", b'["\xff"]'), ("c.json", b"[1, 2]")):
        (tmp_path / name).write_bytes(data)
    monkeypatch.setattr("cueforge.cli.json_lines._LARGEST", 5)
    assert [JsonLines(file).line("/0") for file in sorted(tmp_path.iterdir())] == [1, None, None, None]


class TestTheHook:
    @pytest.fixture
    def hooked(self, repository, capsys):
        """The exit status, and each split that was checked with the first word of its verdict."""

        def run(*arguments):
            return hook.main(arguments), re.findall(r"(?m)^(\S+): (\S+?)[:,]? ", capsys.readouterr().out)

        return run

    def test_each_split_with_a_changed_file_is_checked_once(self, hooked):
        spoil("splits/test")
        assert hooked(f"splits/dev/{QUESTIONS}", "splits/dev/manifest.json") == (0, [("splits/dev", "Valid")])
        every = [str(file) for file in Path("splits").rglob("*") if file.is_file()]
        assert hooked(*every) == (1, [("splits/dev", "Valid"), ("splits/test", "Invalid")])

    def test_named_splits_are_checked_beside_the_changed_and_must_exist(self, hooked):
        spoil()
        changed = "splits/dev/manifest.json", "splits/test/manifest.json"
        assert hooked("splits/dev/", *changed) == (1, [("splits/dev", "Invalid"), ("splits/test", "Valid")])
        status, checked = hooked("splits/deev", "splits/test")
        assert (status, [name for name, _ in checked]) == (2, ["splits/deev", "splits/test"])

    def test_other_files_are_skipped_also_beside_a_web_apps_manifest(self, hooked):
        Path("public").mkdir()
        for name in ("manifest.json", "public/a.json"):
            Path(name).write_text('{"name": "app"}')
        assert hooked("manifest.json", "public/a.json") == hooked() == (0, [])

    def test_a_split_is_known_without_its_manifest_or_without_its_gold(self, hooked):
        Path("splits/dev/manifest.json").write_text("<<<<<<< HEAD")
        shutil.rmtree("splits/test/gold")
        changed = "splits/dev/manifest.json", f"splits/test/{QUESTIONS}"
        assert hooked(*changed) == (1, [("splits/dev", "Invalid"), ("splits/test", "Invalid")])

    def test_a_split_at_the_repositorys_root(self, hooked, monkeypatch):
        monkeypatch.chdir("splits/dev")
        assert hooked(QUESTIONS) == (0, [(".", "Valid")])

    def test_a_deleted_or_moved_medium_fails_and_a_deleted_split_does_not(self, hooked):
        git("add", ".")
        git("commit", "--no-verify", "--message", "Two splits")
        git("rm", "-r", "splits/test")
        assert hooked() == (0, [])
        git("mv", str(next(Path("splits/dev/public/media").iterdir())), "moved")
        assert hooked("moved") == (1, [("splits/dev", "Invalid")])

    def test_its_entry_runs_beside_a_module_that_would_hide_a_library(self, repository):
        (defined,) = yaml.safe_load((ROOT / ".pre-commit-hooks.yaml").read_text())
        (example,) = yaml.safe_load((EXAMPLES / "pre-commit-config.yaml").read_text())["repos"]
        assert example["hooks"] == [{"id": defined["id"]}]
        Path("yaml.py").write_text("raise SystemExit(9)")
        spoil()
        command = [*shlex.split(defined["entry"]), "yaml.py", f"splits/dev/{QUESTIONS}"]
        done = subprocess.run(command, capture_output=True, text=True, env=os.environ | WITH_CUEFORGE)
        assert (done.returncode, done.stderr) == (1, "")
        assert f"error: {QUESTIONS} at /0/text: 7 is not of type 'string'" in done.stdout


@pytest.mark.slow
def test_the_workflows_step_passes_a_good_split_and_annotates_a_broken_one(repository):
    job = yaml.safe_load((EXAMPLES / "validate.yml").read_text())["jobs"]["validate"]
    step = job["steps"][-1]
    spoil("splits/test")
    found = []
    for split in job["strategy"]["matrix"]["split"]:
        given = {name: value.replace("${{ matrix.split }}", split) for name, value in step["env"].items()}
        environment = os.environ | WITH_CUEFORGE | given
        done = subprocess.run(["bash", "-ec", step["run"]], capture_output=True, text=True, env=environment)
        found.append((done.returncode, re.findall(r"(?m)^::error file=(.*),line=", done.stdout)))
    assert found == [(0, []), (1, [f"splits/test/{QUESTIONS}"])]


@pytest.mark.slow
def test_the_pytest_example_passes_a_good_split_and_fails_a_broken_one_without_the_extras(repository):
    shutil.copy(EXAMPLES / "test_splits.py", repository)
    blocked = "torch", "transformers", "sklearn", "ray"
    Path("conftest.py").write_text(f"import sys\nsys.modules.update(dict.fromkeys({blocked}))")
    spoil("splits/test")
    environment = os.environ | {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    done = subprocess.run([sys.executable, "-m", "pytest"], capture_output=True, text=True, env=environment)
    assert "1 failed, 1 passed" in done.stdout
    assert f"splits/test/{QUESTIONS} at /0/text: 7 is not of type 'string'" in done.stdout
