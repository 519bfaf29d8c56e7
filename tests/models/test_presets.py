"""The models of the `api` and `gpu` presets."""

import pytest
from endpoint import endpoint

from cueforge.cluster.on_ray.layout import check_fit
from cueforge.configs.loading import load_config
from cueforge.configs.model import Roles
from cueforge.models.backend import Prepared
from cueforge.models.registry import Ready, backend_class, prepare
from cueforge.schemas.errors import UsageError
from cueforge.schemas.records.manifest import ModelCard


def test_the_api_preset_needs_no_extra():
    roles = [role for role in Roles.model_fields if role not in ("encode", "rerank", "detect")]  # few runs call these
    with endpoint(None) as server:
        local = [(f"models.{role}.base_url", server.url) for role in roles if role != "sound"]
        ready = prepare(load_config("api", local).models, roles)
    assert [module for model in ready.values() for module in backend_class(model.spec).modules] == []
    assert ready["judge"].identity != ready["write"].identity


def test_the_gpu_preset_generates_on_four_gpus():
    config = load_config("gpu")
    assert config.generate == load_config("api").generate
    ready = {}
    for role, spec in config.models:
        backend = backend_class(spec)
        assert ("write" if role == "judge" else role) in backend.roles
        assert not spec.options or backend.options.model_validate(spec.options)
        if role not in ("answer", "see", "embed"):
            ready[role] = Ready(spec, Prepared(card=ModelCard(backend=spec.backend, name=spec.name)))
    check_fit(ready, {"node": {"GPU": 4}})
    with pytest.raises(UsageError, match="does not fit"):
        check_fit(ready, {"node": {"GPU": 3}})
