"""A driver in a process of its own, which runs the units of `chains` on a cluster when a test tells it to."""

import json
import subprocess
import sys
import time
from pathlib import Path

import chains

from cueforge.cluster.runtime import Runtime
from cueforge.cluster.units import Unit
from cueforge.configs.loading import load_config
from cueforge.models.registry import prepare
from cueforge.schemas.io.store import Store


class Driven:
    """`cluster` holds keys of the config's section, and `spec` those of the model."""

    def __init__(self, folder, ray, cluster=None, options=None, **spec):
        folder.mkdir(exist_ok=True)
        self.folder, self._asked, self._known = folder, 0, {}
        model = {"backend": "chains:Hashing", "options": {"folder": str(folder), **(options or {})}, **spec}
        config = json.dumps({"models": {"embed": model}, "cluster": cluster or {}})
        command = [sys.executable, __file__, ray.address, folder, config]
        with (folder / "said").open("w") as said:
            pipes = {"stdin": subprocess.PIPE, "stdout": said, "stderr": said, "text": True}
            self.process = subprocess.Popen(command, env=ray.environment, **pipes)

    @property
    def said(self):
        return (self.folder / "said").read_text()

    def _lines(self, name):
        file, known = self.folder / name, self._known.setdefault(name, [])
        known += map(json.loads, file.read_text().split("\n")[len(known) : -1] if file.exists() else [])
        return known

    def events(self, kind):
        return [one for one in self._lines("events") if one["event"] == kind]

    def serving(self, since=0):
        """The node of each replica's process that was called after that time, by the process's id."""
        return {one["pid"]: one["node"] for one in self.events("called") if one["at"] > since}

    def until(self, reached):
        deadline = time.monotonic() + 240
        while not reached():
            assert self.process.poll() is None and time.monotonic() < deadline, self.said
            time.sleep(0.1)

    def start(self, chains=None, crowds=1, gpus=0):
        """Run these chains, given as lengths by name, or else some crowds. Each unit needs `gpus`."""
        self._asked += 1
        print(json.dumps([chains, crowds, gpus]), file=self.process.stdin, flush=True)

    def crowd(self, width):
        (self.folder / "new").write_text(str(width))
        (self.folder / "new").replace(self.folder / "width")

    @property
    def ended(self):
        return len(self._lines("errors")) == self._asked

    def errors(self):
        """Wait for the units, and return their errors."""
        self.until(lambda: self.ended)
        return self._lines("errors")[-1]

    def __enter__(self):
        return self

    def __exit__(self, failed, *_):
        if failed:
            self.process.kill()
            print(self.said)
        self.process.communicate(timeout=120)


def _drive(address, folder, config):
    models = prepare(config.models, ["embed"])
    with Runtime(config.cluster, address, [models]) as runtime:
        for lengths, crowds, gpus in map(json.loads, sys.stdin):
            jobs = [(name, chains.chain, (name, length)) for name, length in (lengths or {}).items()]
            jobs = jobs or [(f"crowd{number}", chains.crowd, folder) for number in range(crowds)]
            units = [Unit(name, work, job, ("embed",), name, "1", {}, gpus=gpus) for name, work, job in jobs]
            outcomes = runtime.run(units, models, Store(folder / "out"))
            with (folder / "errors").open("a") as file:
                print(json.dumps([one.error for one in outcomes.values() if one.error]), file=file)


if __name__ == "__main__":
    _drive(sys.argv[1], Path(sys.argv[2]), load_config(json.loads(sys.argv[3])))
