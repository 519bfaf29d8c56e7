"""Selection of an audit's models. A split may be untrusted, so its own config may name only model weights."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from cueforge.configs.loading import Source, load_config
from cueforge.configs.model import Config
from cueforge.schemas.documents import InvalidData
from cueforge.schemas.errors import UsageError
from cueforge.schemas.io.store import Store
from cueforge.schemas.split import CONFIG, read_document

Overrides = Sequence[tuple[str, Any]]


@dataclass(frozen=True)
class Settings:
    config: Config
    refused: dict[str, str]
    """The reason why the split's own model is not used, by role."""

    def check_roles(self, roles: Iterable[str]) -> None:
        for role in roles:
            if role in self.refused:
                raise UsageError(f"{self.refused[role]} Give --config, with models that you trust.")


def _untrusted_part(spec: dict[str, Any]) -> str | None:
    """Describe what a model's spec names besides weights, or return None if it names nothing else."""
    if ":" in spec.get("backend", ""):
        return "a class to import"
    if spec.get("base_url") or spec.get("backend") == "openai":
        return "an endpoint"
    return "options for its backend" if spec.get("options") else None


def choose(split: Store, config: Source, overrides: Overrides) -> Settings:
    """Return the settings from `config` if it is given, and otherwise from the split's `models` and `evaluate`."""
    if config is not None:
        return Settings(load_config(config, overrides), {})
    given = load_config(None, overrides)
    own = {role for key, _ in overrides for role, _ in given.models if f"models.{role}.backend." in f"{key}.backend."}
    try:
        stored = read_document(split, CONFIG)
        load_config({"models": stored.get("models", {}), "evaluate": stored.get("evaluate", {})})
    except (InvalidData, UsageError, AttributeError):
        reason = f"The split has no {CONFIG} that names its models."
        return Settings(given, {role: reason for role, _ in given.models if role not in own})
    models, refused = {}, {}
    for role, spec in stored.get("models", {}).items():
        if untrusted := _untrusted_part(spec or {}):
            refused[role] = f"{CONFIG} names {untrusted} for models.{role}, and a split is not trusted with that."
        elif spec:
            models[role] = {key: value for key, value in spec.items() if key != "api_key_env"}
    chosen = load_config({"models": models, "evaluate": stored.get("evaluate", {})}, overrides)
    return Settings(chosen, {role: reason for role, reason in refused.items() if role not in own})
