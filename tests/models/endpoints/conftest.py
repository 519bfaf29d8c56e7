from functools import cache

import httpx
import pytest

shared_ssl_context = cache(httpx.create_ssl_context)


@pytest.fixture(autouse=True)
def fast_client(monkeypatch):
    """Shorten the waits between retries, and load the certificates once instead of once for each client."""
    monkeypatch.setattr("cueforge.models.endpoints.client._MAX_BACKOFF", 0.01)
    monkeypatch.setattr(httpx, "create_ssl_context", shared_ssl_context)
