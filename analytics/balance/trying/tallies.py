"""Adds up pairs of replays, and gives each figure its interval."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from math import sqrt
from statistics import fmean
from typing import Literal, NamedTuple, TypeAlias

from analytics.intervals import Estimate, Z

Column: TypeAlias = Literal["today", "proposed", "difference"]
COLUMNS: tuple[Column, ...] = ("today", "proposed", "difference")


class Measure(NamedTuple):
    """Something that is counted in each replay."""

    what: Literal["deaths", "wins", "all_down", "hp_lost", "rounds", "unended", "rule", "party's rule", "outcome"]
    name: str = ""
    """Which rule, manoeuvre or special."""


DEATHS, WINS, HP_LOST = Measure("deaths"), Measure("wins"), Measure("hp_lost")
ALL_DOWN, ROUNDS, UNENDED = Measure("all_down"), Measure("rounds"), Measure("unended")


@dataclass
class Tally:
    """The replays of one fight. All are whole numbers, so the order in which they are added changes nothing."""

    pairs: int = 0
    changed: int = 0
    """The pairs whose two replays ended in different ways."""
    touched: bool = False
    """In some pair, the two replays were not the same event for event."""
    tried: set[tuple[str, int]] = field(default_factory=set)
    """The name and part of each house rule that had occasion to fire."""
    counted: Counter[Measure] = field(default_factory=Counter)
    sums: Counter[tuple[Measure, Column]] = field(default_factory=Counter)
    squares: Counter[tuple[Measure, Column]] = field(default_factory=Counter)
    refusal: str = ""
    """Why the fight could not be played, if it could not."""

    def count(self, measure: Measure, today: int, proposed: int) -> None:
        self.counted[measure] += 1
        for column, value in zip(COLUMNS, (today, proposed, proposed - today), strict=True):
            self.sums[measure, column] += value
            self.squares[measure, column] += value * value

    def mean(self, measure: Measure, column: Column) -> float:
        return self.sums[measure, column] / self.counted[measure]

    def variance(self, measure: Measure, column: Column) -> float:
        runs = self.counted[measure]
        return (runs * self.squares[measure, column] - self.sums[measure, column] ** 2) / (runs * (runs - 1))

    def add(self, more: "Tally") -> None:
        self.pairs += more.pairs
        self.changed += more.changed
        self.touched |= more.touched
        self.tried |= more.tried
        self.refusal = self.refusal or more.refusal
        # `+=` would drop the sums that are below zero.
        self.counted.update(more.counted)
        self.sums.update(more.sums)
        self.squares.update(more.squares)


def total(tallies: Sequence[Tally], measure: Measure, column: Column) -> Estimate | None:
    """Return the mean for the whole run of fights, or None if none was counted twice.

    The fights are independent, so their means and variances add. The normal interval is too narrow for what is rare,
    and has no width at all for what was never seen, so it is widened as a score interval is.
    """
    if not (used := _with_data(tallies, measure)):
        return None
    mean = sum(tally.mean(measure, column) for tally in used)
    variance = sum(tally.variance(measure, column) / tally.counted[measure] for tally in used)
    runs = fmean(tally.counted[measure] for tally in used)
    # Most pairs end alike. One that parts may differ by as much as two unrelated replays would.
    apart = fmean(tally.variance(measure, "today") + tally.variance(measure, "proposed") for tally in used)
    unseen = max(1.0, apart) if column == "difference" else 1.0
    half = Z * sqrt(variance + unseen * (Z / runs) ** 2)
    return Estimate(mean, mean - half if column == "difference" else max(0.0, mean - half), mean + half)


def in_a_fight(tallies: Sequence[Tally], measure: Measure, column: Column) -> Estimate | None:
    """Return the mean for one fight."""
    whole = total(tallies, measure, column)
    return whole and whole.times(1 / len(_with_data(tallies, measure)))


def _with_data(tallies: Sequence[Tally], measure: Measure) -> list[Tally]:
    return [tally for tally in tallies if tally.counted[measure] > 1]
