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
    ways, out_of = chance.as_integer_ratio()
    return (2 * ways * CERTAIN + out_of) // (2 * out_of)


class Face(Value, frozen=True):
    sides: int
    value: int
    source: Source
    kept: bool = True


class Modifier(Value, frozen=True):
    rule: str
    """The rule's stable key."""
    amount: int


def modifiers(**amounts: int) -> tuple[Modifier, ...]:
    """The rules that make a difference, by key."""
    return tuple([Modifier(rule, amount) for rule, amount in amounts.items() if amount])


def total_of(terms: tuple[Modifier, ...]) -> int:
    total = 0
    for term in terms:
        total += term.amount
    return total


class Ruling(Value, frozen=True):
    """One roll, judged."""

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
