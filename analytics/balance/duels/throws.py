"""Runs one decider with every way that its dice can fall."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import product
from math import prod
from typing import TypeAlias

from ledger.core.decision import Decision
from ledger.core.dice_supply import Ask
from ledger.core.rolls import Rolled
from ledger.dice.chances import spread
from ledger.dice.formula import Formula, dice_in, throw
from ledger.kernel.events import Event
from ledger.kernel.refusal import Refusal
from ledger.model.rulings import CERTAIN, Face, Ruling
from ledger.model.state import State
from ledger.standing.choices import ALWAYS_YES

PASS_OR_FAIL = frozenset({"save", "maneuver", "breakage", "check"})
"""These rolls are only announced as passed or failed, as a table may do. The ruling then gives the chance."""
_WITHOUT_EFFECT = frozenset({"direction"})
"""These rolls change nothing when there is no map, so only one face is tried."""
_MOST_THROWS = 5_000

Decide: TypeAlias = Callable[[Decision], object]


class NotExact(Exception):
    """The duel cannot be solved exactly. The message gives the reason."""


class _Reroll(Exception):
    """Abandons a run in which a tie is rolled again. That comes to the same as scaling up the other results."""


class _Odometer:
    """Dice that go through every sequence of results, one for each run of the decider."""

    def __init__(self) -> None:
        self.left: list[int] = []
        """For each roll of the run, how many of its results are still to come."""
        self.rolls: list[Rolled] = []
        self.chance = 1.0

    def roll(self, ask: Ask) -> Rolled:
        if ask.purpose == "initiative" and any(each.roller == ask.roller for each in self.rolls):
            raise _Reroll
        results, at = _each_face(ask.dice) if ask.face_by_face else _results(ask.purpose, ask.dice), len(self.rolls)
        if at == len(self.left):
            self.left.append(len(results) - 1)
        chance, faces, total, word = results[self.left[at]]
        self.chance *= chance
        self.rolls.append(Rolled(str(at), ask.purpose, ask.roller, "", faces, total, word))
        return self.rolls[-1]

    def chance_of_the_words(self, events: Sequence[Event]) -> float:
        """Return the chance of this run's pass-or-fail rolls, as their rulings give it."""
        words = {roll.id for roll in self.rolls if roll.total is None}
        rulings = (getattr(event, "ruling", None) for event in events) if words else ()
        return prod(_chance_of(each) for each in rulings if each and each.roll in words)

    def turn(self) -> bool:
        """Move on to the next sequence of results. Return False once every sequence has been given."""
        while self.left and not self.left[-1]:
            self.left.pop()
        if self.left:
            self.left[-1] -= 1
        self.rolls, self.chance = [], 1.0
        return bool(self.left)


def _chance_of(ruling: Ruling) -> float:
    assert ruling.chance is not None
    return (ruling.chance if ruling.passed else CERTAIN - ruling.chance) / CERTAIN


@lru_cache(maxsize=256)
def _results(purpose: str, dice: Formula) -> list[tuple[float, tuple[Face, ...], int | None, bool | None]]:
    if purpose in PASS_OR_FAIL:
        return [(1.0, (), None, word) for word in (True, False)]
    try:
        ways, out_of = spread(1 if purpose in _WITHOUT_EFFECT else dice)
    except Refusal:
        raise NotExact("the dice have too many outcomes") from None
    return [(count / out_of, (Face(total, total, "tool"),), total, None) for total, count in ways.items()]


@lru_cache(maxsize=256)
def _each_face(dice: Formula) -> list[tuple[float, tuple[Face, ...], int | None, bool | None]]:
    """Return every way that the dice can fall, die by die."""
    groups = dice_in(dice)
    sides = [group.sides for group in groups for _ in range(group.count)]
    if prod(sides) > _MOST_THROWS or any(group.explodes for group in groups):
        raise NotExact("the dice have too many outcomes")
    throws = (_thrown(dice, iter(faces)) for faces in product(*(range(1, each + 1) for each in sides)))
    return [(1 / prod(sides), tuple(faces), total, None) for total, faces in throws]


def _thrown(dice: Formula, faces: Iterator[int]) -> tuple[int, list[Face]]:
    return throw(dice, lambda sides: Face(sides, next(faces), "tool"))


def every_way(state: State, decide: Decide) -> list[tuple[float, State]]:
    """Return each state that the decider can lead to, with its chance. There are none if the rules refuse it."""
    dice, found = _Odometer(), []
    for _ in range(_MOST_THROWS):
        decision = Decision(state, dice, remarks=ALWAYS_YES)
        try:
            decide(decision)
        except Refusal:
            return []
        except _Reroll:
            pass
        else:
            if chance := dice.chance * dice.chance_of_the_words(decision.events):
                found.append((chance, decision.state))
        if not dice.turn():
            whole = sum(chance for chance, _ in found)
            return [(chance / whole, after) for chance, after in found]
    raise NotExact("the dice have too many outcomes")
