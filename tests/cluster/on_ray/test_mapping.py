"""Validation on a cluster."""

import json
import subprocess
import sys
from pathlib import Path

import pytest
from handmade import damaged, handmade
from nodes import cluster
from running import call_main

from cueforge.cluster.on_ray import mapping
from cueforge.evaluate import checks
from cueforge.schemas import validate, validation
from cueforge.schemas.errors import CueforgeError

# Its arguments: the address, the split that the nodes are told of, and the seconds to wait for a task.
_SCRIPT = """
import os, sys
from cueforge.cluster.on_ray import mapping
from cueforge.schemas.io.store import Store
address, split, mapping._WAIT_SECONDS = sys.argv[1], Store(sys.argv[2]), float(sys.argv[3])
if not split.local:
    split.write("manifest.json", b"only the driver has this")
driver = os.getpid()
print(list(mapping.cluster_map(address, split, print)(lambda n: (n, os.getpid() == driver), range(3))))
"""
_PATIENT_COMMAND = """
from cueforge.cli.main import main
from cueforge.cluster.on_ray import mapping
mapping._WAIT_SECONDS = 300
raise SystemExit(main())
"""


def mapped(ray, split, seconds):
    command = [sys.executable, "-c", _SCRIPT, ray.address, str(split), str(seconds)]
    done = subprocess.run(command, env=ray.environment, capture_output=True, text=True, timeout=600)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.mark.ray
def test_nodes_validate_the_users_and_the_driver_does_what_they_cannot(tmp_path):
    split, in_driver = damaged(tmp_path), "[(0, True), (1, True), (2, True)]"
    with cluster() as ray:
        said = mapped(ray, split, 0.1)  # the head has no CPU
        assert "no task has ended" in said and "did 0 of 3 tasks" in said and in_driver in said
        ray.add(cpus=2)
        assert "[(0, False), (1, False), (2, False)]" in mapped(ray, split, 300)
        said = mapped(ray, "memory://split", 300)
        assert "a node failed" in said and "manifest.json" in said and in_driver in said
        command = [sys.executable, "-c", _PATIENT_COMMAND, "validate", split, "--json", "--address", ray.address]
        done = subprocess.run(command, env=ray.environment, capture_output=True, text=True, timeout=600)
    assert (done.returncode, json.loads(done.stdout)) == (1, validate(split).model_dump(mode="json"))
    assert "the cluster did 6 of 6 tasks" in done.stderr


def test_a_node_with_other_code_does_no_task(tmp_path):
    with pytest.raises(CueforgeError, match="another version of Cueforge"):
        mapping._call("other code", str(tmp_path), "", abs, -1)


def test_an_evaluation_validates_only_a_large_split_on_its_cluster(tmp_path, monkeypatch):
    split, addresses = handmade(tmp_path, users=2), []
    monkeypatch.setattr(checks, "cluster_map", lambda address, *others: addresses.append(address) or map)
    checks.open_split(split, "small")
    monkeypatch.setattr(validation, "_RECORDS_PER_PROCESS", 1)
    checks.open_split(split, "large")
    assert addresses == ["large"]


def test_a_node_with_an_old_copy_of_a_user_is_not_believed(tmp_path):
    def after_an_edit(function, items):
        with next(split.glob("gold/users/*/gold.json")).open("a") as file:
            file.write(" ")
        return map(function, items)

    split = Path(handmade(tmp_path, users=1))
    with pytest.raises(CueforgeError, match="has other files"):
        validate(split, spread=after_an_edit)
    wrong = validate(damaged(tmp_path / "other"))
    assert validate(split, spread=lambda function, items: [wrong] * len(items)).ok


def test_a_cluster_takes_only_a_split(tmp_path):
    (file := tmp_path / "other.json").write_text("[]")
    done = call_main("validate", file, "--address", "127.0.0.1:1")
    assert done.returncode == 2 and "--address is for a split" in done.stderr
