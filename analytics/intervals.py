"""Computes 95% intervals in plain Python, since importing SciPy takes longer than most simulations."""

from collections.abc import Mapping
from math import sqrt
from statistics import NormalDist
from typing import NamedTuple

Z = NormalDist().inv_cdf(0.975)
"""A 95% interval reaches this many standard errors to each side."""


class Estimate(NamedTuple):
    """A figure with the two ends of its 95% interval."""

    value: float
    low: float
    high: float

    def times(self, factor: float) -> "Estimate":
        return Estimate(self.value * factor, self.low * factor, self.high * factor)


def keyed(key: str, estimate: Estimate | None, prefix: str = "") -> dict[str, float | None]:
    """Return an estimate for JSON, with its value under `key`. The keys of its two ends begin with `prefix`."""
    return dict(zip((key, f"{prefix}low", f"{prefix}high"), estimate or (None, None, None), strict=True))


def wilson(successes: int, attempts: int) -> Estimate | None:
    """Return the share of successes with its Wilson interval, or None if there were no attempts."""
    if not attempts:
        return None
    centre, whole = successes + Z**2 / 2, attempts + Z**2
    half = Z * sqrt(successes * (attempts - successes) / attempts + Z**2 / 4)
    # Rounding would leave the ends a hair away from 0 and 1.
    low = (centre - half) / whole if successes else 0.0
    high = (centre + half) / whole if successes < attempts else 1.0
    return Estimate(successes / attempts, low, high)


def mean(seen: Mapping[int, int]) -> Estimate | None:
    """Return the mean of a count, given how often each value came up, or None for fewer than two runs.

    The interval is the normal approximation, so it needs dozens of runs.
    """
    runs = sum(seen.values())
    if runs < 2:
        return None
    average = sum(value * times for value, times in seen.items()) / runs
    variance = sum((value - average) ** 2 * times for value, times in seen.items()) / (runs - 1)
    half = Z * sqrt(variance / runs)
    return Estimate(average, max(0.0, average - half), average + half)
