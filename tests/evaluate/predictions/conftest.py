import pytest
from handmade import handmade


@pytest.fixture(scope="session")
def source(tmp_path_factory):
    """A split of two users and their twins, which tests only read."""
    return handmade(tmp_path_factory.mktemp("source"), users=2)
