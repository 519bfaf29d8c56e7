"""Progress by stage, as plain lines on stderr."""

import sys
import time
from collections import Counter
from collections.abc import Sequence

from cueforge.cluster.units import Unit
from cueforge.cluster.worker import MADE

_EVERY_SECONDS = 10


class Log:
    def __init__(self) -> None:
        self._start = time.monotonic()

    def __call__(self, message: str) -> None:
        minutes, seconds = divmod(int(time.monotonic() - self._start), 60)
        print(f"[{minutes:02}:{seconds:02}] {message}", file=sys.stderr, flush=True)


class Progress:
    def __init__(self, log: Log, units: Sequence[Unit]) -> None:
        self._log = log
        self._totals: Counter[str] = Counter()
        for unit in units:
            self._totals.update(unit.stages)
        self.tallies: dict[str, Counter[str]] = {}
        """By unit, so that one which starts again is not counted twice."""
        self._shown = ("", 0.0)

    def _sum(self) -> Counter[str]:
        total: Counter[str] = Counter()
        for tally in self.tallies.values():
            total.update(tally)
        return total

    def _stages(self) -> str:
        done = self._sum()
        return ", ".join(f"{stage} {min(done[stage], n)}/{n}" for stage, n in self._totals.items() if n)

    def show(self) -> None:
        line, now = self._stages(), time.monotonic()
        if line != self._shown[0] and now - self._shown[1] >= _EVERY_SECONDS:
            self._log(line)
            self._shown = line, now

    def finish(self) -> None:
        counts = {MADE: 0} | {name: n for name, n in self._sum().items() if name not in self._totals}
        self._log(f"{self._stages()} ({', '.join(f'{n} {name}' for name, n in counts.items())})")
