"""Helpers for running the product."""

import csv
import json
import os
import re
import subprocess
import sys
from contextlib import redirect_stderr, redirect_stdout
from io import StringIO
from pathlib import Path

from cueforge.cli.main import main

ROOT = Path(__file__).parents[2]
PACKAGES = sorted(link.name for link in (ROOT / "typed/cueforge").iterdir())
COMMAND = [str(Path(sys.executable).with_name("cueforge"))]


def call_main(*arguments):
    """Run a command in this process, and return its status and output as `cueforge` does."""
    with redirect_stdout(StringIO()) as stdout, redirect_stderr(StringIO()) as stderr:
        status = main(list(map(str, arguments)))
    return subprocess.CompletedProcess(arguments, status, stdout.getvalue(), stderr.getvalue())


def cueforge(*arguments, **options):
    """Run a command in a new process."""
    return subprocess.run([*COMMAND, *map(str, arguments)], capture_output=True, text=True, timeout=900, **options)


def write_described(module, path):
    """Run one of the two commands of `make schemas`, with another output."""
    environment = os.environ | {"CUEFORGE_DESCRIBE_FIELDS": "1"}
    subprocess.run([sys.executable, "-m", f"cueforge.configs.{module}", path], env=environment, check=True)


def save(path, document):
    path.write_text(json.dumps(document))
    return path


def read(path):
    return json.loads(path.read_text())


def edit(path, change):
    document = read(path)
    change(document)
    save(path, document)


def _without_times(path):
    data = path.read_bytes()
    if path.name == "results.csv":
        lines = csv.DictReader(StringIO(data.decode(), newline=""))
        return str([{key: line[key] for key in line if not key.endswith(" seconds")} for line in lines]).encode()
    if path.name in ("results.md", "results.tex"):
        return re.sub(rb"[\d.,]+ m?s\b", b"", data)
    return re.sub(rb'(?:(?<!audio)_seconds|"p50|"p95)": ?[-+.e0-9]+', b"", data)


def outputs(folder):
    """Every file's bytes, but for times, the page that shows them, the work folders, and the config."""
    files = (path for path in folder.rglob("*") if path.is_file() and ".work" not in path.parts)
    kept = (path for path in files if path.name not in ("config.json", "report.html"))
    return {str(path.relative_to(folder)): _without_times(path) for path in kept}


def apart_from_spending(files):
    """A split's `outputs` without its spending, for a split that took more calls than the one that it must equal."""
    manifest = json.loads(files["manifest.json"])
    assert manifest.pop("spending")
    card = re.sub(rb"(?s)## What it cost.*?\n## ", b"## ", files.get("README.md", b""))
    return files | {"manifest.json": manifest, "README.md": card}


def without_card(export):
    """The files of an export, which must have a card, apart from that card."""
    files = outputs(export)
    del files["README.md"]
    return files
