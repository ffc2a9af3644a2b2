"""Computes the exact chances of dice. It counts in whole numbers, so that every machine stores the same figure."""

from collections import Counter
from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache, reduce
from itertools import product
from math import comb, prod
from operator import add, mul, sub
from typing import NamedTuple

from ledger.dice.formula import Dice, Formula, Product, Sum, Twice, dice_in, throw
from ledger.kernel.refusal import Refusal
from ledger.model.rulings import Face

_NEGLIGIBLE = 10**15
"""Explosions rarer than one in this many are cut off: a thousandth of the least chance that is stored."""
_MOST_PAIRS = 2_000_000


class Spread(NamedTuple):
    """The distribution of a formula: each total comes up in `ways[total]` of `out_of` equally likely cases."""

    ways: dict[int, int]
    out_of: int


@lru_cache(maxsize=256)
def spread(formula: Formula) -> Spread:
    """Return the formula's distribution, or raise a Refusal if it has too many outcomes to count."""
    match formula:
        case int():
            return Spread({formula: 1}, 1)
        case Dice(keep=None):
            return reduce(lambda a, b: _combined(a, b, add), [_spread_of_one_die(formula)] * formula.count)
        case Dice():
            return _spread_of_kept(formula)
        case Sum():
            whole = spread(0)
            for sign, term in formula.terms:
                whole = _combined(whole, spread(term), add if sign > 0 else sub)
            return whole
        case Product():
            return reduce(lambda a, b: _combined(a, b, mul), map(spread, formula.factors))
        case Twice():
            return _combined(spread(formula.formula), spread(formula.formula), min if formula.lowest else max)


@lru_cache(maxsize=4096)
def at_least(formula: Formula, least: int) -> Fraction:
    """Return the chance that the formula totals `least` or more."""
    ways, out_of = spread(formula)
    return Fraction(sum(count for total, count in ways.items() if total >= least), out_of)


def beats_by(attack: Formula, defense: Formula, margin: int) -> Fraction:
    """Return the chance that the attack's total exceeds the defence's by `margin` or more."""
    return at_least(Sum(((1, attack), (-1, defense))), margin)


@lru_cache(maxsize=256)
def top_face(formula: Formula) -> tuple[int, Fraction] | None:
    """Return the total when every kept die shows its highest face, and the chance of that.

    Return None for a plain number or for exploding dice, which have no highest face.
    """
    dice = dice_in(formula)
    if not dice or any(die.explodes for die in dice):
        return None
    total, _ = throw(formula, lambda sides: Face(sides, sides, "tool"))
    if isinstance(formula, Twice) and not formula.lowest:
        return total, 1 - (1 - _chance_of_top_faces(dice_in(formula.formula))) ** 2
    return total, _chance_of_top_faces(dice)


def _chance_of_top_faces(dice: list[Dice]) -> Fraction:
    """Return the chance that every kept die shows its highest face."""
    chance = Fraction(1)
    for die in dice:
        needed = die.count if die.keep is None or die.lowest else die.keep
        ways = sum(comb(die.count, n) * (die.sides - 1) ** (die.count - n) for n in range(needed, die.count + 1))
        chance *= Fraction(ways, die.sides**die.count)
    return chance


def _spread_of_one_die(dice: Dice) -> Spread:
    """Return the distribution of a single one of the dice."""
    sides, depth = dice.sides, 1
    if not dice.explodes:
        return Spread(dict.fromkeys(range(1, sides + 1), 1), sides)
    while sides**depth < _NEGLIGIBLE:
        depth += 1
    ways = {n * sides + face: sides ** (depth - n - 1) for n in range(depth) for face in range(1, sides)}
    return Spread(ways | {depth * sides: 1}, sides**depth)


def _spread_of_kept(dice: Dice) -> Spread:
    """Return the distribution of dice of which only some are kept, by trying every throw."""
    die = _spread_of_one_die(dice)
    _check_size(len(die.ways) ** dice.count * dice.count)
    ways: Counter[int] = Counter()
    for totals in product(die.ways, repeat=dice.count):
        ways[sum(sorted(totals, reverse=not dice.lowest)[: dice.keep])] += prod(die.ways[total] for total in totals)
    return Spread(ways, die.out_of**dice.count)


def _combined(left: Spread, right: Spread, join: Callable[[int, int], int]) -> Spread:
    """Return the distribution of `join` applied to two independent totals."""
    _check_size(len(left.ways) * len(right.ways))
    ways: Counter[int] = Counter()
    for a, a_ways in left.ways.items():
        for b, b_ways in right.ways.items():
            ways[join(a, b)] += a_ways * b_ways
    return Spread(ways, left.out_of * right.out_of)


def _check_size(pairs: int) -> None:
    if pairs > _MOST_PAIRS:
        raise Refusal("These dice have too many outcomes to give exact chances.", "Use fewer or smaller dice.")
