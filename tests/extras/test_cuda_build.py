"""The check of CUDA with the torch that the gpu extra installs, and the driver that the manual asks for."""

from pathlib import Path

import pytest
import torch

from cueforge.cluster.cuda import check_gpus
from cueforge.schemas.errors import UsageError


def test_the_check_passes_exactly_where_there_is_a_gpu():
    if torch.cuda.is_available():
        assert torch.cuda.get_device_name(0) in check_gpus(1, "this machine")
    else:
        with pytest.raises(UsageError, match=r"(?s)cannot compute on its GPUs.*LD_LIBRARY_PATH"):
            check_gpus(1, "this machine")


def test_the_manual_names_the_cuda_of_the_pinned_torch():
    manual = (Path(__file__).parents[2] / "docs/how-to/deploying.md").read_text(encoding="utf-8")
    assert f"CUDA {torch.version.cuda}" in manual
