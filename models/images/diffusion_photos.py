"""Photos from a diffusers text-to-image pipeline, with portraits as reference images."""

from collections.abc import Sequence
from typing import Annotated

from PIL import Image
from pydantic import Field

from cueforge.configs.model import ModelSpec
from cueforge.models.backend import Prepared
from cueforge.models.common.diffusion import Diffusion
from cueforge.models.common.photo_prompt import WITHOUT_REFERENCES, as_picture, photo_prompt
from cueforge.models.common.photos import decode_rgb
from cueforge.models.common.weights import with_card
from cueforge.models.protocols import DrawRequest, Picture
from cueforge.schemas.base import Positive, Record
from cueforge.schemas.errors import UsageError

# Other pipelines that have an `image` argument treat it as the picture to edit, and treat a list as a batch.
_REFERENCE_PIPELINES = ("Flux2KleinPipeline", "Flux2Pipeline")
_DISTILLED_STEPS = 4
_CUT_PROMPTS = "The end of a long prompt may not have reached the model."
Pixels = Annotated[int, Field(ge=64, multiple_of=16)]


class Options(Record):
    steps: Positive | None = None
    """The number of inference steps. Required unless the pipeline is marked as distilled; then the default is 4."""
    guidance: float | None = Field(default=None, ge=0)
    """The guidance scale. None means the pipeline's default."""
    width: Pixels = 1024
    height: Pixels = 768
    references: bool = True
    """Whether to pass the portraits as reference images. If false, the model card notes it."""
    cut_prompts: bool = False
    """Whether a text encoder may truncate a long prompt. If true, the model card notes it."""


class DiffusionPhotos(Diffusion):
    roles = ("draw",)
    version = "c81adfc3356b"
    options = Options
    gpu_precision = "bfloat16"

    @classmethod
    def prepare(cls, spec: ModelSpec, assets: frozenset[str]) -> Prepared:
        options = Options.model_validate(spec.options)
        prepared, index = cls.inspect(spec)
        if options.references and index.get("_class_name") not in _REFERENCE_PIPELINES:
            raise UsageError(
                f"{spec.name} is a {index.get('_class_name')}, which takes no reference images. Name a "
                f"{' or '.join(_REFERENCE_PIPELINES)}, or set options.references to false to draw without them."
            )
        if options.steps is None and not index.get("is_distilled"):
            raise UsageError(f"{spec.name} does not say how many steps it needs; set options.steps from its card")
        notes = []
        if not options.references:
            notes.append(WITHOUT_REFERENCES)
        if options.cut_prompts:
            notes.append(_CUT_PROMPTS)
        return with_card(prepared, note=" ".join(notes) or None)

    def run(self, requests: Sequence[DrawRequest]) -> list[Picture]:
        return [self._draw(request, Options.model_validate(self.spec.options)) for request in requests]

    def _draw(self, request: DrawRequest, options: Options) -> Picture:
        prompt = photo_prompt(request, references=options.references)
        if not options.cut_prompts:
            self._check_length(prompt.text, "name a model with a longer text encoder, or set options.cut_prompts")
        references = [decode_rgb(reference.read()) for reference in prompt.references]
        result = self._generate(
            prompt.text,
            request.seed,
            options.guidance,
            num_inference_steps=options.steps or _DISTILLED_STEPS,
            width=options.width,
            height=options.height,
            **({"image": references} if references else {}),
        )
        image = result.images[0]
        # A picture flagged as NSFW is replaced by a black picture, which the factory rejects, counts and draws again.
        flagged = any(getattr(result, "nsfw_content_detected", None) or ())
        return as_picture(Image.new("RGB", image.size) if flagged else image)
