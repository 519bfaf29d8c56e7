"""Framing a photograph, so that a spot of the requested size falls on a free surface at a plausible scale."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from scipy import ndimage

from cueforge.models.common.edits import as_box, spot_at
from cueforge.models.photographs.classes import HOLDERS, PETS
from cueforge.models.photographs.coco import Instance, Photo
from cueforge.models.photographs.masks import Floats, Mask, Rect
from cueforge.models.photographs.surfaces import FreeSurface, Grid
from cueforge.models.protocols import Space
from cueforge.schemas.records.gold import Box

SIZE = WIDTH, HEIGHT = 576, 432
"""The size of every scene."""
LEAST_HEIGHT = 225
"""The height of the smallest frame, in a photograph's pixels. A smaller one would be too blurred."""
BULKY = 30
"""The size, in centimetres, from which a thing is as ordinary on the floor as on furniture."""
# The least and the most that a pasted thing may be of its real size. Small things come in more sizes.
_SMALL_SCALES, _BULKY_SCALES = (0.66, 1.2), (0.85, 1.4)
_ALIVE = PETS | {"person"}
_TRIES = 4000
# A thing that crowds a plate still looks right, but one at the edge of the free ground may well be on a wall.
_LEAST_MERIT = {"furniture": 0.12, "ground": 0.25}
_LEAST_PLAIN_MERIT = 0.25
_STRONG_EDGE = 0.09
_LEAST_FREE = 0.72  # of the patch that a thing stands on
_MOST_COVERED = 0.08  # of the lower part of a spot, by labelled things
_MOST_CROSSED = 0.3  # of the lower part of a spot, by the edges of things that have no label
_HIGHEST_FOOT = 0.6  # of the way down a frame
_MOST_PEOPLE = 0.42  # of a frame


@dataclass(frozen=True)
class Wish:
    """What a frame must and must not show."""

    markers: frozenset[str]
    """The classes that mark the place. At least one must be seen."""
    without: frozenset[str]
    subject: Instance | None = None


@dataclass(frozen=True)
class Frame:
    photo: Photo
    window: Rect
    merit: float
    spot: Box | None = None

    def render(self) -> Image.Image:
        return self.photo.open().resize(SIZE, Image.Resampling.LANCZOS, self.window)

    def box_of(self, instance: Instance) -> Box:
        left, top, right, _ = self.window
        x0, y0, x1, y1 = np.rint(np.subtract(instance.box, (left, top) * 2) * WIDTH / (right - left)).tolist()
        return as_box((x0, y0, x1, y1), SIZE)


def tallest_frame(photo: Photo) -> float:
    return min(photo.size[1], photo.size[0] * HEIGHT / WIDTH)


def _means(values: Mask | Floats, rects: Floats) -> Floats:
    """Return the mean of the cells in each rectangle. `rects` has rows for the left, top, right and bottom."""
    sums = np.pad(values.cumsum(axis=0, dtype=float).cumsum(axis=1), ((1, 0), (1, 0)))
    left, top, right, bottom = rects
    corners = ((bottom, right), (top, left), (top, right), (bottom, left))
    a, b, c, d = (ndimage.map_coordinates(sums, corner, order=1, mode="nearest") for corner in corners)
    return np.asarray((a + b - c - d) / ((right - left) * (bottom - top)))


def _shown(instance: Instance, windows: Floats) -> Floats:
    """Return how much of an instance's box is in each window."""
    box = np.array(instance.box)[:, None]
    sides = (np.minimum(box[2:], windows[2:]) - np.maximum(box[:2], windows[:2])).clip(0)
    return np.asarray(sides.prod(axis=0) / (instance.width * instance.height))


def _merits(photo: Photo, grid: Grid, wish: Wish, windows: Floats) -> Floats:
    """Return how good a snapshot each window makes, or 0 if it goes against the wish."""
    left, top, right, bottom = windows
    area, cells = (right - left) * (bottom - top), windows / grid.cell
    allowed = (left >= 0) & (top >= 0) & (right <= photo.size[0]) & (bottom <= photo.size[1])
    merits, marked = np.minimum(1, (bottom - top) / (0.9 * HEIGHT)), np.zeros_like(allowed)
    for one in photo.instances:
        shown = _shown(one, windows)
        taken = shown * one.width * one.height / area
        if one.label in wish.without:
            allowed &= shown == 0
        if one.label in wish.markers:
            marked |= ((shown > 0.6) & (taken > 0.012)) | (taken > 0.12)
        if one.label == "person" and not one.crowd:
            headless = (top > one.box[1]) & (taken > 0.01)
            merits = merits * np.where(headless, 0.65, 1) * (1 - taken)
        if one is wish.subject:
            middle = (one.box[0] + one.box[2]) / 2
            allowed &= (shown > 0.9) & (taken > 0.04) & (np.abs((middle - left) / (right - left) - 0.5) < 0.22)
    people = grid.union([one for one in photo.instances if one.label == "person"])
    allowed &= marked & (_means(people, cells) < _MOST_PEOPLE)
    interest = np.minimum(1, _means(grid.edges > 0.06, cells) / 0.25)
    return np.asarray(allowed * merits * interest * np.minimum(1, _means(grid.lightness, cells) / 0.27))


def _best(merits: Floats, least: float, rng: np.random.Generator) -> NDArray[np.intp]:
    """Return the indexes of the frames that are good enough, in a random order that favours the best."""
    order = np.argsort(-(merits**8) / rng.exponential(size=len(merits)), kind="stable")
    return np.asarray(order[merits[order] >= least])


def plain_frame(photo: Photo, grid: Grid, wish: Wish, rng: np.random.Generator) -> Frame | None:
    """Return a frame that needs no spot, or None if there is none."""
    zoom, across, down = np.random.default_rng(0).random((3, _TRIES // 20))
    height = tallest_frame(photo) * (1 - 0.3 * zoom)
    width = height * WIDTH / HEIGHT
    left, top = across * (photo.size[0] - width), down * (photo.size[1] - height)
    windows = np.array([left, top, left + width, top + height])
    merits = _merits(photo, grid, wish, windows) * (height >= LEAST_HEIGHT)
    best = _best(merits, _LEAST_PLAIN_MERIT, rng)
    return Frame(photo, tuple(windows[:, best[0]].tolist()), float(merits[best[0]])) if len(best) else None


def _footing(photo: Photo, grid: Grid, surface: FreeSurface, wish: Wish, spots: Floats) -> Floats:
    """Return how well a thing would stand in each spot, or 0 if it would float, or cover what it should not."""
    left, top, right, bottom = cells = spots / grid.cell
    side = right - left
    free = _means(surface.free, np.array([left + 0.1 * side, bottom - 0.24 * side, right - 0.1 * side, bottom]))
    deep = _means(surface.free, np.array([left, top + 0.4 * side, right, bottom]))
    if surface.kind == "ground":  # things are left by a wall or a kerb, not in the middle of a road
        deep *= 1 - 0.8 * _means(surface.free, np.array([left, top - 0.2 * side, right, top + 0.5 * side]))
    else:  # nor at the very edge of a table
        deep *= 0.3 + 0.7 * _means(surface.free, np.array([left, bottom - 0.05 * side, right, bottom + 0.2 * side]))
    things = [one for one in photo.instances if one.label not in HOLDERS]
    precious = [one for one in things if one.label in _ALIVE or one is wish.subject]
    allowed = (free >= _LEAST_FREE) & (_means(grid.union(precious), cells) < 0.04)
    allowed &= _means(grid.union(things), np.array([left, top + 0.4 * side, right, bottom])) < _MOST_COVERED
    beneath = np.array([left - 0.2 * side, bottom - 0.3 * side, right + 0.2 * side, bottom + 0.2 * side])
    allowed &= _means(grid.upright_lines, beneath) < 0.02
    for one in photo.instances:
        if one.label not in HOLDERS or one.label in ("chair", "bench"):
            in_front = one.box[3] > spots[3] - 0.1 * (spots[3] - spots[1])
            in_front &= allowed & (_shown(one, spots) > 0)
            if in_front.any():
                allowed[in_front] = _means(grid.masks[one], cells[:, in_front]) < 0.02
    crossed = _means(grid.edges > _STRONG_EDGE, np.array([left, bottom - 0.45 * side, right, bottom]))
    allowed &= crossed < _MOST_CROSSED
    lit = np.minimum(1, _means(grid.lightness, cells) / 0.3)
    return np.asarray(
        allowed
        * (lit > 0.4)
        * lit
        * free**3
        * (deep * (1 - crossed) ** 3) ** 0.5
        * (1 - _means(grid.union(things), cells))
    )


def _scales(space: Space) -> tuple[float, float]:
    return _BULKY_SCALES if (space.size or 0) >= BULKY else _SMALL_SCALES


def _placed(photo: Photo, surface: FreeSurface, cell: float, space: Space) -> tuple[Floats, Floats, Floats]:
    """Return many windows, the spots in them, and each spot's size relative to the real thing's.

    They are the same for every request, so whether a photograph fits does not depend on the seed.
    """
    rng = np.random.default_rng(0)
    rows, columns = rng.choice(np.argwhere(surface.free), _TRIES).T
    x, foot = (columns + rng.random(_TRIES)) * cell, (rows + rng.random(_TRIES)) * cell
    natural = surface.scale[rows, columns] * (space.size or 0) / 0.9
    height = np.minimum(natural * rng.uniform(*_scales(space), _TRIES) / space.share, tallest_frame(photo) - 0.01)
    width, side = height * WIDTH / HEIGHT, height * space.share
    inset = rng.uniform(0.52 * side, np.maximum(0.52 * side, 0.24 * width))
    across = (
        width * rng.uniform(0.38, 0.62, _TRIES)
        if space.central
        else np.where(rng.random(_TRIES) < 0.5, inset, width - inset)
    )
    left = (x - across).clip(0, photo.size[0] - width)
    top = (foot - height * rng.uniform(_HIGHEST_FOOT, 0.99, _TRIES)).clip(0, photo.size[1] - height)
    windows = np.array([left, top, left + width, top + height])
    return windows, np.array([x - side / 2, foot - side, x + side / 2, foot]), side / natural


def _is_where_asked(spot: Box, space: Space) -> bool:
    across, down = abs(spot.left + spot.right - 1) / 2, abs(spot.top + spot.bottom - 1) / 2
    return across < 0.2 and down < 0.3 if space.central else max(across, down) >= 0.25


def frame_with_spot(
    photo: Photo, grid: Grid, surface: FreeSurface, wish: Wish, space: Space, rng: np.random.Generator
) -> Frame | None:
    """Return a frame that leaves this space, or None if there is none."""
    if not surface.free.any():
        return None
    windows, spots, scales = _placed(photo, surface, grid.cell, space)
    inside = (spots[:2] >= windows[:2]).all(axis=0) & (spots[2:] <= windows[2:]).all(axis=0)
    inside &= spots[3] > windows[1] + _HIGHEST_FOOT * (windows[3] - windows[1])
    inside &= spots[3] > photo.size[1] / 2
    kept = np.flatnonzero(inside & (windows[3] - windows[1] >= LEAST_HEIGHT) & (scales >= _scales(space)[0]))
    if (space.size or 0) < BULKY:  # nobody stands a glass or a bottle on a bed
        beds = grid.union([one for one in photo.instances if one.label == "bed"])
        kept = kept[_means(beds, spots[:, kept] / grid.cell) < 0.3]
    windows, spots, scales = windows[:, kept], spots[:, kept], scales[kept]
    merits = _footing(photo, grid, surface, wish, spots) * (1 - 2 * np.log(scales) ** 2)
    if not space.central:  # a side is more of a rim than the middle of the lower edge is
        off_centre = np.abs(spots[0] + spots[2] - windows[0] - windows[2]) / (windows[2] - windows[0])
        merits *= np.where(off_centre > 0.5, 1, 0.9)
    if not (good := merits >= _LEAST_MERIT[surface.kind]).any():
        return None
    merits[good] *= _merits(photo, grid, wish, windows[:, good])
    for at in _best(merits, _LEAST_MERIT[surface.kind], rng):
        (left, top, right, bottom), zoom = windows[:, at].tolist(), WIDTH / (windows[2, at] - windows[0, at])
        centre, foot = (spots[0, at] + spots[2, at]) / 2 - left, spots[3, at] - top
        if _is_where_asked(spot := spot_at(centre * zoom, foot * zoom, space, SIZE), space):
            return Frame(photo, (left, top, right, bottom), float(merits[at]), spot)
    return None
