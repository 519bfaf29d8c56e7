"""Wait for a cluster's workers, then repeat `cueforge run` until it is done. Every recipe starts its job with this.

python -m cueforge.cluster.recipes.drive --workers 4 --address auto -- gpu --out OUT
"""

import argparse
import logging
import os
import signal
import subprocess
import sys
import time
from collections.abc import Sequence

_USAGE_ERROR, _WAITING_FOR_REPLIES = 2, 3
_POLL = 2
_STOPS = (signal.SIGINT, signal.SIGTERM)
# The exit statuses of a run that was stopped: killed by the signal, or ended by its own handler.
_STOPPED = {status for number in _STOPS for status in (-number, 128 + number)}


def _log(text: str) -> None:
    print(f"drive: {text}", file=sys.stderr, flush=True)


def wait_for_workers(address: str, workers: int, seconds: float) -> int:
    """Wait until there are enough worker nodes or the time is up, and return their number, not counting the head."""
    os.environ["RAY_USAGE_STATS_ENABLED"] = "0"
    os.environ.setdefault("RAY_ENABLE_UV_RUN_RUNTIME_ENV", "0")
    import ray

    deadline = time.monotonic() + seconds
    with ray.init(address, logging_level=logging.ERROR):
        while True:
            present: int = sum(node["Alive"] for node in ray.nodes()) - 1  # type: ignore[no-untyped-call]
            if present >= workers or time.monotonic() >= deadline:
                return present
            time.sleep(_POLL)


def _run(arguments: Sequence[str]) -> tuple[int, bool]:
    """Run `cueforge run`, and return its exit status and whether it was told to stop."""
    stops: list[int] = []
    run: subprocess.Popen[bytes] | None = None

    def stop(number: int, _: object) -> None:
        stops.append(number)
        if run and number == signal.SIGTERM:  # a terminal sends Ctrl-C to the run itself
            run.terminate()

    before = {number: signal.signal(number, stop) for number in _STOPS}
    try:
        run = subprocess.Popen(["cueforge", "run", *arguments])
        if stops:  # while the run was starting
            run.terminate()
        status = run.wait()
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
    return status if status >= 0 else 128 - status, bool(stops) or status in _STOPPED


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="drive", description=__doc__)
    parser.add_argument("--workers", type=int, required=True, help="how many nodes to wait for, beside the head")
    parser.add_argument("--address", default="auto", help="the head's HOST:PORT")
    parser.add_argument("--wait", type=float, default=3600, help="seconds after which it starts with fewer workers")
    parser.add_argument("--attempts", type=int, default=5, help="the most runs")
    parser.add_argument("--pause", type=float, default=100, help="seconds between runs; a dead run's lease lasts 90")
    parser.add_argument("run", nargs="+", help="after --, the arguments of cueforge run")
    options = parser.parse_args(argv)
    if options.attempts < 1 or min(options.workers, options.wait, options.pause) < 0:
        parser.error("--attempts must be at least 1, and no number may be negative")
    status = 0
    for attempt in range(1, options.attempts + 1):
        if attempt > 1:
            _log(f"the run ended with status {status}; the next starts in {options.pause:g} s")
            time.sleep(options.pause)
        _log(f"waiting for {options.workers} workers")
        present = wait_for_workers(options.address, options.workers, options.wait)
        _log(f"run {attempt} of at most {options.attempts}, with {present} of {options.workers} workers")
        last, (status, stopped) = status, _run([*options.run, "--address", options.address])
        # One usage error may come from a dead run's lease or a lost node. Two in a row mean that the command is wrong.
        if status in (0, _WAITING_FOR_REPLIES) or stopped or last == status == _USAGE_ERROR:
            break
    return status


if __name__ == "__main__":
    sys.exit(main())
