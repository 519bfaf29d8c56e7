"""What is known about COCO's classes: how large each is, what it stands on, and what a whole one looks like."""

import unicodedata
from typing import Literal

from pydantic import Field

from cueforge.models.backend import plain_label
from cueforge.schemas.base import Record

Surface = Literal["furniture", "ground"]


class Kind(Record):
    """The facts about a class. The defaults suit a class of which nothing is known."""

    size: float | None = Field(default=None, gt=0)
    """In centimetres: the height of an upright object, and the length of any other."""
    rests_on: Surface | None = None
    """The surface that an instance shows by standing on it. None if it may be held, hung or piled up."""
    pose: Literal["upright", "flat", "long"] = "upright"
    """A flat object lies on a surface. A long one does too, and is turned to lie across the picture."""
    aspect: tuple[float, float] = (0.25, 3)
    """The least and the most width over height of a whole instance, after a long one has been turned."""
    solidity: tuple[float, float] = (0.75, 1)
    """The least and the most of its convex hull that a whole instance fills."""


def _kind(
    size: float,
    rests_on: Surface | None,
    aspect: tuple[float, float],
    solidity: float | tuple[float, float],
    pose: Literal["upright", "flat", "long"] = "upright",
) -> Kind:
    span = solidity if isinstance(solidity, tuple) else (solidity, 1)
    return Kind(size=size, rests_on=rests_on, pose=pose, aspect=aspect, solidity=span)


KINDS = {
    "apple": _kind(8, None, (0.8, 1.7), 0.9),
    "backpack": _kind(45, None, (0.6, 1.5), 0.88),
    "banana": _kind(19, None, (2.1, 4.2), 0.55, "long"),
    "baseball-bat": _kind(80, None, (6, 22), 0.7, "long"),
    "baseball-glove": _kind(28, None, (0.7, 1.4), 0.88),
    "bear": _kind(100, "ground", (0.65, 2), 0.8),
    "bench": _kind(85, "ground", (1.1, 2.6), (0.5, 0.92)),
    "bicycle": _kind(105, "ground", (1.2, 2), 0.65),
    "bird": _kind(25, None, (0.8, 2), (0.6, 0.88)),
    "boat": _kind(200, None, (1.2, 5), 0.7),
    "book": _kind(24, None, (1.1, 2.4), 0.93, "flat"),
    "bottle": _kind(23, "furniture", (0.2, 0.45), 0.86),
    "bowl": _kind(18, "furniture", (1.2, 2.6), 0.95, "flat"),
    "broccoli": _kind(8, None, (0.8, 1.5), 0.78, "flat"),
    "bus": _kind(310, "ground", (1, 3.2), 0.9),
    "cake": _kind(18, "furniture", (0.8, 2), 0.92, "flat"),
    "car": _kind(150, "ground", (1.1, 3), 0.9),
    "carrot": _kind(15, None, (2.6, 10), 0.62, "long"),
    "cat": _kind(30, None, (0.45, 1.9), 0.78),
    "cell-phone": _kind(13, "furniture", (1.6, 3.2), 0.93, "long"),
    "chair": _kind(88, "ground", (0.45, 0.95), (0.4, 0.85)),
    "clock": _kind(25, None, (0.75, 1.2), 0.95),
    "couch": _kind(88, "ground", (1.2, 3), 0.85),
    "cow": _kind(140, "ground", (1.1, 2), (0.6, 0.9)),
    "cup": _kind(11, "furniture", (0.55, 1.4), 0.88),
    "dog": _kind(50, "ground", (0.5, 2.8), (0.65, 0.9)),
    "donut": _kind(10, None, (1, 2), 0.94, "flat"),
    "elephant": _kind(270, "ground", (0.7, 1.7), (0.65, 0.9)),
    "fire-hydrant": _kind(75, "ground", (0.38, 0.7), 0.75),
    "fork": _kind(19, "furniture", (4.5, 12), 0.45, "long"),
    "frisbee": _kind(26, None, (1, 3), 0.96, "flat"),
    "giraffe": _kind(470, "ground", (0.45, 1.1), (0.3, 0.62)),
    "hair-drier": _kind(24, None, (0.7, 1.5), (0.5, 0.85), "flat"),
    "handbag": _kind(32, None, (0.6, 1.6), 0.8),
    "horse": _kind(180, "ground", (0.95, 1.7), (0.5, 0.82)),
    "hot-dog": _kind(18, "furniture", (1.7, 3.6), 0.9, "long"),
    "keyboard": _kind(42, "furniture", (1.8, 4.5), 0.93, "flat"),
    "kite": _kind(90, None, (0.8, 2.5), 0.8, "flat"),
    "knife": _kind(22, None, (5, 14), 0.72, "long"),
    "laptop": _kind(25, "furniture", (0.85, 1.7), (0.72, 0.95)),
    "microwave": _kind(30, None, (1.2, 2), 0.95),
    "motorcycle": _kind(115, "ground", (1, 2), 0.6),
    "mouse": _kind(10, "furniture", (1.1, 2.2), 0.95, "flat"),
    "orange": _kind(8, None, (0.85, 1.2), 0.97),
    "oven": _kind(92, "ground", (0.5, 0.95), 0.9),
    "parking-meter": _kind(45, None, (0.15, 0.5), 0.6),
    "person": _kind(168, "ground", (0.2, 0.48), (0.6, 0.9)),
    "pizza": _kind(30, "furniture", (1.2, 3), 0.94, "flat"),
    "potted-plant": _kind(45, None, (0.5, 1.1), (0.65, 0.92)),
    "refrigerator": _kind(175, "ground", (0.3, 0.6), 0.92),
    "remote": _kind(18, None, (2.5, 5.5), 0.92, "long"),
    "sandwich": _kind(15, "furniture", (1.1, 2.2), 0.86, "flat"),
    "scissors": _kind(19, None, (1.6, 3.6), (0.4, 0.8), "long"),
    "sheep": _kind(85, "ground", (1.15, 1.9), (0.7, 0.9)),
    "skateboard": _kind(80, None, (2.5, 5), 0.72, "long"),
    "skis": _kind(165, None, (4, 20), 0.5, "long"),
    "snowboard": _kind(150, None, (3, 7), 0.88, "long"),
    "spoon": _kind(17, "furniture", (3, 8), (0.45, 0.85), "long"),
    "sports-ball": _kind(20, None, (0.9, 1.1), 0.96),
    "suitcase": _kind(62, "ground", (0.45, 1.5), 0.9),
    "surfboard": _kind(200, None, (2.8, 6), 0.93, "long"),
    "teddy-bear": _kind(30, None, (0.65, 1.15), (0.78, 0.94)),
    "tennis-racket": _kind(68, None, (2, 3.6), (0.6, 0.88), "long"),
    "tie": _kind(50, None, (3.5, 9), 0.8, "long"),
    "toaster": _kind(19, "furniture", (1, 1.8), 0.94),
    "toilet": _kind(75, "ground", (0.45, 0.9), 0.8),
    "toothbrush": _kind(19, None, (5, 16), 0.55, "long"),
    "train": _kind(400, None, (1, 4), 0.9),
    "truck": _kind(230, "ground", (1.1, 2.8), 0.88),
    "tv": _kind(38, None, (1, 1.9), 0.93),
    "umbrella": _kind(60, None, (1, 2.6), 0.6),
    "vase": _kind(22, "furniture", (0.3, 0.95), 0.8),
    "wine-glass": _kind(19, "furniture", (0.3, 0.55), (0.55, 0.88)),
    "zebra": _kind(145, "ground", (1, 1.8), (0.58, 0.85)),
}
PETS = frozenset({"cat", "dog"})
TOPS = frozenset({"dining-table", "desk", "table", "coffee-table", "kitchen-table", "bed"})
"""The classes whose mask is a surface for things that rest on furniture."""
HOLDERS = TOPS | {"bench", "bowl", "chair", "couch", "oven", "plate", "sink", "toilet", "tray"}
"""The classes that are behind or beneath what they touch, and so do not hide it."""
SETTINGS = tuple(
    frozenset(names.split())
    for names in (
        "toilet toothbrush hair-drier",
        "bed",
        "keyboard mouse",
        "airplane",
        "train",
        "boat surfboard",
        "skis snowboard",
        "elephant giraffe zebra bear",
        "car bus truck traffic-light stop-sign parking-meter fire-hydrant motorcycle",
    )
)
"""Groups of classes that give a setting away. A photograph with a toilet is no kitchen, though it has a sink."""

# The names that LVIS and Pascal VOC have for COCO's classes.
_SYNONYMS = {
    "aeroplane": "airplane",
    "ball": "sports-ball",
    "bus-vehicle": "bus",
    "car-automobile": "car",
    "cellular-telephone": "cell-phone",
    "computer-keyboard": "keyboard",
    "diningtable": "dining-table",
    "doughnut": "donut",
    "fireplug": "fire-hydrant",
    "hair-dryer": "hair-drier",
    "laptop-computer": "laptop",
    "microwave-oven": "microwave",
    "motorbike": "motorcycle",
    "mouse-computer-equipment": "mouse",
    "mug": "cup",
    "necktie": "tie",
    "orange-fruit": "orange",
    "pottedplant": "potted-plant",
    "remote-control": "remote",
    "ski": "skis",
    "sofa": "couch",
    "television-set": "tv",
    "train-railroad-vehicle": "train",
    "tvmonitor": "tv",
    "wineglass": "wine-glass",
}


def class_of(name: str) -> str:
    """Return the plain label for a class name, which is COCO's if the name is a synonym."""
    return _SYNONYMS.get(label := plain_label(unicodedata.normalize("NFC", name)), label)


def with_synonyms(labels: frozenset[str]) -> frozenset[str]:
    return labels | {synonym for synonym, label in _SYNONYMS.items() if label in labels}
