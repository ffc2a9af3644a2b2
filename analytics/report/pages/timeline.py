"""A fight as a timeline: a lane for each of the party and one for their foes, with the moments marked on them.

Places along it run from 0 to 100.
"""

from typing import NamedTuple

from analytics.report.english import as_sentence
from analytics.report.facts.fights import fate
from analytics.report.facts.shapes import Fight, Moment
from ledger.history.fold import Step
from ledger.model.combatant import Combatant
from ledger.model.value import Id
from ledger.model.words import listed
from ledger.views.audience.seen import has_figures
from ledger.views.text.tables import Table

MOST_MARKS = 10
_MOST_ROUNDS = 10
_APART = 8
"""So that two marks do not touch, even on a phone."""


class Mark(NamedTuple):
    number: int
    moment: Moment
    at: float


class Lane(NamedTuple):
    name: str
    foes: bool
    levels: list[tuple[int, int]]
    """(step, level): hit points, or the foes' strength."""
    full: int
    marks: list[Mark]

    @property
    def eventful(self) -> bool:
        return len(self.levels) > 1 or bool(self.marks)


class Timeline(NamedTuple):
    fight: Fight
    lanes: list[Lane]
    moments: list[Moment]
    """Those that are marked, in order."""
    foes_in_hp: bool
    """Otherwise their strength is their number."""
    untouched: list[str]
    """Those of the party whose lanes would be flat and bare, and so are left out."""

    @property
    def turn(self) -> Moment | None:
        """A fight that nobody has won has not turned."""
        return None if self.fight.outcome in ("open", "undecided") else self.fight.turning_point

    @property
    def key(self) -> str:
        theirs = "hit points of the foes still fighting" if self.foes_in_hp else "number of foes seen to be fighting"
        bands = dict.fromkeys(f"the {theirs}" if lane.foes else "the party's hit points" for lane in self.lanes)
        return as_sentence(", and ".join(bands)) + f" Untouched: {listed(self.untouched)}." * bool(self.untouched)

    @property
    def table(self) -> Table:
        levels = [(lane.name, [level for _, level in lane.levels]) for lane in self.lanes]
        rows = [(name, each[0], min(each), each[-1]) for name, each in levels]
        return Table(["who", "at first", "at worst", "at the end"], rows)

    @property
    def rounds(self) -> list[tuple[int, float]]:
        """Some of them, each with the place where it begins."""
        starts = [(number, 100 * step / self.fight.steps) for number, step in self.fight.round_starts.items() if number]
        return starts[:: 1 + (len(starts) - 1) // _MOST_ROUNDS] if starts else []

    def outline(self, lane: Lane) -> list[tuple[float, float]]:
        """The corners of its area, whose height is 100 at the lane's fullest."""
        places = [_place(self.fight, step) for step, _ in lane.levels]
        corners = [(places[0], 0.0)]
        for (_, level), start, end in zip(lane.levels, places, [*places[1:], 100], strict=True):
            height = round(100 * max(0, level) / max(1, lane.full), 1)
            corners += [(start, height), (end, height)]
        return [*corners, (100, 0)]


def timeline(fight: Fight, steps: list[Step]) -> Timeline | None:
    """None if it would show nothing happening."""
    weightiest = sorted(fight.moments, key=lambda each: (each is not fight.turning_point, -each.weight))[:MOST_MARKS]
    moments = [each for each in fight.moments if any(each is kept for kept in weightiest)]
    ours = [who for who in fight.hp if who not in fight.foes]

    def marks(lane: Id | None) -> list[Mark]:
        numbered = ((number, each) for number, each in enumerate(moments, 1) if _lane_of(each, ours) == lane)
        return _spread([Mark(number, each, _place(fight, each.step)) for number, each in numbered])

    lanes = [_lane(fight.cast[who].name, fight.hp[who], marks(who), fight.cast[who].sheet.max_hp) for who in ours]
    in_hp = has_figures(*(fight.cast[who] for who in fight.foes))
    lanes.append(_lane("Foes", _strength(fight, steps, in_hp), marks(None), 0)._replace(foes=True))
    if not any(lane.eventful for lane in lanes):
        return None
    untouched = [lane.name for lane in lanes if not (lane.eventful or lane.foes)]
    return Timeline(fight, [lane for lane in lanes if lane.eventful], moments, in_hp, untouched)


def _lane(name: str, series: list[tuple[int, int]], marks: list[Mark], full: int) -> Lane:
    levels = [now for at, now in enumerate(series) if not at or now[1] != series[at - 1][1]]
    return Lane(name, False, levels, max(full, *(level for _, level in levels)), marks)


def _strength(fight: Fight, steps: list[Step], in_hp: bool) -> list[tuple[int, int]]:
    """Of the foes who can still fight. The end of a fight clears the stage, and that is left out."""

    def strength(one: Combatant | None) -> int:
        return (one.hp if in_hp else 1) if one and fate(one, foe=True) == "up" else 0

    states = [steps[0].before, *(step.after for step in steps if step.after.fight.open)]
    return [(at, sum(strength(state.find(who)) for who in fight.foes)) for at, state in enumerate(states)]


def _lane_of(moment: Moment, ours: list[Id]) -> Id | None:
    """That of whomever it befell. None is the foes'."""
    one = next(iter(moment.targets), moment.who)
    return one.id if one and one.id in ours else None


def _place(fight: Fight, step: int) -> float:
    return round(100 * max(0, step - 0.5) / fight.steps, 1)


def _spread(marks: list[Mark]) -> list[Mark]:
    spread: list[Mark] = []
    for at, mark in enumerate(marks):
        earliest = spread[-1].at + _APART if spread else _APART / 2
        latest = 100 - _APART * (len(marks) - at - 0.5)
        spread.append(mark._replace(at=min(max(mark.at, earliest), latest)))
    return spread
