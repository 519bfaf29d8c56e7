"""What the parts of the benchmark share: timed commands, and splits of the paper's size."""

import json
import math
import os
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from itertools import cycle, islice
from pathlib import Path
from types import SimpleNamespace

import psutil
from fakes import fake_config
from running import COMMAND, save

from cueforge.configs.loading import load_config
from cueforge.evaluate.answering.history import History
from cueforge.evaluate.perception.oracle import true_percepts
from cueforge.models.common.tokens import estimate
from cueforge.schemas import load_split
from cueforge.schemas.documents import dump
from cueforge.schemas.io.store import Store
from cueforge.schemas.split import USER_FILES

USERS, QUESTIONS = 20, 2674
TURNS = 9
"""How often a command of a few seconds is timed. On a shared host, its time can double from one turn to the next."""


def timed(*command, **options):
    """Its seconds, and the most memory that the process itself held, in MB."""
    start, peak = time.perf_counter(), 0
    with tempfile.TemporaryFile("w+") as said:
        process = psutil.Popen(list(map(str, command)), stdout=said, stderr=said, **options)
        while process.poll() is None:
            with suppress(psutil.Error):
                peak = max(peak, process.memory_info().rss)
            with suppress(psutil.TimeoutExpired, subprocess.TimeoutExpired):
                process.wait(0.05)
        said.seek(0)
        ran = SimpleNamespace(seconds=time.perf_counter() - start, megabytes=peak / 1e6, said=said.read())
    if process.wait() or os.environ.get("VERBOSE"):
        print(ran.said, file=sys.stderr)
    if process.wait():
        sys.exit(f"{command} failed")
    return ran


def cueforge(command, folder, config, *arguments, **options):
    """Into `folder`, with the config beside it."""
    file = save(folder.with_suffix(".json"), config)
    named = ["--config", file] if command == "evaluate" else [file]
    return timed(*COMMAND, command, *arguments, *named, "--out", folder, **options)


def paper_size():
    return fake_config() | {"generate": load_config("gpu").generate.model_dump(mode="json")}


def _lengthened(media, user, tokens):
    """Return the media with photos' captions so long that the history has this many tokens, by Cueforge's estimate."""
    history = History(user, true_percepts(user), "en")
    lacking = tokens - sum(estimate(entry.text) for session in history.sessions for entry in session)
    more = " and" * math.ceil(lacking / sum(one.kind == "image" for one in media))
    return [one.model_copy(update={"caption": one.caption + more}) if one.kind == "image" else one for one in media]


def like_the_papers(source, folder, users=USERS, tokens=0):
    """The source's users, over and over, with 2,674 text questions for each 20, and their captions given.

    The photos' captions are lengthened until a history has at least `tokens` tokens.
    """
    split, store, entries = load_split(source), Store(folder), []
    for number, user in enumerate(islice(cycle(split.users), users)):
        name, gold = f"u{number + 1:04}", user.gold()
        count = QUESTIONS * (number + 1) // USERS - QUESTIONS * number // USERS
        keys, truths = {key.question: key for key in gold.keys}, {one.medium: one for one in gold.media}
        pairs = [(one, keys[one.id]) for one in user.questions() if not one.options[0].image]
        questions, keyed = [], []
        for index, (question, key) in enumerate(islice(cycle(pairs), count)):
            text = f"{question.text} (number {index} of {name})"
            questions.append(question.model_copy(update={"id": f"q{index}", "text": text}))
            group = key.group and f"{key.group}-{index // len(pairs)}"
            keyed.append(key.model_copy(update={"question": f"q{index}", "group": group}))
        media = [
            one.model_copy(update={"caption": truths[one.id].description, "transcript": truths[one.id].speech})
            for one in user.media()
            if truths[one.id].round
        ]
        media = _lengthened(media, user, tokens) if tokens else media
        gold = gold.model_copy(update={"keys": tuple(keyed), "media": tuple(one for one in gold.media if one.round)})
        documents = {"dialogue": user.sessions(), "profile": user.profile(), "event": user.events()}
        for schema, document in (documents | {"medium": media, "question": questions, "gold": gold}).items():
            store.write(USER_FILES[schema].format(name), dump(schema, document, schema))
        entry = split.manifest.users[number % len(split.users)]
        counts = {"questions": count, "images": sum(one.kind == "image" for one in media)}
        entries.append(entry.model_copy(update={"id": name, "counts": entry.counts.model_copy(update=counts)}))
    for shared in "public/media", "gold/portraits", "gold/scenes", "gold/tracks", "gold/catalog.json":
        (folder / shared).symlink_to(Path(source) / shared)
    store.write("manifest.json", dump("manifest", split.manifest.model_copy(update={"users": entries}), "manifest"))
    return folder


def evaluation(memory, **answerer):
    return {"evaluate": {"memories": [memory], "captions": "source", "audio": "source"}, "models": {"answer": answerer}}


def served(endpoint, concurrency):
    return {"backend": "openai", "name": "simulated", "base_url": endpoint.url, "concurrency": concurrency}


def replies(run):
    (row,) = json.loads((run / "result.json").read_text())["rows"]
    assert row["errors"] == row["unparsed"] == 0
    return row["replies"]
