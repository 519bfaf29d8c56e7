"""Scenes, edits and the card of the photos backend."""

import io

import numpy as np
import pytest
from backends import gather, started
from labelled import CLASSES, annotation, oval, rectangle, write
from PIL import Image

from cueforge.models.common.edits import as_pixels
from cueforge.models.common.photos import as_jpeg, decode_rgb
from cueforge.models.photographs.framing import SIZE
from cueforge.models.protocols import DrawRequest, EditRequest, Media, Rejected, Space
from cueforge.schemas.errors import UsageError
from cueforge.schemas.records.catalog import Place, Thing

TABLE = Place(id="table", phrase="on a table", labels=("Dining_Table",))
ORANGE, CUP = Thing(name="an orange", labels=("orange",)), Thing(name="a mug", labels=("mug",))
SPACE = Space(share=0.24, size=14)


def backend(folder, **options):
    return started(backend="photos", name=folder, options=options)


def scene(seed=0, **changes):
    return DrawRequest(**{"place": TABLE, "subject": None, "space": SPACE, "seed": seed} | changes)


def edit(drawn, seed=0, thing=ORANGE):
    where = {"scene": Media.of(drawn.jpeg), "spot": drawn.spot, "credits": drawn.credits}
    return EditRequest(**where, place=TABLE, thing=thing, seed=seed)


def pixels(jpeg):
    return np.asarray(Image.open(io.BytesIO(jpeg)), int)


def is_orange(rgb):
    return (rgb[..., 0] - rgb[..., 2] > 130) & (np.abs(rgb[..., 1] - 0.57 * rgb[..., 0]) < 14)


@pytest.fixture(scope="module")
def photos(tmp_path_factory):
    return backend(write(tmp_path_factory.mktemp("rooms"), 6))


@pytest.fixture
def draw(photos):
    return photos[1]


def test_a_spot_has_the_asked_size_and_stands_on_the_table_near_the_rim(draw):
    scenes = gather(draw, map(scene, range(8)))
    for drawn in scenes:
        image, (left, top, right, bottom) = pixels(drawn.jpeg), as_pixels(drawn.spot, SIZE)
        assert image.shape == (SIZE[1], SIZE[0], 3)
        assert right - left == bottom - top == pytest.approx(0.24 * SIZE[1], abs=4)
        assert max(abs((left + right) / SIZE[0] - 1), abs((top + bottom) / SIZE[1] - 1)) >= 0.5
        assert np.abs(image[bottom - 12 : bottom, left + 20 : right - 20] - (0x9A, 0x7A, 0x55)).mean() < 8
        assert not drawn.exact and not drawn.has_subject
    assert len({drawn.jpeg for drawn in scenes}) > 5
    assert gather(draw, [scene(3)])[0].jpeg == scenes[3].jpeg


def test_a_central_spot_is_in_the_middle(draw):
    (drawn,) = gather(draw, [scene(space=Space(share=0.3, size=20, central=True))])
    assert (drawn.spot.left + drawn.spot.right) / 2 == pytest.approx(0.5, abs=0.2)


def test_an_edit_fills_the_spot_from_another_photo_and_changes_nothing_outside(draw):
    for seed, drawn in enumerate(gather(draw, map(scene, range(5)))):
        (edited,) = gather(draw, [edit(drawn, seed)])
        left, top, right, bottom = as_pixels(drawn.spot, SIZE)
        changed = (pixels(edited.jpeg) != pixels(as_jpeg(decode_rgb(drawn.jpeg)))).any(axis=2)
        assert changed.sum() == changed[top:bottom, left:right].sum() > 0
        x0, y0, x1, y1 = as_pixels(edited.edge, SIZE)
        assert left <= x0 < x1 <= right and top <= y0 < y1 <= bottom
        assert max(x1 - x0, y1 - y0) >= 0.85 * (right - left) and bottom - y1 < 0.1 * (bottom - top)
        red, _, blue = pixels(edited.jpeg)[y0:y1, x0:x1].T
        assert (red > 3 * blue).mean() > 0.6
        assert edited.credits != drawn.credits


def test_the_cut_out_varies_with_the_seed_and_is_on_the_card(photos):
    prepared, draw = photos
    (drawn,) = gather(draw, [scene()])
    used = {edited.credits[0] for edited in gather(draw, (edit(drawn, seed) for seed in range(8)))}
    assert len(used) > 1 and used <= set(prepared.credits)


def test_a_scene_leaves_out_what_it_must_not_show(draw):
    def oranges(**changes):
        scenes = gather(draw, (scene(seed, space=None, **changes) for seed in range(8)))
        return [is_orange(pixels(drawn.jpeg)).mean() > 0.012 for drawn in scenes]

    assert any(oranges()) and not any(oranges(without=(ORANGE,)))


def test_dev_and_test_share_no_scene(draw):
    dev, test = (
        {one.credits for one in gather(draw, (scene(n, part=part) for n in range(6)))} for part in ("dev", "test")
    )
    assert dev and test and not dev & test


def test_a_prominent_subject_is_framed_and_its_box_returned(tmp_path, draw):
    def change(document):
        document["annotations"] += [annotation(n, "gnome", [oval(250, 50, 390, 210)]) for n in range(4)]

    request = scene(subject=Thing(name="a gnome", labels=("gnome",)))
    (shown,), (absent,) = gather(backend(write(tmp_path, 4, change))[1], [request]), gather(draw, [request])
    assert shown.has_subject and (shown.subject.left + shown.subject.right) / 2 == pytest.approx(0.5, abs=0.23)
    assert not absent.has_subject and not absent.subject


def test_a_portrait_is_the_cut_out_on_white(draw):
    (drawn,) = gather(draw, [DrawRequest(place=None, subject=ORANGE, seed=0)])
    image = pixels(drawn.jpeg)
    left, top, right, bottom = as_pixels(drawn.subject, image.shape[1::-1])
    assert is_orange(image[top:bottom, left:right]).mean() > 0.4 and image[: top - 8].min() > 250


@pytest.mark.parametrize(
    ("request_", "says"),
    [
        (scene(space=Space(share=0.24, size=300)), "free furniture where a thing of 300 cm would take 24%"),
        (scene(space=Space(share=0.24, size=14, rests_on="ground")), "free ground"),
        (scene(without=(Thing(name="a table", labels=TABLE.labels),)), "none of 1 excluded"),
        (scene(place=Place(id="moon", phrase="on the moon")), "moon has no `labels`"),
        (scene(place=None, subject=Thing(name="a cat", labels=("cat",))), "no photograph has a whole .* cat"),
    ],
)
def test_what_cannot_be_shown_is_rejected_with_the_reason(draw, request_, says):
    with pytest.raises(Rejected, match=says):
        raise gather(draw, [request_])[0]


def test_a_photo_of_another_setting_is_not_used(tmp_path):
    def change(document):
        document["annotations"].append(annotation(0, "toilet", [rectangle(500, 20, 600, 150)]))

    draw = backend(write(tmp_path, 2, change))[1]
    assert {drawn.credits[0].source for drawn in gather(draw, map(scene, range(8)))} == {"1.jpg"}


@pytest.mark.parametrize(
    "spoil",
    [
        lambda orange: orange.update(iscrowd=1),
        lambda orange: orange.update(segmentation=[oval(0, 60, 110, 170)]),
        lambda orange: orange.update(segmentation=[[*oval(20, 60, 130, 170)[:48], 75, 115]]),
        lambda orange: orange.update(segmentation=[oval(50, 90, 90, 130)]),
        lambda orange: orange.update(segmentation=[], bbox=[20, 60, 110, 110]),
    ],
    ids=["crowd", "at the border", "bitten", "small", "only a box"],
)
def test_only_whole_instances_are_cut_out(tmp_path, spoil):
    prepared, _ = backend(write(tmp_path, 2, lambda document: spoil(document["annotations"][2])))
    assert [credit.source for credit in prepared.credits] == ["1.jpg"]


def test_the_card_says_what_a_publisher_must_know_and_what_was_left_out(tmp_path):
    name = write(tmp_path, 4, lambda document: document["images"][0].update(license=1))
    (tmp_path / "images/1.jpg").unlink()
    (tmp_path / "images/2.jpg").write_text("not a picture")
    prepared, _ = backend(name)
    card = prepared.card
    assert card.licence == "CC BY-NC-SA 2.0" and str(tmp_path) not in card.model_dump_json()
    for said in ("commercially", "same licence", "same individual", "derived works: 1", "missing: 3", "labels': 1"):
        assert said in card.note
    assert "the user chose" not in card.note and "the user chose" in backend(name, any_licence=True)[0].card.note


def test_a_class_may_mark_a_place_without_having_a_cut_out(photos):
    prepared, _ = photos
    assert prepared.has(ORANGE) and prepared.has(TABLE) and prepared.has(Place(id="a", phrase="a", labels=CUP.labels))
    assert not prepared.has(CUP) and not prepared.has(Place(id="bath", phrase="in a bath", labels=("toilet",)))


def test_the_users_own_class_gives_a_scale(tmp_path):
    def change(document):
        document["categories"][CLASSES.index("cup")]["name"] = "Beaker"

    name, classes = write(tmp_path, 2, change), {"beaker": {"size": 11, "rests_on": "furniture"}}
    assert isinstance(gather(backend(name)[1], [scene()])[0], Rejected)
    assert gather(backend(name, classes=classes)[1], [scene()])[0].spot


def test_a_folder_with_nothing_to_cut_out_is_refused(tmp_path):
    with pytest.raises(UsageError, match="no object to cut out"):
        backend(write(tmp_path, 1, lambda document: document["annotations"].clear()))
    with pytest.raises(UsageError, match="set its name"):
        backend(None)
