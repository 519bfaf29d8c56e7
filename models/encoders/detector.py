"""An object detector with a fixed vocabulary, through transformers."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from cueforge.configs.model import ModelSpec
from cueforge.models.backend import Prepared
from cueforge.models.common.photos import decode_rgb
from cueforge.models.common.weights import Pretrained, choose_precision, fetch, start_torch, with_card
from cueforge.models.protocols import Detection, Detections, DetectRequest, ModelError
from cueforge.schemas.base import Record, Share
from cueforge.schemas.errors import UsageError
from cueforge.schemas.records.gold import Box

# DETR's checkpoints name their ResNet's weights as timm does. Under these names, they load into the same network in
# transformers, so that neither timm nor torchvision is needed.
_RESNET_NAMES = {
    r"\.model\.conv1\.": ".model.embedder.embedder.convolution.",
    r"\.model\.bn1\.": ".model.embedder.embedder.normalization.",
    **{
        rf"\.model\.layer{stage + 1}\.(\d+)\.{theirs}\.": rf".model.encoder.stages.{stage}.layers.\1.{ours}."
        for stage in range(4)
        for theirs, ours in (
            *((f"conv{layer + 1}", f"layer.{layer}.convolution") for layer in range(3)),
            *((f"bn{layer + 1}", f"layer.{layer}.normalization") for layer in range(3)),
            (r"downsample\.0", "shortcut.convolution"),
            (r"downsample\.1", "shortcut.normalization"),
        )
    },
}
_RESNET_DEPTHS = {"resnet50": [3, 4, 6, 3], "resnet101": [3, 4, 23, 3]}


def load_detector(folder: Path) -> Any:
    """Return the detector in a folder. Raise ModelError if any of its weights would be left random."""
    from transformers import AutoConfig, AutoModelForObjectDetection, ResNetConfig

    config, names = AutoConfig.from_pretrained(folder), None
    is_plain_detr = config.model_type == "detr" and not config.dilation
    if is_plain_detr and (depths := _RESNET_DEPTHS.get(getattr(config.backbone_config, "backbone", ""))):
        config.backbone_config, names = ResNetConfig(depths=depths), _RESNET_NAMES
    model, report = AutoModelForObjectDetection.from_pretrained(
        folder, config=config, key_mapping=names, dtype="float32", output_loading_info=True
    )
    if report["missing_keys"]:
        raise ModelError(f"the detector has no weights for {min(report['missing_keys'])}")
    return model


class DetectorOptions(Record):
    confidence: Share = 0.7
    """The minimum score of a detection. The default suits DETR; most other detectors score lower."""


class Detector(Pretrained):
    """Finds the objects of its own classes. It is never told what to look for."""

    roles = ("detect",)
    version = "1"
    options = DetectorOptions
    batch_size = 1  # photos differ in shape, and padding would change their detections

    @classmethod
    def prepare(cls, spec: ModelSpec, assets: frozenset[str]) -> Prepared:
        prepared = super().prepare(spec, assets)
        config = fetch(prepared.card.name, spec.revision) / "config.json"
        if b"ForObjectDetection" not in config.read_bytes():
            raise UsageError(f"{prepared.card.name} is not an object detector; name one that is")
        if spec.precision == "int8":
            raise UsageError("a detector does not run in int8; set precision to auto")
        # `auto` is the fastest precision that a detector has.
        wanted = spec.model_copy(update={"precision": "auto"}) if spec.precision == "fastest" else spec
        return with_card(prepared, precision=choose_precision(wanted))

    def load(self) -> None:
        import torch
        from transformers import AutoImageProcessor

        folder, device = start_torch(self.spec, self.card)
        self._model = load_detector(folder).to(device, memory_format=torch.channels_last)
        self._processor = AutoImageProcessor.from_pretrained(folder)
        self._confidence = DetectorOptions.model_validate(self.spec.options).confidence

    def run(self, requests: Sequence[DetectRequest]) -> list[Detections]:
        return [self._detect(request) for request in requests]

    def _detect(self, request: DetectRequest) -> Detections:
        import torch

        inputs = self._processor(images=decode_rgb(request.image.read()), return_tensors="pt")
        with torch.autocast(self._model.device.type, torch.bfloat16, enabled=self.card.precision == "bfloat16"):
            outputs = self._model(**inputs.to(self._model.device))
        outputs.logits, outputs.pred_boxes = outputs.logits.float(), outputs.pred_boxes.float()
        (result,) = self._processor.post_process_object_detection(outputs, threshold=self._confidence)
        columns = result["labels"].tolist(), result["scores"].tolist(), result["boxes"].clamp(0, 1).tolist()
        found = [
            Detection(
                name=self._model.config.id2label[label],
                score=score,
                box=Box(left=left, top=top, right=right, bottom=bottom),
            )
            for label, score, (left, top, right, bottom) in zip(*columns, strict=True)
            if left < right and top < bottom
        ]
        return Detections(found=tuple(found))
