"""Carries out commands that no log will hold, to set a simulated fight up."""

from collections.abc import Mapping
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from ledger.core.command import GameCommand
from ledger.core.dice_supply import Ask
from ledger.core.rolls import Rolled
from ledger.dice.formula import throw
from ledger.game.deciding import decide
from ledger.game.fights import EndFight
from ledger.model.combatant import Combatant
from ledger.model.ids import Id
from ledger.model.rulings import Face
from ledger.model.state import State


class UnrecordedDice(NamedTuple):
    """A source of dice that rolls everything, even the players' own dice."""

    chance: Random

    def roll(self, ask: Ask) -> Rolled:
        total, faces = throw(ask.dice, self._face)
        # One id for two rollers would mean that they shared the die.
        return Rolled(ask.roller or "", ask.purpose, ask.roller, "", tuple(faces), total)

    def _face(self, sides: int) -> Face:
        return Face(sides, 1 + int(sides * self.chance.random()), "tool")


def after(state: State, command: GameCommand, chance: Random, action: int = 0) -> State:
    """Return the state that a command leads to. Anyone whom it adds takes their id from `action`."""
    return decide(state, command, UnrecordedDice(chance), action).state


def with_only(state: State, cast: Mapping[Id, Combatant]) -> State:
    """Return the state with nobody but these, and no fight under way."""
    state = replace(state, on_stage=cast, offstage={}, pending=None, surprised=())
    return after(state, EndFight(), Random(0)) if state.fight.open else state
