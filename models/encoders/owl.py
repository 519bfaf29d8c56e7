"""OWL-ViT, a detector that finds things by their names in one pass over a photo."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from PIL import Image

from cueforge.models.common.edits import as_box
from cueforge.schemas.records.gold import Box


class Detection(NamedTuple):
    name: str
    score: float
    """The detector's confidence, from 0 to 1."""
    box: Box


class Detector:
    def __init__(self, folder: Path, device: str) -> None:
        from transformers import AutoProcessor, OwlViTForObjectDetection

        self._model: Any = OwlViTForObjectDetection.from_pretrained(folder, dtype="float32").to(device)
        self._processor = AutoProcessor.from_pretrained(folder)
        self._queries: dict[str, Any] = {}

    def find(self, image: Image.Image, names: Sequence[str]) -> list[Detection]:
        """Return the likeliest box of each name, with the most confident first."""
        import torch

        model = self._model
        if new := sorted(set(names) - self._queries.keys()):
            texts = self._processor.tokenizer(new, padding="max_length", truncation=True, return_tensors="pt")
            vectors = model.owlvit.get_text_features(**texts.to(model.device)).pooler_output
            self._queries |= zip(new, vectors, strict=True)
        grid, _ = model.image_embedder(self._processor(images=image, return_tensors="pt").pixel_values.to(model.device))
        patches = grid.flatten(1, 2)
        log_odds, _ = model.class_predictor(patches, torch.stack([self._queries[name] for name in names])[None])
        scores, best = log_odds[0].sigmoid().max(dim=0)
        centres, sizes = model.box_predictor(patches, grid)[0, best].split(2, dim=1)
        corners = torch.cat([centres - sizes / 2, centres + sizes / 2], dim=1).tolist()
        found = map(Detection, names, scores.tolist(), (as_box(tuple(one), (1, 1)) for one in corners))
        return sorted(found, key=lambda detection: -detection.score)
