"""The parts that measure what grows with a split or a run: the journal, validation and the driver's memory.

Each takes the folder of the paper-size job, and one for its own files.
"""

import json
import os
import signal
import sys
import time
from statistics import median

import httpx
import soundfile
import viewing
from fakes import fake_config
from generating import POOLS
from nodes import cluster
from rig import QUESTIONS, TURNS, USERS, cueforge, evaluation, like_the_papers, paper_size, replies, served, timed
from running import COMMAND
from server import server

SLOTS = 128
REAL_SPEECH = 0.6
"""The size of Piper's speech as FLAC, as a share of its WAV."""
_WITH_THREADS = """
from cueforge.cli.main import main
from cueforge.schemas import validation
validation._RECORDS_PER_PROCESS = 10**12
raise SystemExit(main())
"""


def make_quickly(job):
    """Make the paper-size job, with models that take no time."""
    config = paper_size()
    config["models"]["judge"] = None
    for role, (slots, _) in POOLS.items():
        options = {"seconds": 0, "spans": str(job.parent / role)}
        config["models"][role] = {"backend": "simulated:Pool", "concurrency": slots, "options": options}
    job.mkdir(exist_ok=True)
    cueforge("generate", job / "split", config)
    (job / "split.json").rename(job.with_suffix(".json"))


def _split_of(users, job, folder):
    """A split of so many paper-size users, which the parts of one command share."""
    split = folder.parent / f"{users}-users"
    return split if split.exists() else like_the_papers(job / "split", split, users)


def _megabytes(files):
    return sum(file.stat().st_size for file in files) / 1e6


def journal(job, folder):
    """All of .work/ against the rest of the split. A file with a name in both counts once, as the split's."""
    files = [file for file in (job / "split").rglob("*") if file.is_file()]
    split = {file.stat().st_ino: file for file in files if ".work" not in file.parts}
    work = [file for file in files if ".work" in file.parts]
    size, own = _megabytes(split.values()), _megabytes(file for file in work if file.stat().st_ino not in split)
    yield f"the split has {size:.0f} MB, and its journal adds {own:.0f} MB: {own / size:.2f} times"
    speech = [file for file in work if file.suffix == ".flac"]
    assert speech, "this split's journal is from an earlier release; make the split again"
    raw = sum(2 * soundfile.info(file).frames for file in speech) / 1e6
    yield f"of that, {raw:.0f} MB of speech take {_megabytes(speech):.0f} MB. Simulated speech is mostly silence"
    real = own - _megabytes(speech) + REAL_SPEECH * raw
    yield f"if it compressed only as real speech does, to {REAL_SPEECH:.0%}: {real / size:.2f} times"
    yield f"with no hard links, as on S3: {(real - own + _megabytes(work)) / size:.2f} times"


def _validation(split, *flags, threads=False, **environment):
    """With `threads`, one process checks the users in turn and their media in threads, as for a small split."""
    command = (sys.executable, "-c", _WITH_THREADS) if threads else COMMAND
    return timed(*command, "validate", split, "--json", *flags, env=os.environ | environment)


def repeated(job, folder):
    """The commands take turns, and each time is a median."""
    config = json.loads(job.with_suffix(".json").read_text()) | {"evaluate": {"memories": ["no-context", "full"]}}
    cueforge("run", job, config)
    split, times = job / "split", []
    for _ in range(TURNS):
        again = cueforge("run", job, config)
        assert "Nothing has changed" in again.said
        times.append([ran.seconds for ran in (again, _validation(split), _validation(split, threads=True))])
    again, parallel, one = map(median, zip(*times, strict=True))
    yield f"`cueforge run` again: {again:.2f} s"
    yield f"`cueforge validate`: {parallel:.2f} s, of which the repeat takes {again / parallel:.2f}"
    yield f"the same in one process: {one:.2f} s, of which the repeat takes {again / one:.2f}"


def validation(job, folder):
    """The commands take three turns, and each time is a median."""
    split, times = _split_of(10 * USERS, job, folder), []
    for _ in range(3):
        turn = [_validation(split, **options) for options in ({}, {"threads": True}, {"LOKY_MAX_CPU_COUNT": "1"})]
        assert len({ran.said for ran in turn}) == 1
        times.append([ran.seconds for ran in turn])
    parallel, *others = map(median, zip(*times, strict=True))
    yield f"{10 * USERS} users, with a process for each CPU: {parallel:.1f} s"
    for name, one in zip(("threads for media", "one thread"), others, strict=True):
        yield f"one process, {name}: {one:.1f} s, {one / parallel:.2f} times as long"


def validation_on_nodes(job, folder):
    """Ray's own processes share this machine's cores with the nodes."""
    split, seconds = _split_of(10 * USERS, job, folder), []
    with cluster() as ray:
        for nodes in (1, 2):
            ray.add(cpus=1)
            ran = _validation(split, "--address", ray.address, **ray.environment)
            assert f"the cluster did {10 * USERS} of" in ran.said
            seconds.append(ran.seconds)
            yield f"{10 * USERS} users on {nodes} nodes of one CPU: {ran.seconds:.1f} s"
    yield f"{seconds[0] / seconds[1]:.2f} times as fast"


def more_users(job, folder):
    """Of the demo's size, with models that take no time."""
    few, many = (cueforge("generate", folder / str(n), fake_config(), "--users", n) for n in (USERS, 10 * USERS))
    for users, ran in (USERS, few), (10 * USERS, many):
        yield f"{users} users: {ran.seconds:.0f} s, driver {ran.megabytes:.0f} MB"
    yield f"time {many.seconds / few.seconds:.1f}x, memory {many.megabytes / few.megabytes:.2f}x"


def _viewer(run):
    """The first time that each page is asked for."""
    times, start = {}, time.perf_counter()
    with viewing.command(run, stop=signal.SIGTERM) as url:
        times["start"] = time.perf_counter() - start
        for page in "index", "users/u0007", "answers/u0008", "answers/u0009/3", "report":
            start = time.perf_counter()
            httpx.get(f"{url}{page}.html", timeout=600, trust_env=False).raise_for_status()
            times[page] = time.perf_counter() - start
    return "viewer: " + ", ".join(f"{name} {seconds:.2f} s" for name, seconds in times.items())


def more_questions(job, folder):
    """On an endpoint that takes no time, so that only Cueforge's own work counts. On Ray, the driver is on its own."""
    runs = []
    for users in (USERS, 10 * USERS):
        split, run = _split_of(users, job, folder), folder / f"run{users}"
        with server(SLOTS, 0) as endpoint:
            config = evaluation("own_memories:Recent", **served(endpoint, SLOTS)) | {"cluster": {"executor": "ray"}}
            runs.append(ran := cueforge("evaluate", run, config, split))
            seen = endpoint.seen()
        assert seen.requests == replies(run) == QUESTIONS * users // USERS
        rate = seen.requests / seen.seconds
        yield f"{users} users: {ran.seconds:.0f} s, driver {ran.megabytes:.0f} MB, {rate:.0f} requests/s"
        yield _viewer(run)
    few, many = runs
    each = (many.megabytes - few.megabytes) * 1e6 / (9 * QUESTIONS)
    yield f"time {many.seconds / few.seconds:.1f}x, memory {many.megabytes / few.megabytes:.2f}x"
    yield f"the driver holds {each:.0f} bytes more for each answer"


PARTS = journal, repeated, validation, validation_on_nodes, more_users, more_questions
