"""One vector for a whole text, photo or clip, from an encoder that takes only a piece of a fixed size."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from cueforge.models.photos import opened
from cueforge.models.protocols import Media, ModelError

Vector = NDArray[np.floating]
_MOST_TILES = 8
_PIECES = 16  # in one forward pass


def tiles(photo: Media) -> list[Image.Image]:
    """The fewest squares that cover the frame. Only in a very long strip are they longer than they are wide."""
    image = opened(photo.read())
    short, long = sorted(image.size)
    count = min(-(-long // short), _MOST_TILES)
    side = max(short, -(-long // count))
    starts = np.linspace(0, long - side, count).astype(int).tolist()
    wide = image.width > image.height
    return [image.crop((at, 0, at + side, short) if wide else (0, at, short, at + side)) for at in starts]


def stretches(tokens: Sequence[Any], length: int) -> list[list[Any]]:
    """The fewest runs of at most this length. They are equally long, so that each counts as much in a mean."""
    return [part.tolist() for part in np.array_split(np.array(tokens, int), max(1, -(-len(tokens) // length)))]


def unit(values: Any) -> Vector:
    vector = np.asarray(values, dtype=float)
    if vector.ndim != 1 or not 0 < (length := np.linalg.norm(vector)) < np.inf:
        raise ModelError("it gave a vector with no direction")
    return np.asarray(vector / length)


def mean(vectors: Iterable[Any]) -> Vector:
    """Of their directions, since an encoder's lengths differ by modality."""
    return unit(sum(map(unit, vectors)))


def pooled(wholes: Sequence[Sequence[Any]], forward: Callable[[list[Any]], Any]) -> list[list[Vector]]:
    """For each whole, the mean of its pieces' vectors: in a list, which is empty if it has no pieces."""
    pieces = [piece for whole in wholes for piece in whole]
    batches = (pieces[first : first + _PIECES] for first in range(0, len(pieces), _PIECES))
    rows = (row for batch in batches for row in forward(batch).float().cpu().numpy())
    return [[mean([next(rows) for _ in whole])] if whole else [] for whole in wholes]
