"""Finding the free surfaces in a photograph, and their scale, from the labelled objects that stand on them."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from PIL import Image
from scipy import ndimage

from cueforge.models.photographs.classes import TOPS, Kind, Surface
from cueforge.models.photographs.coco import Instance, Photo
from cueforge.models.photographs.light import blurred, luma, pixels_of
from cueforge.models.photographs.masks import Floats, Mask, Polygons

_CELLS = 160  # along a photograph's longer side
_LEAST_ANCHOR = 0.04  # of a photograph's longer side
# How far above each surface a camera usually is, in centimetres. It sets how fast things grow towards the viewer.
_CAMERA_HEIGHT = {"furniture": 70, "ground": 170}
# How far a surface is trusted to extend behind, before and beside an object that stands on it, in centimetres.
_REACH = {"furniture": (6, 14, 45), "ground": (40, 2500, 800)}
_SAME_COLOUR, _EDGE = 0.09, 0.055


@dataclass(frozen=True)
class Grid:
    """A photograph and its labels at a low resolution."""

    cell: float
    """The side of a cell, in the photograph's pixels."""
    lightness: Floats
    colours: Floats
    """Lightness and two axes of hue, scaled so that shade matters less than a change of material."""
    edges: Floats
    masks: Mapping[Instance, Mask]

    def union(self, instances: list[Instance]) -> Mask:
        return np.logical_or.reduce([np.zeros(self.edges.shape, bool), *(self.masks[one] for one in instances)])


@dataclass(frozen=True)
class FreeSurface:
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
    edges = np.sqrt(sum(slope**2 for slope in np.gradient(blurred(colours, 0.6), axis=(0, 1))).sum(axis=2)) * 2
    masks = {}
    for one in photo.instances:
        left, top, right, bottom = one.box
        outline = one.outline or Polygons((np.array([(left, top), (right, top), (right, bottom), (left, bottom)]),))
        masks[one] = outline.draw((0, 0, *photo.size), (width, height))
    return Grid(cell, grey, blurred(colours, 0.7), edges, masks)


def anchors_in(photo: Photo, kinds: Mapping[str, Kind], surface: Surface) -> dict[Instance, float]:
    """Return the whole objects that usually stand on this surface, each with its pixels per centimetre."""
    anchors = {}
    for one in photo.instances:
        kind = kinds.get(one.label)
        if not (kind and kind.size and kind.rests_on == surface) or one.crowd:
            continue
        length = {"upright": one.height, "flat": one.width, "long": np.hypot(one.width, one.height)}[kind.pose]
        in_shape = kind.pose == "long" or 0.9 * kind.aspect[0] <= one.width / one.height <= 1.2 * kind.aspect[1]
        if in_shape and length >= _LEAST_ANCHOR * max(photo.size) and photo.holds_whole(one):
            anchors[one] = float(length / kind.size)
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


def free_surface(photo: Photo, grid: Grid, anchors: Mapping[Instance, float], surface: Surface) -> FreeSurface:
    """Return where this surface is bare: around the feet of the anchors, and on the labelled tables that hold one."""
    y, x = (np.indices(grid.edges.shape) + 0.5) * grid.cell
    tops = [one for one in photo.instances if one.label in TOPS and surface == "furniture"]
    bare = ~ndimage.binary_dilation(grid.union([one for one in photo.instances if one not in tops]))
    free, on_top = np.zeros_like(bare), grid.union(tops)
    for top in tops:
        table = ndimage.binary_erosion(grid.masks[top], border_value=1) & bare
        if any((ndimage.binary_dilation(grid.masks[one], iterations=3) & table).any() for one in anchors):
            free |= _alike(grid, table, table)
    for anchor, scale in anchors.items():
        left, _, right, foot = anchor.box
        behind, before, beside = (reach * scale for reach in _REACH[surface])
        depth = max(3 * grid.cell, 0.1 * anchor.height)
        beneath = (y > foot) & (y < foot + depth) & (x > left - depth) & (x < right + depth)
        if beneath.any() and bare[beneath].mean() > 0.5:
            back = foot - min(behind, 0.3 * anchor.height)
            reach = (y > back) & (y < foot + before) & (x > left - beside) & (x < right + beside) & bare
            found = _alike(grid, beneath & bare, reach & on_top if on_top[beneath].mean() > 0.5 else reach)
            # A surface goes on beside what stands on it. The front of a shelf, or a counter before a person, does not.
            alongside = (y < foot - grid.cell) & (x > left - 2 * depth) & (x < right + 2 * depth)
            if (found & alongside).sum() >= 3:
                free |= found
    free = ndimage.binary_closing(np.pad(free, 2, "edge"))[2:-2, 2:-2] & bare
    return FreeSurface(free, _scale(grid, anchors, surface))
