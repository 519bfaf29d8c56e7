"""The lookup of backends by name, and the checks of each model before any work starts."""

import importlib
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from pydantic import ValidationError

from cueforge.configs.model import ModelSpec, Roles
from cueforge.models.backend import Backend, Prepared
from cueforge.models.common.thinking import reply_without_thinking
from cueforge.models.protocols import Models
from cueforge.schemas.base import Record, fingerprint
from cueforge.schemas.documents import suggest
from cueforge.schemas.errors import UsageError

_BACKENDS = {
    "clap": "cueforge.models.sounds.clap:Clap",
    "collage": "cueforge.models.images.collage:Collage",
    "coqui": "cueforge.models.speech.coqui:Coqui",
    "cross-encoder": "cueforge.models.encoders.cross_encoder:CrossEncoder",
    "diffusers": "cueforge.models.images.diffusion_photos:DiffusionPhotos",
    "diffusers-audio": "cueforge.models.sounds.diffusion_sounds:DiffusionSounds",
    "gemini": "cueforge.models.endpoints.gemini:Gemini",
    "imagebind": "cueforge.models.encoders.imagebind:ImageBind",
    "joint": "cueforge.models.encoders.joint:Joint",
    "openai": "cueforge.models.endpoints.openai_api:OpenAI",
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


def find_class(name: str, built_in: Mapping[str, str], base: type, others: Iterable[str] = ()) -> Any:
    """Return the subclass of `base` that `name` refers to. `name` is a key of `built_in`, or module:Class."""
    module, colon, attribute = built_in.get(name, name).partition(":")
    kind = base.__name__.lower()
    if not colon or not module:
        raise UsageError(f"there is no {kind} {name!r}; {suggest(name, [*built_in, *others])}")
    try:
        found = getattr(importlib.import_module(module), attribute)
    except (ImportError, AttributeError, SyntaxError) as error:
        raise UsageError(f"the {kind} {name} cannot be imported ({error}); is it on PYTHONPATH?") from error
    if not (isinstance(found, type) and issubclass(found, base)):
        raise UsageError(f"{name} is not a {kind}; make it a subclass of {base.__name__}")
    return found


def backend_class(spec: ModelSpec) -> type[Backend]:
    found: type[Backend] = find_class(spec.backend, _BACKENDS, Backend)
    return found


@dataclass(frozen=True)
class Ready:
    """A model that has passed its checks."""

    spec: ModelSpec
    prepared: Prepared

    @property
    def identity(self) -> str:
        """A fingerprint of everything that affects the model's replies.

        Settings that only affect speed are excluded.
        """
        card = self.prepared.card
        deciding = (card.backend, card.name, card.revision, card.precision, self.prepared.code)
        return fingerprint(deciding, self.spec.base_url, self.spec.options)


def _check_settings(spec: ModelSpec, backend: type[Backend]) -> None:
    if spec.base_url and spec.backend in _BACKENDS and not backend.takes_base_url:
        raise UsageError(f"{spec.backend} takes no base_url; remove it, or set backend to openai")
    if backend.options is None:
        if spec.options and spec.backend in _BACKENDS:
            raise UsageError(f"{spec.backend} takes no options; remove {', '.join(spec.options)}")
        return
    try:
        backend.options.model_validate(spec.options)
    except ValidationError as error:
        faults = []
        for fault in error.errors():
            path, message = [str(step) for step in fault["loc"]], fault["msg"].removeprefix("Value error, ")
            if fault["type"] == "extra_forbidden" and len(path) == 1:
                message = f"{spec.backend} has no such option; {suggest(path[0], backend.options.model_fields)}"
            faults.append(f"{'.'.join(['options', *path])}: {message}")
        raise UsageError("; ".join(faults)) from error


def prepare(
    models: Roles, roles: Iterable[str], assets: frozenset[str] = frozenset(), known: Collection[Ready] = ()
) -> dict[str, Ready]:
    """Check the models of these roles, fetch their weights, and return the checked models by role.

    The cheapest checks run first. Models in `known` have already passed, and are not prepared again.
    """
    specs = {role: models.spec(role) for role in roles}
    classes = {}
    ready: dict[str, Ready] = {}
    role = ""
    try:
        for role, spec in specs.items():
            classes[role] = backend_class(spec)
            if ("write" if role == "judge" else role) not in classes[role].roles:
                raise UsageError(f"{spec.backend} can only fill {', '.join(classes[role].roles)}; choose another")
            _check_settings(spec, classes[role])
        for role in specs:
            if missing := classes[role].missing_modules():
                extra = classes[role].extra
                raise UsageError(
                    f"the {specs[role].backend} backend needs {', '.join(missing)}, from the '{extra}' extra. "
                    f"In Cueforge's folder, run: pip install '.[{extra}]'"
                )
        for role in sorted(specs, key=lambda role: bool(classes[role].modules)):
            same = next((other for other in (*known, *ready.values()) if other.spec == specs[role]), None)
            ready[role] = same or Ready(specs[role], classes[role].prepare(specs[role], assets))
    except UsageError as error:
        raise UsageError(f"models.{role}: {error}") from error
    return {role: ready[role] for role in specs}


class _WithoutThinking:
    """A wrapper that removes the thinking from a backend's replies, as the worker does for a unit."""

    def __init__(self, backend: Backend) -> None:
        self._backend = backend

    async def __call__(self, request: Any) -> Record:
        return reply_without_thinking(await self._backend(request))

    def __getattr__(self, name: str) -> Any:
        return getattr(self._backend, name)


def in_process(ready: Mapping[str, Ready]) -> Models:
    """Return the models without Ray or a journal, for debugging or benchmarks. Roles not in `ready` are None."""
    loaded = {model.identity: model for model in ready.values()}
    backends = {key: backend_class(one.spec)(one.spec, one.prepared.card) for key, one in loaded.items()}
    roles: dict[str, Any] = dict.fromkeys(Roles.model_fields)
    roles |= {role: _WithoutThinking(backends[model.identity]) for role, model in ready.items()}
    return Models(**roles)
