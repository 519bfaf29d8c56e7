"""Which package may import which, and what the wheel holds."""

import ast
import shutil
import subprocess
import sys
import zipfile

import pytest
from running import ROOT

BELOW = {"schemas": set(), "configs": {"schemas"}, "formats": {"schemas"}, "models": {"schemas", "configs"}}
BELOW["cluster"] = {"formats", "models", *BELOW["models"]}
BELOW["factory"] = BELOW["evaluate"] = {"cluster", *BELOW["cluster"]}
BELOW["audit"] = set(BELOW)
BELOW["viewer"] = set(BELOW)
BELOW["cli"] = set(BELOW)


def forbidden_imports(package, source):
    names = []
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            names += [f"{'.' * node.level}{node.module}.{alias.name}" for alias in node.names]
    allowed = {package, *BELOW[package]}
    return [
        name
        for name in names
        for top, inner in [(name + ".").split(".")[:2]]
        if not top or (top == "ray" and package != "cluster") or (top == "cueforge" and inner not in allowed)
    ]


@pytest.mark.parametrize("package", BELOW)
def test_imports_flow_one_way_and_only_the_cluster_knows_ray(package):
    files = list((ROOT / package).rglob("*.py"))
    assert files
    assert [name for file in files for name in forbidden_imports(package, file.read_text())] == []


@pytest.mark.parametrize("source", ["import ray", "def f():\n from cueforge import factory", "from .x import y"])
def test_the_import_rule_catches_a_breach(source):
    assert forbidden_imports("evaluate", source)


def test_the_wheel_holds_every_file_under_one_name(tmp_path):
    source = shutil.copytree(
        ROOT,
        tmp_path / "source",
        ignore=shutil.ignore_patterns(".*", "build", "out", "*.egg-info", "__pycache__"),
    )
    subprocess.run([sys.executable, "-m", "build", "--outdir", tmp_path, source], check=True, capture_output=True)
    names = set(zipfile.ZipFile(next(tmp_path.glob("*.whl"))).namelist())
    files = [file for package in BELOW for file in (source / package).rglob("*") if file.is_file()]
    assert {name for name in names if ".dist-info/" not in name} == {
        f"cueforge/{file.relative_to(source)}" for file in files
    }
