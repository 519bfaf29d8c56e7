"""Background sounds from a Stable Audio pipeline in diffusers."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np
from pydantic import Field

from cueforge.configs.model import ModelSpec
from cueforge.models.backend import Prepared
from cueforge.models.common import audio
from cueforge.models.common.diffusion import Diffusion, generate
from cueforge.models.protocols import Clip, ModelError, SoundRequest
from cueforge.schemas.base import Positive, Record
from cueforge.schemas.errors import UsageError

_PIPELINE = "StableAudioPipeline"
_NEGATIVE_PROMPT = "Speech, voices, silence, low quality."


class Options(Record):
    steps: Positive = 100
    guidance: float | None = Field(default=None, ge=0)
    """The guidance scale. None means the pipeline's default."""


def _skip_last_noise(scheduler: Any, step: int, timestep: Any, latents: Any) -> None:
    """Keep the scheduler from drawing noise for its last step, in which the noise has no weight.

    That step lies outside the interval of the scheduler's Brownian tree. Depending on how the machine rounds the noise
    levels, the tree then recurses without end: https://github.com/huggingface/diffusers/issues/13274
    """
    if step == len(scheduler.timesteps) - 2:
        scheduler.noise_sampler = lambda *levels: latents.new_zeros(latents.shape)


class DiffusionSounds(Diffusion):
    roles = ("sound",)
    version = "e013c66e5327"
    modules = (*Diffusion.modules, "torchsde")
    options = Options
    gpu_precision = "float16"

    @classmethod
    def prepare(cls, spec: ModelSpec, assets: frozenset[str]) -> Prepared:
        prepared, index = cls.inspect(spec)
        if index.get("_class_name") != _PIPELINE:
            raise UsageError(f"{spec.name} is a {index.get('_class_name')}; name a {_PIPELINE}")
        return prepared

    def run(self, requests: Sequence[SoundRequest]) -> list[Clip]:
        return [self._sound(request, Options.model_validate(self.spec.options)) for request in requests]

    def _sound(self, request: SoundRequest, options: Options) -> Clip:
        """Generate the requested sound. If the model cannot make a clip that long, loop a shorter clip."""
        prompt = f"The sound of {request.sound.name}, going on throughout. A clear field recording."
        self._check_length(prompt, "shorten the sound's name in the catalog")
        vae = self._pipeline.vae
        max_seconds = self._pipeline.transformer.config.sample_size * vae.hop_length / vae.config.sampling_rate
        result = generate(
            self._pipeline,
            prompt,
            request.seed,
            options.guidance,
            negative_prompt=_NEGATIVE_PROMPT,
            num_inference_steps=options.steps,
            callback=partial(_skip_last_noise, self._pipeline.scheduler),
            audio_end_in_s=min(request.seconds, max_seconds),
        )
        samples = result.audios[0].float().mean(dim=0).cpu().numpy()
        if not np.isfinite(samples).all():
            raise ModelError("its samples are not finite; set precision to float32")
        samples = audio.resample(samples, vae.config.sampling_rate)
        return Clip(wav=audio.encode(np.resize(samples, round(request.seconds * audio.RATE))))
