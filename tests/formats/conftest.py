import os
from pathlib import Path

import pytest


@pytest.fixture
def shared():
    if not (folder := os.environ.get("CUEFORGE_SHARED")):
        pytest.skip("CUEFORGE_SHARED is not set")
    return Path(folder)
