"""A `cueforge run` with fake models, to be disturbed and then compared with one that was not."""

import subprocess
import time
from collections import Counter

from fakes import calls, fake_config
from running import COMMAND, outputs, save

# Design: a fault loses the calls in flight and the last second's. The rest is for a crowded test machine.
_OLDEST_LOSS, _LATEST_END = 5, 10


def journal(out, scope="*"):
    """How often each call is in it."""
    segments = out.glob(f"*/.work/journal-1/{scope}/[!.]*")
    return Counter((one.parent, line[17:81]) for one in segments for line in one.read_bytes().splitlines())


class Disturbed:
    """`ray` is a cluster, or None for a private Ray. `spec` is laid over every role's."""

    def __init__(self, folder, ray=None, out=None, delay=0.4, **spec):
        self.out, self.log, self._stderr = out or folder / "out", folder / "calls", folder / "stderr"
        config = fake_config(log=str(self.log), delay=delay)
        config["models"] = {role: own | spec for role, own in config["models"].items()}
        self._arguments = ["run", save(folder / "config.yaml", config), *(("--address", ray.address) if ray else ())]
        self.environment = ray and ray.environment
        self.faults = []
        """When each happened."""

    def start(self):
        with self._stderr.open("w") as stderr:
            command = [*COMMAND, *map(str, self._arguments), "--out", str(self.out)]
            self.driver = subprocess.Popen(
                command, env=self.environment, stdout=stderr, stderr=stderr, start_new_session=True
            )
        return self.driver

    @property
    def said(self):
        return self._stderr.read_text()

    @property
    def made(self):
        return self.log.read_bytes().count(b"\n") if self.log.exists() else 0

    def until(self, reached):
        deadline = time.monotonic() + 300
        while not reached():
            assert self.driver.poll() is None and time.monotonic() < deadline, self.said
            time.sleep(0.05)

    def after_calls(self, count):
        self.until(lambda: self.made >= count)

    def fault(self, action, *arguments):
        action(*arguments)
        self.faults.append(time.time())

    def ends(self, status=0):
        assert self.driver.wait(600) == status, self.said

    def check(self, finished, out=None, torn=0):
        """The output is the undisturbed run's, and no call was repeated but those that a fault may lose."""
        out, made = out or self.out, calls(self.log)
        lines, needed_lines = journal(out).total(), journal(finished.out).total() + torn
        assert lines == needed_lines, f"the journal has {lines} lines for {needed_lines} calls"
        differing = {name for name, _ in outputs(out).items() ^ outputs(finished.out).items()}
        assert not differing, f"these files differ from the undisturbed run's: {sorted(differing)}"
        needed = Counter(call["key"] for call in calls(finished.log))
        surplus = Counter(call["key"] for call in made)
        assert surplus.keys() == needed.keys()
        surplus -= needed
        times = {key: sorted(call["at"] for call in made if call["key"] == key) for key in surplus}
        # The last is the one that was kept. Of the others, several users may each have needed one.
        ages = sorted(age for key, count in surplus.items() for age in sorted(map(self._age, times[key][:-1]))[:count])
        ages = ages[: len(ages) - torn]
        print(f"{len(self.faults)} faults: {len(ages)} calls repeated, none older than {max([0, *ages]):.2f} s")
        assert all(age < _OLDEST_LOSS for age in ages)

    def _age(self, at):
        """At the next fault. A call that was in flight may end after it."""
        return min((max(0, fault - at) for fault in self.faults if fault > at - _LATEST_END), default=float("inf"))

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.driver.kill()
        self.driver.wait()
