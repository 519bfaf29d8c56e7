"""Choosing the instances that are whole and clear enough to paste, and cutting them out along their masks."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from PIL import Image
from scipy import ndimage
from scipy.spatial import ConvexHull

from cueforge.models.photographs.classes import HOLDERS, Kind
from cueforge.models.photographs.coco import Instance, Photo
from cueforge.models.photographs.light import Light, blurred, light_of, luma, pixels_of
from cueforge.models.photographs.masks import Floats, Mask, Polygons, Rect

_POOL = 10  # cut-outs of a class
_EXAMINED = 80  # instances of a class, the largest first
_LEAST_SIDE = 56  # pixels
_AMPLE_SIDE = 130
_MOST_HIDDEN = 0.4  # of the outline
_NEAR_BEST = 0.7  # a cut-out is kept if it has this much of the merit of its class's best
_LARGE = 140  # centimetres; such a thing stands on legs or wheels, of which the nearest looks lowest
_SLENDER = 0.6  # width over height
_SHAPE_SIDE, _CUT_SIDE, _MARGIN = 96, 320, 0.08


@dataclass(frozen=True)
class Cutout:
    photo: Photo
    instance: Instance
    kind: Kind
    turn: float
    """The angle, anticlockwise in degrees, that lays a long object across the picture, or stands a slender one up."""
    merit: float
    light: Light
    """The light of its photograph."""


def _window(instance: Instance, side: int) -> tuple[Rect, tuple[int, int]]:
    """Return the instance's box with a margin, and the size at which the instance's longer side is `side`."""
    longer = max(instance.width, instance.height)
    (left, top, right, bottom), margin = instance.box, _MARGIN * longer
    width, height = (round((length + 2 * margin) * side / longer) for length in (instance.width, instance.height))
    return (left - margin, top - margin, right + margin, bottom + margin), (width, height)


def _resampled(image: Image.Image, window: Rect, size: tuple[int, int]) -> Floats:
    left, top, right, bottom = window
    x, y = math.floor(left), math.floor(top)
    piece = image.crop((x, y, math.ceil(right), math.ceil(bottom)))
    return pixels_of(piece.resize(size, Image.Resampling.LANCZOS, (left - x, top - y, right - x, bottom - y)))


def _hidden_share(photo: Photo, instance: Instance, mask: Mask, hull: Mask, window: Rect) -> float:
    """Return how much of an instance's outline seems hidden, or 1 if it holds another class, as a bowl holds fruit.

    An object in front leaves a dent in the outline. Where the outline bulges, a neighbour is more likely behind.
    """
    rim, others = ndimage.binary_dilation(mask, iterations=3) & ~mask, np.zeros_like(mask)
    held = np.zeros_like(mask)
    for other in photo.instances:
        left, top, right, bottom = other.box
        near = left < window[2] and right > window[0] and top < window[3] and bottom > window[1]
        if other is instance or not (near and other.outline) or other.label in HOLDERS or other.crowd:
            continue
        theirs = other.outline.draw(window, (mask.shape[1], mask.shape[0]))
        shared = (theirs & mask).sum()
        if (instance.label, other.label) == ("laptop", "keyboard"):
            continue
        if other.label != instance.label and 0.6 * theirs.sum() < shared < 0.9 * mask.sum():
            held |= theirs
        stands_behind = bottom < instance.box[3] - 0.25 * instance.height and other.label != "person"
        if shared < 0.7 * mask.sum() and not stands_behind:
            others |= theirs
    return 1 if held[mask].mean() > 0.08 else float((others * np.where(hull, 1.2, 0.3))[rim].mean())


def _would_topple(points: Floats) -> bool:
    """Return whether a shape's weight is not above its base, as when it is tilted or its foot is hidden."""
    x, y = points.T
    base = x[y > y.max() - 0.12 * np.ptp(y)]
    margin = 0.08 * np.ptp(x)
    return not base.min() + margin < x.mean() < base.max() - margin


def _shape(photo: Photo, instance: Instance, kind: Kind) -> tuple[float, float] | None:
    """Return the merit of an instance's mask and the angle to turn it by, or None if it is not whole."""
    assert instance.outline
    window, size = _window(instance, _SHAPE_SIDE)
    mask = instance.outline.draw(window, size)
    points = np.argwhere(mask)[:, ::-1].astype(float)
    if len(points) < 2 * _SHAPE_SIDE or ndimage.label(mask, np.ones((3, 3)))[1] > 1:
        return None
    corners = np.argwhere(ndimage.binary_dilation(mask) & ~mask)[:, ::-1]
    around = Polygons((corners[ConvexHull(corners).vertices] + 0.5,)).draw((0, 0, *size), size)
    hull, turn = mask | ndimage.binary_erosion(around), 0.0
    if kind.pose == "long":
        axes = np.linalg.eigh(np.cov(points.T))[1][:, ::-1]
        turn, points = (math.degrees(math.atan2(axes[1, 0], axes[0, 0])) + 90) % 180 - 90, points @ axes
    elif kind.pose == "upright" and kind.aspect[1] < _SLENDER:
        x, y = np.linalg.eigh(np.cov(points.T))[1][:, -1]
        turn = math.degrees(math.atan2(y, x)) % 180 - 90
    width, height = np.ptp(points, axis=0) + 1
    solidity, hidden = len(points) / hull.sum(), _hidden_share(photo, instance, mask, hull, window)
    least, most = kind.solidity
    if not (kind.aspect[0] <= width / height <= kind.aspect[1] and least <= solidity <= most):
        return None
    head_on = kind.pose == "flat" and len(points) > 0.9 * width * height  # it would seem to stand on its edge
    on_one_foot = kind.pose == "upright" and (kind.size or 0) < _LARGE
    if hidden > _MOST_HIDDEN or head_on or (on_one_foot and _would_topple(points)):
        return None
    clicks = len(instance.outline.parts[0]) if isinstance(instance.outline, Polygons) else math.inf
    resolution = min(1, max(instance.width, instance.height) / _AMPLE_SIDE)
    return resolution * (1 - hidden) * min(1, clicks / 20) ** 0.3, turn


def _clarity(image: Image.Image, instance: Instance) -> float:
    """Return, from 0 to 1, how well lit and detailed an instance is."""
    assert instance.outline
    window, size = _window(instance, _SHAPE_SIDE)
    rgb, mask = _resampled(image, window, size), instance.outline.draw(window, size)
    grey = (luma(rgb) + rgb.max(axis=2)) / 2  # so that a deep red does not count as dark
    inner = ndimage.binary_erosion(mask, iterations=2)
    inner = inner if inner.any() else mask
    dark, bright = np.percentile(grey[inner], (5, 90))
    detail = np.abs(grey - blurred(grey, 2))[inner].mean()
    return float(min(1, bright / 0.45) * min(1, (bright - dark) / 0.3) ** 0.5 * min(1, detail / 0.03) ** 0.4)


def _whole(found: Sequence[tuple[Photo, Instance]], kind: Kind) -> Iterator[tuple[float, float, Photo, Instance]]:
    for photo, instance in sorted(found, key=lambda one: -min(one[1].width * one[1].height, 300**2))[:_EXAMINED]:
        if shape := _shape(photo, instance, kind):
            yield *shape, photo, instance


def choose_cutouts(
    photos: Sequence[Photo], kinds: Mapping[str, Kind], decode: Callable[[Photo], Image.Image | None]
) -> dict[str, list[Cutout]]:
    """Return the best few cut-outs of each class that has any. Only their photographs are decoded."""
    found = defaultdict(list)
    for photo in photos:
        for instance in photo.instances:
            kind, large = kinds.get(instance.label, _UNKNOWN), max(instance.width, instance.height) >= _LEAST_SIDE
            in_shape = kind.pose == "long" or kind.aspect[0] <= instance.width / instance.height <= kind.aspect[1]
            if instance.outline and not instance.crowd and large and in_shape and photo.holds_whole(instance):
                found[instance.label].append((photo, instance))
    found.pop("person", None)  # a stranger is never made into somebody's friend
    pools = {}
    for label, instances in found.items():
        kind, pool = kinds.get(label, _UNKNOWN), []
        for merit, turn, photo, instance in sorted(_whole(instances, kind), key=lambda one: -one[0])[: 2 * _POOL]:
            if (image := decode(photo)) and (light := light_of(image)).is_natural:
                pool.append(Cutout(photo, instance, kind, turn, merit * _clarity(image, instance), light))
        pool.sort(key=lambda cutout: -cutout.merit)
        if kept := [one for one in pool[:_POOL] if one.merit >= max(0.3, _NEAR_BEST * pool[0].merit)]:
            pools[label] = kept
    return pools


_UNKNOWN = Kind()


def _spread(rgb: Floats, known: Mask, sigma: float) -> Floats:
    """Return, for each pixel, the mean colour of the known pixels near it."""
    weights = known[..., None].astype(np.float32)
    return np.asarray((blurred(rgb * weights, sigma) + 1e-5 * rgb) / (blurred(weights, sigma) + 1e-5))


def cut(cutout: Cutout) -> Image.Image:
    """Return the object in RGBA. Its outline is rounded, and cleared of the background that a loose mask takes in."""
    assert cutout.instance.outline
    window, size = _window(cutout.instance, _CUT_SIDE)
    rgb, mask = _resampled(cutout.photo.open(), window, size), cutout.instance.outline.draw(window, size)
    thickness = ndimage.distance_transform_edt(mask).max()
    mask = blurred(mask.astype(np.float32), min(5, thickness / 6)) > 0.5
    depth, band = ndimage.distance_transform_edt(mask), min(9, thickness / 3)
    inside, outside = _spread(rgb, depth > band, 7), _spread(rgb, ~ndimage.binary_dilation(mask, iterations=2), 7)
    contrast = ((inside - outside) ** 2).sum(axis=2)
    like_inside = ((rgb - outside) * (inside - outside)).sum(axis=2) / (contrast + 1e-4)
    background = (depth <= band) & (contrast > 0.03) & (like_inside < 0.45)
    mask = blurred((mask & ~background).astype(np.float32), min(2.5, thickness / 8)) > 0.58
    core = ndimage.binary_erosion(mask, iterations=2)
    colours = np.where(core[..., None], rgb, _spread(rgb, core, 2))
    alpha = blurred(mask.astype(np.float32), 0.8)
    return Image.fromarray((np.dstack([colours, alpha]).clip(0, 1) * 255).round().astype(np.uint8))
