"""Finds who hit more or less than the odds predict, and whether any die's faces come up unevenly."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from heapq import heapify, heapreplace
from itertools import groupby
from math import fsum
from typing import Any, Literal, NamedTuple

import numpy as np
from duckdb import DuckDBPyConnection
from scipy.special import chdtrc, gammaln, xlog1py, xlogy

from analytics.statistics.verdicts import LEVEL
from analytics.warehouse.loading import Scope, fetch, sql
from ledger.kernel.refusal import Refusal
from ledger.model.words import normalize
from ledger.readers.words import name_matching
from ledger.readers.words.matching import the_one

ROLLS_A_FACE = 5
"""With fewer rolls for each face, Pearson's statistic is too far from chi-square."""
_NEGLIGIBLE = 1e-40
"""Leaving out counts of hits that are less likely keeps a long campaign quick."""


class Who(NamedTuple):
    """Whose rolls to look at. If neither field is set, it is everyone's."""

    roller: str | None = None
    combatant: str | None = None


EVERYONE = Who()


@dataclass(frozen=True)
class Hits:
    """One roller's attacks and hits, against the odds."""

    roller: str
    attacks: int
    hits: int
    expected: float | None = None
    """This and the two chances are None for an audience that may not know the odds."""
    so_few: float | None = None
    """The chance of this many hits or fewer."""
    so_many: float | None = None


@dataclass(frozen=True)
class DieRecord:
    """All of one roller's throws of one size and source of die, with the test of their evenness."""

    roller: str
    source: str
    sides: int
    faces: Mapping[int, int]
    """How often each came up, leaving out those that never did."""
    chi2: float | None = None
    p: float | None = None
    p_holm: float | None = None
    unknown: int = 0
    """Further throws, announced without the face."""
    verdict: Literal["too few", "unknown", "no sign", "uneven"] = "too few"

    @property
    def n(self) -> int:
        return sum(self.faces.values())

    @property
    def mean(self) -> float | None:
        """Return the average face, or None if any throw is unknown: a table tends to announce only its misses."""
        if self.unknown:
            return None
        return sum(face * times for face, times in self.faces.items()) / self.n

    @property
    def furthest(self) -> int:
        """Return the face whose count is furthest from an even share."""
        even = self.n / self.sides
        return max(range(1, self.sides + 1), key=lambda face: abs(self.faces.get(face, 0) - even))

    def document(self) -> dict[str, Any]:
        return vars(self) | {"n": self.n, "mean": self.mean}


class LuckReport(NamedTuple):
    """Everything that `luck` reports."""

    hits: list[Hits]
    dice: list[DieRecord]
    unknown: int = 0
    """All the throws that were announced without the face."""

    def document(self) -> dict[str, Any]:
        return {"hits": [asdict(each) for each in self.hits], "tests": [die.document() for die in self.dice]}


def tails(chances: Mapping[float, int], hits: int) -> tuple[float, float]:
    """Return the Poisson-binomial chances of so few hits and of so many, given how many attacks had each chance."""
    least, spread = 0, np.ones(1)
    for chance, n in chances.items():
        k = np.arange(n + 1, dtype=float)
        ways = gammaln(n + 1) - gammaln(k + 1) - gammaln(n - k + 1)
        binomial = np.exp(ways + xlogy(k, chance) + xlog1py(n - k, -chance))
        possible = np.flatnonzero(binomial > _NEGLIGIBLE)
        least += int(possible[0])
        spread = np.convolve(spread, binomial[possible[0] : possible[-1] + 1])
    totals = least + np.arange(len(spread))
    return min(1.0, float(spread[totals <= hits].sum())), min(1.0, float(spread[totals >= hits].sum()))


def tested(dice: Sequence[DieRecord]) -> list[DieRecord]:
    """Apply Pearson's test to each die that was thrown often enough, with Holm's correction across them.

    A verdict is given only if it would be the same however the unknown throws fell.
    """
    seen = [_pearson([*die.faces.values()], die.sides) for die in dice]
    kindest, harshest = (
        _holm([_pearson(fill(die), die.sides)[1] for die in dice]) for fill in (_most_even, _least_even)
    )
    found = []
    for die, (chi2, p), p_holm, most, least in zip(
        dice, seen, _holm([p for _, p in seen]), kindest, harshest, strict=True
    ):
        die = replace(die, chi2=chi2, p=p, p_holm=p_holm)
        if most is not None and least is not None:
            die = replace(die, verdict="uneven" if most <= LEVEL else "no sign" if least > LEVEL else "unknown")
        found.append(die)
    return found


def _pearson(counts: Sequence[int], sides: int) -> tuple[float, float] | tuple[None, None]:
    if (n := sum(counts)) < ROLLS_A_FACE * sides:
        return None, None
    chi2 = (sides * sum(times**2 for times in counts) - n**2) / n
    return chi2, float(chdtrc(sides - 1, chi2))


def _holm(chances: Sequence[float | None]) -> list[float | None]:
    """Apply Holm's correction to the p-values, passing over any None."""
    ranked = sorted((p, at) for at, p in enumerate(chances) if p is not None)
    found, corrected = list(chances), 0.0
    for rank, (p, at) in enumerate(ranked):
        found[at] = corrected = min(1.0, max(corrected, p * (len(ranked) - rank)))
    return found


def _most_even(die: DieRecord) -> list[int]:
    """Return the counts as they would be if each unknown throw had shown the rarest face so far."""
    counts = [*die.faces.values(), *[0] * (die.sides - len(die.faces))]
    heapify(counts)
    for _ in range(die.unknown):
        heapreplace(counts, counts[0] + 1)
    return counts


def _least_even(die: DieRecord) -> list[int]:
    """Return the counts as they would be if every unknown throw had shown the commonest face."""
    *rest, commonest = sorted(die.faces.values())
    return [*rest, commonest + die.unknown]


def find(db: DuckDBPyConnection, text: str) -> Who:
    """Find the player, other roller or combatant whom the text names."""
    known = dict(
        {normalize(name): (name, rolls) for name, rolls in fetch(db, sql(__file__, "luck_names")).rows}.values()
    )
    if not known:
        raise Refusal(f'There is no player or combatant "{text}".', "Nobody has been added, and nothing rolled, yet.")
    name = the_one(name_matching.find_combatants(text, known), text, known, "player or combatant")
    return Who(roller=name) if known[name] else Who(combatant=name)


def measure(db: DuckDBPyConnection, scope: Scope, who: Who = EVERYONE) -> LuckReport:
    parameters = scope.parameters() | who._asdict()
    queries = ("luck_hits", "luck_faces", "luck_announced")
    attacks, faces, announced = (fetch(db, sql(__file__, name), parameters).rows for name in queries)
    unknown = {(roller, "table", sides): dice for roller, sides, dice in announced}
    dice = [
        DieRecord(
            roller,
            source,
            sides,
            {face: times for *_, face, times in rows},
            unknown=unknown.get((roller, source, sides), 0),
        )
        for (roller, source, sides), rows in groupby(faces, lambda row: row[:3])
    ]
    hits = [_hits(roller, list(rows)) for roller, rows in groupby(attacks, lambda row: row[0])]
    return LuckReport(hits, tested(dice), sum(unknown.values()))


def _hits(roller: str, rows: Sequence[Sequence[Any]]) -> Hits:
    chances = {chance: attacks for _, chance, attacks, _ in rows}
    hits = sum(hits for *_, hits in rows)
    if None in chances:
        return Hits(roller, sum(chances.values()), hits)
    expected = round(fsum(chance * attacks for chance, attacks in chances.items()), 9)
    return Hits(roller, sum(chances.values()), hits, expected, *tails(chances, hits))
