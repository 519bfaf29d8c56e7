"""SigLIP as the photo verifier. It picks which of a few named objects is visible in a part of a picture.

benchmarks/photo_verifier.py measures the thresholds' error rates.
"""

import math
from collections.abc import Sequence
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

import numpy as np
from PIL import Image, ImageStat
from scipy import ndimage

from cueforge.configs.model import ModelSpec
from cueforge.models.backend import Prepared
from cueforge.models.common.photos import decode_rgb
from cueforge.models.common.weights import Pretrained, choose_precision, fetch, inspect_model, start_torch, with_card
from cueforge.models.encoders import everyday
from cueforge.models.encoders.owl import Owl
from cueforge.models.protocols import Media, Pick, SpotRequest
from cueforge.schemas.base import Record, Text, fingerprint
from cueforge.schemas.errors import UsageError
from cueforge.schemas.records.gold import Box

_DETECTOR = "google/owlvit-base-patch32"
_MARGIN = 0.1
_MIN_GAIN = 1.0  # in log-odds, over the same crop before the edit
_MIN_CHANGE = 14  # of 255: a pixel that an edit changed by less is background
_MIN_DETECTION = 0.12
_DETECTIONS_CHECKED = 4
_CACHED_CROPS = 64  # twins' edits share the crop of their scene


class Options(Record):
    detector: Text | None = None
    """The OWL-ViT model that searches scenes for stray cues. If you name one, it is fetched and checked before any
    work. Otherwise google/owlvit-base-patch32 is fetched at the first search, which a split of collages never makes."""


class Thresholds(NamedTuple):
    """What a name must score in a crop. SigLIP scores each pair of a crop and a text on its own, in log-odds."""

    least: float
    behind_scenery: float
    """How far it may be behind the best text for bare scenery."""
    behind_things: float
    """How far it may be behind the best of the everyday things, which may be another word for the same thing."""


_FOR_CROPS = Thresholds(least=-10, behind_scenery=0, behind_things=3)
_FOR_EDITS = Thresholds(least=-9, behind_scenery=3, behind_things=2)


class Match(NamedTuple):
    """The requested name that suits a crop best."""

    name: str
    box: Box
    log_odds: float


def _crop(image: Image.Image, box: Box) -> Image.Image:
    """Return a square crop around the box, so that resizing does not distort the object."""
    width, height = image.size
    side = max((box.right - box.left) * width, (box.bottom - box.top) * height) * (1 + 2 * _MARGIN)
    side = min(max(side, 2), width, height)
    left = min(max(0, (box.left + box.right) / 2 * width - side / 2), width - side)
    top = min(max(0, (box.top + box.bottom) / 2 * height - side / 2), height - side)
    return image.crop((left, top, left + side, top + side))


def _isolated(after: Image.Image, before: Image.Image) -> Image.Image:
    """Return what an edit added to a crop, on a plain background."""
    new, old = np.asarray(after, float), np.asarray(before.resize(after.size), float)
    changed = ndimage.gaussian_filter(np.abs(new - old).max(axis=2), 1) > _MIN_CHANGE
    changed = ndimage.binary_fill_holes(ndimage.binary_closing(changed, iterations=2))
    alpha = ndimage.gaussian_filter(changed.astype(float), 1)[..., None]
    background = np.median(old, axis=(0, 1)) / 2 + 94  # paler than the scene, but in its light
    return Image.fromarray((alpha * new + (1 - alpha) * background).astype(np.uint8))


class SiglipModel(Pretrained):
    """A loaded SigLIP, for the verifier and the joint encoder."""

    modules = ("torch", "transformers", "sentencepiece")
    architectures = ("siglip",)

    def load(self) -> None:
        from transformers import AutoModel, AutoProcessor

        folder, device = start_torch(self.spec, self.card)
        self._model: Any = AutoModel.from_pretrained(folder, dtype="float32").to(device)
        self._processor = AutoProcessor.from_pretrained(folder)


class Siglip(SiglipModel):
    roles = ("spot",)
    version = "2"
    options = Options

    @classmethod
    def prepare(cls, spec: ModelSpec, assets: frozenset[str]) -> Prepared:
        precision = "bfloat16" if choose_precision(spec) == "bfloat16" else "float32"
        prepared = with_card(super().prepare(spec, assets), precision=precision)
        if not (name := Options.model_validate(spec.options).detector):
            return prepared
        card, config, weights = inspect_model(ModelSpec(backend=spec.backend, name=name))
        if config.get("model_type") != "owlvit":
            raise UsageError(f"the detector {name} is not of the type owlvit; name one that is, such as {_DETECTOR}")
        note = f"Scenes are searched for stray cues with {name} (revision {(card.revision or '')[:12]})."
        changes = {"memory": prepared.memory + 4 * weights, "code": fingerprint(prepared.code, card.revision)}
        return with_card(prepared, note=note).model_copy(update=changes)

    def load(self) -> None:
        import torch

        super().load()
        self._model.vision_model.to(getattr(torch, str(self.card.precision)))
        self._text_vectors: dict[str, Any] = {}
        self._crop_vector = lru_cache(_CACHED_CROPS)(self._new_crop_vector)

    @cached_property
    def _detector(self) -> Owl:
        name = Options.model_validate(self.spec.options).detector or _DETECTOR
        return Owl(fetch(name, None), self._model.device, bfloat16=self.card.precision == "bfloat16")

    def run(self, requests: Sequence[SpotRequest]) -> list[Pick]:
        matches = (self._search(request) if request.anywhere else self._confirm(request) for request in requests)
        return [Pick(name=match.name, box=match.box) if match else Pick(name=None) for match in matches]

    def _confirm(self, request: SpotRequest) -> Match | None:
        """Return the thing that fills a box."""
        image, before, names = request.image, request.before, request.names
        matches = (
            self._added(image, before, box, names) if before else self._shown(image, box, names)
            for box in request.boxes
        )
        return max(filter(None, matches), key=lambda match: match.log_odds, default=None)

    def _shown(self, image: Media, box: Box, names: Sequence[str]) -> Match | None:
        return self._match(self._crop_vector(image, box), box, names, _FOR_CROPS)

    def _added(self, image: Media, before: Media, box: Box, names: Sequence[str]) -> Match | None:
        """Return the thing that an edit added.

        The crop counts as much as the changed pixels alone. These cancel the clutter, and the crop shows whether the
        thing can be made out in it.
        """
        in_place = self._crop_vector(image, box)
        alone = self._vector(_isolated(*(_crop(decode_rgb(one.read()), box) for one in (image, before))))
        if in_place is None or alone is None:
            return None
        both = in_place + alone
        if not (match := self._match(both / both.norm(), box, names, _FOR_EDITS)):
            return None
        (earlier,) = self._log_odds(self._crop_vector(before, box), [match.name])
        return match if match.log_odds - earlier >= _MIN_GAIN else None

    def _search(self, request: SpotRequest) -> Match | None:
        """Return a thing that is anywhere in the photo. The detector is easily fooled, so SigLIP must agree with it."""
        for found in self._detector.find(request.image, request.names)[:_DETECTIONS_CHECKED]:
            if found.score >= _MIN_DETECTION and (match := self._shown(request.image, found.box, [found.name])):
                return match
        return None

    def _match(self, vector: Any, box: Box, names: Sequence[str], needs: Thresholds) -> Match | None:
        """Return the name that suits a crop's vector best, or None if the crop shows something else."""
        log_odds, name = max(zip(self._log_odds(vector, names), names, strict=True))
        scenery, other = (max(self._log_odds(vector, texts)) for texts in (everyday.SCENERY, everyday.THINGS))
        least = max(needs.least, scenery - needs.behind_scenery, other - needs.behind_things)
        return Match(name, box, log_odds) if log_odds >= least else None

    def _new_crop_vector(self, image: Media, box: Box) -> Any:
        return self._vector(_crop(decode_rgb(image.read()), box))

    def _vector(self, crop: Image.Image) -> Any:
        """Return a crop's unit vector, or None for a flat colour, which shows nothing."""
        if max(ImageStat.Stat(crop).stddev) <= 2:
            return None
        tower = self._model.vision_model
        pixels = self._processor(images=[crop], return_tensors="pt").pixel_values.to(tower.device, tower.dtype)
        (vector,) = tower(pixel_values=pixels).pooler_output.float()
        return vector / vector.norm()

    def _log_odds(self, vector: Any, texts: Sequence[str]) -> list[float]:
        import torch

        if vector is None:
            return [-math.inf] * len(texts)
        model = self._model
        if new := sorted(set(texts) - self._text_vectors.keys()):
            window = model.config.text_config.max_position_embeddings
            tokens = self._processor(
                text=new, padding="max_length", max_length=window, truncation=True, return_tensors="pt"
            )
            vectors = model.text_model(**tokens.to(model.device)).pooler_output
            self._text_vectors |= zip(new, torch.nn.functional.normalize(vectors), strict=True)
        cosines = torch.stack([self._text_vectors[text] for text in texts]) @ vector
        scores: list[float] = (cosines * model.logit_scale.exp() + model.logit_bias).tolist()
        return scores
