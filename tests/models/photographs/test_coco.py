"""Reading a folder in COCO's format."""

import json
import os
from pathlib import Path

import numpy as np
import pytest
from labelled import SIZE, annotation, room, write
from PIL import ExifTags, Image

from cueforge.models.photographs.coco import read_folder
from cueforge.models.photographs.masks import outline_of
from cueforge.schemas.errors import InputError, UsageError


def first_image(**fields):
    return lambda document: document["images"][0].update(fields)


def adding(*annotations):
    return lambda document: document["annotations"].extend(annotations)


@pytest.mark.parametrize(
    "segmentation",
    [
        [[1, 2, 4, 2, 4, 38, 1, 38]],
        [1, 2, 4, 2, 4, 38, 1, 38],
        {"size": [40, 5], "counts": [42, 36, 4, 36, 4, 36, 42]},
        {"size": [40, 5], "counts": "Z1T14000V1"},
    ],
)
def test_each_form_of_a_mask_gives_the_same_pixels(segmentation):
    outline = outline_of(segmentation, (5, 40))
    assert outline.bounds() == (1, 2, 4, 38)
    expected = np.zeros((400, 50), bool)
    expected[20:380, 10:40] = True
    assert (outline.draw((0, 0, 5, 40), (50, 400)) == expected).mean() > 0.97


def test_packed_run_lengths_may_shrink():
    assert outline_of({"size": [7, 2], "counts": "153M0"}, (2, 7)).lengths.tolist() == [1, 5, 3, 2, 3]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_the_encoding_does_not_matter(tmp_path, encoding):
    file = Path(write(tmp_path, 1)) / "instances.json"
    file.write_text(file.read_text(), encoding)
    assert [one.label for one in read_folder(str(tmp_path)).photos[0].instances] == ["dining-table", "cup", "orange"]


@pytest.mark.parametrize(
    "fields",
    [
        {"file_name": None, "coco_url": "http://images.example/val2017/0.jpg"},
        {"file_name": "images/0.jpg"},
        {"file_name": "C:\\Users\\me\\upload\\0.jpg"},
        {"file_name": "../../media/upload/0.jpg"},
        {"id": "0", "width": 640.0},
    ],
)
def test_a_photo_is_found_under_the_names_that_tools_write(tmp_path, fields):
    (photo,) = read_folder(write(tmp_path, 1, first_image(**fields))).photos
    assert (photo.file, len(photo.instances)) == (tmp_path / "images/0.jpg", 3)


@pytest.mark.parametrize(
    "name", ["../outside.jpg", "a/../../outside.jpg", "{}/outside.jpg", "/{}/outside.jpg", "..", "x" * 999]
)
def test_no_name_leads_out_of_the_folder_and_what_is_missing_is_counted(tmp_path, name):
    room(0)[0].save(tmp_path / "outside.jpg")
    folder = read_folder(write(tmp_path, 2, first_image(file_name=name.format(tmp_path))))
    assert [photo.file.name for photo in folder.photos] == ["1.jpg"]
    assert folder.left_out == {"photos that are not in images/": 1, "annotations whose photo is missing": 3}


@pytest.mark.parametrize(
    ("licence", "forbids"),
    [
        ({"name": "Attribution-NonCommercial-NoDerivs License"}, True),
        ({"name": "", "url": "https://creativecommons.org/licenses/by-nd/4.0/"}, True),
        ({"name": "CC BY-NC-ND 4.0"}, True),
        ({"name": "All Rights Reserved"}, True),
        ({"name": "Free to use and to change, says Iceland"}, False),
    ],
)
def test_a_licence_is_judged_by_its_words(tmp_path, licence, forbids):
    def change(document):
        document["licenses"] = [*document["licenses"], {"id": 4, **licence}]
        document["images"][0]["license"] = 4

    folder = read_folder(name := write(tmp_path, 2, change))
    assert len(folder.photos) == 2 - forbids
    assert folder.left_out == ({"photos whose licence forbids derived works": 1} if forbids else {})
    assert len(read_folder(name, any_licence=True).photos) == 2


def test_a_photo_without_a_licence_gets_the_users_or_none(tmp_path):
    name = write(tmp_path, 2, first_image(license=None))
    for given, shown in ((None, "not stated"), ("CC0", "CC0")):
        assert [photo.credit.licence for photo in read_folder(name, licence=given).photos] == [shown, "CC BY-NC-SA 2.0"]


def test_a_photo_is_turned_upright_and_scaled_to_its_labels(tmp_path):
    (photo,), (image, _) = read_folder(write(tmp_path, 1)).photos, room(0)
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    turned = image.resize((1280, 960)).transpose(Image.Transpose.ROTATE_90).convert("L")
    turned.save(photo.file, exif=exif)
    assert (photo.open().size, photo.open().mode) == (SIZE, "RGB")
    assert np.abs(np.asarray(photo.open().convert("L"), int) - np.asarray(image.convert("L"))).mean() < 4
    turned.save(photo.file)
    with pytest.raises(InputError, match="960 by 1280 when upright"):
        photo.open()


def test_the_revision_follows_the_data_and_not_the_path(tmp_path):
    here, there = (read_folder(write(tmp_path / name, 1)).revision for name in "ab")
    room(5)[0].save(tmp_path / "a/images/0.jpg")
    write(tmp_path / "b", 1, first_image(license=None))
    assert here == there
    assert len({here, *(read_folder(str(tmp_path / name)).revision for name in "ab")}) == 3


@pytest.mark.parametrize(
    ("change", "says"),
    [
        (lambda document: document.pop("images"), "lists no images"),
        (lambda document: document.pop("categories"), "lists no categories"),
        (first_image(width="wide"), "at /images/0/width"),
        (first_image(license=1), "set options.any_licence"),
        (first_image(file_name="other.jpg"), "not in images/: 1"),
        (lambda document: document["categories"].append({"id": 0, "name": "cat"}), "two categories with the id 0"),
        (lambda document: document["images"].append(document["images"][0] | {"id": 7}), "two images that are both"),
        (adding({"image_id": 0, "category_id": 9}), "at /annotations/3: there is no category 9"),
        (adding(annotation(0, "cup", [[1, 2, 3]])), "at /annotations/3: the segmentation is malformed"),
        (adding(annotation(0, "cup", {"size": [480, 640], "counts": [5, 5]})), "run lengths do not fill"),
    ],
)
def test_a_bad_file_is_named_with_its_fault(tmp_path, change, says):
    with pytest.raises(UsageError, match=says):
        read_folder(write(tmp_path, 1, change))


def test_a_wrong_layout_and_a_cut_file_are_named(tmp_path):
    with pytest.raises(UsageError, match=r"not a folder with images/ and instances\.json"):
        read_folder(str(tmp_path))
    file = Path(write(tmp_path, 1)) / "instances.json"
    file.write_text(file.read_text()[:-20])
    with pytest.raises(UsageError, match="is not valid JSON"):
        read_folder(str(tmp_path))


def test_the_masks_of_real_photos_lie_in_their_boxes():
    if not (shared := os.environ.get("CUEFORGE_SHARED")):
        pytest.skip("CUEFORGE_SHARED is not set")
    document = json.loads((Path(shared) / "data/coco-photos/instances.json").read_text())
    sizes = {image["id"]: (image["width"], image["height"]) for image in document["images"]}
    for entry in document["annotations"]:
        left, top, width, height = entry["bbox"]
        bounds = outline_of(entry["segmentation"], sizes[entry["image_id"]]).bounds()
        assert bounds == pytest.approx((left, top, left + width, top + height), abs=1.1)
