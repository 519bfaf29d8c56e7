import pytest

from cueforge.cluster import units


@pytest.mark.parametrize("package", ["factory", "cluster", "configs", "models", "schemas"])
def test_a_change_in_any_package_that_a_unit_runs_changes_its_fingerprint(package, tmp_path, monkeypatch):
    monkeypatch.setattr(units, "files", lambda name: tmp_path / name)
    before = units.code_revision("factory")
    (tmp_path / f"cueforge.{package}").mkdir()
    (tmp_path / f"cueforge.{package}/changed.py").write_text("LIMIT = 2")
    assert units.code_revision("factory") != before
