"""Reads one attack's damage and the riders after it: "1d6+1 + poison", "1 point", "2d4 + 1d4 per round"."""

import re

from ledger.dice.notation import tidy
from ledger.readers.stat_lines.attacks import words
from ledger.readers.stat_lines.passages import TextSpan
from ledger.readers.words.counts import NUMBERS

_UNIT = r"(?:(?:hps?|hit points?|points?|pts?)\b\.?(?: of\b)?|damage\b|dmg\b)"
# "1d4 + 1 strength" drains a point, but "1d4 + 1 each" and "1d4 + 1 bite" deal one.
_STILL_DAMAGE = rf"(?:or|and|plus|each|per|by|with|x|vs)\b|x\d|{_UNIT}|{words.ANY_ATTACK}"
_CONSTANT = (
    rf"(?:[-+]\d++| ?- ?\d++| ?\+ ?\d++(?! ?(?!{_STILL_DAMAGE})[a-z]))(?!d\d|-\d|[%']|/[a-z]|{words.DRAINED}| to hit)"
)
ROLLED = rf"{words.DICE}(?!\d|{words.NOT_DAMAGE})(?:{_CONSTANT})*"
FIXED = (
    rf"(?:\d++|one|two)(?!{words.DRAINED})"
    rf"(?= ?(?:[ .]*$|[+,/(]|{_UNIT}|(?:each|per|or|plus|and)\b|{words.ANY_ATTACK}[ .]*$))"
)
# The + of "by weapon + 1" and of "1d4+1" starts no new rider.
_AND_ALSO = r"(?<!weapon )(?<!weapon)(?<!type )(?<!d\d)(?<!d\d\d)\+|\+(?! ?\d+(?![\dd]))|\bplus\b"


def amount(text: TextSpan, fixed: bool) -> str | None:
    """Take the damage from the front of the text. A bare number counts only if `fixed` says that it is no count."""
    found = text.take(ROLLED) or (text.take(FIXED) if fixed else None)
    if not found:
        return None
    while text.take(_UNIT):
        pass
    written = found[0].strip().lower()
    return tidy(str(NUMBERS.get(written, written)))


def riders(text: TextSpan) -> list[str]:
    """Take all the rest of the text, and return it as phrases, split at "+" and "plus"."""
    phrases = []
    for sign, phrase in text.split(_AND_ALSO):
        sign.take_all()
        said = phrase.take_all().lower()
        if re.fullmatch(r"\([^()]*\)", said):
            said = said[1:-1]
        if said:
            phrases.append(said)
    return phrases


def extra_dice(rider: str) -> tuple[str, str] | None:
    """Return the dice and words of a rider that adds to every hit, as "1d6 fire" does.

    Return None for any other, such as "1d4 per round".
    """
    found = re.fullmatch(rf"({ROLLED})(?!{words.DRAINED}) ?(.*)", rider)
    return (tidy(found[1]), found[2]) if found and not words.has(words.CONDITION, found[2]) else None


def with_extras(damage: str, dice: list[str]) -> str:
    """Return the damage with more dice added to it."""
    return tidy("+".join([damage, *dice]))
