"""The layout of collages."""

import io
from typing import get_args

import numpy as np
import pytest
from backends import BICYCLE, UMBRELLA, collage
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from cueforge.configs.model import ModelSpec
from cueforge.models import protocols as p
from cueforge.models.common.edits import as_pixels
from cueforge.models.images.collage import Collage, draw, edit
from cueforge.schemas.records.catalog import Backdrop, Place, Support, Thing


def pixels(picture):
    return np.array(Image.open(io.BytesIO(picture.jpeg)))


@pytest.mark.parametrize("place", get_args(Backdrop))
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


@given(
    backdrop=st.sampled_from(get_args(Backdrop)),
    space=st.builds(p.Space, share=st.floats(0.05, 0.28), rests_on=st.sampled_from(get_args(Support))),
    seed=st.integers(0, 999),
)
@settings(max_examples=12)
def test_two_edits_of_a_scene_differ_only_inside_its_spot_and_fill_it(backdrop, space, seed):
    place = Place(id="here", phrase="here", backdrop=backdrop)
    scene = draw(p.DrawRequest(place=place, subject=None, clutter=(BICYCLE,), space=space, seed=seed))
    first, second = (
        edit(p.EditRequest(scene=p.Media.of(scene.jpeg), place=place, spot=scene.spot, thing=thing, seed=seed))
        for thing in (UMBRELLA, Thing(name="a teapot", cutout="1FAD6"))
    )
    left, top, right, bottom = as_pixels(scene.spot, (768, 576))
    changed = (pixels(first) != pixels(second)).any(axis=2)
    assert changed.sum() == changed[top:bottom, left:right].sum() > 0
    left, top, right, bottom = as_pixels(first.edge, (768, 576))
    assert max(right - left, bottom - top) == pytest.approx(space.share * 576, abs=8)
    assert scene.subject is None and scene.exact


def test_a_thing_with_no_cut_out_cannot_be_drawn():
    things = [BICYCLE, Thing(name="a yoga mat"), Thing(name="a bed", cutout="bed")]
    prepared = Collage.prepare(ModelSpec(backend="collage"), frozenset(thing.id for thing in things))
    assert [prepared.has(thing) for thing in things] == [True, False, False]


def test_a_portrait_is_the_subject_alone_in_the_middle_of_plain_white():
    request = p.DrawRequest(place=None, subject=UMBRELLA, clutter=(BICYCLE,), seed=0)
    picture = draw(request)
    rows, columns = np.nonzero(pixels(picture).min(axis=-1) < 200)
    inked = np.array([columns.min(), rows.min(), columns.max(), rows.max()]) / len(pixels(picture))
    assert inked == pytest.approx(list(picture.subject.model_dump().values()), abs=0.01)
    assert inked[:2] + inked[2:] == pytest.approx([1, 1], abs=0.01)
    assert pixels(picture)[:40].min() == 255
    assert picture.edge is None
    assert picture == draw(p.DrawRequest(place=None, subject=UMBRELLA, seed=1))
