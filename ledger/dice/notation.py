"""Parses dice notation as books, blogs and online tables write it."""

import re
from functools import lru_cache
from math import prod

from ledger.dice.formula import Dice, Formula, Product, Sum, dice_in, plus
from ledger.kernel.refusal import Refusal
from ledger.model import limits

DICE_PATTERN = r"\d*d\d+"
RANGE_PATTERN = r"\d+-\d+"
ROLL_PATTERN = rf"(?:{DICE_PATTERN}(?: ?[-+] ?\d+)?|{RANGE_PATTERN})"
"""Finds a simple roll, such as 2d6 + 1 or 2-8, among other words. `parse` then says whether it is sound."""

_PLAIN = str.maketrans(dict.fromkeys("‐‑‒–—―−﹣－", "-") | dict.fromkeys("✕✖⨯·∗", "×") | {"[": "(", "]": ")"})
_TOKEN = re.compile(r"\s*(?:(\d*)d(\d+|%)(!?)(?:k([hl])(\d*))?(!?)|(\d+)|([-+*×x()]))", re.ASCII)
_RANGE = re.compile(r"(\d+) ?- ?(\d+)", re.ASCII)
# The d2 is left out, since a book's 2-4 and 3-6 are a d3 and a d4 with a constant.
_REAL_DICE = (3, 4, 6, 8, 10, 12, 20, 100)
_HINT = "Write dice like d20, 2d6+1, 4d6kh3, 1d8!, 2d6×10 or 2-8."


@lru_cache(maxsize=1024)
def parse(text: str) -> Formula:
    """Return the formula for text such as "2d6+1" or "2-8", or raise a Refusal that says what is wrong with it."""
    limits.at_most(limits.FORMULA, len(text), "characters in a dice formula")
    plain = " ".join(text.lower().translate(_PLAIN).split())
    if "d" not in plain and (span := _RANGE.match(plain)) and int(span[1]) < int(span[2]):
        plain = f"({_from_range(int(span[1]), int(span[2]))}){plain[span.end() :]}"
    formula = _Parser(text, plain).whole()
    limits.at_most(limits.DICE, sum(dice.count for dice in dice_in(formula)), "dice in one roll")
    if _largest_total(formula) > limits.NUMBER:
        raise Refusal(f'"{text}" could come to more than {limits.NUMBER:,}.', "Use smaller numbers.")
    return formula


def tidy(text: str) -> str:
    """Return the standard spelling of some dice, which is the one that is stored and shown."""
    return str(parse(text))


def _from_range(low: int, high: int) -> Formula:
    """Return dice that give this range: 2-8 is 2d4, and 2-5 is 1d4+1."""
    if low and high % low == 0 and high // low in _REAL_DICE:
        return Dice(low, high // low)
    return plus(Dice(1, high - low + 1), low - 1)


def _largest_total(formula: Formula) -> int:
    """Return an upper bound on how far from 0 a total can be, ignoring explosions."""
    if isinstance(formula, Sum):
        return sum(_largest_total(term) for _, term in formula.terms)
    if isinstance(formula, Product):
        return prod(max(1, _largest_total(factor)) for factor in formula.factors)
    return formula if isinstance(formula, int) else sum(dice.count * dice.sides for dice in dice_in(formula))


class _Parser:
    """Parses dice by recursive descent.

    A sum is products with + or - between them. A product is atoms with × between them. An atom is dice, a number, or a
    sum in brackets.
    """

    def __init__(self, text: str, plain: str) -> None:
        self.text = text
        self.tokens: list[Formula | str] = []
        at = 0
        while at < len(plain):
            token = _TOKEN.match(plain, at)
            if not token:
                raise self.refusal(f'"{plain[at:].strip()}" is not dice notation')
            self.tokens.append(token[8] or (int(token[7]) if token[7] else self.dice(token)))
            at = token.end()
        self.tokens.reverse()

    def refusal(self, why: str) -> Refusal:
        return Refusal(f'Cannot read the dice "{self.text}": {why}.', _HINT)

    def dice(self, token: re.Match[str]) -> Dice:
        count, sides = int(token[1] or 1), 100 if token[2] == "%" else int(token[2])
        keep = int(token[5] or 1) if token[4] else None
        explodes = bool(token[3] or token[6])
        limits.at_most(limits.SIDES, sides, "sides on a die")
        if not count or not sides:
            raise self.refusal("a roll needs at least one die, with at least one side")
        if explodes and sides == 1:
            raise self.refusal("a d1 would explode for ever")
        if keep is not None and not 1 <= keep <= count:
            raise self.refusal(f"{keep} cannot be kept out of {count}")
        return Dice(count, sides, keep, token[4] == "l", explodes)

    def take(self, *signs: str) -> str | None:
        """Consume and return the next token if it is one of these signs."""
        return str(self.tokens.pop()) if self.tokens and self.tokens[-1] in signs else None

    def whole(self) -> Formula:
        """Parse all of the text, and refuse it if any is left over."""
        formula = self.sum(0)
        if self.tokens:
            raise self.refusal(f'a sign is missing before "{self.tokens[-1]}", or it is one too many')
        return formula

    def sum(self, depth: int) -> Formula:
        terms: list[tuple[int, Formula]] = []
        while not terms or (self.tokens and self.tokens[-1] in ("+", "-")):
            sign = 1
            while mark := self.take("+", "-"):
                sign *= 1 if mark == "+" else -1
            terms.append((sign, self.product(depth)))
        return terms[0][1] if len(terms) == 1 and terms[0][0] == 1 else Sum(tuple(terms))

    def product(self, depth: int) -> Formula:
        factors = [self.atom(depth)]
        while self.take("*", "×", "x"):
            factors.append(self.atom(depth))
        return factors[0] if len(factors) == 1 else Product(tuple(factors))

    def atom(self, depth: int) -> Formula:
        if self.take("("):
            limits.at_most(limits.NESTING, depth + 1, "brackets inside brackets")
            inner = self.sum(depth + 1)
            if not self.take(")"):
                raise self.refusal("a bracket is not closed")
            return inner
        if not self.tokens:
            raise self.refusal("it ends where a number or dice should come")
        token = self.tokens.pop()
        if isinstance(token, str):
            raise self.refusal(f'"{token}" stands where a number or dice should')
        return token
