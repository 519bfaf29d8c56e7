"""The most that is read of any input, so that no file can fill the memory."""

from typing import NamedTuple

from cueforge.schemas.errors import Refused

MB = 10**6


class Bounds(NamedTuple):
    size: int
    """In bytes."""
    values: int
    """Keys, lists and objects count too."""
    levels: int


# A file that is read whole, or one item of a file that is streamed.
DOCUMENT = Bounds(64 * MB, 1_000_000, 64)
# A JSON file of a split or a run, which may hold an imported document and more.
WRITTEN = Bounds(256 * MB, 10_000_000, 100)

MEDIUM_SIZE = 256 * MB
PIXELS = 80_000_000
MINUTES = 20
SAMPLES = 120_000_000
"""In all channels together."""
HERTZ = 768_000


def too_large(most: int) -> Refused:
    return Refused(f"is larger than the limit of {most / MB:g} MB; check that it is what you meant, or make it smaller")


def too_many(most: int) -> Refused:
    return Refused(f"has more than the limit of {most:,} keys and values; make it smaller")


def too_deep(most: int) -> Refused:
    return Refused(f"is nested deeper than the limit of {most} levels; flatten it")
