"""The parts that generate. Each takes the folder of the paper-size job, and one for its own files."""

import json
import shutil
import time

import simulated
from fakes import fake_config
from rig import USERS, cueforge, paper_size, timed
from running import COMMAND

from cueforge.cluster.runtime import Runtime
from cueforge.cluster.units import Unit
from cueforge.configs.loading import load_config
from cueforge.models.registry import prepare
from cueforge.schemas.io.store import Store

# A pool's slots, and about how many calls it gets. The writer also judges, and some of its text is sent back.
POOLS = {"write": (64, 17860), "draw": (8, 2210), "speak": (8, 1921)}


def overlap(job, folder):
    config, each = paper_size(), POOLS["write"][1] / POOLS["write"][0]
    config["models"]["judge"] = None
    for role, (slots, calls) in POOLS.items():
        options = {"seconds": max(1, each * slots / calls), "spans": str(job.parent / role)}
        config["models"][role] = {"backend": "simulated:Pool", "concurrency": slots, "options": options}
        (job.parent / role).unlink(missing_ok=True)
    shutil.rmtree(job, ignore_errors=True)
    job.mkdir()
    ran = cueforge("generate", job / "split", config)
    (job / "split.json").rename(job.with_suffix(".json"))
    own = {}
    for role, (slots, _) in POOLS.items():
        calls, seconds = len(simulated.spans(job.parent / role)), config["models"][role]["options"]["seconds"]
        own[role] = calls * seconds / slots
        yield f"{role}: {calls} calls of {seconds:.2f} s in {slots} slots need {own[role]:.0f} s"
    yield f"{USERS} users: {ran.seconds:.0f} s, {ran.seconds / max(own.values()) - 1:.0%} over the busiest pool's time"
    (job.parent / "seconds").write_text(str(ran.seconds))


def barriers(job, folder):
    """As many calls to the same pools, stage after stage."""
    config, start = json.loads(job.with_suffix(".json").read_text()), time.perf_counter()
    counts = {role: len(simulated.spans(job.parent / role)) for role in POOLS}
    for role in POOLS:
        config["models"][role]["options"]["spans"] = str(folder / role)
    settings = load_config(config)
    models = prepare(settings.models, POOLS)
    with Runtime(settings.cluster, None, [models]) as runtime:
        for role, count in counts.items():
            unit = Unit(role, simulated.keep_busy, (role, count), (role,), role, "1", {})
            assert runtime.run([unit], models, Store(folder / "out"))[role].error is None
    seconds = time.perf_counter() - start
    yield f"with barriers: {seconds:.0f} s, {seconds / float((job.parent / 'seconds').read_text()):.2f} times as long"


def repeated(job, folder):
    config = json.loads(job.with_suffix(".json").read_text()) | {"evaluate": {"memories": ["no-context", "full"]}}
    cueforge("run", job, config)
    again = cueforge("run", job, config)
    assert "starting a private Ray" not in again.said
    yield f"`cueforge run` again: {again.seconds:.1f} s, with no Ray and no model call"
    files = [file for part in ("public", "gold") for file in (job / "split" / part).rglob("*") if file.is_file()]
    size = sum(file.stat().st_size for file in files) / 1e6
    checked = timed(*COMMAND, "validate", job / "split")
    yield f"`cueforge validate`: {checked.seconds:.1f} s for {len(files)} files, {size:.0f} MB"
    journal = sum(file.stat().st_size for file in (job / "split/.work").rglob("*") if file.is_file()) / 1e6
    yield f"the split's journal: {journal:.0f} MB"


def more_users(job, folder):
    """Of the demo's size, with models that take no time."""
    few, many = (cueforge("generate", folder / str(n), fake_config(), "--users", n) for n in (USERS, 10 * USERS))
    for users, ran in (USERS, few), (10 * USERS, many):
        yield f"{users} users: {ran.seconds:.0f} s, driver {ran.megabytes:.0f} MB"
    yield f"time {many.seconds / few.seconds:.1f}x, memory {many.megabytes / few.megabytes:.2f}x"


PARTS = overlap, barriers, repeated, more_users
