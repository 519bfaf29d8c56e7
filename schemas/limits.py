"""Size limits on every input, so that no file can exhaust the memory."""

from typing import NamedTuple

from cueforge.schemas.errors import InputError

MB = 10**6


class Bounds(NamedTuple):
    """The limits on one JSON or YAML document."""

    size: int
    """The maximum size in bytes."""
    values: int
    """The maximum number of values. Keys, lists and objects count too."""
    levels: int


# The limits for a file that is read whole, or for one item of a streamed file.
DOCUMENT = Bounds(64 * MB, 1_000_000, 64)
# The limits for a JSON file of a split or a run, which may hold a whole imported document and more.
WRITTEN = Bounds(256 * MB, 10_000_000, 100)

REPLIES_SIZE = 1000 * MB
"""The maximum size of one file of batch replies. Each of its lines is a DOCUMENT."""
MEDIUM_SIZE = 256 * MB
PIXELS = 80_000_000
MINUTES = 20
SAMPLES = 120_000_000
"""The maximum number of samples in a clip, summed over its channels."""
HERTZ = 768_000


def too_large(most: int) -> InputError:
    return InputError(f"is larger than the limit of {most / MB:g} MB; check that it is the right file, or shrink it")


def too_many(most: int) -> InputError:
    return InputError(f"has more than the limit of {most:,} keys and values; make it smaller")


def too_deep(most: int) -> InputError:
    return InputError(f"is nested deeper than the limit of {most} levels; flatten it")
