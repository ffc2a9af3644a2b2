"""Lays out a fight as a timeline, with a lane for each of the party, one for their foes, and moments marked on them.

Positions along it run from 0 to 100.
"""

from typing import NamedTuple

from analytics.report.english import as_sentence
from analytics.report.facts.fights import fate
from analytics.report.facts.shapes import Fight, StoryMoment
from ledger.core.transition import GameTransition
from ledger.model.combatant import Combatant
from ledger.model.ids import Id
from ledger.model.redacted import has_figures
from ledger.model.words import listed
from ledger.text.tables import Table

MOST_MARKS = 10
_MOST_ROUNDS = 10
_APART = 8
"""Marks are kept this far apart, so that two do not touch even on a phone."""


class Marker(NamedTuple):
    """A numbered moment, at its position along a lane."""

    number: int
    moment: StoryMoment
    at: float


class Lane(NamedTuple):
    """One row of the timeline: a character's hit points, or the foes' strength."""

    name: str
    foes: bool
    levels: list[tuple[int, int]]
    """The step at which the level changed, and the new level, for each change."""
    full: int
    marks: list[Marker]

    @property
    def eventful(self) -> bool:
        return len(self.levels) > 1 or bool(self.marks)


class Timeline(NamedTuple):
    """Everything that the chart of one fight shows."""

    fight: Fight
    lanes: list[Lane]
    moments: list[StoryMoment]
    """The moments that are marked, in order."""
    foes_in_hp: bool
    """True if the foes' strength is their hit points. Otherwise it is their number."""
    untouched: list[str]
    """The members of the party whose lanes would be flat and bare, and so are left out."""

    @property
    def turn(self) -> StoryMoment | None:
        """Return the turning point, or None for a fight that nobody has won."""
        return None if self.fight.outcome in ("open", "undecided") else self.fight.turning_point

    @property
    def key(self) -> str:
        """Return the caption that says what the lanes measure."""
        theirs = "hit points of the foes still fighting" if self.foes_in_hp else "number of foes seen to be fighting"
        bands = dict.fromkeys(f"the {theirs}" if lane.foes else "the party's hit points" for lane in self.lanes)
        untouched = f" Untouched: {listed(self.untouched)}." if self.untouched else ""
        return as_sentence(", and ".join(bands)) + untouched

    @property
    def table(self) -> Table:
        levels = [(lane.name, [level for _, level in lane.levels]) for lane in self.lanes]
        rows = [(name, each[0], min(each), each[-1]) for name, each in levels]
        return Table(["who", "at first", "at worst", "at the end"], rows)

    @property
    def rounds(self) -> list[tuple[int, float]]:
        """Return the rounds to label, each with the position where it begins."""
        starts = [(number, 100 * step / self.fight.steps) for number, step in self.fight.round_starts.items() if number]
        return starts[:: 1 + (len(starts) - 1) // _MOST_ROUNDS] if starts else []

    def outline(self, lane: Lane) -> list[tuple[float, float]]:
        """Return the corners of the lane's filled area, whose height is 100 when the lane is full."""
        places = [_place(self.fight, step) for step, _ in lane.levels]
        corners = [(places[0], 0.0)]
        for (_, level), start, end in zip(lane.levels, places, [*places[1:], 100], strict=True):
            height = round(100 * max(0, level) / max(1, lane.full), 1)
            corners += [(start, height), (end, height)]
        return [*corners, (100, 0)]


def timeline(fight: Fight, steps: list[GameTransition]) -> Timeline | None:
    """Lay out a fight, or return None if the chart would show nothing happening."""
    weightiest = sorted(fight.moments, key=lambda each: (each is not fight.turning_point, -each.weight))[:MOST_MARKS]
    moments = [each for each in fight.moments if any(each is kept for kept in weightiest)]
    ours = [who for who in fight.hp if who not in fight.foes]

    def marks(lane: Id | None) -> list[Marker]:
        numbered = ((number, each) for number, each in enumerate(moments, 1) if _lane_of(each, ours) == lane)
        return _spread([Marker(number, each, _place(fight, each.step)) for number, each in numbered])

    lanes = [
        _lane(fight.on_stage[who].name, fight.hp[who], marks(who), fight.on_stage[who].sheet.max_hp) for who in ours
    ]
    in_hp = has_figures(*(fight.on_stage[who] for who in fight.foes))
    lanes.append(_lane("Foes", _strength(fight, steps, in_hp), marks(None), 0)._replace(foes=True))
    if not any(lane.eventful for lane in lanes):
        return None
    untouched = [lane.name for lane in lanes if not (lane.eventful or lane.foes)]
    return Timeline(fight, [lane for lane in lanes if lane.eventful], moments, in_hp, untouched)


def _lane(name: str, series: list[tuple[int, int]], marks: list[Marker], full: int) -> Lane:
    levels = [now for at, now in enumerate(series) if not at or now[1] != series[at - 1][1]]
    return Lane(name, False, levels, max(full, *(level for _, level in levels)), marks)


def _strength(fight: Fight, steps: list[GameTransition], in_hp: bool) -> list[tuple[int, int]]:
    """Return the strength of the foes who can fight, at each step. `fight end` clears the stage, so it is left out."""

    def strength(one: Combatant | None) -> int:
        return (one.hp if in_hp else 1) if one and fate(one, foe=True) == "up" else 0

    states = [steps[0].before, *(step.after for step in steps if step.after.fight.open)]
    return [(at, sum(strength(state.find(who)) for who in fight.foes)) for at, state in enumerate(states)]


def _lane_of(moment: StoryMoment, ours: list[Id]) -> Id | None:
    """Return the id of the party member whom the moment befell, or None for the foes' lane."""
    one = next(iter(moment.targets), moment.who)
    return one.id if one and one.id in ours else None


def _place(fight: Fight, step: int) -> float:
    return round(100 * max(0, step - 0.5) / fight.steps, 1)


def _spread(marks: list[Marker]) -> list[Marker]:
    """Move marks along the lane until none of them overlap."""
    spread: list[Marker] = []
    for at, mark in enumerate(marks):
        earliest = spread[-1].at + _APART if spread else _APART / 2
        latest = 100 - _APART * (len(marks) - at - 0.5)
        spread.append(mark._replace(at=min(max(mark.at, earliest), latest)))
    return spread
