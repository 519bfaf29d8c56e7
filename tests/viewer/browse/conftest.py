import json

import pytest
from handmade import handmade
from viewing import MARKUP, in_process

from cueforge.schemas import load_split


@pytest.fixture(scope="package")
def small(tmp_path_factory):
    """Two users with twins. Tests only read it."""
    return handmade(tmp_path_factory.mktemp("small") / "split", users=2)


@pytest.fixture(scope="package")
def scored(small, tmp_path_factory):
    """A run of two systems' predictions, with no twins. `sure` is always right.

    For each user, `acme` has Q0 wrong, Q1 unparsed, Q2 failed, Q3 missing, and the rest right.
    """
    folder, lines = tmp_path_factory.mktemp("scored"), []
    for user in load_split(small).users[::2]:
        for key in user.gold().keys:
            line = {"user": user.id, "question": key.question, "reply": key.answer}
            faults = {"Q0": {"reply": "B" if key.answer == "A" else "A"}, "Q1": {"reply": "Who knows?"}}
            faults["Q2"] = {"reply": None, "error": f"timeout {MARKUP}"}
            lines.append(line | {"system": "sure"})
            if key.question != "Q3":
                lines.append(line | {"system": "acme", "recalled": ["S3:1", "S0:1"]} | faults.get(key.question, {}))
    (folder / "predictions.jsonl").write_text("\n".join(map(json.dumps, lines)))
    assert "2 answers are errors" in in_process("score", small, folder, "--out", folder / "run", "--k", 1).stderr
    return folder / "run"
