"""How often the audit's `traces` solver passes an honest split, and how often it catches a rigged one.

The questions are the real planner's. The media are small and synthetic: see tests/support/traced.py.
"""

import argparse
import sys
from collections import Counter
from pathlib import Path
from statistics import fmean

sys.path.insert(0, str(Path(__file__).parents[1] / "tests/support"))

from traced import Rig, traced

RIGS = {
    "none": Rig(),
    "JPEG quality by value": Rig("quality"),
    "JPEG quality by letter": Rig("quality", by="letter"),
    "the box's place by value": Rig("box"),
    "clip length by value": Rig("length"),
    "gain by value": Rig("gain"),
}
AUDIT_TESTS = 50  # about as many as a whole audit makes, and corrects for


def status(check):
    least = min(p for p in (check.p, *(part.p for part in check.parts.values())) if p is not None)
    return "failed" if least * AUDIT_TESTS < 0.05 else check.status


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--users", type=int, default=10)
    parser.add_argument("--splits", type=int, default=50, help="honest ones; a fifth as many of each rigged kind")
    arguments = parser.parse_args()
    for name, rig in RIGS.items():
        seeds = range(arguments.splits if name == "none" else arguments.splits // 5)
        checks = [traced(rig, arguments.users, seed)[0] for seed in seeds]
        mean = f"{fmean(check.value for check in checks):.1%} of {fmean(check.n for check in checks):.0f} right"
        print(f"{name}: {dict(Counter(map(status, checks)))}; {mean}", flush=True)


if __name__ == "__main__":
    main()
