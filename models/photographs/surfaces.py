"""Finding the free surfaces in a photograph, and their scale, from the labelled objects that stand on them."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from PIL import Image
from scipy import ndimage

from cueforge.models.photographs.classes import HOLDERS, PETS, TOPS, Kind, Surface
from cueforge.models.photographs.coco import Instance, Photo
from cueforge.models.photographs.light import blurred, luma, pixels_of
from cueforge.models.photographs.masks import Floats, Mask, Polygons

_CELLS = 160  # along a photograph's longer side
_LEAST_ANCHOR = 0.04  # of a photograph's longer side
# How far above each surface a camera usually is, in centimetres. It sets how fast things grow towards the viewer.
_CAMERA_HEIGHT = {"furniture": 70, "ground": 170}
# How far a surface is trusted to extend behind, before and beside an object that stands on it, in centimetres.
_REACH = {"furniture": (6, 14, 32), "ground": (40, 2500, 800)}
_SAME_COLOUR, _EDGE = 0.1, 0.065
_NEAR_VIEW = 230  # centimetres across a photograph
_ON_DESKS = ("laptop", "keyboard", "mouse")
_BED_WIDTH = 190  # centimetres, as it is usually seen
_BLANK = 0.985  # the lightness of a white border, or of a glare in which a thing would seem to float
_APRON = 4  # cells
_SLOPE_CAP = 0.04


@dataclass(frozen=True, eq=False)
class Grid:
    """A photograph and its labels at a low resolution."""

    cell: float
    """The side of a cell, in the photograph's pixels."""
    lightness: Floats
    colours: Floats
    """Lightness and two axes of hue, scaled so that shade matters less than a change of material."""
    edges: Floats
    upright_lines: Floats
    """How much more the lightness changes across than down. It is high on doors and walls, and negative on floors."""
    masks: Mapping[Instance, Mask]

    def union(self, instances: list[Instance]) -> Mask:
        return np.asarray(np.any([np.zeros(self.edges.shape, bool), *(self.masks[one] for one in instances)], axis=0))


@dataclass(frozen=True)
class FreeSurface:
    kind: Surface
    free: Mask
    scale: Floats
    """For each cell, the pixels that a centimetre takes up there."""


def grid_of(photo: Photo, image: Image.Image) -> Grid:
    cell = max(photo.size) / _CELLS
    width, height = (max(2, round(side / cell)) for side in photo.size)
    rgb = pixels_of(image.resize((width, height), Image.Resampling.BOX))
    grey = luma(rgb)
    hue = np.dstack([rgb[..., 0] - rgb[..., 1], rgb[..., 2] - rgb[..., 1]]) / (grey[..., None] + 0.25)
    colours = np.dstack([0.3 * np.log(grey + 0.08), 0.6 * hue])
    edges = 2 * np.sqrt(np.square(np.gradient(blurred(colours, 0.6), axis=(0, 1))).sum(axis=(0, 3)))
    fine = blurred(luma(pixels_of(image.resize((3 * width, 3 * height), Image.Resampling.BOX))), 0.8)
    down, across = (
        np.abs(slope).clip(0, _SLOPE_CAP).reshape(height, 3, width, 3).mean(axis=(1, 3)) for slope in np.gradient(fine)
    )
    masks = {}
    for one in photo.instances:
        left, top, right, bottom = one.box
        outline = one.outline or Polygons((np.array([(left, top), (right, top), (right, bottom), (left, bottom)]),))
        masks[one] = outline.draw((0, 0, *photo.size), (width, height))
    return Grid(cell, grey, blurred(colours, 0.7), edges, (across - down) / (across + down + 0.004), masks)


def _is_on(one: Instance, holder: Instance) -> bool:
    (left, _, right, foot), box = one.box, holder.box
    return one is not holder and box[0] < (left + right) / 2 < box[2] and box[1] < foot < box[3]


def _rests_on(photo: Photo, one: Instance, kind: Kind) -> Surface | None:
    """Return the surface that an object shows: its class's usual one, unless the labels say otherwise."""
    beneath = {holder.label for holder in photo.instances if _is_on(one, holder)}
    if one.label in PETS and beneath & HOLDERS:
        return None
    if kind.pose == "long" and one.height > one.width and not beneath & TOPS:  # it is in a jar, or in a hand
        return None
    return kind.rests_on or ("furniture" if "bed" in beneath else None)


def anchors_in(photo: Photo, kinds: Mapping[str, Kind], surface: Surface) -> dict[Instance, float]:
    """Return the whole objects that stand on this surface, each with its pixels per centimetre."""
    anchors = {}
    for one in photo.instances:
        kind = kinds.get(one.label)
        if not (kind and kind.size) or one.crowd or _rests_on(photo, one, kind) != surface:
            continue
        length = {"upright": one.height, "flat": one.width, "long": np.hypot(one.width, one.height)}[kind.pose]
        in_shape = kind.pose == "long" or 0.9 * kind.aspect[0] <= one.width / one.height <= 1.2 * kind.aspect[1]
        shows_its_height = kind.pose == "upright" and one.box[1] > 2 and one.box[3] < photo.size[1] - 4
        shows_its_height &= one.width < 0.85 * photo.size[0]
        if in_shape and (shows_its_height or photo.holds_whole(one)) and length >= _LEAST_ANCHOR * max(photo.size):
            anchors[one] = float(length / kind.size)
    for bed in (one for one in photo.instances if one.label == "bed" and surface == "furniture"):
        if bed.height < 0.8 * photo.size[1] and not any(_is_on(one, bed) for one in anchors):
            anchors[bed] = bed.width / _BED_WIDTH
    return anchors


def _alike(grid: Grid, sample: Mask, within: Mask) -> Mask:
    """Return the smooth cells that have the sample's main colour, and are joined to it by such cells."""
    smooth = within & (grid.edges < _EDGE)
    colours = grid.colours[sample & smooth]
    if len(colours) < max(4, 0.25 * sample.sum()):
        return np.zeros_like(sample)
    few = colours[:: len(colours) // 200 + 1]
    main = few[(np.linalg.norm(few[:, None] - few, axis=2) < _SAME_COLOUR / 2).sum(axis=1).argmax()]
    alike = smooth & (np.linalg.norm(grid.colours - main, axis=2) < _SAME_COLOUR)
    return np.asarray(ndimage.binary_propagation(sample & alike, mask=alike))


def _scale(grid: Grid, anchors: Mapping[Instance, float], surface: Surface) -> Floats:
    """Return the scale in each cell: each anchor's, corrected for depth, averaged with more weight on the nearest."""
    y, x = (np.indices(grid.edges.shape) + 0.5) * grid.cell
    total, weights = np.zeros_like(x), np.zeros_like(x)
    for anchor, scale in anchors.items():
        left, _, right, foot = anchor.box
        weight = max(anchor.width, anchor.height) / (((x - (left + right) / 2) / 3) ** 2 + (y - foot) ** 2 + 1600)
        total += weight * np.log(np.maximum(scale + (y - foot) / _CAMERA_HEIGHT[surface], scale / 4))
        weights += weight
    return np.asarray(np.exp(total / weights))


def _around(grid: Grid, anchor: Instance, scale: float, surface: Surface, bare: Mask) -> Mask:
    """Return the bare surface around an anchor's foot."""
    y, x = (np.indices(bare.shape) + 0.5) * grid.cell
    left, _, right, foot = anchor.box
    behind, before, beside = (reach * scale for reach in _REACH[surface])
    depth = max(3 * grid.cell, 0.1 * anchor.height)
    base = grid.masks[anchor] & (y > foot - depth)
    beneath = ndimage.binary_dilation(base, iterations=round(depth / grid.cell) + 1) & (y > foot)
    has_no_feet = anchor.label == "person" and base.sum() > 0.5 * depth * anchor.width / grid.cell**2
    if has_no_feet or not beneath.any() or bare[beneath].mean() < 0.45:
        return np.zeros_like(bare)
    back = foot - min(behind, 0.3 * anchor.height)
    reach = (y > back) & (y < foot + before) & (x > left - beside) & (x < right + beside)
    found = _alike(grid, beneath & bare, reach & bare)
    # A surface goes on beside what stands on it. The front of a shelf, or a counter before a person, does not.
    alongside = (y < foot - grid.cell) & (x > left - 2 * depth) & (x < right + 2 * depth)
    return found if (found & alongside).sum() >= 3 else np.zeros_like(bare)


def _top_of(grid: Grid, top: Instance, bare: Mask) -> Mask:
    """Return the bare part of a table or a bed, without a table's apron or a bed's pillows and side."""
    mask = grid.masks[top]
    if top.label == "bed":
        down = mask.cumsum(axis=0) / np.maximum(1, mask.sum(axis=0))
        mask = mask & (down > 0.3) & ((down < 0.62) | mask[-2])
    within = ndimage.binary_erosion(mask, border_value=1) & bare
    within[:-_APRON] &= (mask | ~bare)[_APRON:]
    return _alike(grid, within, within)


def free_surface(photo: Photo, grid: Grid, anchors: Mapping[Instance, float], surface: Surface) -> FreeSurface:
    """Return where this surface is bare: around the feet of the anchors, and on the labelled tops that hold one."""
    tops = [one for one in photo.instances if one.label in TOPS and surface == "furniture"]
    bare = ~ndimage.binary_dilation(grid.union([one for one in photo.instances if one not in tops]))
    bare &= grid.lightness < _BLANK
    free, on_top = np.zeros_like(bare), ndimage.binary_dilation(grid.union(tops), iterations=2)
    pets = [one for one in photo.instances if one.label in PETS]
    by_a_pet = ndimage.binary_dilation(grid.union(pets), iterations=_CELLS // 7)
    for top in tops:
        if (ndimage.binary_dilation(grid.masks[top], iterations=2) & grid.union(list(anchors))).any():
            free |= _top_of(grid, top, bare)
    for anchor, scale in anchors.items():
        is_on_top = (on_top & grid.masks[anchor]).any()
        # Seen from across a room, a counter is too thin to tell from the wall behind it.
        is_far = surface == "furniture" and scale * _NEAR_VIEW < max(photo.size) and not is_on_top
        if anchor not in tops and (anchor.label in _ON_DESKS or not is_far):
            found = _around(grid, anchor, scale, surface, bare & on_top if is_on_top else bare)
            # An unlabelled surface with a pet on it is more likely a floor than a table.
            if surface == "ground" or is_on_top or not (found & by_a_pet).any():
                free |= found
    free = ndimage.binary_closing(np.pad(free, 3, "edge"), iterations=2)[3:-3, 3:-3] & bare
    return FreeSurface(surface, free, _scale(grid, anchors, surface))
