"""Which package may import which, and how large a folder may be."""

import os
import shutil
import subprocess
import sys
from collections import Counter
from pathlib import Path

from running import PACKAGES, ROOT


def test_no_folder_has_more_than_16_modules():
    modules = [file for package in PACKAGES for file in (ROOT / package).rglob("*.py") if file.name != "__init__.py"]
    assert max(Counter(file.parent for file in modules).values()) <= 16


def test_the_import_rules_catch_a_breach(tmp_path):
    for package in PACKAGES:
        shutil.copytree(ROOT / package, tmp_path / "cueforge" / package, ignore=shutil.ignore_patterns("__pycache__"))
    (tmp_path / "cueforge/evaluate/scoring/breach.py").write_text(
        "import ray\nfrom cueforge.factory import generate\nfrom cueforge.evaluate.answering import judge\n"
    )
    command = [Path(sys.executable).with_name("lint-imports"), "--no-cache", "--config", ROOT / ".importlinter"]
    done = subprocess.run(command, env=os.environ | {"PYTHONPATH": str(tmp_path)}, capture_output=True, text=True)
    assert done.returncode == 1
    for rule in ("The packages", "import Ray", "Inside evaluate"):
        assert f"{rule} BROKEN" in done.stdout
