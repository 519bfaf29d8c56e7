"""The lookup of backends by name, and the checks of each model before any work starts."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pkgutil import resolve_name
from typing import Any

from pydantic import ValidationError

from cueforge.configs.model import ModelSpec, Roles, kind_of
from cueforge.configs.prices import cost_of
from cueforge.models.backend import Backend, Prepared, Timing
from cueforge.models.common.thinking import reply_without_thinking
from cueforge.models.protocols import ROLES, Models
from cueforge.schemas.base import Record, fingerprint
from cueforge.schemas.documents import suggest
from cueforge.schemas.errors import UsageError
from cueforge.schemas.extras import Missing, MissingExtras
from cueforge.schemas.records.manifest import ModelCard
from cueforge.schemas.records.spending import Spent, Usage

_BACKENDS = {
    "batch": "cueforge.models.batch.backend:Batch",
    "clap": "cueforge.models.sounds.clap:Clap",
    "collage": "cueforge.models.images.collage:Collage",
    "coqui": "cueforge.models.speech.coqui:Coqui",
    "cross-encoder": "cueforge.models.encoders.cross_encoder:CrossEncoder",
    "detector": "cueforge.models.encoders.detector:Detector",
    "diffusers": "cueforge.models.images.diffusion_photos:DiffusionPhotos",
    "diffusers-audio": "cueforge.models.sounds.diffusion_sounds:DiffusionSounds",
    "gemini": "cueforge.models.endpoints.gemini:Gemini",
    "imagebind": "cueforge.models.encoders.imagebind:ImageBind",
    "joint": "cueforge.models.encoders.joint:Joint",
    "openai": "cueforge.models.endpoints.openai_api:OpenAI",
    "photos": "cueforge.models.photographs.backend:Photos",
    "piper": "cueforge.models.speech.piper_voices:Piper",
    "recordings": "cueforge.models.sounds.recordings:Recordings",
    "sentence": "cueforge.models.encoders.sentence:SentenceEncoder",
    "siglip": "cueforge.models.encoders.siglip:Siglip",
    "synth": "cueforge.models.sounds.synth:Synth",
    "transformers": "cueforge.models.chat.transformers_chat:TransformersChat",
    "vision": "cueforge.models.chat.vision:VisionChat",
    "vllm": "cueforge.models.chat.vllm_chat:VllmChat",
    "whisper": "cueforge.models.speech.whisper:Whisper",
}


def backend_class(spec: ModelSpec) -> type[Backend]:
    """Return the class of a spec's backend, which is a built-in name or module:Class."""
    name = spec.backend
    if name not in _BACKENDS and ":" not in name:
        raise UsageError(f"there is no backend {name!r}; {suggest(name, _BACKENDS)}")
    try:
        found = resolve_name(_BACKENDS.get(name, name))
    except (ImportError, AttributeError, SyntaxError, ValueError) as error:
        raise UsageError(f"the backend {name} cannot be imported ({error}); is it on PYTHONPATH?") from error
    if not (isinstance(found, type) and issubclass(found, Backend)):
        raise UsageError(f"{name} is not a backend; make it a subclass of Backend")
    return found


@dataclass(frozen=True)
class Ready:
    """A model that has passed its checks."""

    spec: ModelSpec
    prepared: Prepared
    timing: Timing = "latency"
    batch_size: int | None = None
    code_version: str | None = None
    """That of the backend's class when it was checked."""

    @property
    def capacity(self) -> int:
        """The number of requests that one replica works on at once. Any more are a queue."""
        return min(self.spec.concurrency, self.batch_size or self.spec.concurrency)

    @property
    def identity(self) -> str:
        """A fingerprint of everything that affects the model's replies.

        Settings that only affect speed are excluded.
        """
        card = self.prepared.card
        deciding = (card.backend, card.name, card.revision, card.precision, self.prepared.code)
        return fingerprint(deciding, self.spec.base_url, self.spec.options)

    def spent(self, role: str, usage: Usage) -> Spent:
        """Return the record of this model's usage in a role, with its cost."""
        card = self.prepared.card
        return Spent(
            role=role, backend=card.backend, model=card.name, usage=usage, cost=cost_of(usage, self.spec.price)
        )


@contextmanager
def _for_role(role: str) -> Iterator[None]:
    """Put the role's config key before the message of a UsageError."""
    try:
        yield
    except UsageError as error:
        raise UsageError(f"models.{role}: {error}") from error


def _check_options(spec: ModelSpec, schema: type[Record]) -> None:
    try:
        schema.model_validate(spec.options)
    except ValidationError as invalid:
        messages = []
        for error in invalid.errors():
            path, message = [str(step) for step in error["loc"]], error["msg"].removeprefix("Value error, ")
            if error["type"] == "extra_forbidden" and len(path) == 1:
                message = f"{spec.backend} has no such option; {suggest(path[0], schema.model_fields)}"
            messages.append(f"{'.'.join(['options', *path])}: {message}")
        raise UsageError("; ".join(messages)) from invalid


def _checked_class(role: str, spec: ModelSpec) -> type[Backend]:
    """Return a spec's backend, after checking that it can serve the role with these settings."""
    with _for_role(role):
        backend, built_in = backend_class(spec), spec.backend in _BACKENDS
        if kind_of(role) not in backend.roles:
            raise UsageError(f"{spec.backend} can only fill {', '.join(backend.roles)}; choose another")
        if built_in and spec.base_url and not backend.takes_base_url:
            raise UsageError(f"{spec.backend} takes no base_url; remove it, or set backend to openai")
        if backend.options:
            _check_options(spec, backend.options)
        elif built_in and spec.options:
            raise UsageError(f"{spec.backend} takes no options; remove {', '.join(spec.options)}")
    return backend


def missing_extras(models: Roles, roles: Iterable[str]) -> list[Missing]:
    """Return what the backends of these roles need and is not installed. Raise UsageError if a spec is invalid."""
    missing = []
    for role in roles:
        spec = models.spec(role)
        backend = _checked_class(role, spec)
        if modules := backend.missing_modules():
            needed_by = f"models.{role} (the {spec.backend} backend)"
            has_endpoint = role not in ("sound", "detect")
            missing.append(Missing(needed_by, tuple(modules), backend.extra, has_endpoint))
    return missing


def prepare(
    models: Roles, roles: Iterable[str], assets: frozenset[str] = frozenset(), known: Collection[Ready] = ()
) -> dict[str, Ready]:
    """Check the models of these roles, fetch their weights, and return the checked models by role.

    The cheapest checks run first. Models in `known` have already passed, and are not prepared again.
    """
    specs = {role: models.spec(role) for role in roles}
    if missing := missing_extras(models, specs):
        raise MissingExtras(missing)
    ready: dict[str, Ready] = {}
    for role, spec in sorted(specs.items(), key=lambda item: bool(backend_class(item[1]).modules)):
        others = (*known, *ready.values())
        same = next((other for other in others if other.spec.without_price() == spec.without_price()), None)
        with _for_role(role):
            backend = backend_class(spec)
            prepared = same.prepared if same else backend.prepare(spec, assets)
            ready[role] = Ready(spec, prepared, backend.timing, backend.batch_size, backend.code_version())
            backend.check_role(spec, kind_of(role))
    return {role: ready[role] for role in specs}


def assume(models: Roles, roles: Iterable[str]) -> dict[str, Ready]:
    """Return these roles' models as the config describes them, for a forecast. Nothing is fetched or contacted."""

    def assumed(role: str) -> Ready:
        spec = models.spec(role)
        options = _checked_class(role, spec).options
        senses = spec.options.get("senses", () if options and "senses" in options.model_fields else ("image", "audio"))
        card = ModelCard(backend=spec.backend, name=spec.name or spec.backend)
        return Ready(spec, Prepared.model_validate({"card": card, "senses": senses}))

    return {role: assumed(role) for role in roles}


class _WithoutThinking:
    """A wrapper that removes the thinking from a backend's replies, as the worker does for a unit."""

    def __init__(self, backend: Backend) -> None:
        self._backend = backend

    async def __call__(self, request: Any) -> Record:
        return reply_without_thinking(await self._backend(request))

    def __getattr__(self, name: str) -> Any:
        return getattr(self._backend, name)


def in_process(ready: Mapping[str, Ready]) -> Models:
    """Return the models without an executor or a journal, for tests and benchmarks. Roles not in `ready` are None."""
    loaded = {model.identity: model for model in ready.values()}
    backends = {key: backend_class(one.spec)(one.spec, one.prepared.card) for key, one in loaded.items()}
    roles: dict[str, Any] = dict.fromkeys(ROLES)
    roles |= {role: _WithoutThinking(backends[model.identity]) for role, model in ready.items()}
    return Models(**roles)
