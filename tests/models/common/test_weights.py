"""What is read from a model's folder, and how many threads it gets."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from threadpoolctl import OpenBLASController, threadpool_info, threadpool_limits

from cueforge.configs.model import ModelSpec
from cueforge.models.common.weights import licence_of, limit_threads, revision_of, threads, weights_of
from cueforge.schemas.errors import UsageError
from cueforge.schemas.records.manifest import ModelCard


@pytest.mark.parametrize(
    ("head", "licence"),
    [("---\nlicense: mit\n---\n", "mit"), ("Title\n---\nlicense: mit\n---\n", None), ("---\n[\n---\n", None)],
)
def test_a_licence_is_read_from_the_head_of_a_models_card(tmp_path, head, licence):
    (tmp_path / "README.md").write_text(head)
    assert licence_of("a/model", tmp_path) == licence


def test_local_weights_that_changed_after_their_check_are_not_loaded(tmp_path):
    (file := tmp_path / "model.safetensors").write_text("step 100")
    card = ModelCard(backend="vllm", name=str(tmp_path), revision=revision_of(str(tmp_path), tmp_path))
    assert weights_of(card) == tmp_path
    file.write_text("step 200")
    with pytest.raises(UsageError, match="has other files here than when the command checked it"):
        weights_of(card)


@pytest.mark.parametrize(("limit", "cpus", "expected"), [(64, 0, 32), (3, 0, 3), (1, 0, 1), (64, 2.5, 3), (2, 8, 2)])
def test_threads_stay_within_a_containers_limit(monkeypatch, limit, cpus, expected):
    monkeypatch.setattr("loky.cpu_count", lambda: limit)
    monkeypatch.setattr("psutil.cpu_count", lambda logical: 32)
    assert threads(ModelSpec(backend="sentence", cpus=cpus)) == expected


def blas_threads():
    return {library["num_threads"] for library in threadpool_info() if library["user_api"] == "blas"}


@pytest.mark.weights
def test_torch_and_blas_keep_to_the_limit_beside_a_model_that_was_loaded_earlier(monkeypatch):
    import torch

    before = torch.get_num_threads()
    with ThreadPoolExecutor(1) as earlier_model, threadpool_limits(2):
        OpenBLASController.clear_controlling_thread()
        monkeypatch.setattr("loky.cpu_count", lambda: 2)
        earlier_model.submit(limit_threads, ModelSpec(backend="sentence")).result()
        assert blas_threads() == {2}
        monkeypatch.setattr("loky.cpu_count", lambda: 1)
        limit_threads(ModelSpec(backend="sentence"))
        assert (torch.get_num_threads(), blas_threads()) == (1, {1})
    torch.set_num_threads(before)
