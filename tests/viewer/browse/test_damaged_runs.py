"""`view` rejects a run or a study whose answers are not those of its result."""

import json
import shutil

import pytest
from running import ROOT
from viewing import browsing, in_process

from cueforge.schemas.documents import InvalidData


def cut_at_a_line(lines):
    return lines[:-1]


def cut_within_a_line(lines):
    return [*lines[:-1], lines[-1][:50]]


def doubled(lines):
    return [*lines[:-1], lines[0]]


def changed(lines, change):
    first = json.loads(lines[0])
    return [json.dumps(first | change(first)), *lines[1:]]


def another_choice(lines):
    def change(answer):
        return dict.fromkeys(("reply", "choice"), "B" if answer["choice"] == "A" else "A")

    return changed(lines, change)


def another_key(lines):
    return changed(lines, lambda answer: {"expected": "B" if answer["expected"] == "A" else "A"})


def damaged(tmp_path, name, damage):
    folder = shutil.copytree(ROOT / "tests/stored/format-1", tmp_path / "stored") / name
    file = folder / "answers.jsonl"
    file.write_text("\n".join(damage(file.read_text().splitlines())))
    return folder


@pytest.mark.parametrize("name", ["run", "study"])
@pytest.mark.parametrize("damage", [cut_at_a_line, cut_within_a_line, doubled, another_choice, another_key])
def test_it_is_not_served(tmp_path, name, damage):
    with pytest.raises(InvalidData, match=r"answers\.jsonl"), browsing(damaged(tmp_path, name, damage)):
        pass


def test_it_is_not_exported(tmp_path):
    done = in_process("view", damaged(tmp_path, "run", cut_at_a_line).parent, "--export", tmp_path / "site")
    assert done.returncode == 1 and "answers.jsonl" in done.stdout + done.stderr
    assert not (tmp_path / "site").exists()
