import pytest
from handmade import handmade


@pytest.fixture(scope="session")
def twins(tmp_path_factory):
    """A split of one user and their twin. Tests only read it."""
    return handmade(tmp_path_factory.mktemp("twins"), users=1)
