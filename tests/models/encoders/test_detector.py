"""The object detector, with random weights and with DETR's."""

import json
import os
from pathlib import Path

import pytest
from backends import gather, loaded, photo, ready, started

from cueforge.models import protocols as p
from cueforge.schemas.errors import UsageError

pytestmark = pytest.mark.weights


@pytest.fixture
def tiny(tmp_path):
    from transformers import DetrConfig, DetrForObjectDetection, ResNetConfig

    backbone = ResNetConfig(embedding_size=8, hidden_sizes=[8] * 4, depths=[1] * 4, out_features=["stage4"])
    sizes = {"d_model": 32, "encoder_layers": 1, "decoder_layers": 1, "encoder_ffn_dim": 8, "decoder_ffn_dim": 8}
    config = DetrConfig(backbone_config=backbone, num_queries=5, id2label={0: "jar", 1: "kite"}, **sizes)
    DetrForObjectDetection(config).save_pretrained(tmp_path)
    processor = {"image_processor_type": "DetrImageProcessor", "size": {"shortest_edge": 64, "longest_edge": 96}}
    (tmp_path / "preprocessor_config.json").write_text(json.dumps(processor))
    return tmp_path


@pytest.mark.parametrize(("confidence", "count"), [(0, 5), (1, 0)])
def test_only_detections_above_the_confidence_are_returned(tiny, confidence, count):
    _, detector = started(backend="detector", name=str(tiny), options={"confidence": confidence})
    (reply,) = gather(detector, [p.DetectRequest(image=photo())])
    assert len(reply.found) == count and {one.name for one in reply.found} <= {"jar", "kite"}


def test_missing_weights_are_an_error_and_not_random_detections(tiny):
    config = json.loads((tiny / "config.json").read_text())
    (tiny / "config.json").write_text(json.dumps(config | {"decoder_layers": 2}))
    (error,) = gather(started(backend="detector", name=str(tiny))[1], [p.DetectRequest(image=photo())])
    assert isinstance(error, p.ModelError) and "has no weights for" in str(error)


def test_another_kind_of_model_and_int8_are_refused(tiny):
    with pytest.raises(UsageError, match="not an object detector"):
        ready("detect", "detector", "sentence-transformers/all-MiniLM-L6-v2")
    with pytest.raises(UsageError, match="does not run in int8"):
        started(backend="detector", name=str(tiny), precision="int8")


def test_detr_finds_the_two_giraffes_of_a_real_photo():
    file = Path(os.environ.get("CUEFORGE_SHARED", "absent")) / "data/coco-photos/images/000000000025.jpg"
    if not file.exists():
        pytest.skip("CUEFORGE_SHARED has no COCO photos")
    (reply,) = gather(
        loaded("detect", detect={"cpus": 1}).detect, [p.DetectRequest(image=p.Media.of(file.read_bytes()))]
    )
    assert [one.name for one in reply.found] == ["giraffe", "giraffe"]
    assert sorted(round(one.box.left, 1) for one in reply.found) == [0.1, 0.6]
