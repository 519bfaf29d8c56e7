"""Copy this among your tests, and list your splits by their paths from pytest's root directory."""

import pytest

from cueforge.schemas import validate

SPLITS = ["splits/dev", "splits/test"]


@pytest.mark.parametrize("split", SPLITS)
def test_the_split_is_valid(split, pytestconfig):
    found = validate(pytestconfig.rootpath / split)
    assert found.ok, "\n".join(f"{split}/{fault}" for fault in found.errors)
