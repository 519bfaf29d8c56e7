import asyncio
import importlib
import json
import pickle
import shutil
import subprocess
import sys
import tempfile
import textwrap
import tomllib
from pathlib import Path

import pytest
from fakes import fake_config, fake_models
from running import ROOT

from cueforge.evaluate import Entry, evaluate
from cueforge.evaluate.common.memory import Context
from cueforge.evaluate.plugins import lookup as plugins
from cueforge.evaluate.plugins import snapshot, sources
from cueforge.evaluate.plugins.lookup import find_memory
from cueforge.schemas.errors import CueforgeError, UsageError
from cueforge.schemas.records.history import Question

EXAMPLES = ROOT / "examples"
PLAIN = """
from dataclasses import dataclass, field
from pydantic import BaseModel
from cueforge.evaluate import Entry, Memory

class Plain(Memory):
    async def write(self, session): ...
    async def recall(self, question): return []
"""


@pytest.fixture
def put(tmp_path, monkeypatch):
    """Writes a file in the user's folder, which is on the driver's path alone."""
    folder = tmp_path / "mine"
    folder.mkdir()
    monkeypatch.syspath_prepend(folder)
    monkeypatch.setattr(snapshot, "_in_use", {})

    def put(name, text=""):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(textwrap.dedent(text))
        importlib.invalidate_caches()

    put.folder = folder
    yield put
    for name, module in list(sys.modules.items()):
        file = vars(module).get("__file__") or "" if hasattr(module, "__dict__") else ""
        if name == "space" or str(tmp_path) in file or snapshot.in_copy(file):
            del sys.modules[name]


def install(put, name, version="1.0", points=None, files=(), origin=None):
    """What pip leaves beside a distribution's files."""
    info = f"{name.replace('-', '_')}-{version}.dist-info"
    put(f"{info}/METADATA", f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n")
    put(f"{info}/RECORD", "".join(f"{file},,\n" for file in files))
    put(
        f"{info}/entry_points.txt", "[cueforge.memories]\n" + "".join(f"{a} = {b}\n" for a, b in (points or {}).items())
    )
    if origin:
        put(f"{info}/direct_url.json", json.dumps(origin))


def carried(plugin):
    return sorted(plugin._code.snapshot.files)


def recalled(plugin):
    kind, options = pickle.loads(pickle.dumps(plugin)).load()

    async def use():
        memory = kind(Context("Ann", 1, fake_models(say="noted"), options))
        await memory.write([Entry("I grow tomatoes", rounds=("a",)), Entry("My bicycle broke", rounds=("b",))])
        return [entry.text for entry in await memory.recall(Question(id="q", text="Which bicycle?"))]

    return asyncio.run(use())


def refusal(name, **options):
    with pytest.raises(UsageError) as caught:
        find_memory(name, options)
    return str(caught.value)


def test_the_example_runs_by_module_and_by_entry_point(put):
    source = (EXAMPLES / "key_notes.py").read_text()
    assert source[source.index("import asyncio") :] in (ROOT / "docs/how-to/own-memory.md").read_text()
    put("key_notes.py", source)
    by_module = find_memory("key_notes:KeyNotes", {"note_tokens": 5})
    assert recalled(by_module) == ["My bicycle broke", "I grow tomatoes"]
    assert (by_module.roles, by_module.ranked, by_module.foreign) == (("answer", "embed"), True, True)
    assert by_module.load()[1].note_tokens == 5

    project = tomllib.loads((EXAMPLES / "pyproject.toml").read_text())["project"]
    points, origin = project["entry-points"]["cueforge.memories"], {"url": EXAMPLES.as_uri(), "dir_info": {}}
    install(put, project["name"], project["version"], points, ["key_notes.py"], origin)
    by_name = find_memory("key-notes", {})
    assert by_name.source == f"{by_module.source}, of cueforge-key-notes 0.1.0"
    assert "did you mean 'key-notes'" in refusal("keynotes")
    shutil.rmtree(put.folder)
    assert recalled(by_name)[0] == "My bicycle broke"


def test_a_released_package_stays_and_a_worker_must_have_its_version(put):
    put("theirs.py", PLAIN)
    install(put, "their-memory", "2.0", {"theirs": "theirs:Plain"}, ["theirs.py"])
    plugin = find_memory("theirs", {})
    assert (plugin.source, carried(plugin), recalled(plugin)) == ("their-memory 2.0", [], [])
    put("their_memory-2.0.dist-info/METADATA", "Name: their-memory\nVersion: 1.9\n")
    with pytest.raises(CueforgeError, match=r"needs their-memory 2\.0, and a worker has 1\.9"):
        plugin.load()


def test_names_that_are_unknown_or_claimed_twice(put):
    assert not find_memory("full", {}).foreign
    assert "did you mean 'naive-rag'" in refusal("naive_rag")
    assert "did you mean 'oracle'" in refusal("orakle")
    assert "is a baseline" in refusal("oracle")
    install(put, "one", points={"full": "a:A", "oracle": "a:A", "twice": "a:A", "bare": "a"})
    install(put, "two", points={"twice": "b:B"})
    assert "built in, and is also the entry point a:A of one" in refusal("full")
    assert "built in" in refusal("oracle")
    assert "a:A of one and b:B of two" in refusal("twice")
    for name in ("bare", "my/memory.py:Notes", ":Notes", ".memory:Notes"):
        assert "is not module:Class" in refusal(name)
    assert "no module of yours is named nowhere" in refusal("nowhere:Notes")


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("import not_installed", "ModuleNotFoundError at m.py, line 10: No module named 'not_installed'"),
        ("1 / 0", "ZeroDivisionError at m.py, line 10"),
        ("raise SystemExit(3)", "SystemExit"),
        ("def (", r"SyntaxError.*\(m.py, line 10\)"),
        ("open(__file__ + '.txt')", "Data files travel only inside a package"),
        ("", "has no attribute 'M'"),
        ("class M: ...", "not a memory"),
        ("class M(Memory): ...", "abstract; define recall and write"),
        ("class M(Plain):\n def write(self, session): ...", "write is not a coroutine"),
        ("class M(Plain):\n async def recall(self, question): yield", "recall is not a coroutine"),
        ("class M(Plain):\n def __init__(self): ...", "must take the context alone"),
        ("class M(Plain): roles = ('embedd',)", "unknown role 'embedd'; did you mean 'embed'"),
        ("class M(Plain): roles = ('judge',)", "unknown role 'judge'"),
        ("class M(Plain): roles = ('embed')", "make them a tuple"),
        ("class M(Plain): ranked = 'yes'", "True or False"),
        ("class M(Plain): gpus = 1.5", "its gpus are 1.5"),
        ("class M(Plain): gpus = -1", "its gpus are -1"),
        ("class M(Plain):\n class Options: size = 1", "a dataclass or a pydantic model"),
    ],
)
def test_a_class_that_will_not_do(put, source, message):
    put("m.py", f"{PLAIN}\n{source}")
    with pytest.raises(UsageError, match=f"^the memory m:M: .*{message}"):
        find_memory("m:M", {})
    assert "m" not in sys.modules


@pytest.mark.parametrize("form", ["@dataclass\nclass {}:", "class {}(BaseModel):"])
def test_options_are_checked_and_named_by_their_key(put, form):
    inner, outer = form.format("Inner") + "\n depth: int = 1", form.format("Outer")
    outer += "\n size: int\n inner: Inner | None = None"
    put("m.py", f"from __future__ import annotations\n{PLAIN}\n{inner}\n{outer}\nclass M(Plain): Options = Outer")
    assert find_memory("m:M", {"size": 2, "inner": {"depth": 3}}).load()[1].inner.depth == 3
    assert "evaluate.options.m:M.sise: m:M has no such option; did you mean 'size'?" in refusal("m:M", size=1, sise=1)
    assert "evaluate.options.m:M.size: Input should be a valid integer" in refusal("m:M", size="large")
    assert "evaluate.options.m:M.size: Field required" in refusal("m:M")
    assert "evaluate.options.m:M.inner.width: m:M has no such option" in refusal("m:M", size=1, inner={"width": 1})
    assert refusal("m:Plain", size=1) == "evaluate.options.m:Plain.size: m:Plain takes no options; remove size"


def test_options_may_allow_any_key_or_fail_in_their_own_way(put):
    put(
        "m.py",
        f"{PLAIN}\nclass Open(Plain):\n class Options(BaseModel, extra='allow'): ...\n"
        "class Odd(Plain):\n @dataclass\n class Options:\n  def __post_init__(self): raise KeyError('path')",
    )
    assert find_memory("m:Open", {"any": 1}).load()[1].any == 1
    assert "evaluate.options.m:Odd: its Options cannot be made (KeyError" in refusal("m:Odd")


@pytest.mark.parametrize("version", ["", "0.1.115", "2.20.0"])
def test_a_missing_extra_is_named_with_its_install_line(monkeypatch, version):
    monkeypatch.setattr(plugins, "_version", lambda name: version)
    assert "pip install '.[mem0]'" in refusal("mem0")


def test_only_the_users_own_code_travels(put, tmp_path, monkeypatch):
    put(
        "pack/memory.py",
        PLAIN
        + textwrap.dedent("""
        import importlib, importlib.resources, json, numpy, vendored, checked_out
        from . import inner
        class M(Plain):
            async def recall(self, question):
                from space import late
                words = importlib.resources.files("pack").joinpath("words.txt").read_text()
                named = importlib.import_module("named")
                return [Entry(text) for text in (inner.sibling.WORD, late.WORD, words, named.WORD)]
        """),
    )
    put("pack/__init__.py")
    put("pack/inner.py", "import sibling")
    put("pack/words.txt", "data")
    put("space/late.py", "from .near import WORD")
    for name in (
        "sibling",
        "space/near",
        "named",
        "unused",
        "space/unused",
        "vendored",
        "pack/.env",
        "lib/checked_out",
    ):
        put(f"{name}.py", f"WORD = {name!r}")
    monkeypatch.syspath_prepend(put.folder / "lib")
    install(put, "vendored", files=["vendored.py"])
    install(put, "checked-out", origin={"url": (put.folder / "lib").as_uri(), "dir_info": {"editable": True}})
    plugin = find_memory("pack.memory:M", {})
    own = ["named.py", "pack/__init__.py", "pack/inner.py", "pack/memory.py", "pack/words.txt", "sibling.py"]
    assert carried(plugin) == [*own, "space/late.py", "space/near.py"]
    for name in carried(plugin):
        put(name, "raise RuntimeError('a stale copy')")
    assert recalled(plugin) == ["sibling", "space/near", "data", "named"]


def test_a_change_counts_whatever_this_process_has_imported(put):
    memory = f"{PLAIN}\nimport helper\nclass M(Plain):\n ranked = helper.WORD == 'new'\n"
    put("m.py", f"{memory} async def recall(self, question): return [Entry(helper.WORD)]")
    put("helper.py", "WORD = 'old'")
    theirs, path = importlib.import_module("m"), list(sys.path)
    old = find_memory("m:M", {})
    assert old.source == find_memory("m:M", {}).source
    put("helper.py", "WORD = 'new'")
    new = find_memory("m:M", {})
    assert (old.ranked, new.ranked, old.source == new.source) == (False, True, False)
    assert (sys.modules["m"], sys.path) == (theirs, path), "the checks leave the caller's imports as they were"
    assert [recalled(plugin) for plugin in (new, old, new)] == [["new"], ["old"], ["new"]]
    assert new.load()[0] is new.load()[0], "the users on one worker share the module"
    put("helper.py", "WORD = 'end'")
    assert recalled(find_memory("m:M", {})) == ["end"]


def test_a_worker_that_sees_another_class_or_lacks_a_library_says_so(put, monkeypatch):
    put("m.py", f"{PLAIN}\nimport os\nclass M(Plain): ranked = os.environ['RANKED'] == 'yes'")
    monkeypatch.setenv("RANKED", "yes")
    plugin = find_memory("m:M", {})
    monkeypatch.delenv("RANKED")
    with pytest.raises(CueforgeError, match=r"m:M, on a worker: it cannot be imported \(KeyError at m\.py"):
        plugin.load()
    monkeypatch.setenv("RANKED", "no")
    with pytest.raises(CueforgeError, match="other roles, ranked or gpus"):
        plugin.load()


def test_a_package_full_of_weights_is_refused(put):
    put("pack/__init__.py", PLAIN)
    put("pack/weights.bin", "0" * sources.MOST_BYTES)
    assert "weights.bin it passes 10 MB" in refusal("pack:Plain")


SCRIPT = """
import pickle, sys, threading
import helper
from cueforge.evaluate.plugins.lookup import find_memory
from cueforge.schemas.errors import UsageError

Word = str
WORD, LOCK, LARGE = sys.argv[1], threading.Lock(), bytes(11 * 10**6)

class M(Plain):
    @dataclass
    class Options:
        word: "Word" = ""

    async def recall(self, question):
        import late
        return [Entry(text) for text in (WORD, helper.WORD, late.WORD, self.context.options.word)]

class Locked(Plain):
    async def write(self, session): LOCK.acquire()

class Large(Plain):
    async def write(self, session): len(LARGE)

open("plugin", "wb").write(pickle.dumps(find_memory("__main__:M", {"word": "option"})))
for name in ("Locked", "Large", "Absent"):
    try:
        find_memory(f"__main__:{name}", {})
    except UsageError as error:
        print(error)
"""


def test_a_class_in_a_script_travels_without_running_the_script_again(put, tmp_path):
    put("script.py", PLAIN + SCRIPT)
    put("helper.py", "WORD = 'helper'")
    put("late.py", "WORD = 'late'")
    command = [sys.executable, put.folder / "script.py", "argument"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    for message, line in zip(("cannot be sent", "over 10 MB", "no attribute"), done.stdout.splitlines(), strict=True):
        assert message in line
    shutil.rmtree(put.folder)
    assert recalled(pickle.loads((tmp_path / "plugin").read_bytes())) == ["argument", "helper", "late", "option"]


def test_a_run_takes_options_counts_calls_and_follows_the_source(put, split, ray_connection, tmp_path):
    """Ray's workers do not have the user's folder on their path."""
    put("key_notes.py", (EXAMPLES / "key_notes.py").read_text())
    put(
        "m.py",
        """
        import pathlib
        import favourite
        from cueforge.evaluate import Entry
        from key_notes import KeyNotes

        class M(KeyNotes):
            async def recall(self, question):
                self.context.count(self.context.options.ask)
                self.context.count(f"from {pathlib.Path(__file__).parent}")
                return [Entry(question.options[favourite.PLACE].text)]
        """,
    )
    ask = "A. Anything?"  # the fake answerer needs an option to pick
    settings = {"memories": ["m:M"], "options": {"m:M": {"ask": ask}}, "sample": 12, "sample_users": 1}
    config = fake_config(log=str(tmp_path / "log")) | {"evaluate": settings}
    results = []
    for place in (0, 1):
        put("favourite.py", f"PLACE = {place}")
        results.append(evaluate(split, tmp_path / "run", config, overwrite=True))
    first, second = (result.rows[0] for result in results)
    assert (first.errors, second.errors, first.events[ask]) == (0, 0, first.questions)
    assert first.letters["A"] > second.letters.get("A", 0) and second.letters["B"] > first.letters.get("B", 0)

    requests = [json.loads(line)["request"] for line in (tmp_path / "log").read_text().splitlines()]
    notes = [one["turns"][0]["text"] for one in requests if one.get("max_tokens") == 32 and "turns" in one]
    assert notes and len(notes) == len(set(notes)), "the second run wrote its notes from the journal"
    assert first.writing.calls == second.writing.calls >= 2 * len(notes)
    assert len({note for result in results for note in result.notes if "the source with hash" in note}) == 2
    (folder,) = (Path(event.removeprefix("from ")) for event in first.events if event.startswith("from "))
    assert folder.parent == Path(tempfile.gettempdir()) and not folder.exists()
