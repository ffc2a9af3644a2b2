"""Defines dice formulas, and rolls them."""

from collections.abc import Callable
from typing import TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from ledger.model.rulings import Face

Draw: TypeAlias = Callable[[int], Face]
"""A function that returns the next face of a die with so many sides. For a d66 it may return a d6, as the tens."""

D66_SIDES = 66


class Dice(Struct, frozen=True, cache_hash=True):
    """Some dice of one size, such as 3d6. If `keep` is set, only that many of the highest (or `lowest`) count."""

    count: int
    sides: int
    keep: int | None = None
    lowest: bool = False
    explodes: bool = False

    def __str__(self) -> str:
        kept = "" if self.keep is None else f"k{'l' if self.lowest else 'h'}{self.keep}"
        return f"{self.count}d{self.sides}{'!' if self.explodes else ''}{kept}"


class Sum(Struct, frozen=True, cache_hash=True):
    """Formulas that are added or subtracted, such as 2d6+1."""

    terms: tuple[tuple[int, "Formula"], ...]
    """Each term comes after its sign, which is 1 or -1."""

    def __str__(self) -> str:
        return "".join(f"{'+' if sign > 0 else '-'}{_bracketed(term)}" for sign, term in self.terms).removeprefix("+")


class Product(Struct, frozen=True, cache_hash=True):
    """Formulas that are multiplied, such as 2d6×10."""

    factors: tuple["Formula", ...]

    def __str__(self) -> str:
        return "×".join(map(_bracketed, self.factors))


class Twice(Struct, frozen=True, cache_hash=True):
    """A formula that is rolled twice, keeping the higher total or else the `lowest`."""

    formula: "Formula"
    lowest: bool = False

    def __str__(self) -> str:
        return f"{self.formula} twice{', lower' if self.lowest else ''}"


Formula: TypeAlias = int | Dice | Sum | Product | Twice

D6 = Dice(1, 6)
D20 = Dice(1, 20)
TWO_D6 = Dice(2, 6)


def _bracketed(formula: Formula) -> str:
    return f"({formula})" if isinstance(formula, Sum) else str(formula)


def plus(formula: Formula, constant: int) -> Formula:
    """Return the formula with a constant added, which may be negative or 0."""
    return Sum(((1, formula), (1 if constant > 0 else -1, abs(constant)))) if constant else formula


def dice_in(formula: Formula) -> list[Dice]:
    """Return every group of dice that the formula rolls."""
    match formula:
        case int():
            return []
        case Dice():
            return [formula]
        case Sum():
            return [dice for _, term in formula.terms for dice in dice_in(term)]
        case Product():
            return [dice for factor in formula.factors for dice in dice_in(factor)]
        case Twice():
            return 2 * dice_in(formula.formula)


def with_each_die(formula: Formula, change: Callable[[Dice], Dice]) -> Formula:
    """Return the same formula with each group of dice changed."""
    match formula:
        case int():
            return formula
        case Dice():
            return change(formula)
        case Sum():
            return Sum(tuple((sign, with_each_die(term, change)) for sign, term in formula.terms))
        case Product():
            return Product(tuple(with_each_die(factor, change) for factor in formula.factors))
        case Twice():
            return replace(formula, formula=with_each_die(formula.formula, change))


def exploding(formula: Formula) -> Formula:
    """Return the same formula with every die exploding."""
    return with_each_die(formula, lambda dice: replace(dice, explodes=dice.sides > 1))


def throw(formula: Formula, draw: Draw) -> tuple[int, list[Face]]:
    """Roll the formula, and return its total and every face in the order drawn."""
    match formula:
        case Dice():
            if formula.count == 1 and not formula.explodes and formula.sides != D66_SIDES:
                face = draw(formula.sides)
                return face.value, [face]
            dice = [_one_die(formula, draw) for _ in range(formula.count)]
            return _keeping(dice, formula.keep or formula.count, formula.lowest)
        case int():
            return formula, []
        case Twice():
            return _keeping([throw(formula.formula, draw), throw(formula.formula, draw)], 1, formula.lowest)
        case Sum():
            total, faces = 0, []
            for sign, term in formula.terms:
                value, drawn = throw(term, draw)
                total += sign * value
                faces += drawn
            return total, faces
        case Product():
            total, faces = 1, []
            for factor in formula.factors:
                value, drawn = throw(factor, draw)
                total *= value
                faces += drawn
            return total, faces


def _one_die(dice: Dice, draw: Draw) -> tuple[int, list[Face]]:
    """Roll one of the dice, and roll it again for as long as it explodes."""
    total, faces = 0, []
    while True:
        value, drawn = read_die(dice.sides, draw)
        total += value
        faces += drawn
        if not dice.explodes or value != dice.sides:
            return total, faces


def read_die(sides: int, draw: Draw) -> tuple[int, list[Face]]:
    """Return one die's value and its faces. A d66 has two faces, unless it was given as one number."""
    face = draw(sides)
    if (sides, face.sides) != (D66_SIDES, D6.sides):
        return face.value, [face]
    units = draw(D6.sides)
    return 10 * face.value + units.value, [face, units]


def _keeping(throws: list[tuple[int, list[Face]]], keep: int, lowest: bool) -> tuple[int, list[Face]]:
    """Total the highest or lowest `keep` throws, and mark the faces of the others as not kept."""
    kept = set(sorted(range(len(throws)), key=lambda at: throws[at][0], reverse=not lowest)[:keep])
    faces = [
        face if at in kept else replace(face, kept=False) for at, (_, drawn) in enumerate(throws) for face in drawn
    ]
    return sum(throws[at][0] for at in kept), faces
