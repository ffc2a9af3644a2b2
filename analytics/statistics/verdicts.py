"""Judges whether an outcome came more or less often than the odds predict, while keeping false alarms rare."""

from collections.abc import Mapping
from math import exp, fsum, lgamma, log, log1p
from typing import Literal, NamedTuple, TypeAlias

LEVEL = 0.025
"""This is the chance of any false alarm in `stats`. `luck` gets as much again, which makes 5% for a campaign."""
ENOUGH_EXPECTED = 5
"""A verdict needs this many expected successes. Going by those seen would judge only the lucky runs."""

RateVerdict: TypeAlias = Literal["too few", "unknown", "no sign", "more", "less"]


class Evidence(NamedTuple):
    """The attempts and successes of one outcome, and the successes that the odds predict."""

    attempts: int
    successes: int
    expected: float
    unknown: int = 0
    """Further attempts, of which neither the chance nor the result is known."""


def judge(page: Mapping[str, Evidence]) -> dict[str, RateVerdict]:
    """Return a verdict for each outcome.

    The level is shared among those that can be tested (Bonferroni), and each share between its two tails.
    """
    tested = [kind for kind, each in page.items() if each.expected + each.unknown >= ENOUGH_EXPECTED]
    return {kind: _verdict(page[kind], LEVEL / len(tested) / 2) if kind in tested else "too few" for kind in page}


def _verdict(seen: Evidence, level: float) -> RateVerdict:
    """Return a verdict only if the unknown attempts could not change it.

    They might all have been sure things that failed, or all long shots that came off.
    """
    if seen.expected < ENOUGH_EXPECTED:
        return "unknown"
    attempts = seen.attempts + seen.unknown
    least = _against_the_odds(attempts, seen.successes, seen.expected + seen.unknown, level)
    most = _against_the_odds(attempts, seen.successes + seen.unknown, seen.expected, level)
    return least if least == most else "unknown"


def _against_the_odds(attempts: int, successes: int, expected: float, level: float) -> RateVerdict:
    if abs(successes - expected) < 1 or tail(attempts, successes, expected / attempts) > level:
        return "no sign"
    return "more" if successes > expected else "less"


def tail(attempts: int, successes: int, chance: float) -> float:
    """Return the binomial chance of a count this far from the mean on its side, or further.

    Importing SciPy for it would double the time of `stats`. Where attempts differ in their chances, using their mean
    overstates a tail (Hoeffding, 1956), which is the safe side.
    """
    if not 0 < chance < 1:
        return float(successes == attempts * chance)
    counts = range(successes, attempts + 1) if successes > attempts * chance else range(successes + 1)
    ways, won, lost = lgamma(attempts + 1), log(chance), log1p(-chance)
    return fsum(exp(ways - lgamma(k + 1) - lgamma(attempts - k + 1) + k * won + (attempts - k) * lost) for k in counts)
