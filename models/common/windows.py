"""Encoding a whole text, photo or clip as one vector, with an encoder that accepts only fixed-size pieces."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from cueforge.models.common.photos import opened
from cueforge.models.protocols import Media, ModelError

Vector = NDArray[np.floating]
_MOST_TILES = 8
_PIECES = 16  # pieces per forward pass


def tiles(photo: Media) -> list[Image.Image]:
    """Return the fewest square tiles that cover a photo.

    Their number is limited, so a very long photo has longer tiles.
    """
    image = opened(photo.read())
    short, long = sorted(image.size)
    count = min(-(-long // short), _MOST_TILES)
    side = max(short, -(-long // count))
    starts = np.linspace(0, long - side, count).astype(int).tolist()
    wide = image.width > image.height
    return [image.crop((at, 0, at + side, short) if wide else (0, at, short, at + side)) for at in starts]


def stretches(tokens: Sequence[Any], length: int) -> list[list[Any]]:
    """Split tokens into the fewest chunks of at most `length`.

    The chunks have nearly equal lengths, so that they deserve equal weight in a mean.
    """
    return [part.tolist() for part in np.array_split(np.array(tokens, int), max(1, -(-len(tokens) // length)))]


def unit(values: Any) -> Vector:
    """Return the vector scaled to length 1. Raise ModelError if its length is zero or not finite."""
    vector = np.asarray(values, dtype=float)
    if vector.ndim != 1 or not 0 < (length := np.linalg.norm(vector)) < np.inf:
        raise ModelError("it gave a vector with no direction")
    return np.asarray(vector / length)


def mean(vectors: Iterable[Any]) -> Vector:
    """Return the mean direction as a unit vector. Inputs are normalised first, as their lengths differ by modality."""
    return unit(sum(map(unit, vectors)))


def pooled(wholes: Sequence[Sequence[Any]], forward: Callable[[list[Any]], Any]) -> list[list[Vector]]:
    """Return, for each input, a list that holds the mean vector of its pieces, or is empty if it has no pieces."""
    pieces = [piece for whole in wholes for piece in whole]
    batches = (pieces[first : first + _PIECES] for first in range(0, len(pieces), _PIECES))
    rows = (row for batch in batches for row in forward(batch).float().cpu().numpy())
    return [[mean([next(rows) for _ in whole])] if whole else [] for whole in wholes]
