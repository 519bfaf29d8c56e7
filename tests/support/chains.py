"""A light model, and units that call it in chains, for tests of what happens on a cluster."""

import asyncio
import hashlib
import json
import os
import time
from itertools import count
from pathlib import Path

import ray

from cueforge.cluster.units import Output, together
from cueforge.models.backend import Backend
from cueforge.models.protocols import Embedding, EmbedRequest


def number(text):
    return int(hashlib.sha256(text.encode()).hexdigest()[:8], 16)


def _note(folder, event, **more):
    node = ray.get_runtime_context().get_node_id() if ray.is_initialized() else None
    with Path(folder, "events").open("a") as file:
        file.write(json.dumps({"event": event, "at": time.time(), "pid": os.getpid(), "node": node, **more}) + "\n")


class Hashing(Backend):
    """Notes what it does in the folder `options.folder`, where files also steer it.

    It hangs once a file has its process's id as a name, and fails to load while one is named `broken`.
    """

    roles = ("embed",)

    @classmethod
    def prepare(cls, spec, assets):
        on_a_node = ray.is_initialized() and ray.get_runtime_context().get_task_id()
        if on_a_node:
            time.sleep(spec.options.get("download", 0))
            free = ray.available_resources().get("GPU", 0)
            _note(spec.options["folder"], "fetched", free=free, revision=spec.revision)
        latest = spec.options.get("latest", [None, None])[bool(on_a_node)]  # for the driver, and for a node
        return super().prepare(spec.model_copy(update={"revision": spec.revision or latest}), assets)

    async def loaded(self):
        _note(self.spec.options["folder"], "loaded")
        if Path(self.spec.options["folder"], "broken").exists():
            await asyncio.sleep(1)
            raise MemoryError("too large")

    async def __call__(self, request):
        _note(folder := self.spec.options["folder"], "called", text=request.text)
        await asyncio.sleep(0.05)
        if Path(folder, str(os.getpid())).exists():
            await asyncio.Event().wait()
        return Embedding(vector=(number(request.text),))


def expected(name, length):
    """The file that `chain` must write."""
    texts = [name]
    for _ in range(length):
        texts.append(f"{name} {number(texts[-1])}")
    return "\n".join(texts).encode()


async def chain(job, models, tick):
    """Each request depends on the reply before it."""
    name, length = job
    texts = [name]
    for _ in range(length):
        texts.append(f"{name} {int((await models.embed(EmbedRequest(text=texts[-1]))).vector[0])}")
    return Output({f"{name}.txt": "\n".join(texts).encode()})


async def crowd(folder, models, tick):
    """Keeps as many requests open as the file `width` says, until that is 0."""
    numbers = count()
    while width := int(Path(folder, "width").read_text()):
        await together(models.embed(EmbedRequest(text=str(next(numbers)))) for _ in range(width))
    return Output()
