"""SigLIP as the photo verifier. It picks which of a few named objects is visible in a part of a picture."""

from collections.abc import Sequence
from typing import Any

from PIL import Image, ImageStat

from cueforge.models.common.photos import decode_rgb
from cueforge.models.common.weights import Pretrained, start_torch
from cueforge.models.protocols import Pick, SpotRequest
from cueforge.schemas.records.gold import Box

# Negative labels for every request, so that a crop that shows none of the objects matches none of them.
_NEGATIVE_LABELS = ("an empty wall and floor", "grass, sand or sky", "a plain background", "random static noise")
# More negative labels for a search over several boxes. Most boxes show only scenery, and each box is one more chance of
# a false match.
_SCENERY_LABELS = (
    "a room with furniture",
    "a window",
    "a picture on a wall",
    "trees and a fence",
    "a street of houses",
    "something else",
)
_MARGIN = 0.1
_CROPS_PER_PASS = 16
# SigLIP scores each pair independently. A match below this log-odds is rejected, even if it is the best match.
_MIN_LOG_ODDS = -9.0


def _crop(image: Image.Image, box: Box) -> Image.Image:
    """Return a square crop around the box, so that resizing does not distort the object."""
    width, height = image.size
    side = max((box.right - box.left) * width, (box.bottom - box.top) * height) * (1 + 2 * _MARGIN)
    side = min(max(side, 2), width, height)
    left = min(max(0, (box.left + box.right) / 2 * width - side / 2), width - side)
    top = min(max(0, (box.top + box.bottom) / 2 * height - side / 2), height - side)
    return image.crop((left, top, left + side, top + side))


def _labels(request: SpotRequest) -> tuple[str, ...]:
    return (*request.names, *_NEGATIVE_LABELS, *(_SCENERY_LABELS if len(request.boxes) > 1 else ()))


class Siglip(Pretrained):
    roles = ("spot",)
    version = "a843f2a2ca47"
    modules = ("torch", "transformers", "sentencepiece")
    architectures = ("siglip",)

    def load(self) -> None:
        from transformers import AutoModel, AutoProcessor

        folder, device = start_torch(self.spec, self.card)
        self._model: Any = AutoModel.from_pretrained(folder, dtype="float32").to(device)
        self._processor = AutoProcessor.from_pretrained(folder)
        self._text_vectors: dict[str, Any] = {}

    def run(self, requests: Sequence[SpotRequest]) -> list[Pick]:
        import torch

        model, normalize = self._model, torch.nn.functional.normalize
        names = {name for request in requests for name in _labels(request)}
        if new := sorted(names - self._text_vectors.keys()):
            texts = self._processor(text=new, padding="max_length", return_tensors="pt").to(model.device)
            self._text_vectors |= zip(new, normalize(model.text_model(**texts).pooler_output), strict=True)
        parts = []
        for index, request in enumerate(requests):
            image = decode_rgb(request.image.read())
            for box in request.boxes:
                crop = _crop(image, box)
                if max(ImageStat.Stat(crop).stddev) > 2:  # a flat colour shows nothing
                    parts.append((index, box, crop))
        picks, scores = [Pick(name=None)] * len(requests), [_MIN_LOG_ODDS] * len(requests)
        for first in range(0, len(parts), _CROPS_PER_PASS):
            batch = parts[first : first + _CROPS_PER_PASS]
            pixels = self._processor(images=[crop for *_, crop in batch], return_tensors="pt").to(model.device)
            vectors = normalize(model.vision_model(**pixels).pooler_output)
            for (index, box, _), vector in zip(batch, vectors, strict=True):
                candidates = requests[index].names
                cosines = torch.stack([self._text_vectors[name] for name in _labels(requests[index])]) @ vector
                score, best = (cosines * model.logit_scale.exp() + model.logit_bias).max(dim=0)
                if best < len(candidates) and score > scores[index]:
                    picks[index], scores[index] = Pick(name=candidates[int(best)], box=box), float(score)
        return picks
