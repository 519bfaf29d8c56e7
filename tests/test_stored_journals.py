"""Journals that a release wrote still open whole, and their replies are used again.

journals.tar.xz holds the journals of `cueforge run config.json` at release 0.1.0, whose seed was 0 by default, and the
split that they made.
"""

import inspect
import operator
import re
import sys
import tarfile
from functools import reduce
from pathlib import Path

import pytest
from pydantic import TypeAdapter
from running import ROOT, read

from cueforge.cli.main import main
from cueforge.cluster.journal import Journal
from cueforge.configs.model import ModelSpec, Roles
from cueforge.models.endpoints import openai_api
from cueforge.models.protocols import REPLIES
from cueforge.models.registry import backend_class, prepare
from cueforge.schemas.io.store import Store

JOURNALS = ROOT / "tests/stored/format-1/journals"
# Changing one discards every reply that users have of that backend.
VERSIONS = {
    "clap": "dce4f2cf36e2",
    "collage": "2",
    "coqui": "84f71ecd33b6",
    "cross-encoder": "f9515fb58335",
    "detector": "1",
    "diffusers": "c81adfc3356b",
    "diffusers-audio": "e013c66e5327",
    "gemini": "1269ac0c11e6",
    "imagebind": "747ddd657ca2",
    "joint": "8e15a68a7519",
    "openai": "6b8f9f9a10ca",
    "photos": "2",
    "piper": "1ff48ab22c55",
    "recordings": "9a4e61f07c2b",
    "sentence": "324577ec0ec7",
    "siglip": "2",
    "synth": "7f4f1681b121",
    "transformers": "0a845927d04d",
    "vision": "76462a2aadf4",
    "vllm": "0c9d662a0c46",
    "whisper": "5d1c7be0a3f2",
}


@pytest.fixture
def stored(tmp_path):
    with tarfile.open(JOURNALS / "journals.tar.xz") as archive:
        archive.extractall(tmp_path, filter="data")
    return tmp_path


def test_a_finished_split_is_kept_and_its_evaluation_replays_from_the_journal(stored, tmp_path, capsys):
    assert main(["run", str(JOURNALS / "config.json"), "--out", str(tmp_path)]) == 0
    assert set(re.findall(r"(\d+) model calls made", capsys.readouterr().err)) == {"0"}
    result = read(tmp_path / "run/result.json")
    assert result["split_hash"] == "13615fce7821faccd794983a7051339a4d419ee8a239e352e99ebc4ffc367f16"
    assert [row["correct"] for row in result["rows"]] == [3, 6, 6, 6, 3, 4, 4, 6, 6, 4]


@pytest.mark.parametrize(("scope", "count"), [("screening", 95), ("u0001", 181)])
def test_every_reply_in_a_generation_journal_is_read(stored, scope, count):
    journal = Journal(Store(stored / "split"), scope, print)
    assert not journal.load()
    segments = (stored / "split/.work/journal-1" / scope).iterdir()
    keys = {line.split()[1] for segment in segments for line in segment.read_text().splitlines()}
    any_reply = TypeAdapter(reduce(operator.or_, REPLIES.values()))
    assert len([any_reply.validate_json(reply) for key in keys for reply in journal.get(key)]) == count


def test_the_built_in_backends_keep_their_versions():
    assert {name: backend_class(ModelSpec(backend=name)).code_version() for name in VERSIONS} == VERSIONS


def test_an_endpoint_keeps_its_identity(monkeypatch):
    monkeypatch.setattr(openai_api, "check_endpoint", lambda *arguments: None)
    spec = ModelSpec(backend="openai", name="m", base_url="http://127.0.0.1:8000/v1", options={"top_p": 0.5})
    identity = prepare(Roles(answer=spec), ["answer"])["answer"].identity
    assert identity == "dcb3aeba397faf221203857b7e81f72540481af3496f6583afc251d07d00fc84"


@pytest.mark.parametrize(("declared", "kept"), [("version = '1'", True), ("pass", False)])
def test_a_comment_changes_only_a_backend_that_declares_no_version(tmp_path, monkeypatch, declared, kept):
    source = f"from cueforge.models.sounds.synth import Synth\nclass Own(Synth):\n    {declared}\n"
    (tmp_path / "own_backend.py").write_text(source)
    monkeypatch.syspath_prepend(tmp_path)
    sys.modules.pop("own_backend", None)
    backend = backend_class(ModelSpec(backend="own_backend:Own"))
    before = backend.code_version()
    Path(inspect.getfile(backend)).write_text(f"{source}# A comment.\n")
    assert (backend.code_version() == before) == kept
