"""Measurements of a picture's light, colour, sharpness and grain."""

from dataclasses import dataclass

import numpy as np
from PIL import Image
from scipy import ndimage

from cueforge.models.photographs.masks import Floats

_LUMA = np.array([0.299, 0.587, 0.114], np.float32)


def pixels_of(image: Image.Image) -> Floats:
    """Return the channels from 0 to 1."""
    return np.asarray(image, np.float32) / 255


def luma(rgb: Floats) -> Floats:
    return np.asarray(rgb @ _LUMA)


def blurred(values: Floats, sigma: float) -> Floats:
    """Blur each channel on its own."""
    return np.asarray(ndimage.gaussian_filter(values, sigma, axes=(0, 1)))


@dataclass(frozen=True)
class Light:
    cast: Floats
    """The colour of the light, with a luma of 1."""
    black: float
    white: float
    colourfulness: float
    """How much the hue varies. It is near 0 for a grey or toned photograph."""

    @property
    def is_natural(self) -> bool:
        """Whether the photograph is in colour, and is not very dark, faded, tinted or garish."""
        well_lit = self.white > 0.42 and self.black < 0.22 and self.cast.min() > 0.33
        garish = self.colourfulness > 0.11 and self.white > 0.97  # as drawings are
        return well_lit and self.colourfulness > 0.012 and not garish


def light_of(image: Image.Image) -> Light:
    """Estimate the light from the brighter pixels that are not clipped."""
    rgb = pixels_of(image.resize((96, 72), Image.Resampling.BOX)).reshape(-1, 3)
    level = luma(rgb)
    lit = rgb[(level >= np.percentile(level, 60)) & (rgb.min(axis=1) < 0.96)]
    cast = ((lit**4).mean(axis=0) ** 0.25 if len(lit) else np.ones(3)) + 0.01
    tones = np.stack([np.ones_like(level), level, level**2], axis=1)
    off_tone = rgb - tones @ np.linalg.lstsq(tones, rgb)[0]
    black, white = np.percentile(level, (1, 97))
    return Light(cast / luma(cast), float(black), float(white), float(off_tone.std()))


def sharpness(grey: Floats) -> float:
    """Return how much steeper the strongest edges are than after a slight blur. 1 is wholly blurred."""
    fine, coarse = (np.percentile(np.hypot(*np.gradient(one)), 98) for one in (grey, blurred(grey, 1.2)))
    return float((fine + 1e-3) / (coarse + 1e-3))


def grain(grey: Floats) -> float:
    """Return the standard deviation of the noise, estimated by a median so that edges do not count."""
    return float(1.5 * np.median(np.abs(grey - blurred(grey, 1))))
