"""A roll against a number. One object both judges the roll and gives its chance, so the two cannot disagree."""

from __future__ import annotations

from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache
from typing import TYPE_CHECKING

from msgspec import Struct

from ledger.core.changes import last_set
from ledger.dice.chances import spread
from ledger.dice.formula import Formula
from ledger.model.rulings import CERTAIN, Modifier, Ruling, parts, total_of
from ledger.model.standing import Change

if TYPE_CHECKING:
    from ledger.core.rolls import Rolled


class Check(Struct, frozen=True):
    """The dice to roll, the modifiers to add, and the number that they must reach."""

    dice: Formula
    modifiers: tuple[Modifier, ...]
    basis: tuple[Modifier, ...]
    """Adds up to the number needed."""
    naturals: bool = False
    """A 20 passes and a 1 fails, whatever the sum. It is the other way round for a check that is `under`."""
    under: bool = False
    """Passes at or below the number, not at or above."""
    sure: tuple[int, int] | None = None
    """The face up to which it always fails, and the face from which it always passes, where a rule says so."""

    @property
    def gap(self) -> int:
        """Return the number that the dice alone must show."""
        return total_of(self.basis) - total_of(self.modifiers)

    @property
    def chance(self) -> Fraction:
        return _chance(self.dice, self.gap, self.naturals, self.under, self.sure)

    def passes(self, shown: int) -> bool:
        """Return True if the check passes when the dice show that total, before modifiers."""
        return _passes(shown, self.gap, self.naturals, self.under, self.sure)

    def judge(self, roll: Rolled) -> Ruling:
        """Return the ruling on a roll, whether it was given as faces, as a total or as a word such as "hit"."""
        needs, bonus = total_of(self.basis), total_of(self.modifiers)
        total, natural = roll.total, False
        if total is None:
            passed = bool(roll.outcome)
        elif roll.faces:
            passed = self.passes(total)
            total += bonus
            by_the_sum = _passes(total, needs, False, self.under, None)
            natural = (self.naturals or self.sure is not None) and passed != by_the_sum
        else:
            passed = _passes(total, needs, False, self.under, None)
        return Ruling(roll.id, self.modifiers, total, needs, self.basis, passed, parts(self.chance), natural)


def foregone(passed: bool, rule: str | None = None) -> Ruling:
    """Return a ruling whose outcome is certain, and so has no roll. `rule` is the standing rule that settled it."""
    return Ruling(None, (), None, None, (Modifier(rule, 0),) if rule else (), passed, CERTAIN if passed else 0)


def settled_by_a_rule(changes: Iterable[Change]) -> Ruling | None:
    """Return the ruling that a standing rule gives in place of a roll, if one does."""
    outcome = last_set("outcome", changes)
    return foregone(bool(outcome.amount), outcome.rule) if outcome else None


def _passes(shown: int, gap: int, naturals: bool, under: bool, sure: tuple[int, int] | None) -> bool:
    if sure and not sure[0] < shown < sure[1]:
        return shown > sure[0]
    if naturals and not 1 < shown < 20:
        return shown == 1 if under else shown > 1
    return shown <= gap if under else shown >= gap


@lru_cache(maxsize=4096)
def _chance(dice: Formula, gap: int, naturals: bool, under: bool, sure: tuple[int, int] | None) -> Fraction:
    ways, out_of = spread(dice)
    return Fraction(sum(count for shown, count in ways.items() if _passes(shown, gap, naturals, under, sure)), out_of)
