"""Retrying a photo or an audio clip until it passes its checks."""

from collections import Counter
from collections.abc import Awaitable, Callable
from typing import TypeVar

from cueforge.models.protocols import Rejected

T = TypeVar("T")
REJECTED = "rejected"
"""The reason that is counted when a model or its content filter declines a request."""


async def until_passed(
    make: Callable[[int], Awaitable[tuple[T, str | None]]], attempts: int, remade: Counter[str]
) -> T:
    """Return the first result that passes, or else the last result. Raise Rejected if every attempt was rejected.

    `make` takes the attempt's number, from 1, and returns a result and its failure reason, or None if it passed. The
    reasons are counted in `remade`.
    """
    results: list[T] = []
    for attempt in range(1, attempts + 1):
        try:
            result, reason = await make(attempt)
        except Rejected:
            remade[REJECTED] += 1
            if attempt == attempts and not results:
                raise
            continue
        if reason is None:
            return result
        remade[reason] += 1
        results = [result]
    return results[0]
