"""An edit by an image generator: the close-up that it paints on, and how its painting returns to the scene.

A generator may repaint, tint, shift and resize the whole close-up, and may draw beyond the mask. So its painting is
first matched to the scene, and the added thing is then found as what still differs.
"""

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from scipy import ndimage

from cueforge.models.common.edits import Pixels, as_box, as_pixels, composite
from cueforge.models.common.photos import decode_rgb
from cueforge.models.protocols import EditRequest, Picture

Values = NDArray[np.float32]
Mask = NDArray[np.bool_]

_CONTEXT = 2.5  # the close-up's height, in spots
_MAX_SHIFT = 0.03  # of the close-up's height
_DRIFT = 5  # the side, in pixels, of the square within which a repainted detail may have moved
_LEAST_CONTRAST = 16  # of 255
_LEAST_AREA = 0.01  # of the spot
_OVERFLOW = 0.08  # the share of the spot's side by which a thing, or its shadow, may cross the spot's border
_GAP = 0.15  # of the spot's side
_FEATHER = 0.1  # of the spot's side


def _values(image: Image.Image) -> Values:
    return np.asarray(image, dtype=np.float32)


def _image(values: Values) -> Image.Image:
    return Image.fromarray(values.round().clip(0, 255).astype(np.uint8))


def _aligned(before: Values, after: Values, around: Mask) -> Values:
    """Return `after`, moved by the small shift that best matches it to `before` around the spot."""
    reach, (height, width) = round(_MAX_SHIFT * len(before)), around.shape
    old, new = (grey - ndimage.uniform_filter(grey, 15) for grey in (before.mean(axis=2), after.mean(axis=2)))
    rows, columns = (axis[:: max(1, around.sum() // 5000)] for axis in np.nonzero(around))
    # A row of shifts at a time: each call of numpy competes for the GIL with the thread that paints.
    steps = np.arange(-reach, reach + 1)
    moved_rows = (rows - steps[:, None]).clip(0, height - 1)
    moved_columns = (columns - steps[:, None]).clip(0, width - 1)
    target = old[rows, columns]
    mismatch = np.array([np.abs(new[moved, moved_columns] - target).mean(axis=1) for moved in moved_rows])
    mismatch += (0.01 * np.hypot(steps[:, None], steps)).astype(np.float32)  # a plain wall stays put
    down, across = np.unravel_index(mismatch.argmin(), mismatch.shape)
    aligned = ndimage.shift(after, (steps[down], steps[across], 0), order=0, cval=np.nan)
    return np.where(np.isnan(aligned), before, aligned)


def _relit(before: Values, after: Values, around: Mask) -> Values:
    """Return `after` with the brightness and the tint that `before` has around the spot."""
    old, new = before[around], after[around]
    change = np.abs(new - old - np.median(new - old, axis=0)).max(axis=1)
    kept = change <= np.quantile(change, 0.7)  # the rest may be part of the thing
    old, new = old[kept], new[kept]
    gain = ((old.std(axis=0) + 1) / (new.std(axis=0) + 1)).clip(0.8, 1.25)
    relit: Values = (after - new.mean(axis=0)) * gain + old.mean(axis=0)
    return relit


def _added(before: Values, after: Values, inside: Mask, around: Mask) -> Mask:
    """Return the pixels of the thing that was added in the spot, including those that lie beyond it."""
    window = (_DRIFT, _DRIFT, 1)
    before = before.clip(after.min(axis=(0, 1)), after.max(axis=(0, 1)))  # a tint may have clipped the highlights
    darker, lighter = ndimage.minimum_filter(before, window) - after, after - ndimage.maximum_filter(before, window)
    change = np.maximum(darker, lighter).max(axis=2)
    changed = ndimage.median_filter(change, 3) > max(_LEAST_CONTRAST, 3 * np.quantile(change[around], 0.75))
    parts, count = ndimage.label(ndimage.binary_dilation(changed, iterations=2))
    areas = np.bincount(parts[changed & inside], minlength=count + 1)
    large = areas >= max(_LEAST_AREA * inside.sum(), 0.15 * areas.max())
    added: Mask = changed & large[parts]
    return added


def _closed(thing: Mask, gap: float) -> Mask:
    """Return a thing's outline with a narrow margin, and with the gaps filled where it has its background's colour."""
    if not thing.any():
        return thing
    grown = ndimage.distance_transform_edt(~thing) <= gap + 2
    outline: Mask = ndimage.binary_fill_holes(ndimage.distance_transform_edt(grown) > gap)
    return outline


def _bounds(mask: Mask) -> Pixels | None:
    return Image.fromarray(mask).getbbox()


def _fitted(image: Image.Image, thing: Pixels, spot: Pixels) -> Image.Image:
    """Return the image, shrunk and moved so that `thing` stands on the lower edge of `spot`, within it."""
    (left, top, right, bottom), (spot_left, spot_top, spot_right, spot_bottom) = thing, spot
    zoom = max(1, (right - left) / (spot_right - spot_left), (bottom - top) / (spot_bottom - spot_top))
    across, down = (left + right - zoom * (spot_left + spot_right)) / 2, bottom - zoom * spot_bottom
    mapping = (zoom, 0, across, 0, zoom, down)
    return image.transform(image.size, Image.Transform.AFFINE, mapping, Image.Resampling.BICUBIC)


class CloseUp:
    """The part of a scene around its spot, enlarged to the scene's size so that a small thing is drawn in detail."""

    def __init__(self, request: EditRequest) -> None:
        self._request = request
        self._scene = scene = decode_rgb(request.scene.read())
        left, top, right, bottom = as_pixels(request.spot, scene.size)
        share = min(1, _CONTEXT * max((right - left) / scene.width, (bottom - top) / scene.height))
        width, height = round(share * scene.width), round(share * scene.height)
        x = min(max(0, (left + right - width) // 2), scene.width - width)
        y = min(max(0, (top + bottom - height) // 2), scene.height - height)
        self._corner = x, y
        self._crop = scene.crop((x, y, x + width, y + height))
        self._spot = left - x, top - y, right - x, bottom - y
        self._inside = np.zeros((height, width), dtype=bool)
        self._inside[top - y : bottom - y, left - x : right - x] = True
        self.spot = as_box(self._spot, self._crop.size)
        """Where the spot is in the close-up."""
        self.image = self._crop.resize(scene.size, Image.Resampling.LANCZOS)
        self.mask = Image.new("L", scene.size)
        """White in the spot, and black around it."""
        self.mask.paste(255, as_pixels(self.spot, scene.size))

    def put_back(self, painting: Image.Image) -> Picture:
        """Return the scene with the spot of the painted close-up blended in, and the added thing's box."""
        inside, before = self._inside, _values(self._crop)
        around = inside if inside.all() else ~inside
        after = _values(painting.convert("RGB").resize(self._crop.size, Image.Resampling.LANCZOS))
        after = _relit(before, _aligned(before, after, around), around)
        thing = _added(before, after, inside, around)
        side = self._spot[3] - self._spot[1]
        depth = ndimage.distance_transform_edt(inside)  # from the spot's border, except where that is the picture's
        weight = np.minimum(1, depth / (_FEATHER * side))
        overflows = (ndimage.distance_transform_edt(~inside)[thing] > _OVERFLOW * side).any()
        if overflows and (bounds := _bounds(thing)):  # the spot's border would cut it, so it moves without its ground
            after = _values(_fitted(_image(after), bounds, self._spot))
            thing = _values(_fitted(_image(255 * thing.astype(np.float32)), bounds, self._spot)) > 127
            weight = np.zeros_like(weight)
        outline = _closed(thing, _GAP * side)
        matte = ndimage.gaussian_filter(outline.astype(np.float32), 1) * np.minimum(1, depth / 3)
        weight = np.maximum(weight, matte)[..., None]
        edited = self._scene.copy()
        edited.paste(_image(weight * after + (1 - weight) * before), self._corner)
        edge = None
        if bounds := _bounds(thing & inside):
            (left, top, right, bottom), (x, y) = bounds, self._corner
            edge = as_box((x + left, y + top, x + right, y + bottom), edited.size)
        return Picture(jpeg=composite(self._scene, edited, self._request.spot), edge=edge)
