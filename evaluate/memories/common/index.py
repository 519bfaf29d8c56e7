"""Exact dense search in Milvus Lite. Each process has one folder on local disk, and one thread for all Milvus calls."""

import asyncio
import os
import shutil
import tempfile
import uuid
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from cueforge.cluster.units import uninterrupted
from cueforge.evaluate.common.stopwatch import not_timed

T = TypeVar("T")
_THREAD = ThreadPoolExecutor(1)
# A flush costs as much as several searches, and each unflushed row slows every search.
_FLUSH_ROWS = 16
# An upper bound on the error of Milvus's float32 scores for unit vectors.
_ROUNDING = 1e-5


class _Server:
    """The embedded Milvus server, which runs while any collection is open."""

    def __init__(self) -> None:
        self.client: Any = None
        self._folder = ""
        self._collections: set[str] = set()

    def create(self, name: str, dimension: int) -> None:
        # Otherwise gRPC restarts its threads in each forked child, and can abort a later start of Ray.
        os.environ.setdefault("GRPC_ENABLE_FORK_SUPPORT", "0")
        with not_timed():
            from pymilvus import DataType, MilvusClient

            if self.client is None:
                self._folder = tempfile.mkdtemp(prefix="cueforge-index-")
                options = {
                    "grpc.keepalive_time_ms": 3_600_000,  # the embedded server drops a client that pings often
                    "grpc.enable_http_proxy": 0,  # the server is on loopback, which no proxy can reach
                }
                self.client = MilvusClient(f"{self._folder}/index.db", grpc_options=options)
        schema = self.client.create_schema()
        schema.add_field("id", DataType.INT64, is_primary=True)
        schema.add_field("vector", DataType.FLOAT_VECTOR, dim=dimension)
        index = self.client.prepare_index_params()
        index.add_index("vector", index_type="FLAT", metric_type="IP")
        self._collections.add(name)
        self.client.create_collection(name, schema=schema)
        # Do not wait: an empty FLAT index has nothing to build, and the client's wait starts with a 0.5 s sleep.
        self.client.create_index(name, index, sync=False)
        self.client.load_collection(name)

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


async def _in_milvus_thread(work: Callable[..., T], *arguments: Any) -> T:
    return await asyncio.get_running_loop().run_in_executor(_THREAD, work, *arguments)


class Index:
    """A vector index in a new collection. Vectors are numbered from 0 as added; the lower number wins a tie."""

    def __init__(self) -> None:
        self._name = f"memory_{uuid.uuid4().hex}"
        self._vectors: dict[int, NDArray[np.float64]] = {}
        self._unflushed = 0

    async def add(self, vectors: Sequence[Sequence[float]]) -> None:
        if vectors:
            await _in_milvus_thread(lambda: self._put(dict(enumerate(vectors, len(self._vectors)))))

    async def replace(self, number: int, vector: Sequence[float]) -> None:
        if number not in self._vectors:
            raise IndexError(f"the index has no vector {number}")
        await _in_milvus_thread(self._put, {number: vector})

    async def search(self, vector: Sequence[float], k: int | None = None) -> list[tuple[int, float]]:
        """Return the numbers and inner products of the k nearest vectors (all if k is None), nearest first."""
        return await _in_milvus_thread(self._search, vector, k)

    async def close(self) -> None:
        """Wait for any cancelled call, which would hang the exit if it ran on, and then drop the collection."""
        await uninterrupted(_in_milvus_thread(self._drop))

    def _drop(self) -> None:
        if self._vectors:
            _SERVER.drop(self._name)
            self._vectors, self._unflushed = {}, 0

    def _put(self, vectors: Mapping[int, Sequence[float]]) -> None:
        if not self._vectors:
            _SERVER.create(self._name, len(vectors[0]))
        _SERVER.client.upsert(
            self._name, [{"id": number, "vector": list(vector)} for number, vector in vectors.items()]
        )
        self._vectors |= {number: np.array(vector, dtype=np.float64) for number, vector in vectors.items()}
        self._unflushed += len(vectors)

    def _search(self, vector: Sequence[float], k: int | None) -> list[tuple[int, float]]:
        size = len(self._vectors)
        k = size if k is None else min(k, size)
        if not k:
            return []
        if self._unflushed >= _FLUSH_ROWS:
            _SERVER.client.flush(self._name)
            self._unflushed = 0
        limit = k + 1
        while True:  # raise the limit until the hits include every tie with the k-th score
            hits = _SERVER.client.search(self._name, [list(vector)], limit=min(limit, size))[0]
            scores = sorted((float(hit["distance"]) for hit in hits), reverse=True)
            if limit >= size or scores[-1] < scores[k - 1] - _ROUNDING:
                break
            limit *= 2
        # Recompute the scores: Milvus's rounding depends on a row's position, which compaction can change at any time.
        query = np.array(vector, dtype=np.float64)
        found = [(int(hit["id"]), float((self._vectors[hit["id"]] * query).sum())) for hit in hits]
        return sorted(found, key=lambda hit: (-hit[1], hit[0]))[:k]
