"""`ledger` in whole runs, with fake models."""

import pytest
from fakes import calls, fake_config
from made import made_split, settings_of
from published import sibling

from cueforge.evaluate import evaluate
from cueforge.schemas.errors import UsageError

pytestmark = pytest.mark.usefixtures("server")


@pytest.mark.slow
def test_it_reads_at_most_a_quarter_of_a_history_of_the_papers_length(tmp_path):
    split = made_split(tmp_path / "split", settings_of("gpu", users=1, image_options=0, extra_rounds=0))
    keys = {"memories": ["full", "ledger"], "captions": "edges", "sample": 12, "k": 10}
    full, ledger = evaluate(split, tmp_path / "run", fake_config() | {"evaluate": keys}).rows
    assert split.counts["rounds"] == 288 and not ledger.errors
    assert 0 < ledger.tokens_read <= full.tokens_read / 4


def test_it_ranks_imported_rounds_beside_others_with_no_language_model(tmp_path):
    file, log = sibling(tmp_path / "theirs", "locomo"), tmp_path / "log"
    keys = {"memories": ["ledger", "bm25"], "retrieval_only": True}
    ledger, _ = evaluate(file, tmp_path / "run", fake_config(log=str(log)) | {"evaluate": keys}).rows
    assert ledger.recall_at_k == 1
    assert {tuple(call["request"]) for call in calls(log)} == {("text",), ("query", "text")}
    assert "SECRET" not in log.read_text()
    with pytest.raises(UsageError, match="every level would read the same words"):
        evaluate(file, tmp_path / "run", fake_config() | {"evaluate": keys | {"captions": ["brief", "edges"]}})
