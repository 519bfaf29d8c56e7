"""Code shared by the diffusers backends: finding and loading a pipeline, and rejecting prompts that are too long."""

import inspect
import json
from typing import Any, ClassVar

from cueforge.configs.model import ModelSpec
from cueforge.models.backend import Prepared, required_name
from cueforge.models.common.batching import Batching
from cueforge.models.common.weights import count_weights, fetch, licence_of, revision_of, start_torch, with_libraries
from cueforge.models.protocols import ModelError
from cueforge.schemas.errors import UsageError
from cueforge.schemas.records.manifest import ModelCard

_INDEX = "model_index.json"
# Each component has its own folder. Weights next to the index are a single-file duplicate, and are not fetched.
_FILES = (_INDEX, "README.md", "*/*.json", "*/*.safetensors", "*/*.txt", "*/*.model", "*/*.jinja")
_TEMPLATE_TOKENS = 64  # room for the chat template that some pipelines put around a prompt


class Diffusion(Batching):
    modules: ClassVar[tuple[str, ...]] = ("torch", "transformers", "diffusers", "accelerate")
    extra = "diffusers"
    batch_size = 1  # so that no result depends on other requests
    gpu_precision: ClassVar[str]

    @classmethod
    def inspect(cls, spec: ModelSpec) -> tuple[Prepared, dict[str, Any]]:
        """Fetch and check the pipeline, and return its description and its parsed model_index.json."""
        name = required_name(spec)
        if spec.precision == "int8":
            raise UsageError(f"{spec.backend} does not run in int8; set precision to auto")
        folder = fetch(name, spec.revision, _FILES)
        try:
            index = json.loads((folder / _INDEX).read_bytes())
        except (OSError, ValueError) as error:
            raise UsageError(f"{name} has no readable {_INDEX}; name a diffusers pipeline") from error
        if not (weights := count_weights(folder.glob("*/*.safetensors"))):
            raise UsageError(f"{name} has no safetensors weights; name a pipeline that has them")
        precision: str = spec.precision
        if precision in ("auto", "fastest"):
            precision = cls.gpu_precision if spec.gpus else "float32"
        revision, licence = revision_of(name, folder), licence_of(name, folder)
        card = ModelCard(backend=spec.backend, name=name, revision=revision, precision=precision, licence=licence)
        # Weights pass through the host's memory even on their way to a GPU.
        memory = with_libraries(weights * (4 if precision == "float32" else 2))
        return Prepared(card=card, memory=memory, code=cls.code_version()), index

    def load(self) -> None:
        import torch
        from diffusers import DiffusionPipeline
        from diffusers.utils import logging

        folder, device = start_torch(self.spec, self.card, _FILES)
        logging.set_verbosity_error()
        logging.disable_progress_bar()
        dtype = getattr(torch, str(self.card.precision))
        self._pipeline: Any = DiffusionPipeline.from_pretrained(folder, dtype=dtype, use_safetensors=True)
        self._pipeline.to(device).set_progress_bar_config(disable=True)

    def _check_length(self, prompt: str, advice: str) -> None:
        """Raise ModelError if the prompt is too long. The pipeline would truncate it, with at most a log message."""
        parameter = inspect.signature(self._pipeline.__call__).parameters.get("max_sequence_length")
        for name, component in self._pipeline.components.items():
            if name.startswith("tokenizer") and component is not None:
                tokenizer = getattr(component, "tokenizer", component)  # a processor wraps a tokenizer
                limit = tokenizer.model_max_length
                if parameter and parameter.default:
                    limit = min(limit, parameter.default)
                if component.chat_template:
                    limit -= _TEMPLATE_TOKENS
                if (tokens := len(tokenizer(prompt).input_ids)) > limit:
                    raise ModelError(f"it reads only {limit} of a prompt's {tokens} tokens; {advice}")


def generate(pipeline: Any, prompt: str, seed: int, guidance: float | None, **arguments: Any) -> Any:
    """Call a pipeline with a seed. Without `guidance`, the pipeline uses its own default."""
    import torch

    if guidance is not None:
        arguments["guidance_scale"] = guidance
    # Use a new CPU generator: a reused generator has advanced, and random numbers differ between GPUs.
    return pipeline(prompt=prompt, generator=torch.Generator("cpu").manual_seed(seed), **arguments)
