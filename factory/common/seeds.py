"""Seeds. Every draw has its own random stream, so that changing one draw does not affect the others."""

import secrets
from random import Random

from cueforge.schemas.base import fingerprint, is_guessable

_SEED_BITS = 128
_CHECKSUM_BITS = 31


def stream(*path: str | int) -> Random:
    """Return a random generator that is seeded by the hash of `path`."""
    return Random(fingerprint(path))


def seed_for(*path: str | int) -> int:
    return stream(*path).getrandbits(31)


def new_seed() -> int:
    return secrets.randbits(_SEED_BITS)


def seed_of_part(seed: int, part: str) -> int:
    """Return the seed that a part is made from. `dev` gets a one-way hash, so its gold does not reveal `test`.

    The hash ends in a checksum, so a seed that `dev` has stored is recognised, and makes the same split again.
    The hash of a guessable seed is short, so that the card still calls it guessable.
    """
    if part != "dev" or is_dev_seed(seed):
        return seed
    return _with_checksum(stream("dev", seed).getrandbits(32 if is_guessable(seed) else _SEED_BITS))


def is_dev_seed(seed: int) -> bool:
    return seed == _with_checksum(seed >> _CHECKSUM_BITS)


def _with_checksum(number: int) -> int:
    return number << _CHECKSUM_BITS | seed_for("checksum", number)
