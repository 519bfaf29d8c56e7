"""Every draw has a stream of its own, so that changing one leaves the others as they were."""

from random import Random

from cueforge.schemas.base import fingerprint


def stream(*path: str | int) -> Random:
    return Random(fingerprint(path))


def seed_for(*path: str | int) -> int:
    return stream(*path).getrandbits(31)
