"""Builds small pieces of English."""

from collections.abc import Sequence
from fractions import Fraction

from ledger.model.words import noun_for

_NUMBERS = "no one two three four five six seven eight nine ten eleven twelve"
_PLACES = "opening first second third fourth fifth sixth seventh eighth ninth tenth"


def number(count: int) -> str:
    """Spell out a number up to twelve, and give a larger one in figures."""
    words = _NUMBERS.split()
    return words[count] if 0 <= count < len(words) else f"{count:,}"


def so_many(count: int, noun: str) -> str:
    """Return a count with its noun, such as "three rounds"."""
    return f"{number(count)} {noun_for(count, noun)}"


def in_round(count: int) -> str:
    words = _PLACES.split()
    return f"in the {words[count]} round" if count < len(words) else f"in round {count}"


def a(noun: str) -> str:
    """Put "a" or "an" before the noun."""
    vowel = noun[:1].lower() in "aeiou" and not noun.lower().startswith(("uni", "one-", "eu"))
    return f"{'an' if vowel else 'a'} {noun}"


def odds(chance: float) -> str:
    """Return a chance as it would be said, such as "one chance in five"."""
    if chance < 0.05:
        return f"one chance in {round(1 / chance):,}"
    share = Fraction(chance).limit_denominator(20)
    return f"{so_many(share.numerator, 'chance')} in {number(share.denominator)}"


def clauses(parts: Sequence[str]) -> str:
    """Join clauses with "and". A comma comes before the last, since each may have an "and" of its own."""
    return ", and ".join(filter(None, [", ".join(parts[:-1]), *parts[-1:]]))


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def as_sentence(clause: str) -> str:
    """Give a clause a capital letter, and a full stop if it has no closing mark."""
    return capital(clause) if clause[-1:] in ".!?…" else f"{capital(clause)}."


def pick(turn: int, *ways: str) -> str:
    """Choose one of several wordings by a number from the log, so that the same log always reads the same."""
    return ways[turn % len(ways)]
