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
def detr(tiny, tmp_path):
    return Path(tiny.detr(tmp_path))


@pytest.mark.parametrize(("confidence", "count"), [(0, 5), (1, 0)])
def test_only_detections_above_the_confidence_are_returned(detr, confidence, count):
    _, detector = started(backend="detector", name=str(detr), options={"confidence": confidence})
    (reply,) = gather(detector, [p.DetectRequest(image=photo())])
    assert len(reply.found) == count and {one.name for one in reply.found} <= {"jar", "kite"}


def test_missing_weights_are_an_error_and_not_random_detections(detr):
    config = json.loads((detr / "config.json").read_text())
    (detr / "config.json").write_text(json.dumps(config | {"decoder_layers": 2}))
    (error,) = gather(started(backend="detector", name=str(detr))[1], [p.DetectRequest(image=photo())])
    assert isinstance(error, p.ModelError) and "has no weights for" in str(error)


def test_another_kind_of_model_and_int8_are_refused(detr):
    with pytest.raises(UsageError, match="not an object detector"):
        ready("detect", "detector", "sentence-transformers/all-MiniLM-L6-v2")
    with pytest.raises(UsageError, match="does not run in int8"):
        started(backend="detector", name=str(detr), precision="int8")


def test_detr_finds_the_two_giraffes_of_a_real_photo():
    file = Path(os.environ.get("CUEFORGE_SHARED", "absent")) / "data/coco-photos/images/000000000025.jpg"
    if not file.exists():
        pytest.skip("CUEFORGE_SHARED has no COCO photos")
    (reply,) = gather(
        loaded("detect", detect={"cpus": 1}).detect, [p.DetectRequest(image=p.Media.of(file.read_bytes()))]
    )
    assert [one.name for one in reply.found] == ["giraffe", "giraffe"]
    assert sorted(round(one.box.left, 1) for one in reply.found) == [0.1, 0.6]
