"""The photo verifier, on real weights."""

import io

import numpy as np
import pytest
from backends import collage, gather, loaded
from PIL import Image

from cueforge.models import protocols as p
from cueforge.schemas.records.gold import Box


@pytest.mark.weights
def test_the_verifier_sees_or_finds_the_cue_and_rejects_its_absence_noise_and_black():
    picture, names = collage(), ("a red umbrella", "a green umbrella", "a blue umbrella", "a yellow umbrella")
    images = [picture.jpeg, collage(edge=None).jpeg]
    for values in (np.zeros((576, 768, 3)), np.random.default_rng(0).integers(256, size=(576, 768, 3))):
        Image.fromarray(values.astype(np.uint8)).save(file := io.BytesIO(), "PNG")
        images.append(file.getvalue())
    corners = tuple(Box(left=x, top=y, right=x + 0.3, bottom=y + 0.4) for y in (0, 0.6) for x in (0, 0.7))
    requests = [
        p.SpotRequest(image=p.Media.of(image), boxes=boxes, names=names)
        for image in images
        for boxes in ((picture.edge,), corners)
    ]
    assert gather(loaded("spot").spot, requests) == [
        p.Pick(name="a green umbrella", box=picture.edge),
        p.Pick(name="a green umbrella", box=corners[2 if picture.edge.left < 0.5 else 3]),
        *[p.Pick(name=None)] * 6,
    ]
