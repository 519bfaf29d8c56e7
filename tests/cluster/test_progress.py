from collections import Counter

from cueforge.cluster import progress
from cueforge.cluster.units import Unit
from cueforge.cluster.worker import FAILED, MADE


def test_while_no_stage_moves_it_says_when_a_model_last_replied(monkeypatch):
    lines, now = [], 1000
    monkeypatch.setattr(progress.time, "monotonic", lambda: now)
    shown = progress.Progress(lines.append, [Unit("u", None, None, (), "u", "1", {"full": 4})])
    for seconds, made in (0, 0), (50, 7), (80, 7):
        now += seconds
        shown.tallies["u"] = Counter({MADE: made})
        shown.show()
    assert lines == ["full 0/4", "full 0/4 (7 model calls made, and none for 80 seconds)"]


def test_failures_are_shown_apart_from_what_is_done():
    lines = []
    shown = progress.Progress(lines.append, [Unit("u", None, None, (), "u", "1", {"full": 9})])
    shown.tallies["u"] = Counter({"full": 3, "full failed": 5, FAILED: 4})
    shown.show()
    shown.finish()
    assert lines == ["full 3/9 (5 failed); 4 calls failed", "full 3/9 (5 failed) (0 model calls made, 4 calls failed)"]
