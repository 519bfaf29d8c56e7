import pytest
from scripted import ListServer

from cueforge.evaluate.memories.common import index


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setattr(index, "_SERVER", ListServer())
    return index._SERVER
