"""Exact dense search in Milvus Lite. Each process has one folder on local disk, and one thread for it."""

import asyncio
import shutil
import tempfile
import uuid
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

T = TypeVar("T")
_THREAD = ThreadPoolExecutor(1)


class _Server:
    """Runs while any collection is open."""

    def __init__(self) -> None:
        self.client: Any = None
        self._folder = ""
        self._collections: set[str] = set()

    def create(self, name: str, dimension: int) -> None:
        from pymilvus import DataType, MilvusClient

        if self.client is None:
            self._folder = tempfile.mkdtemp(prefix="cueforge-index-")
            # The embedded server hangs up on a client that pings as often as this one would.
            quiet = {"grpc.keepalive_time_ms": 3_600_000}
            self.client = MilvusClient(f"{self._folder}/index.db", grpc_options=quiet)
        schema = self.client.create_schema()
        schema.add_field("id", DataType.INT64, is_primary=True)
        schema.add_field("vector", DataType.FLOAT_VECTOR, dim=dimension)
        index = self.client.prepare_index_params()
        index.add_index("vector", index_type="FLAT", metric_type="IP")
        self._collections.add(name)
        self.client.create_collection(name, schema=schema, index_params=index)

    def drop(self, name: str) -> None:
        from milvus_lite.server_manager import server_manager_instance

        self._collections.remove(name)
        self.client.drop_collection(name)
        if not self._collections:
            self.client.close()
            self.client = None
            server_manager_instance.release_server(f"{self._folder}/index.db")
            shutil.rmtree(self._folder)


_SERVER = _Server()


async def _off_loop(work: Callable[..., T], *arguments: Any) -> T:
    return await asyncio.get_running_loop().run_in_executor(_THREAD, work, *arguments)


class Index:
    """A fresh collection. Vectors are numbered from 0 in the order added, and ties go to the earlier."""

    def __init__(self) -> None:
        self._name = f"memory_{uuid.uuid4().hex}"
        self._size = 0
        self._flushed = 0

    async def add(self, vectors: Sequence[Sequence[float]]) -> None:
        if vectors:
            await _off_loop(self._add, vectors)

    async def search(self, vector: Sequence[float], k: int) -> list[tuple[int, float]]:
        """The numbers and inner products of the k nearest vectors, nearest first."""
        return await _off_loop(self._search, vector, k) if self._size else []

    async def close(self) -> None:
        if self._size:
            await _off_loop(_SERVER.drop, self._name)
            self._size = self._flushed = 0

    def _add(self, vectors: Sequence[Sequence[float]]) -> None:
        if not self._size:
            _SERVER.create(self._name, len(vectors[0]))
        rows = [{"id": number, "vector": list(vector)} for number, vector in enumerate(vectors, self._size)]
        _SERVER.client.insert(self._name, rows)
        self._size += len(rows)

    def _search(self, vector: Sequence[float], k: int) -> list[tuple[int, float]]:
        if self._flushed < self._size:  # searching unflushed rows is many times slower
            _SERVER.client.flush(self._name)
            self._flushed = self._size
        limit = k + 1
        while True:  # look further until the k-th score's ties are all in hand
            hits = _SERVER.client.search(self._name, [list(vector)], limit=min(limit, self._size))[0]
            found = sorted(((int(hit["id"]), float(hit["distance"])) for hit in hits), key=lambda h: (-h[1], h[0]))
            if limit >= self._size or found[-1][1] < found[k - 1][1]:
                return found[:k]
            limit *= 2
