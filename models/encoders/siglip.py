"""SigLIP as the photo verifier. It picks which of a few named objects is visible in a part of a picture."""

from collections.abc import Sequence
from typing import Any

from PIL import Image, ImageStat

from cueforge.models.common.photos import opened
from cueforge.models.common.weights import Pretrained, start_torch
from cueforge.models.protocols import Pick, SpotRequest
from cueforge.schemas.records.gold import Box

# Negative labels for every request, so that a crop that shows none of the objects matches none of them.
_NOTHING = ("an empty wall and floor", "grass, sand or sky", "a plain background", "random static noise")
# More negative labels for a search over several boxes. Most boxes show only scenery, and each box is one more chance of
# a false match.
_SCENERY = (
    "a room with furniture",
    "a window",
    "a picture on a wall",
    "trees and a fence",
    "a street of houses",
    "something else",
)
_MARGIN = 0.1
_CROPS = 16  # crops per forward pass
# SigLIP scores each pair independently. A match below this log-odds is rejected, even if it is the best match.
_FLOOR = -9.0


def _crop(image: Image.Image, box: Box) -> Image.Image:
    """Return a square crop around the box, so that resizing does not distort the object."""
    width, height = image.size
    side = max((box.right - box.left) * width, (box.bottom - box.top) * height) * (1 + 2 * _MARGIN)
    side = min(max(side, 2), width, height)
    left = min(max(0, (box.left + box.right) / 2 * width - side / 2), width - side)
    top = min(max(0, (box.top + box.bottom) / 2 * height - side / 2), height - side)
    return image.crop((left, top, left + side, top + side))


def _rivals(request: SpotRequest) -> tuple[str, ...]:
    return (*request.names, *_NOTHING, *(_SCENERY if len(request.boxes) > 1 else ()))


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
        self._texts: dict[str, Any] = {}

    def run(self, requests: Sequence[SpotRequest]) -> list[Pick]:
        import torch

        model, unit = self._model, torch.nn.functional.normalize
        names = {name for request in requests for name in _rivals(request)}
        if new := sorted(names - self._texts.keys()):
            texts = self._processor(text=new, padding="max_length", return_tensors="pt").to(model.device)
            self._texts |= zip(new, unit(model.text_model(**texts).pooler_output), strict=True)
        images = [opened(request.image.read()) for request in requests]
        parts = [
            (index, box, crop)
            for index, request in enumerate(requests)
            for box in request.boxes
            if max(ImageStat.Stat(crop := _crop(images[index], box)).stddev) > 2  # a flat colour shows nothing
        ]
        picks, scores = [Pick(name=None)] * len(requests), [_FLOOR] * len(requests)
        for first in range(0, len(parts), _CROPS):
            batch = parts[first : first + _CROPS]
            pixels = self._processor(images=[crop for *_, crop in batch], return_tensors="pt").to(model.device)
            for (index, box, _), vector in zip(batch, unit(model.vision_model(**pixels).pooler_output), strict=True):
                asked = requests[index].names
                cosines = torch.stack([self._texts[name] for name in _rivals(requests[index])]) @ vector
                score, best = (cosines * model.logit_scale.exp() + model.logit_bias).max(dim=0)
                if best < len(asked) and score > scores[index]:
                    picks[index], scores[index] = Pick(name=asked[int(best)], box=box), float(score)
        return picks
