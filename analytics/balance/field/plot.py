"""Lays out curves against two axes, for the page to draw."""

import math
from typing import NamedTuple, TypeAlias

Point: TypeAlias = tuple[float, float]
Tick: TypeAlias = tuple[float, str]
_MOST_TICKS = 5


class Plot(NamedTuple):
    """One chart: its labels, its axes and its named curves."""

    title: str
    x_label: str
    y_label: str
    x_ticks: list[Tick]
    y_ticks: list[Tick]
    """The first and last ticks of an axis are its ends."""
    curves: dict[str, list[Point]]
    target: Point | None = None

    def x(self, value: float) -> float:
        """Return the value's position, from 0 at the left to 100 at the right."""
        return _along(self.x_ticks, value)

    def y(self, value: float) -> float:
        """Return the value's position, from 0 at the top to 100 at the bottom."""
        return round(100 - _along(self.y_ticks, value), 2)


def round_ticks(low: float, high: float) -> list[Tick]:
    """Return a few round numbers that span the range from `low` to `high`."""
    span = (high - low) or 1
    power = 10.0 ** math.floor(math.log10(span / _MOST_TICKS))
    step = next(each * power for each in (1, 2, 5, 10) if span / (each * power) <= _MOST_TICKS)
    first = math.floor(low / step)
    return [(at * step, f"{at * step:g}") for at in range(first, max(first + 1, math.ceil(high / step)) + 1)]


def _along(ticks: list[Tick], value: float) -> float:
    (low, _), *_, (high, _) = ticks
    return round(100 * (value - low) / (high - low), 2)
