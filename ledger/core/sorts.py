"""Tells what sort of creature someone is, for the effects and rules that touch only some."""

from ledger.model.combatant import Combatant, HitDice
from ledger.model.effects import LARGE

_OGRE = HitDice(4, 1)
_SIZES = ("small", "man-sized", "big")


def is_of_sort(one: Combatant, word: str) -> bool:
    """Return True if the combatant is of this sort: a trait, a class, a kind of monster, or large."""
    sheet = one.sheet
    if word == LARGE:
        return sheet.class_name is None and (sheet.hit_dice.whole, sheet.hit_dice.plus) > (_OGRE.whole, _OGRE.plus)
    if word in _SIZES:
        return word == size_of(one)
    if word == "person" and (sheet.class_name or not (sheet.kind or sheet.traits or is_of_sort(one, LARGE))):
        return True  # Of one who was only added, nothing is known that says otherwise.
    return word in (*sheet.traits, sheet.class_name, sheet.kind)


def size_of(one: Combatant) -> str:
    """Return small, man-sized or big. With no trait to say, it goes by class or else by hit dice."""
    sheet = one.sheet
    if stated := next((trait for trait in reversed(sheet.traits) if trait in _SIZES), None):
        return stated
    if sheet.class_name:
        return "small" if sheet.class_name == "halfling" else "man-sized"
    hit_dice = (sheet.hit_dice.whole, sheet.hit_dice.plus)
    return "small" if hit_dice < (1, 0) else "big" if hit_dice >= (_OGRE.whole, _OGRE.plus) else "man-sized"
