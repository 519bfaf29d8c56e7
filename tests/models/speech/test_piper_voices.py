"""Piper, on its real voices."""

import pytest
from backends import gather, loaded

from cueforge.models import protocols as p


@pytest.mark.weights
def test_piper_refuses_another_language():
    (error,) = gather(loaded("speak").speak, [p.SpeakRequest(text="你好", voice="john-100", language="zh", seed=0)])
    assert isinstance(error, p.ModelError) and "only English, not zh" in str(error)
