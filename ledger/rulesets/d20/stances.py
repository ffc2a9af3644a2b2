"""Applies `two_weapons=stances`, under which two weapons are used offensively or defensively."""

from ledger.model.combatant import Combatant, Sheet
from ledger.model.rulebook import D20Rules
from ledger.model.rulings import Modifier, modifiers
from ledger.rulesets.d20.lookups import is_fighter, weapon_of


def qualifies(rules: D20Rules, sheet: Sheet) -> bool:
    """Return True if the combatant is skilled enough to use a second weapon."""
    return sheet.dexterity >= 13 or (is_fighter(rules, sheet) and sheet.level >= 3)


def has_stance(rules: D20Rules, one: Combatant) -> bool:
    """Return True if the rule is on and the combatant holds two melee weapons."""
    if rules.settings.two_weapons != "stances" or one.hands.offhand is None:
        return False
    held = (weapon_of(rules, one.hands.main), weapon_of(rules, one.hands.offhand))
    return all(weapon and weapon.use != "missile" for weapon in held)


def parrying(rules: D20Rules, one: Combatant) -> tuple[Modifier, ...]:
    """Return what a defensive stance adds to AC."""
    return modifiers(defensive=-1) if one.stance == "defensive" and has_stance(rules, one) else ()


def rolls_twice(rules: D20Rules, one: Combatant) -> bool:
    """Return True if an offensive stance lets the combatant roll damage twice and keep the higher."""
    return one.stance == "offensive" and has_stance(rules, one)
