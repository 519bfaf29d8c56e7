"""Pasting a cut-out into a spot, with the scene's light, sharpness and grain, and a shadow."""

import numpy as np
from PIL import Image
from scipy import ndimage

from cueforge.models.common.edits import Pixels
from cueforge.models.photographs.cutouts import Cutout, cut
from cueforge.models.photographs.light import Light, blurred, grain, light_of, luma, pixels_of, sharpness
from cueforge.models.photographs.masks import Floats

_FILL = 0.9  # of the spot's side; the rest is for the shadow
_FOOT = 0.06  # the gap beneath the object, as a fraction of the spot's side
_PORTRAIT_SIDE, _PORTRAIT_FILL = 384, 0.8
_VIVID = 0.7  # the chroma, from 0 to 1, that an object may have in a grey scene
_ROUNDEST_FLAT = 0.62  # the most height over width of a flat object that is seen from the side


def _trimmed(thing: Image.Image) -> Image.Image:
    return thing.crop(thing.getchannel("A").point(lambda alpha: alpha > 64).getbbox())


def _fitted(thing: Image.Image, side: float) -> Image.Image:
    scale = side / max(thing.size)
    width, height = (max(1, round(length * scale)) for length in thing.size)
    return thing.resize((width, height), Image.Resampling.LANCZOS)


def _laid(cutout: Cutout, rng: np.random.Generator) -> Image.Image:
    """Return the object as it would look on a surface: laid across, stood up straight, or foreshortened."""
    thing, squeeze = _trimmed(cut(cutout)), 1.0
    if cutout.kind.pose == "long":
        slant = rng.choice((-1, 1)) * rng.uniform(3, 12)
        thing, squeeze = _trimmed(thing.rotate(cutout.turn + slant, Image.Resampling.BICUBIC, expand=True)), 0.78
    elif cutout.turn:
        thing = _trimmed(thing.rotate(cutout.turn, Image.Resampling.BICUBIC, expand=True))
    elif cutout.kind.pose == "flat":
        squeeze = float(np.clip(_ROUNDEST_FLAT * thing.width / thing.height, 0.74, 1))
    return thing.resize((thing.width, max(1, round(thing.height * squeeze))), Image.Resampling.LANCZOS)


def _relit(rgb: Floats, source: Light, scene: Light, nearby: Light) -> Floats:
    """Move an object's colours part of the way from its own photograph's light to the light at the spot."""
    cast = (np.sqrt(scene.cast * nearby.cast) / source.cast) ** 0.8
    white = (scene.white + 2 * nearby.white) / 3
    exposure = np.clip((white / source.white) ** 0.8, 0.5, 1.4)
    rgb = (rgb - 0.7 * source.black).clip(0) * cast.clip(0.58, 1.3) * exposure
    grey = luma(rgb)[..., None]
    chroma = (rgb - grey) * np.clip((scene.colourfulness / source.colourfulness) ** 0.2, 0.8, 1)
    # A colour much more vivid than the scene's draws the eye.
    vividness = np.ptp(chroma, axis=2, keepdims=True) / (_VIVID + 1.5 * scene.colourfulness)
    rgb = grey + chroma / np.sqrt(1 + vividness**2)
    black, ceiling = max(0.015, 0.45 * scene.black), min(1, scene.white + 0.1)
    return np.asarray(black * scene.cast + (1 - black / ceiling) * rgb / (1 + (rgb / ceiling) ** 8) ** (1 / 8))


def _shadow(alpha: Floats, lying: bool) -> Floats:
    """Return how much light the object takes from each pixel: most where it touches the surface."""
    side = len(alpha)
    rows = np.flatnonzero(alpha.max(axis=1) > 0.5)
    height = (rows[-1] - np.arange(side)[:, None]) / (len(rows) + 1)
    # Light comes from above, so a shadow shows only beneath an object. One all around would look like a halo.
    base = alpha * np.clip(1.3 - height / (0.7 if lying else 0.2), 0, 1)
    contact = blurred(ndimage.shift(base, (0.016 * side, 0), order=1), 0.009 * side)
    # An object on legs or wheels shades all the ground between them.
    beneath = (
        base if lying else np.maximum.accumulate(alpha * (height < 0.22), axis=0) * ((height >= 0) & (height < 0.16))
    )
    around = ndimage.gaussian_filter(ndimage.shift(beneath, (0.03 * side, 0), order=1), (0.022 * side, 0.045 * side))
    ramp = np.minimum(np.arange(side), np.arange(side)[::-1]) / (0.06 * side)
    fade = np.outer(ramp.clip(0, 1), ramp.clip(0, 1))
    return np.asarray(fade * (1 - (1 - 0.62 * contact) * (1 - (0.38 if lying else 0.55) * (1.3 * around).clip(0, 1))))


def paste(scene: Image.Image, spot: Pixels, cutout: Cutout, seed: int) -> tuple[Image.Image, Pixels]:
    """Return the scene with the object standing in the spot, and the object's box."""
    rng, (left, top, right, bottom) = np.random.default_rng(abs(seed)), spot
    side = min(right - left, bottom - top)
    left, top = (left + right - side) // 2, bottom - side
    thing = _fitted(_laid(cutout, rng), _FILL * side)
    x, y = (side - thing.width) // 2, side - thing.height - round(_FOOT * side)
    layer = Image.new("RGBA", (side, side))
    layer.paste(thing, (x, y))
    around = (left - side // 2, top - side // 2, left + side * 3 // 2, bottom + side // 2)
    nearby = scene.crop(tuple(np.clip(around, 0, scene.size * 2).tolist()))
    alpha, under = pixels_of(layer)[..., 3], pixels_of(scene.crop((left, top, left + side, bottom)))
    rgb = _relit(pixels_of(layer)[..., :3], cutout.light, light_of(scene), light_of(nearby))
    rgb *= np.linspace(1.08, 0.88, side)[:, None, None]  # less light reaches what is close to the surface
    wanted = sharpness(luma(pixels_of(scene)))
    for sigma in (0.3, 0.4, 0.5, 0.6):
        colour, cover = blurred(rgb * alpha[..., None], sigma), blurred(alpha, sigma)[..., None]
        if sharpness(luma(colour + (1 - cover) * under)) <= 1.1 * wanted:
            break
    noise = blurred(rng.standard_normal((side, side, 1)), 0.6) * 2 * min(0.012, grain(luma(under)))
    shaded = under * (1 - _shadow(alpha, cutout.kind.pose != "upright"))[..., None]
    pixels = colour + cover * noise + (1 - cover) * shaded
    edited = scene.copy()
    edited.paste(Image.fromarray((pixels.clip(0, 1) * 255).round().astype(np.uint8)), (left, top))
    return edited, (left + x, top + y, left + x + thing.width, top + y + thing.height)


def portrait(cutout: Cutout) -> tuple[Image.Image, Pixels]:
    """Return the object alone on white, and its box."""
    thing = _fitted(_trimmed(cut(cutout)), _PORTRAIT_FILL * _PORTRAIT_SIDE)
    x, y = ((_PORTRAIT_SIDE - length) // 2 for length in thing.size)
    white = Image.new("RGB", (_PORTRAIT_SIDE, _PORTRAIT_SIDE), "white")
    white.paste(thing, (x, y), thing)
    return white, (x, y, x + thing.width, y + thing.height)
