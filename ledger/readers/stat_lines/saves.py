"""Reads saving throws that are given as numbers: five of them, or one for all five."""

import re

from ledger.model.rulebook import Saves
from ledger.readers.stat_lines.passages import TextSpan
from ledger.readers.words import values

# Dolmenwood calls them doom, ray, hold, blast and spell.
_NAMES = {
    "death": r"death(?: ray)?(?:(?:/| or )poison)?|doom|poison|d",
    "wands": r"(?:magic )?wands?|ray|w|r",
    "paralysis": r"paralysis(?:(?:/| or )petrif[a-z]+)?|petrif[a-z]+|hold|p|h",
    "breath": r"(?:dragon )?breath|blast|b",
    "spells": r"spells?|s",
}
_NUMBER = r":? ?(\d\d?)(?![\dd]\d|\d)"
_NAMED = rf"({'|'.join(_NAMES.values())}){_NUMBER}"
_FIVE_BY_NAME = "[ ,;/\n]*".join([_NAMED] * 5)
_FIVE_IN_ORDER = "[ ,/]*".join(rf"(?:{letter}:? ?)?(\d\d?)(?!\d)" for letter in "dwpbs")
_SOURCE = r"(?: ?\((?:[a-z -]*\d+(?:[-+/]\d)?|n[mh]|normal (?:hu)?man)\))?"
BY_INITIAL = r"\b[a-z]:? ?\d\d?(?:[ ,/]+[a-z]:? ?\d\d?\b){2,}"
"""Matches a run such as "D12 R13 H14", in which H14 is no halfling."""

_USUAL_SINGLE_SAVE = (18, 17, 16, 14, 13, 12, 11, 9, 8, 6, 5, 4, 3)
"""By hit dice, in Swords & Wizardry, which is where most single saves come from."""
_MOST_LEVELS_ABOVE_HD = 2


def five_by_name(text: TextSpan) -> Saves | None:
    """Read five saves that each have a name or an initial, in any order."""
    if not (found := text.sees(pattern := rf"\[?{_FIVE_BY_NAME}\]?{_SOURCE}")):
        return None
    numbers = {
        kind: values.number(number, "A save", 1, 40)
        for name, number in zip(found.groups()[::2], found.groups()[1::2], strict=True)
        for kind, spellings in _NAMES.items()
        if re.fullmatch(spellings, name, re.IGNORECASE)
    }
    return Saves(**numbers) if len(numbers) == len(_NAMES) and text.take(pattern) else None


def five_in_order(text: TextSpan) -> Saves | None:
    """Read five saves in the usual order, from death to spells."""
    found = text.take(rf"\[?{_FIVE_IN_ORDER}\]?{_SOURCE}")
    return Saves(*(values.number(each, "A save", 1, 40) for each in found.groups())) if found else None


def of_one_number(number: int, hit_dice: int) -> tuple[Saves | str, str | None]:
    """Return what "SV 2" or "SV 16" means, and a note if that is in doubt.

    The number is what every save needs, or else the level of fighter to save as. The hit dice tell which.
    """
    usual = _USUAL_SINGLE_SAVE[min(hit_dice, len(_USUAL_SINGLE_SAVE) - 1)]
    could_be_a_level = number <= hit_dice + _MOST_LEVELS_ABOVE_HD
    if could_be_a_level and number < usual - 1:
        note = f"Save {number} is read as a fighter of level {number}. For the number to roll, write all five saves."
        return f"fighter {number}", note
    in_doubt = number < usual - 5 or (could_be_a_level and number > usual + 1)
    note = f"Save {number} is read as the number to roll. For a level to save as, write F{number}."
    return Saves(*[number] * len(_NAMES)), note if in_doubt else None
