"""Helpers for running the product."""

import json
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]
COMMAND = [str(Path(sys.executable).with_name("cueforge"))]


def cueforge(*arguments, **options):
    return subprocess.run([*COMMAND, *map(str, arguments)], capture_output=True, text=True, timeout=900, **options)


def save(path, document):
    path.write_text(json.dumps(document))
    return path


def read(path):
    return json.loads(path.read_text())


def edit(path, change):
    document = read(path)
    change(document)
    save(path, document)


def outputs(folder):
    """Every file's bytes, but for the work folders and the config, which names this test's paths."""
    files = (path for path in folder.rglob("*") if path.is_file() and ".work" not in path.parts)
    return {str(path.relative_to(folder)): path.read_bytes() for path in files if path.name != "config.json"}
