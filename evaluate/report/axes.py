"""Plot axes: their ticks, and the position of a value in percent of the axis length."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

_TICKS = 6
_MARGIN = 4


class Scale(NamedTuple):
    place: Callable[[float], float]
    ticks: list[tuple[float, str]]


def short(value: float, thousand: int = 1000) -> str:
    """Format a number with three significant digits and, if it is large, a K or M suffix."""
    for unit, size in ("M", thousand**2), ("K", thousand):
        if value >= size:
            return f"{value / size:.3g}{unit}"
    return f"{value:.3g}"


def _scale(ticks: Sequence[float], warp: Callable[[float], float], label: Callable[[float], str] = short) -> Scale:
    low, high = warp(ticks[0]), warp(ticks[-1])

    def place(value: float) -> float:
        return round(_MARGIN + (100 - 2 * _MARGIN) * (warp(value) - low) / (high - low), 2) if high > low else 50

    return Scale(place, [(place(tick), label(tick)) for tick in ticks])


def _multiples(low: float, high: float, step: int) -> range:
    return range(math.floor(low / step) * step, math.ceil(high / step) * step + 1, step)


def whole_numbers(values: Sequence[float]) -> Scale:
    """Return a linear scale with ticks at round integers."""
    low, high = min(values), max(values)
    steps = (digit * 10**power for power in range(99) for digit in (1, 2, 5))
    return _scale(next(ticks for step in steps if len(ticks := _multiples(low, high, step)) <= _TICKS + 1), float)


def doublings(values: Sequence[float]) -> Scale:
    """Return a base-2 logarithmic scale for positive values. In its labels, 32K means 32,768."""
    low, high = math.log2(min(values)), math.log2(max(values))
    powers = _multiples(low, high, max(1, math.ceil((high - low) / (_TICKS - 1))))
    return _scale([2.0**power for power in powers], math.log2, lambda tick: short(tick, 1024))


def tens(values: Sequence[float]) -> Scale:
    """Return a base-10 logarithmic scale. Zero is placed one step below the smallest positive tick."""
    positive = [math.log10(value) for value in values if value > 0] or [0]
    powers = _multiples(min(positive), max(positive), 1)
    ticks = [0.0] * (0 in values) + [10.0**power for power in powers]
    return _scale(ticks, lambda value: math.log10(value) if value else powers[0] - 1)


def these(values: Sequence[float]) -> Scale:
    """Return a logarithmic scale with a tick at each of the values."""
    return _scale(sorted(set(values)), math.log)
