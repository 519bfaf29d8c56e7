"""The layout of collages."""

import io
from typing import get_args

import numpy as np
import pytest
from backends import BICYCLE, UMBRELLA, collage
from PIL import Image

from cueforge.models import protocols as p
from cueforge.models.images.collage import draw
from cueforge.schemas.records.catalog import Place, Thing


def pixels(picture):
    return np.array(Image.open(io.BytesIO(picture.jpeg)))


@pytest.mark.parametrize("place", get_args(Place))
def test_a_cue_lies_in_its_box_at_the_rim_and_keeps_its_look(place):
    picture = collage(place=place, seed=len(place))
    box, image = picture.edge, Image.open(io.BytesIO(picture.jpeg))
    assert box.right < 0.25 or box.left > 0.75
    assert box.right <= picture.subject.left or box.left >= picture.subject.right
    corners = (
        box.left * image.width,
        box.top * image.height,
        box.right * image.width,
        box.bottom * image.height,
    )
    green = np.abs(np.array(image.crop(corners), dtype=int) - (0x35, 0xA5, 0x46)).max(axis=-1) < 25
    assert 0.1 < green.mean() < 0.5


def test_a_seed_repeats_a_scene_and_another_varies_it():
    assert collage().jpeg == collage().jpeg != collage(seed=1).jpeg


@pytest.mark.parametrize("place", ["table", "study", "park"])
def test_another_cue_or_none_changes_nothing_but_the_cue(place):
    teapot = Thing(name="a teapot", cutout="1FAD6")
    first, *others = (collage(edge, place, seed=len(place)) for edge in (UMBRELLA, teapot, None))
    for other in others:
        columns = np.flatnonzero((pixels(first) != pixels(other)).any(axis=(0, 2))) / 768
        assert other.subject == first.subject
        assert columns.max() < 0.26 if first.edge.left < 0.5 else columns.min() > 0.74


def test_a_portrait_is_the_subject_alone_in_the_middle_of_plain_white():
    request = p.DrawRequest(place=None, subject=UMBRELLA, edge=BICYCLE, edge_size=0.3, clutter=(BICYCLE,), seed=0)
    picture = draw(request)
    rows, columns = np.nonzero(pixels(picture).min(axis=-1) < 200)
    inked = np.array([columns.min(), rows.min(), columns.max(), rows.max()]) / len(pixels(picture))
    assert inked == pytest.approx(list(picture.subject.model_dump().values()), abs=0.01)
    assert inked[:2] + inked[2:] == pytest.approx([1, 1], abs=0.01)
    assert pixels(picture)[:40].min() == 255
    assert picture.edge is None
    assert picture == draw(p.DrawRequest(place=None, subject=UMBRELLA, seed=1))
