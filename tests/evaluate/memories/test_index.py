import asyncio
import subprocess
import sys

import numpy as np
import pytest


def unit(vectors):
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)


def exact(vectors, query):
    return np.argsort(-(vectors @ query).round(9), kind="stable").tolist()


async def compare():
    from cueforge.evaluate.memories.common.index import Index

    rng = np.random.default_rng(0)
    vectors = rng.normal(size=(60, 16))
    vectors[10:40:2] = vectors[50]  # more ties than k
    vectors = unit(vectors)
    index, other = Index(), Index()
    assert await index.search(vectors[0], 3) == []
    await index.add(vectors[:30].tolist())
    await other.add([vectors[0].tolist()])
    await index.add(vectors[30:].tolist())
    for query in vectors[[0, 7, 50]]:
        for k in (1, 5, 100, None):
            found = await index.search(query.tolist(), k)
            assert [number for number, _ in found] == exact(vectors, query)[:k]
        assert abs(found[0][1] - 1) < 1e-5
    await index.close()
    assert len(await other.search(vectors[7].tolist(), 5)) == 1
    with pytest.raises(IndexError, match="no vector 1"):
        await other.replace(1, vectors[0].tolist())
    await compare_while_writing(Index(), rng)
    await other.close()


async def compare_while_writing(index, rng):
    """Through several flushes and a compaction, with equal vectors on both sides of them."""
    pool = unit(rng.normal(size=(25, 96)))
    held = []
    for _ in range(22):
        *added, replacement, query = pool[rng.integers(len(pool), size=6)]
        await index.add([vector.tolist() for vector in added])
        held += added
        number = int(rng.integers(len(held)))
        held[number] = replacement
        await index.replace(number, replacement.tolist())
        assert [number for number, _ in await index.search(query.tolist(), 5)] == exact(np.array(held), query)[:5]
    await index.close()


async def compare_memories():
    """The memories' own tests stand a list in for Milvus."""
    from scripted import SMALL, ListServer, Rig, recalled

    from cueforge.evaluate.memories.common import index

    names = "generative-agents", "memgpt", "a-mem", "memoryos"
    real = [await recalled(Rig(name, **SMALL[name])) for name in names]
    index._SERVER = ListServer()
    assert real == [await recalled(Rig(name, **SMALL[name])) for name in names]


@pytest.mark.slow
def test_milvus_equals_exact_search_with_ties_by_id_and_leaves_nothing_behind(tmp_path, monkeypatch):
    """In a process of its own, so that the proxy and the temporary folder are set before Milvus Lite starts."""
    from endpoint import closed_port

    monkeypatch.setenv("TMPDIR", str(tmp_path))
    for name in ("no_proxy", "no_grpc_proxy", "https_proxy", "grpc_proxy"):
        monkeypatch.delenv(name, raising=False)
    with closed_port() as port:
        monkeypatch.setenv("http_proxy", f"http://127.0.0.1:{port}")  # it must not be used
        done = subprocess.run([sys.executable, __file__], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert not list(tmp_path.iterdir())


INTERRUPTED = """
import asyncio
from cueforge.evaluate.memories.common.index import Index

async def interrupt():
    index = Index()
    adding = asyncio.create_task(index.add([[1.0, 0.0]]))
    await asyncio.sleep(0.05)  # Milvus is starting
    adding.cancel()
    await index.close()

asyncio.run(interrupt())
"""


@pytest.mark.slow
def test_an_index_that_is_stopped_while_milvus_starts_leaves_nothing_running(tmp_path, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    done = subprocess.run([sys.executable, "-c", INTERRUPTED], capture_output=True, text=True, timeout=60)
    assert done.returncode == 0 and "Traceback" not in done.stderr, done.stderr
    assert not list(tmp_path.iterdir())


# Ray starts its processes with a `preexec_fn`, as this does.
FORKING = """
import asyncio, subprocess
import psutil
from cueforge.evaluate.memories.common.index import Index

async def use():
    await (index := Index()).add([[1.0, 0.0]])
    await index.close()

asyncio.run(use())
for _ in range(20):
    subprocess.run(["true"], preexec_fn=lambda: print(psutil.Process().num_threads(), flush=True), check=True)
"""


def test_a_fork_after_milvus_starts_no_grpc_thread(monkeypatch):
    monkeypatch.delenv("GRPC_ENABLE_FORK_SUPPORT", raising=False)
    done = subprocess.run([sys.executable, "-c", FORKING], capture_output=True, text=True)
    assert done.stdout.split() == ["1"] * 20, done.stderr


if __name__ == "__main__":
    asyncio.run(compare())
    asyncio.run(compare_memories())
