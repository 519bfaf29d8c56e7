import pytest
from scripted import ListServer


@pytest.fixture
def fast_evaluation(monkeypatch):
    """Remove the waits that these tests are not about: disk syncs, pauses between CPU sections, and Milvus."""
    monkeypatch.setattr("os.fsync", lambda descriptor: None)
    monkeypatch.setattr("cueforge.cluster.units._YIELD_SECONDS", 0)
    monkeypatch.setattr("cueforge.evaluate.memories.common.index._SERVER", ListServer())
