import importlib

import pytest


@pytest.fixture(scope="session")
def tiny():
    """The module of tiny random models. It imports torch, so a test that uses it needs the mark `weights`."""
    return importlib.import_module("tiny")
