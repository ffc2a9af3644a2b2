"""A roll against a number. One object both judges the roll and gives its chance, so the two cannot disagree."""

from __future__ import annotations

from fractions import Fraction
from functools import lru_cache
from typing import TYPE_CHECKING

from msgspec import Struct

from ledger.dice.chances import spread
from ledger.dice.formula import Formula
from ledger.model.rulings import CERTAIN, Modifier, Ruling, parts, total_of

if TYPE_CHECKING:
    from ledger.core.rolls import Rolled


class Check(Struct, frozen=True):
    """The dice to roll, the modifiers to add, and the number that they must reach."""

    dice: Formula
    modifiers: tuple[Modifier, ...]
    basis: tuple[Modifier, ...]
    """Adds up to the number needed."""
    naturals: bool = False
    """A 20 passes and a 1 fails, whatever the sum."""
    under: bool = False
    """Passes at or below the number, not at or above."""

    @property
    def gap(self) -> int:
        """Return the number that the dice alone must show."""
        return total_of(self.basis) - total_of(self.modifiers)

    @property
    def chance(self) -> Fraction:
        return _chance(self.dice, self.gap, self.naturals, self.under)

    def passes(self, shown: int) -> bool:
        """Return True if the check passes when the dice show that total, before modifiers."""
        return _passes(shown, self.gap, self.naturals, self.under)

    def judge(self, roll: Rolled) -> Ruling:
        """Return the ruling on a roll, whether it was given as faces, as a total or as a word such as "hit"."""
        needs, bonus = total_of(self.basis), total_of(self.modifiers)
        total, natural = roll.total, False
        if total is None:
            passed = bool(roll.outcome)
        elif roll.faces:
            passed = self.passes(total)
            total += bonus
            natural = self.naturals and passed != (total >= needs)
        else:
            passed = _passes(total, needs, False, self.under)
        return Ruling(roll.id, self.modifiers, total, needs, self.basis, passed, parts(self.chance), natural)


def foregone(passed: bool) -> Ruling:
    """Return a ruling whose outcome is certain, and so has no roll."""
    return Ruling(None, (), None, None, (), passed, CERTAIN if passed else 0)


def _passes(shown: int, gap: int, naturals: bool, under: bool) -> bool:
    if naturals and shown in (1, 20):
        return shown == 20
    return shown <= gap if under else shown >= gap


@lru_cache(maxsize=4096)
def _chance(dice: Formula, gap: int, naturals: bool, under: bool) -> Fraction:
    ways, out_of = spread(dice)
    return Fraction(sum(count for shown, count in ways.items() if _passes(shown, gap, naturals, under)), out_of)
