"""The real mem0ai package. It holds protobuf back, so it is not in the main environment."""

import asyncio
import datetime
import itertools
import json
import os
import re
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from importlib.metadata import version
from types import SimpleNamespace

import pytest
from fakes import fake_models
from running import ROOT

from cueforge.cluster.units import together
from cueforge.evaluate import Entry
from cueforge.evaluate.common.memory import Context
from cueforge.evaluate.common.meter import metered, metering
from cueforge.evaluate.plugins.lookup import find_memory
from cueforge.models.protocols import ChatReply, ModelError
from cueforge.schemas.errors import CueforgeError
from cueforge.schemas.records.history import Question

TEXTS = ("I grow tomatoes", "My bicycle broke", "The violin needs strings", "Our kitten sleeps", "My bicycle works")
SESSIONS = [
    [Entry(f"{text} {day}", datetime.date(2021, 3, day), (f"{day}:{n}",)) for n, text in enumerate(TEXTS[day - 1 :])]
    for day in range(1, 6)
]


def first_line(prompt):
    return json.dumps({"memory": [{"text": "Fact: " + re.search(r"## New Messages\nuser: (.*)", prompt)[1]}]})


async def use(reply=first_line, sessions=SESSIONS, asked=("Which violin strings?",), down=None, k=2, **options):
    requests, fake = [], fake_models()

    async def answer(request):
        requests.append(request)
        return ChatReply(text=reply(request.turns[-1].text))

    async def embed(request):
        requests.append(request)
        if down and down in request.text:
            raise ModelError("the encoder is down")
        await asyncio.to_thread(int)  # as the journal does
        return await fake.embed(request)

    kind, parsed = find_memory("mem0", options).load()
    context = Context("Ann Lee", k, metered(replace(fake, answer=answer, embed=embed)), parsed)
    memory = kind(context)
    try:
        with metering() as writing:
            for session in sessions:
                await memory.write(session)
        with metering() as recalling:
            found = [await memory.recall(Question(id="q", text=text)) for text in asked]
    finally:
        await memory.close()
    calls = writing.cost.calls, recalling.cost.calls
    return SimpleNamespace(found=found, requests=requests, events=context._events, calls=calls)


def test_facts_are_dated_by_their_session_and_every_call_is_counted():
    used = asyncio.run(use(asked=["Which violin strings?", "Fact"], reply_tokens=99))
    assert used.found[0][-1] == Entry("Fact: The violin needs strings 3", datetime.date(2021, 3, 3))
    assert (len(used.found[1]), used.calls, used.events) == (2, (15, 2), {})
    chats = [request for request in used.requests if hasattr(request, "turns")]
    assert "## Observation Date\n2021-03-05\n\n## Current Date\n2021-03-05" in chats[-1].turns[-1].text
    assert "Fact: I grow tomatoes 1" in chats[-1].turns[-1].text
    assert chats[0].max_tokens == 99
    assert find_memory("mem0", {}).source == f"mem0ai {version('mem0ai')}"


def test_without_inference_it_keeps_rounds_and_calls_no_language_model():
    used = asyncio.run(use(infer=False, reply=None, k=3))
    assert sorted(entry.rounds for entry in used.found[0]) == [("1:2",), ("2:1",), ("3:0",)]
    assert used.calls == (15, 1)


def test_a_clock_that_runs_backwards_in_another_year_changes_no_request(monkeypatch):
    before, ticks = asyncio.run(use()), itertools.count()

    class Moved(datetime.datetime):
        @classmethod
        def now(cls, tz=None):
            return cls(2041, 1, 1, tzinfo=tz) - datetime.timedelta(days=next(ticks))

    for module in ("mem0.memory.main", "mem0.memory.storage", "mem0.configs.prompts"):
        monkeypatch.setattr(f"{module}.datetime", Moved)
    after = asyncio.run(use())
    assert next(ticks) >= 10
    assert (after.requests, after.found) == (before.requests, before.found)


def test_a_recall_changes_no_later_one():
    asked = [f"Which {text}?" for text in TEXTS]
    found = asyncio.run(use(asked=[*asked, *reversed(asked)], infer=False, k=15)).found
    assert found[:5] == found[:4:-1]


def test_users_are_apart_leave_nothing_behind_and_spare_the_shared_threads(tmp_path, monkeypatch):
    asyncio.run(use(sessions=SESSIONS[:1]))  # the process's own folder is made elsewhere
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))

    async def both():
        asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(1))
        users = (use(sessions=[SESSIONS[n]], asked=["Fact"]) for n in (0, 4))
        return await asyncio.wait_for(together(users), 120)

    texts = [[entry.text for entry in used.found[0]] for used in asyncio.run(both())]
    assert texts == [["Fact: I grow tomatoes 1"], ["Fact: My bicycle works 5"]]
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("reply", "events", "facts"),
    [
        ("", {"sessions lost to an unreadable reply": 1}, 0),
        ('{"memory": [{"text": "Fact cut sho', {"sessions lost to an unreadable reply": 1}, 0),
        ('{"facts": ["Fact"]}', {"sessions lost to an unreadable reply": 1}, 0),
        ('["Fact"]', {"sessions lost to an unreadable reply": 1}, 0),
        ('{"memory": ["Fact", {"text": 3}, {"text": "Fact"}]}', {"unreadable facts": 2}, 1),
        ('Here:\n```json\n{"memory": [{"text": "Fact"}]}\n```', {}, 1),
        ('{"memory": []}', {}, 0),
    ],
)
def test_an_unreadable_reply_is_counted(reply, events, facts):
    used = asyncio.run(use(lambda prompt: reply, SESSIONS[:1], ["Fact"]))
    assert (used.events, len(used.found[0])) == (events, facts)


def test_failures_that_mem0_would_swallow_or_wrap(monkeypatch):
    def down(prompt):
        raise ModelError("the model is down")

    with pytest.raises(ModelError, match="the model is down"):
        asyncio.run(use(down))
    with pytest.raises(ModelError, match="the encoder is down"):
        asyncio.run(use(down="Fact: My bicycle"))
    for method in ("batch_add_history", "add_history"):
        monkeypatch.setattr(f"mem0.memory.storage.SQLiteManager.{method}", None)
    assert asyncio.run(use(sessions=SESSIONS[:1])).events == {"failures that mem0 only logged": 1}
    monkeypatch.setattr("mem0.memory.main.generate_additive_extraction_prompt", lambda **parts: "another prompt")
    with pytest.raises(CueforgeError, match="prompt has changed"):
        asyncio.run(use())


QUIET = """
import asyncio, runpy, sys

def watch(event, arguments):
    if event in ("socket.connect", "socket.getaddrinfo"):
        print(event)
        raise OSError("no network")

sys.addaudithook(watch)
assert asyncio.run(runpy.run_path(sys.argv[1])["use"]()).found[0]
"""


def test_it_uses_neither_the_network_nor_the_home_folder_nor_libraries_that_download(tmp_path):
    for name in ("home", "temp"):
        (tmp_path / name).mkdir()
    (tmp_path / "spacy.py").write_text("print('spaCy was imported')")
    path = os.pathsep.join([*sys.path, str(ROOT / "tests/support")])
    env = {**os.environ, "HOME": tmp_path / "home", "TMPDIR": tmp_path / "temp", "PYTHONPATH": path}
    env = {name: value for name, value in env.items() if not name.startswith("MEM0")}
    done = subprocess.run(
        [sys.executable, "-c", QUIET, __file__], cwd=tmp_path, env=env, capture_output=True, text=True
    )
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "")
    assert [*(tmp_path / "home").iterdir(), *(tmp_path / "temp").iterdir()] == []
