"""A tiny folder in COCO's format: drawn rooms with a table, a cup on it, and an orange."""

import json

import numpy as np
from PIL import Image, ImageDraw

SIZE = 640, 480
LICENCES = [
    {
        "id": 3,
        "name": "Attribution-NonCommercial-ShareAlike",
        "url": "http://creativecommons.org/licenses/by-nc-sa/2.0/",
    },
    {"id": 1, "name": "Attribution-NoDerivs License", "url": "http://creativecommons.org/licenses/by-nd/2.0/"},
]
CLASSES = ["dining table", "cup", "orange", "toilet", "gnome"]
TABLE_TOP = 230


def oval(left, top, right, bottom):
    angles = np.linspace(0, 2 * np.pi, 32, endpoint=False)
    points = [
        (left + right + (right - left) * np.cos(angles)) / 2,
        (top + bottom + (bottom - top) * np.sin(angles)) / 2,
    ]
    return np.transpose(points).round(1).ravel().tolist()


def rectangle(left, top, right, bottom):
    return [left, top, right, top, right, bottom, left, bottom]


def room(number):
    """Return a picture, and its objects as polygons by class."""
    rng = np.random.default_rng(number)
    image = Image.fromarray(rng.integers(0, 200, (24, 32, 3), np.uint8)).resize(SIZE, Image.Resampling.NEAREST)
    shapes = {
        "dining table": rectangle(0, TABLE_TOP, *SIZE),
        "cup": rectangle(290, 260, 335, 320),
        "orange": oval(20, 60, 130, 170),
    }
    draw = ImageDraw.Draw(image)
    for shape, colour in zip(shapes.values(), ("#9a7a55", "#3060c0", "#f08818"), strict=True):
        draw.polygon(shape, fill=colour)
    for x in range(45, 110, 12):
        draw.line((x, 85, x - 2 * number, 145), fill="#803000", width=4)
    return image, shapes


def write(folder, photos=4, change=None):
    """Write the folder and return its path. `change` may edit the document first."""
    (folder / "images").mkdir(parents=True, exist_ok=True)
    document = {
        "licenses": LICENCES,
        "categories": [{"id": index, "name": name} for index, name in enumerate(CLASSES)],
        "images": [],
        "annotations": [],
    }
    for number in range(photos):
        image, shapes = room(number)
        image.save(folder / f"images/{number}.jpg", quality=92)
        entry = {"id": number, "file_name": f"{number}.jpg", "width": SIZE[0], "height": SIZE[1], "license": 3}
        document["images"].append(entry)
        for name, shape in shapes.items():
            document["annotations"].append(annotation(number, name, [shape]))
    if change:
        change(document)
    (folder / "instances.json").write_text(json.dumps(document))
    return str(folder)


def annotation(photo, name, segmentation, **more):
    return {"image_id": photo, "category_id": CLASSES.index(name), "segmentation": segmentation, **more}
