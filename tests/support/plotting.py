"""Drawing plots takes most of a small report's time, so only a test that asks for `with_plots` draws them."""

import pytest


@pytest.fixture
def with_plots():
    """Draw the plots of this test's reports."""


@pytest.fixture(autouse=True)
def skip_plots(request, monkeypatch):
    if "with_plots" not in request.fixturenames:
        monkeypatch.setattr("cueforge.evaluate.report.drawing.draw_plots", lambda runs: [])
