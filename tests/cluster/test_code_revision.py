from types import SimpleNamespace

import pytest

from cueforge.cluster import units
from cueforge.schemas import base


@pytest.mark.parametrize("package", ["factory", "cluster", "configs", "models", "schemas"])
def test_a_change_in_any_package_that_a_unit_runs_changes_its_fingerprint(package, tmp_path, monkeypatch):
    monkeypatch.setattr(base, "find_spec", lambda name: SimpleNamespace(origin=tmp_path / name / "__init__.py"))
    before = units.code_revision("factory")
    (tmp_path / f"cueforge.{package}").mkdir()
    (tmp_path / f"cueforge.{package}/changed.py").write_text("LIMIT = 2")
    assert units.code_revision("factory") != before
