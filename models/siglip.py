"""SigLIP as the verifier of photos: which of a few named things does a part of the picture show?"""

import io
from collections.abc import Sequence
from typing import Any

from PIL import Image, ImageStat

from cueforge.models.protocols import Pick, SpotRequest
from cueforge.models.weights import Pretrained, start_torch

# Rivals in every contest, so that a crop with none of the things in it wins for none of them.
_NOTHING = ("an empty wall and floor", "grass, sand or sky", "a plain background", "random static noise")
_MARGIN = 0.1
# SigLIP scores each pair on its own. A match below this log-odds is too weak even if it is the best.
_FLOOR = -9.0


def _crop(request: SpotRequest) -> Image.Image:
    """A square around the box, so that the thing keeps its shape."""
    image = Image.open(io.BytesIO(request.image.read())).convert("RGB")
    box, (width, height) = request.boxes[0], image.size
    side = max((box.right - box.left) * width, (box.bottom - box.top) * height) * (1 + 2 * _MARGIN)
    side = min(side, width, height)
    left = min(max(0, (box.left + box.right) / 2 * width - side / 2), width - side)
    top = min(max(0, (box.top + box.bottom) / 2 * height - side / 2), height - side)
    return image.crop((left, top, left + side, top + side))


class Siglip(Pretrained):
    roles = ("spot",)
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
        names = {name for request in requests for name in (*request.names, *_NOTHING)}
        if new := sorted(names - self._texts.keys()):
            texts = self._processor(text=new, padding="max_length", return_tensors="pt").to(model.device)
            self._texts |= zip(new, unit(model.text_model(**texts).pooler_output), strict=True)
        crops = [_crop(request) for request in requests]
        pixels = self._processor(images=crops, return_tensors="pt").to(model.device)
        picks = []
        for request, crop, vector in zip(
            requests, crops, unit(model.vision_model(**pixels).pooler_output), strict=True
        ):
            rivals = (*request.names, *_NOTHING)
            cosines = torch.stack([self._texts[name] for name in rivals]) @ vector
            score, best = (cosines * model.logit_scale.exp() + model.logit_bias).max(dim=0)
            found = best < len(request.names) and score > _FLOOR and max(ImageStat.Stat(crop).stddev) > 2
            picks.append(Pick(name=rivals[int(best)] if found else None))
        return picks
