"""Tells what sort of creature someone is, for the effects and rules that touch only some."""

from ledger.model.combatant import Combatant, HitDice
from ledger.model.effects import LARGE

_OGRE = HitDice(4, 1)


def is_of_sort(one: Combatant, word: str) -> bool:
    """Return True if the combatant is of this sort: a trait, a class, a kind of monster, or large."""
    sheet = one.sheet
    if word == LARGE:
        return sheet.class_name is None and (sheet.hit_dice.whole, sheet.hit_dice.plus) > (_OGRE.whole, _OGRE.plus)
    if word == "person" and (sheet.class_name or not (sheet.kind or sheet.traits or is_of_sort(one, LARGE))):
        return True  # Of one who was only added, nothing is known that says otherwise.
    return word in (*sheet.traits, sheet.class_name, sheet.kind)
