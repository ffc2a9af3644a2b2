"""Dice that are named by what they are for, so that a rule's extra rolls shift no other die."""

from collections import Counter
from collections.abc import Mapping, MutableSequence, Sequence
from hashlib import blake2b
from itertools import count
from random import Random
from typing import Any

from analytics.balance.best_play.appraisal import Appraisal
from analytics.balance.fights.fight import SideTactic, SimulatedFight
from ledger.core.dice_supply import Ask
from ledger.core.rolls import Rolled
from ledger.core.turns import Turn
from ledger.dice.formula import throw
from ledger.model.combatant import Combatant
from ledger.model.ids import Id
from ledger.model.rulings import Face
from ledger.model.state import State

_BYTES = 6


def _draw(*key: object) -> float:
    """Return a number from 0 up to 1 that depends only on the key."""
    return int.from_bytes(blake2b(repr(key).encode(), digest_size=_BYTES).digest()) / (1 << 8 * _BYTES)


class KeyedDice:
    """The dice of one replay. Each is fixed by its round, roller and purpose, and by how many like it came before."""

    def __init__(self, replay: str) -> None:
        self.replay, self.round = replay, 0
        self._made = Counter[tuple[object, ...]]()

    def roll(self, ask: Ask) -> Rolled:
        # `means` names the rule that rolls, so a rule's own save is not taken for a spell's.
        key = (self.round, ask.roller, ask.purpose, ask.part.means)
        self._made[key] += 1
        dice = count()

        def face(sides: int) -> Face:
            # A d6 and the d8 that a rule puts in its place are both high, or both low.
            return Face(sides, 1 + int(sides * _draw(self.replay, key, self._made[key], next(dice))), "tool")

        total, faces = throw(ask.dice, face)
        return Rolled(ask.roller or "", ask.purpose, ask.roller, "", tuple(faces), total)


class KeyedChoices(Random):
    """The random choices of one replay. Each candidate draws a lot, so that one's absence reorders nobody else."""

    def __init__(self, replay: str) -> None:
        super().__init__(replay)
        self.replay = replay
        self.turn: tuple[int, Id | None] = (0, None)

    def _by_lot(self, candidates: Sequence[Any]) -> list[Any]:
        return sorted(candidates, key=lambda each: _draw(self.replay, self.turn, _name_of(each)))

    def shuffle(self, x: MutableSequence[Any]) -> None:
        x[:] = self._by_lot(x)

    def choice(self, seq: Sequence[Any]) -> Any:  # type: ignore[override]
        return self._by_lot(seq)[0]

    def sample(self, population: Sequence[Any], k: int) -> list[Any]:  # type: ignore[override]
        return self._by_lot(population)[:k]


def _name_of(candidate: Combatant | Turn | Id) -> Id:
    if isinstance(candidate, Combatant):
        return candidate.id
    return candidate.who if isinstance(candidate, Turn) else candidate


class KeyedFight(SimulatedFight):
    """A simulated fight whose luck is all fixed by the name of the replay."""

    def __init__(self, state: State, tactics: Mapping[str, SideTactic], replay: str, appraisal: Appraisal) -> None:
        self._choices, self._dice = KeyedChoices(replay), KeyedDice(replay)
        super().__init__(state, tactics, self._choices, appraisal)
        self.dice = self._dice

    def begin_turn(self, round_: int, who: Id | None) -> None:
        self._dice.round, self._choices.turn = round_, (round_, who)
