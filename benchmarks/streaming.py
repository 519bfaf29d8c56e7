"""Peak memory of `validate` and `import` on two files in LongMemEval's layout that differ only in their length."""

import argparse
import json
import os
import subprocess
import sys
from pathlib import Path
from random import Random
from string import ascii_lowercase
from tempfile import TemporaryDirectory

SESSIONS, TURNS, WORDS = 50, 10, 160  # about as in longmemeval_s_cleaned.json
# What `evaluate` and `audit` do with a foreign file.
OPEN = """
import sys
from cueforge.formats.opening import as_split
from cueforge.schemas.io.store import Store
with as_split(sys.argv[1], Store(sys.argv[2])):
    pass
"""
WHOLE = "import json, sys; json.load(open(sys.argv[1]))"
COMMANDS = {
    "json.load": lambda file: ("-c", WHOLE, file),
    "validate": lambda file: ("-m", "cueforge.cli", "validate", file),
    "import": lambda file: ("-m", "cueforge.cli", "import", file, "--out", f"{file}.split"),
    "import on the way": lambda file: ("-c", OPEN, file, f"{file}.work"),
}


def write(path, megabytes):
    rng = Random(0)
    words = ["".join(rng.choices(ascii_lowercase, k=5)) for _ in range(1000)]

    def session(told):
        return [
            {"role": ("user", "assistant")[n % 2], "content": " ".join(rng.choices(words, k=WORDS)), "has_answer": told}
            for n in range(TURNS)
        ]

    with path.open("w") as file:
        while (at := file.tell()) < megabytes * 1e6:
            item = {
                "question_id": str(at),
                "question_type": "multi-session",
                "question": f"What stands at {at}?",
                "answer": "An item.",
                "haystack_dates": ["2023/05/25 (Thu) 20:21"] * SESSIONS,
                "haystack_session_ids": list(map(str, range(SESSIONS))),
                "haystack_sessions": [session(not number) for number in range(SESSIONS)],
                "answer_session_ids": ["0"],
            }
            file.write(("," if at else "[") + json.dumps(item))
        file.write("]")
    return path


def peak(*arguments):
    """Of a process of its own, in megabytes, and its CPU seconds."""
    process = subprocess.Popen([sys.executable, *arguments], stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{arguments} failed")
    return usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6, usage.ru_utime + usage.ru_stime


def main(small, large, only):
    with TemporaryDirectory() as folder:
        files = [write(Path(folder, f"{size}.json"), size) for size in (small, large)]
        print(f"peak memory on files of {small} and {large} MB")
        for name in only:
            (low, _), (high, seconds) = (peak(*COMMANDS[name](file)) for file in files)
            print(
                f"{name}: {low:.0f} and {high:.0f} MB, ratio {high / low:.2f}; {seconds:.0f} CPU seconds on the larger"
            )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--small", type=int, default=5, metavar="MB")
    parser.add_argument("--large", type=int, default=50, metavar="MB")
    parser.add_argument("--only", nargs="+", choices=COMMANDS, default=COMMANDS)
    main(**vars(parser.parse_args()))
