"""Looks up the dice for Brawn and Finesse, and the penalties for heavy gear."""

from ledger.dice.formula import Formula, exploding
from ledger.dice.notation import parse
from ledger.model.combatant import Combatant
from ledger.model.rulebook import OldeArmor, OldeRules


def check_dice(rules: OldeRules, stat: int) -> Formula:
    """Return the dice that a stat of this value rolls for a Check."""
    return exploding(parse(rules.stats[str(stat)].check))


def effect_dice(rules: OldeRules, stat: int) -> Formula:
    """Return the dice that a stat of this value rolls for an effect, such as a punch or Action Points."""
    return exploding(parse(rules.stats[str(stat)].effect))


def armor_of(rules: OldeRules, one: Combatant) -> OldeArmor | None:
    return rules.armor[one.sheet.armor.name] if one.sheet.armor else None


def shield_of(rules: OldeRules, one: Combatant) -> OldeArmor | None:
    return rules.offhand.get(one.hands.offhand.name) if one.hands.offhand else None


def burden(one: Combatant, gear: OldeArmor | None) -> int:
    """Return how many points of Brawn the combatant lacks for this armour or shield."""
    return max(0, gear.brawn_min - one.sheet.brawn) if gear else 0


def finesse(rules: OldeRules, one: Combatant) -> int:
    """Return the combatant's Finesse, less the penalty for armour that is too heavy."""
    return max(1, one.sheet.finesse - burden(one, armor_of(rules, one)))
