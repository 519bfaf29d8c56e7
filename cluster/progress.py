"""Progress by stage, as plain lines on stderr."""

import sys
import time
from collections import Counter
from collections.abc import Sequence

from cueforge.cluster.units import Unit
from cueforge.cluster.worker import MADE

_EVERY_SECONDS, _QUIET_SECONDS = 10, 120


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
        self._shown = "", 0.0
        self._calls = 0, time.monotonic()
        """How many have been made, and since when."""

    def _sum(self) -> Counter[str]:
        total: Counter[str] = Counter()
        for tally in self.tallies.values():
            total.update(tally)
        return total

    def _stages(self) -> str:
        done = self._sum()
        return ", ".join(f"{stage} {min(done[stage], n)}/{n}" for stage, n in self._totals.items() if n)

    def show(self) -> None:
        """While no stage moves, it says now and then whether the models do."""
        line, made, now = self._stages(), self._sum()[MADE], time.monotonic()
        if made != self._calls[0]:
            self._calls = made, now
        still = line == self._shown[0]
        if now - self._shown[1] >= (_QUIET_SECONDS if still else _EVERY_SECONDS):
            self._log(line + f" ({made} {MADE}, and none for {now - self._calls[1]:.0f} seconds)" * still)
            self._shown = line, now

    def finish(self) -> None:
        counts = {MADE: 0} | {name: n for name, n in self._sum().items() if name not in self._totals}
        self._log(f"{self._stages()} ({', '.join(f'{n} {name}' for name, n in counts.items())})")
