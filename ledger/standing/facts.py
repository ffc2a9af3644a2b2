"""Works out a rule's amounts, and whether its facts hold."""

import operator
from collections.abc import Callable

from ledger.dice.formula import Dice, with_each_die
from ledger.dice.notation import parse
from ledger.model import limits
from ledger.model.facts import (
    AllOf,
    Amount,
    AnyOf,
    Arithmetic,
    ArithmeticSign,
    Compare,
    CompareSign,
    Fact,
    Figure,
    Is,
    Not,
    Passes,
    Roll,
)
from ledger.standing.situation import Situation
from ledger.standing.words import WORDS

_MOST_TIMES = 40
_ARITHMETIC: dict[ArithmeticSign, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": lambda left, right: left // right if right else 0,
    "up to": min,
    "but at least": max,
}
_COMPARISONS: dict[CompareSign, Callable[[int, int], bool]] = {
    "<": operator.lt,
    "<=": operator.le,
    "=": operator.eq,
    ">=": operator.ge,
    ">": operator.gt,
}


def _never_rolled(node: Roll | Passes) -> int:
    raise AssertionError(f"{node} takes a roll, and nothing was given to make it with.")


def value_of(amount: Amount, now: Situation, roll: Callable[[Roll], int] = _never_rolled) -> int | None:
    """Return the amount, or None if it needs a figure that there is none of, such as the attack die of a trap."""
    if type(amount) is int:
        return amount
    if type(amount) is Figure:
        one = now.bearer if amount.who == "self" else now.other
        figure: int | None = None if one is None else WORDS[amount.word].answer(now, one, amount.names)
        return figure
    if type(amount) is Roll:
        return roll(amount if amount.per is None else Roll(dice_of(amount, now)))
    assert isinstance(amount, Arithmetic)
    left, right = value_of(amount.left, now, roll), value_of(amount.right, now, roll)
    if left is None or right is None:
        return None
    return max(-limits.RULE_NUMBER, min(limits.RULE_NUMBER, _ARITHMETIC[amount.sign](left, right)))


def dice_of(roll: Roll, now: Situation) -> str:
    """Return the notation for a roll, with as many dice as it now takes."""
    if roll.per is None:
        return roll.dice
    times = min(_MOST_TIMES, value_of(roll.per, now) or 0)
    return str(with_each_die(parse(roll.dice), lambda die: Dice(die.count * times, die.sides))) if times > 0 else "0"


def holds(fact: Fact, now: Situation, passes: Callable[[Passes], int] = _never_rolled) -> bool:
    """Return True if the fact is so. `passes` makes any roll that it takes, and only those that could matter."""
    if type(fact) is Is:
        one = now.bearer if fact.who == "self" else now.other
        return one is not None and bool(WORDS[fact.word].answer(now, one, fact.names))
    if type(fact) is Compare:
        left, right = value_of(fact.left, now), value_of(fact.right, now)
        return left is not None and right is not None and _COMPARISONS[fact.sign](left, right)
    if type(fact) is Not:
        return not holds(fact.fact, now, passes)
    if type(fact) is Passes:
        return bool(passes(fact))
    assert isinstance(fact, (AnyOf, AllOf))
    decisive = type(fact) is AnyOf
    for each in fact.facts:
        if holds(each, now, passes) is decisive:
            return decisive
    return not decisive


def first_that_fails(facts: tuple[Fact, ...], now: Situation) -> Fact | None:
    """Return the first of some facts that is not so. None of them may take a roll."""
    for fact in facts:
        if not holds(fact, now):
            return fact
    return None
