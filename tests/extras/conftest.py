import asyncio
import os

import pytest

from cueforge.configs.loading import load_config
from cueforge.models.registry import in_process, prepare

os.environ["VLLM_NO_USAGE_STATS"] = "1"
os.environ["VLLM_TARGET_DEVICE"] = "cpu"  # with no device, vLLM cannot even check its arguments


@pytest.fixture(scope="module")
def load():
    """From a role's spec to what is known of its model, and a function that calls it, all in one event loop."""
    with asyncio.Runner() as runner:

        def load(role, **spec):
            ready = prepare(load_config({"models": {role: spec}}).models, [role])
            model = getattr(in_process(ready), role)
            return ready[role].prepared, lambda request: runner.run(model(request))

        yield load
