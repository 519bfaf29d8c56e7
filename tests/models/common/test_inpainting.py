"""Putting a generator's painting back into a scene, however freely the generator treats the close-up."""

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFilter

from cueforge.models.common.edits import as_pixels, composite, seeded_spot
from cueforge.models.common.inpainting import CloseUp
from cueforge.models.common.photos import as_jpeg, decode_rgb
from cueforge.models.protocols import EditRequest, Media, Space
from cueforge.schemas.records.catalog import Place, Thing

SIZE = (640, 480)
RED = (230, 20, 20)


def edit(space=None, seed=0):
    """A request to edit a scene of grey tiles, whose sharp borders show any shift."""
    tiles = np.random.default_rng(0).integers(60, 200, (24, 32), dtype=np.uint8)
    scene = Media.of(as_jpeg(Image.fromarray(tiles).resize(SIZE, Image.Resampling.NEAREST)))
    spot = seeded_spot(space or Space(share=0.2), SIZE, seed)
    return EditRequest(scene=scene, place=Place(id="x", phrase="here"), spot=spot, thing=Thing(name="a ball"), seed=1)


def with_ball(close_up, share):
    """The close-up with a ball in the middle of the spot, whose diameter is this share of the spot's side."""
    left, top, right, bottom = as_pixels(close_up.spot, SIZE)
    painting = close_up.image.copy()
    ImageDraw.Draw(painting).circle(((left + right) / 2, (top + bottom) / 2), share * (right - left) / 2, RED)
    return painting


def repainted(image):
    """The image as a careless service returns it: shifted, softened, tinted, grainy and of another size."""
    moved = image.transform(SIZE, Image.Transform.AFFINE, (1, 0, 9, 0, 1, -6)).filter(ImageFilter.GaussianBlur(1.5))
    values = np.asarray(moved) * (1.1, 1, 0.92) + 12 + np.random.default_rng(1).normal(0, 6, (*SIZE[::-1], 3))
    return Image.fromarray(values.clip(0, 255).astype(np.uint8)).resize((512, 512))


def pixels(jpeg):
    return np.asarray(decode_rgb(jpeg)).astype(int)


def redness(picture):
    values = pixels(picture.jpeg)
    return values[..., 0] - values[..., 1] > 100


@pytest.mark.parametrize("service", [Image.Image.copy, repainted])
@pytest.mark.parametrize("share", [0.4, 0.9])
@pytest.mark.parametrize("space", [Space(share=0.2), Space(share=0.5, central=True), Space(share=1)])
def test_the_added_thing_is_measured(service, share, space):
    close_up = CloseUp(edit(space))
    picture = close_up.put_back(service(with_ball(close_up, share)))
    assert picture.edge.bottom - picture.edge.top == pytest.approx(share * space.share, rel=0.08)
    assert as_pixels(picture.edge, SIZE) == pytest.approx(Image.fromarray(redness(picture)).getbbox(), abs=3)


@pytest.mark.parametrize("service", [Image.Image.copy, repainted])
def test_a_painting_that_adds_nothing_has_no_box(service):
    close_up = CloseUp(edit())
    assert close_up.put_back(service(close_up.image)).edge is None


def test_a_highlight_that_a_tint_clipped_is_not_taken_for_the_thing():
    scene = Image.new("RGB", SIZE, (90, 90, 90))
    scene.paste("white", (0, 380, 640, 410))
    close_up = CloseUp(edit().model_copy(update={"scene": Media.of(as_jpeg(scene))}))
    assert close_up.put_back(close_up.image.point(lambda value: value + 40)).edge is None


def test_a_thing_added_elsewhere_is_not_taken():
    close_up = CloseUp(edit())
    painting = close_up.image.copy()
    painting.paste(RED, (280, 0, 360, 80))
    picture = close_up.put_back(painting)
    assert picture.edge is None
    assert not redness(picture).any()


@pytest.mark.parametrize("seed", [0, 1, 5])
def test_no_pixel_outside_the_spot_follows_the_painting(seed):
    request = edit(seed=seed)
    close_up, scene = CloseUp(request), decode_rgb(request.scene.read())
    left, top, right, bottom = as_pixels(request.spot, SIZE)
    for painting in (repainted(with_ball(close_up, 1.6)), Image.new("RGB", (99, 77), "blue")):
        change = pixels(close_up.put_back(painting).jpeg) - pixels(composite(scene, scene, request.spot))
        assert change.any()
        change[top:bottom, left:right] = 0
        assert not change.any()


def test_a_thing_drawn_beyond_the_mask_is_shrunk_into_the_spot_whole():
    close_up = CloseUp(edit(Space(share=0.2, central=True)))
    picture = close_up.put_back(with_ball(close_up, 1.5))
    assert picture.edge.bottom - picture.edge.top == pytest.approx(0.2, rel=0.05)
    assert redness(picture).sum() / (0.2 * SIZE[1]) ** 2 == pytest.approx(np.pi / 4, abs=0.06)  # a disc, not a square


def test_the_spots_border_leaves_no_seam():
    request = edit()
    close_up = CloseUp(request)
    lighter = Image.composite(close_up.image.point(lambda value: value + 12), close_up.image, close_up.mask)
    change = pixels(close_up.put_back(lighter).jpeg) - pixels(request.scene.read())
    left, top, right, bottom = as_pixels(request.spot, SIZE)
    assert change[top, left:right].mean() < 3 < 9 < change[top + 12 : bottom - 12, left + 12 : right - 12].mean()
