"""OWL-ViT, a detector that finds things by their names in one pass over a photo."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any

from cueforge.models.common.edits import as_box
from cueforge.models.common.photos import decode_rgb
from cueforge.models.protocols import Detection, Media

_CACHED_PHOTOS = 16  # after a find, a scene is searched again for the other names


class Owl:
    def __init__(self, folder: Path, device: str, *, bfloat16: bool) -> None:
        from transformers import AutoProcessor, OwlViTForObjectDetection

        self._model: Any = OwlViTForObjectDetection.from_pretrained(folder, dtype="float32").to(device)
        if bfloat16:  # only the costly part: scores and boxes keep their precision
            self._model.owlvit.vision_model.bfloat16()
            self._model.layer_norm.bfloat16()
        self._processor = AutoProcessor.from_pretrained(folder)
        self._queries: dict[str, Any] = {}
        self._grid = lru_cache(_CACHED_PHOTOS)(self._new_grid)

    def _new_grid(self, photo: Media) -> Any:
        """Return the vectors of a photo's patches, by row and column."""
        pixels = self._processor(images=decode_rgb(photo.read()), return_tensors="pt").pixel_values
        grid, _ = self._model.image_embedder(pixels.to(self._model.layer_norm.weight))
        return grid.float()

    def find(self, photo: Media, names: Sequence[str]) -> list[Detection]:
        """Return the likeliest box of each name, with the most confident first."""
        import torch

        model, grid = self._model, self._grid(photo)
        if new := sorted(set(names) - self._queries.keys()):
            texts = self._processor.tokenizer(new, padding=True, truncation=True, return_tensors="pt")
            vectors = model.owlvit.get_text_features(**texts.to(model.device)).pooler_output
            self._queries |= zip(new, vectors, strict=True)
        patches = grid.flatten(1, 2)
        log_odds, _ = model.class_predictor(patches, torch.stack([self._queries[name] for name in names])[None])
        scores, best = log_odds[0].sigmoid().max(dim=0)
        centres, sizes = model.box_predictor(patches, grid)[0, best].split(2, dim=1)
        corners = torch.cat([centres - sizes / 2, centres + sizes / 2], dim=1).tolist()
        found = (
            Detection(name=name, score=score, box=as_box(tuple(box), (1, 1)))
            for name, score, box in zip(names, scores.tolist(), corners, strict=True)
        )
        return sorted(found, key=lambda detection: -detection.score)
