"""Lays out the figures on luck, for people and for other programs."""

from collections import Counter
from collections.abc import Iterator, Sequence
from math import ceil
from typing import Any

from analytics.statistics.luck import ROLLS_A_FACE, DieRecord, Hits, LuckReport
from ledger.model.words import counted, listed
from ledger.text.lines import Line, percent
from ledger.text.tables import Table

_BAR = 30
_ROWS = 20
"""A die with more faces than this has them drawn in bands."""
_GAP = Line("")


def data(luck: LuckReport) -> Table:
    columns = ["kind", "roller", "attacks", "hits", "expected", "so_few", "so_many"]
    columns += ["source", "sides", "n", "mean", "chi2", "p", "p_holm", "verdict", "unknown"]
    records = [{"kind": kind} | record for kind, records in luck.document().items() for record in records]
    return Table(columns, [[record.get(column) for column in columns] for record in records])


def hits(rollers: Sequence[Hits]) -> Table:
    if all(each.expected is None for each in rollers):
        rows = [[each.roller, each.attacks, each.hits, percent(each.hits / each.attacks)] for each in rollers]
        return Table(["roller", "attacks", "hits", "share"], rows)
    rows = [[each.roller, each.attacks, each.hits, *_odds(each)] for each in rollers]
    return Table(["roller", "attacks", "hits", "expected", "so few", "so many"], rows)


def _odds(each: Hits) -> Sequence[str | None]:
    if each.so_few is None or each.so_many is None:
        return [None] * 3
    return [f"{each.expected:.1f}", percent(each.so_few), percent(each.so_many)]


def histogram(dice: Sequence[DieRecord]) -> Table:
    """Return a bar chart of the faces of these dice together. They must all be of one size."""
    sides = dice[0].sides
    band = ceil(sides / _ROWS)
    times: Counter[int] = Counter()
    for die in dice:
        for face, count in die.faces.items():
            times[face - (face - 1) % band] += count
    most = max(times.values())
    rows = [
        [low if band == 1 else f"{low}–{min(low + band - 1, sides)}", times[low], _bar(times[low], most)]
        for low in range(1, sides + 1, band)
    ]
    return Table([f"d{sides}", "times", ""], rows, has_bars=True)


def _bar(times: int, most: int) -> str:
    return "█" * (times if most <= _BAR else ceil(times * _BAR / most))


def tests(dice: Sequence[DieRecord]) -> Table:
    def row(die: DieRecord) -> list[Any]:
        p = None if die.p is None or die.verdict == "unknown" else f"{die.p:.3f}"
        furthest = None if die.p is None or die.unknown else f"{die.furthest} at {_share(die)}"
        mean = None if die.mean is None else f"{die.mean:.1f}"
        rolls = f"{die.n:,} (+{die.unknown:,} unknown)" if die.unknown else die.n
        return [die.roller, die.source, f"d{die.sides}", rolls, mean, furthest, p, die.verdict]

    return Table(["roller", "source", "die", "rolls", "average", "furthest face", "p", "verdict"], [*map(row, dice)])


def _share(die: DieRecord) -> str:
    return percent(die.faces.get(die.furthest, 0) / die.n)


def bias(die: DieRecord) -> str:
    """Say how uneven a die is. The size matters, since a real die thrown often enough fails the test by a hair."""
    uneven = f"The d{die.sides} of {die.roller} ({die.source}) is uneven"
    if die.mean is None:
        return f"{uneven}, however its {counted(die.unknown, 'unknown throw')} fell."
    return (
        f"{uneven}: {die.furthest} came up on {_share(die)} of "
        f"{counted(die.n, 'roll')}, against {percent(1 / die.sides)}, "
        f"and the average is {die.mean:.2f}, against {(die.sides + 1) / 2:g}."
    )


def verdict(dice: Sequence[DieRecord]) -> str:
    """Say in plain words what the tests come to."""
    verdicts = Counter(die.verdict for die in dice)
    few, tried = verdicts["too few"], verdicts["uneven"] + verdicts["no sign"]
    needed = f"{ROLLS_A_FACE} a face ({ROLLS_A_FACE * 20} for a d20)"
    if not tried and verdicts["unknown"]:
        return "No die could be tested."
    if not tried:
        return f"There are too few rolls to test any die: it takes {needed}."
    found = f"{verdicts['uneven']} came out uneven" if verdicts["uneven"] else "there is no sign of an uneven die"
    rest = f" {few} more had too few rolls: it takes {needed}." if few else ""
    return f"In {counted(tried, 'test')}, {found}.{rest}"


def _unknown(luck: LuckReport) -> Iterator[Line]:
    if luck.unknown:
        yield Line(f"Throws announced without the face ({luck.unknown:,}) are unknown.")
    if any(die.unknown for die in luck.dice):
        yield Line("A die that has any gets no average, since its known faces may be only the high ones.")
    if dice := [f"the d{die.sides} of {die.roller}" for die in luck.dice if die.verdict == "unknown"]:
        yield Line(f"They could change the answer, so there is no verdict on {listed(dice)}.")


def pages(luck: LuckReport) -> Iterator[Table | Line]:
    if luck.hits:
        yield from (hits(luck.hits), _GAP)
        if any(each.expected is not None for each in luck.hits):
            yield Line('"So few" is the chance of that many hits or fewer; "so many", or more.', "quiet")
        if any(each.expected is None for each in luck.hits):
            yield Line("The odds of hitting a foe are the GM's to know.", "quiet")
        yield _GAP
    if not luck.dice:
        yield Line("No die's face has been recorded, so there are too few rolls to test.")
        yield from _unknown(luck)
        return
    thrown: Counter[int] = Counter()
    for die in luck.dice:
        thrown[die.sides] += die.n
    sides = 20 if 20 in thrown else thrown.most_common(1)[0][0]
    yield from (histogram([die for die in luck.dice if die.sides == sides]), _GAP)
    yield from (tests([die for die in luck.dice if die.sides == sides or die.verdict != "too few"]), _GAP)
    for die in luck.dice:
        if die.verdict == "uneven":
            yield from (Line(bias(die), "notable"), _GAP)
            if [die] != [other for other in luck.dice if other.sides == sides]:
                yield from (histogram([die]), _GAP)
    yield Line(verdict(luck.dice))
    yield from _unknown(luck)
