"""The blind solvers that need no model, on a large split of a preset. Its models are fakes: it is simulated."""

import argparse
import os
import sys
import tempfile
from pathlib import Path

from cueforge.audit import audit
from cueforge.configs.model import Roles
from cueforge.factory import generate

FAKES = str(Path(__file__).parents[1] / "tests" / "support")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--preset", default="cpu")
    parser.add_argument("--users", type=int, default=500)
    parser.add_argument("--out", help="keep the split here, and resume it")
    arguments = parser.parse_args()
    sys.path.append(FAKES)
    os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, (os.environ.get("PYTHONPATH"), FAKES)))
    models = {role: {"backend": "fakes:Fake"} for role in Roles.model_fields}
    with tempfile.TemporaryDirectory() as folder:
        config = {"extends": arguments.preset, "generate": {"users": arguments.users}, "models": models}
        split = generate(config, arguments.out or folder)
        print(split.counts)
        found = audit(split, models=False)
    for check in found.checks:
        if check.chance is not None:
            leads = {task: round(100 * (part.value - part.chance), 1) for task, part in check.parts.items()}
            print(f"{check.name}: {check.status}; points above chance: {leads}")
    print("failed:", [check.name for check in found.checks if check.ok is False])


if __name__ == "__main__":
    main()
