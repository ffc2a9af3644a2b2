"""Small pieces of English."""

from collections.abc import Sequence
from fractions import Fraction

_NUMBERS = "no one two three four five six seven eight nine ten eleven twelve"
_PLACES = "opening first second third fourth fifth sixth seventh eighth ninth tenth"


def number(count: int) -> str:
    words = _NUMBERS.split()
    return words[count] if 0 <= count < len(words) else f"{count:,}"


def so_many(count: int, noun: str) -> str:
    return f"{number(count)} {noun}{'s' * (count != 1)}"


def in_round(count: int) -> str:
    words = _PLACES.split()
    return f"in the {words[count]} round" if count < len(words) else f"in round {count}"


def a(noun: str) -> str:
    vowel = noun[:1].lower() in "aeiou" and not noun.lower().startswith(("uni", "one-", "eu"))
    return f"{'an' if vowel else 'a'} {noun}"


def odds(chance: float) -> str:
    """As it would be said: one chance in five."""
    if chance < 0.05:
        return f"one chance in {round(1 / chance):,}"
    share = Fraction(chance).limit_denominator(20)
    return f"{so_many(share.numerator, 'chance')} in {number(share.denominator)}"


def clauses(parts: Sequence[str]) -> str:
    """With a comma before the last, since each may have an "and" of its own."""
    return ", and ".join(filter(None, [", ".join(parts[:-1]), *parts[-1:]]))


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def as_sentence(clause: str) -> str:
    return f"{capital(clause)}{'.' * (clause[-1:] not in '.!?…')}"


def pick(turn: int, *ways: str) -> str:
    """The wording varies with a number from the log, so the same log always reads the same."""
    return ways[turn % len(ways)]
