import asyncio
import subprocess
import sys

import numpy as np


async def compare():
    from cueforge.evaluate.index import Index

    rng = np.random.default_rng(0)
    vectors = rng.normal(size=(60, 16))
    vectors[10:40:2] = vectors[50]  # more ties than k
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    index, other = Index(), Index()
    assert await index.search(vectors[0], 3) == []
    await index.add(vectors[:30].tolist())
    await other.add([vectors[0].tolist()])
    await index.add(vectors[30:].tolist())
    for query in vectors[[0, 7, 50]]:
        exact = np.argsort(-(vectors @ query).round(9), kind="stable").tolist()
        for k in (1, 5, 100):
            found = await index.search(query.tolist(), k)
            assert [number for number, _ in found] == exact[:k]
        assert abs(found[0][1] - 1) < 1e-5
    await index.close()
    assert len(await other.search(vectors[7].tolist(), 5)) == 1
    await other.close()


def test_milvus_equals_exact_search_with_ties_by_id_and_leaves_nothing_behind(tmp_path, monkeypatch):
    """In a process of its own, as in the product: Milvus Lite is never opened beside a Ray driver."""
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    done = subprocess.run([sys.executable, __file__], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert not list(tmp_path.iterdir())


if __name__ == "__main__":
    asyncio.run(compare())
