"""Reads each kind of figure in a stat line.

A reader takes its figure from the front of a passage. If the figure is not there, it takes nothing and returns None.
"""

import re
from collections.abc import Callable
from typing import Any

from ledger.dice.notation import ROLL_PATTERN, tidy
from ledger.kernel.refusal import Refusal
from ledger.model import limits
from ledger.model.combatant import HitDice
from ledger.model.rulebook import ASCENDING_FROM, Saves
from ledger.readers.stat_lines import saves
from ledger.readers.stat_lines.passages import TextSpan
from ledger.readers.words import values

StatFigures = dict[str, Any]
"""Holds some of a `StatBlock`'s fields, by name."""

HP = r"(?:hps?|hit ?points?)\b"
_END = r"(?![\w/]|\.\d|-\d)"
_BASIC_FANTASY_FROM = 20
_CLASSES = {
    "fighter": "fighter|fighting[ -]man|ftr|fgt|f",
    "cleric": "cleric|clr|cl|c",
    "magic-user": "magic[ -]?user|mage|wizard|wiz|m-?u|m",
    "thief": "thief|thf|th|t",
    "dwarf": "dwarf|dwf|dw",
    "elf": "elf|e",
    "halfling": "halfling|hfl|h",
}
_CLASS = "|".join(_CLASSES.values())
_CLASS_WORD = "|".join(word for words in _CLASSES.values() for word in words.split("|") if len(word) > 2)
CLASS_AND_LEVEL = (
    rf"(?:(?:{_CLASS})(?=\d)|(?:{_CLASS_WORD})[ :,]+(?:level |lvl )?)\d\d?(?![\w/+]|-\d)"
    rf"|(?:\d\d?(?:st|nd|rd|th|d)[ -]level|(?:level|lvl) \d\d?) (?:human )?(?:{_CLASS_WORD})\b(?!/| /)"
)
NORMAL_MAN = r"n[mh]\b|normal (?:hu)?man\b"


def ac(text: TextSpan, basic_fantasy: bool = False) -> StatFigures | None:
    """Read an AC: the descending figure, the ascending one in brackets or after a slash, or both."""
    alone = r"(- ?\d{1,2}|\d{1,2}(?![\dd.]\d|\d|-\d))"
    found = text.sees(rf"{alone}?(?: ?(?:\[|\(|/(?=[12]\d))(-?\d{{1,2}})(?:[\])]|(?<=/\d\d)))?")
    if not found:
        return None
    first, second = (None if each is None else int(each.replace(" ", "")) for each in found.groups())
    if first is None:
        return {"ac": ASCENDING_FROM - second} if second is not None and text.take(r"\S+?[\])]") else None
    if second is not None and first + second in (ASCENDING_FROM, ASCENDING_FROM + 1):
        text.take(re.escape(found[0].strip()))
        return {"ac": first if {first, second} <= {9, 10} else min(first, second)}
    if "[" in found[0]:
        raise Refusal(f'In "AC {found[0].strip()}" the two figures are not the same AC.', "Give --ac or --aac.")
    text.take(alone)
    if first <= 10:
        return {"ac": first}
    descending = _BASIC_FANTASY_FROM - first
    if not basic_fantasy:
        hint = f"Add --aac {first}, or --ac {descending} if it is from Basic Fantasy."
        raise Refusal(f"AC {first} looks ascending, and AC here is descending.", hint)
    note = f"AC {first} is read as Basic Fantasy's, which is AC {descending} here. If it is not, `set` its ac or aac."
    return {"ac": descending, "notes": (note,)}


def dolmenwood_ac(text: TextSpan) -> StatFigures | None:
    """Read the AC of a line in Dolmenwood's form, which is ascending."""
    found = aac(text)
    return found and found | {"notes": (f"Its AC is read as Dolmenwood's, which is AC {found['ac']} here.",)}


def aac(text: TextSpan) -> StatFigures | None:
    """Read an ascending AC, and return it as a descending one."""
    found = text.take(rf"\d\d?{_END}")
    return {"ac": ASCENDING_FROM - values.number(found[0], "An ascending AC", 7, 39)} if found else None


def hit_dice(text: TextSpan) -> StatFigures | None:
    """Read hit dice such as "3+1", "1/2" or "1-4 hp", or else a class and level given in their place."""
    if text.take(r"(?:1/[248]|0?\.5|0?\.25|< ?1)(?![\w/])"):
        return {"hit_dice": HitDice(0)}
    if tiny := text.take(rf"(\d(?:[-d]\d)?|d\d) ?{HP}|(1?d[2-4])(?![-+\w])"):
        return {"hit_dice": HitDice(0), "hp": (values.amount(tiny[1] or tiny[2], "hp"),)}
    a_range = r" ?[-+] ?\d+d|(?: \(\S+\))? to \d| 1/[24]"
    found = text.sees(pattern := rf"(\d{{1,3}})(?:d[68])?( ?[-+] ?\d{{1,3}})?+(?: ?{HP})?{_END}(?!{a_range})")
    if not found:
        return class_and_level(text)
    whole, plus = int(found[1]), int((found[2] or "0").replace(" ", ""))
    if plus < -whole or (plus and not whole) or (re.search(HP, found[0], re.IGNORECASE) and not plus):
        return None
    text.take(pattern)
    return {"hit_dice": HitDice(whole, plus)}


def hp(text: TextSpan) -> StatFigures | None:
    """Read hit points: dice, a number, or a list with a number for each monster."""
    if rolled := text.take(rf"{ROLL_PATTERN}(?![\w/])"):
        average = text.take(r"\(([1-9]\d{0,5})\)")
        return {"hp": (average[1] if average else tidy(rolled[0]),)}
    # "hp 9, 2 claws" is no list, and in "hp 2, 3x4" either figure could be the number of monsters.
    more = rf"(?:,? and |, ?|/)\d{{1,6}}(?! ?x| (?!each|ea\b|and \d|{HP})[a-z])"
    if text.sees(r"[\d, ]+x ?\d+(?![\dd-])"):
        return None
    found = text.take(rf"\d{{1,6}}(?:{more})*(?: ?{HP}|{_END})(?: each\b| ea\b\.?)?")
    each = re.findall(r"\d+", found[0]) if found else []
    return {"hp": tuple(str(values.number(one, "hp", 1, limits.NUMBER)) for one in each)} if found else None


def hp_without_label(text: TextSpan) -> StatFigures | None:
    """Read hit points that are written as "9 hp", "(9hp)" or "(hp 4, 5)"."""
    figure = rf"(?:{ROLL_PATTERN}|\d[\d, /]*?)"
    if not text.sees(rf"\({HP}:? ?{figure}(?: each)?\)|\({figure} ?{HP}(?: each)?\)|{figure} ?{HP}(?: each)?[ .]*$"):
        return None
    text.take(rf"\(?(?:{HP}:?)?")
    rolled = text.take(rf"({ROLL_PATTERN}) ?{HP}(?: each)?")
    found = {"hp": (tidy(rolled[1]),)} if rolled else hp(text)
    text.take(r"(?:each)?\)")
    return found


def thac0(text: TextSpan) -> StatFigures | None:
    """Read a THAC0, or an attack bonus given in its place."""
    found = text.take(rf"(-?\d\d?){_END}(?: ?\[[-+]?\d+\])?")
    return {"thac0": int(found[1])} if found else bonus(text)


def bonus(text: TextSpan) -> StatFigures | None:
    """Read an attack bonus such as "+2", and return it as a THAC0."""
    found = text.take(rf"([-+]\d\d?){_END}|\[([-+]\d\d?)\]")
    return {"thac0": ASCENDING_FROM - int(found[1] or found[2])} if found else None


def save(text: TextSpan) -> StatFigures | None:
    """Read saving throws: five numbers, a class and level to save as, or a `one_save` that is yet to be settled."""
    if five := saves.five_by_name(text) or saves.five_in_order(text):
        return {"saves": five}
    if found := text.take(rf"(\d\d?){_END}(\+)?"):
        number = values.number(found[1], "A save", 0, 40)
        return {"saves": Saves(*[number] * 5)} if found[2] else {"one_save": number}
    if found := text.sees(saves.BY_INITIAL):
        return {"notes": (f'"{found[0].strip()}" is not the five saves, and is kept only as text.',)}
    if known := class_and_level(text):
        return {"save_as": f"{known['class_name']} {known['level']}"}
    found = text.take(rf"{NORMAL_MAN}|[a-z][a-z -]{{0,12}}?[ :]*\d\d?(?!\w)")
    return {"save_as": found[0].strip()} if found else None


def class_and_level(text: TextSpan) -> StatFigures | None:
    """Read a class with its level, such as "F3" or "3rd-level fighter"."""
    if not (found := text.take(CLASS_AND_LEVEL)):
        return None
    words = re.sub(r"(?i)\d+(?:st|nd|rd|th|d)?|level|lvl|human", "", found[0]).strip(" :,-")
    name = next(name for name, spellings in _CLASSES.items() if re.fullmatch(spellings, words, re.IGNORECASE))
    return {"class_name": name, "level": int(re.findall(r"\d+", found[0])[0])}


def class_alone(text: TextSpan) -> StatFigures | None:
    """Read a class, with or without a level."""
    named = ({"class_name": name} for name, spellings in _CLASSES.items() if text.take(rf"(?:{spellings})\b(?!/)"))
    return class_and_level(text) or next(named, None)


def level(text: TextSpan) -> StatFigures | None:
    """Read a level."""
    found = text.take(rf"\d\d?{_END}")
    return {"level": int(found[0])} if found else None


def morale(text: TextSpan) -> StatFigures | None:
    """Read a morale from 2 to 12."""
    found = text.take(rf"(?:1[0-2]|[2-9]){_END}")
    return {"morale": int(found[0])} if found else None


def xp(text: TextSpan) -> StatFigures | None:
    """Read an XP value, such as "1,250" or "20 each"."""
    found = text.take(rf"(\d{{1,3}}(?:,\d{{3}}){{1,2}}|\d{{1,9}}){_END}(?! ?\+|,\d)(?: each\b| ea\b\.?)?")
    return {"xp": int(found[1].replace(",", ""))} if found else None


def challenge(text: TextSpan) -> StatFigures | None:
    """Read the XP of "CL/XP 4/120". The challenge level has no use here, so it is not taken."""
    found = text.sees(r"(?:\d\d?|[ab]|< ?1) ?(?=/)")
    rest = text.part(found.end()) if found else None
    return xp(rest) if rest and rest.sees(r"/ ?\d[\d,]*(?![\w/])") and rest.take("/") else None


READERS: dict[str, Callable[[TextSpan], StatFigures | None]] = {
    "aac": aac,
    "ac": ac,
    "hd": hit_dice,
    "hp": hp,
    "bonus": bonus,
    "thac0": thac0,
    "save": save,
    "class": class_alone,
    "level": level,
    "morale": morale,
    "challenge": challenge,
    "xp": xp,
}
"""Maps each kind of label to its reader, in the order of reading. If two give the same figure, the later wins."""
