"""The working behind an outcome."""

from fractions import Fraction
from typing import Literal, TypeAlias

from ledger.kernel.values import Value

OUTCOMES = ("disarm", "break", "knockout", "bleed", "breakage")
"""What can be attempted, and is counted in the history and in simulated fights alike."""

CERTAIN = 10**12
"""Chances are stored as whole parts of this, since a float has no one spelling."""

Source: TypeAlias = Literal["table", "tool"]


def parts(chance: Fraction) -> int:
    """Return a chance as it is stored: the nearest whole number of parts in CERTAIN."""
    ways, out_of = chance.as_integer_ratio()
    return (2 * ways * CERTAIN + out_of) // (2 * out_of)


class Face(Value, frozen=True):
    """The result of one die, and who rolled it."""

    sides: int
    value: int
    source: Source
    kept: bool = True


class Modifier(Value, frozen=True):
    """An amount that one rule adds to a roll, or to the number needed."""

    rule: str
    """The rule's stable key."""
    amount: int


def modifiers(**amounts: int) -> tuple[Modifier, ...]:
    """Return a modifier for each rule's key whose amount is not zero."""
    return tuple([Modifier(rule, amount) for rule, amount in amounts.items() if amount])


def total_of(terms: tuple[Modifier, ...]) -> int:
    total = 0
    for term in terms:
        total += term.amount
    return total


class Ruling(Value, frozen=True):
    """The judgement on one roll, with its working."""

    roll: str | None
    """The roll's id, or None if the rules left nothing to chance."""
    modifiers: tuple[Modifier, ...]
    total: int | None
    """None if only the outcome was announced."""
    needs: int | None
    basis: tuple[Modifier, ...]
    """What the number needed is made of, beside any opposing roll."""
    passed: bool
    chance: int | None
    """Always recorded. None in a view whose audience may not know the figures."""
    natural: bool = False
    """The face alone settled it, against the sum."""
    opposed_by: str | None = None
