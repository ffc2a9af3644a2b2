"""Works out descending armour class from the sheet and the hands. It is never stored."""

from ledger.model.combatant import Combatant, Sheet
from ledger.model.rulebook import D20Rules, Weapon
from ledger.model.rulings import Modifier, total_of
from ledger.rulesets.d20 import shields, stances, styles
from ledger.rulesets.d20.lookups import adjustment

UNARMORED = 9


def of_armor_alone(rules: D20Rules, sheet: Sheet) -> int:
    """Return the AC without magic, shield or DEX. A stated AC is taken to be all armour or hide."""
    return (rules.armor[sheet.armor.name].ac if sheet.armor else UNARMORED) + sheet.ac_adjustment


def armor_class(
    rules: D20Rules, one: Combatant, missile: bool = False, formation: bool = False, against: Weapon | None = None
) -> tuple[Modifier, ...]:
    """Return the terms that add up to a combatant's AC. `against` is the attacker's weapon, if any."""
    sheet = one.sheet
    worn = rules.armor[sheet.armor.name].ac - sheet.armor.plus if sheet.armor else UNARMORED
    terms = [Modifier("stated_ac" if sheet.ac_adjustment else "armor", worn + sheet.ac_adjustment)]
    if dodging := adjustment(rules.base.dexterity_ac, sheet.dexterity):
        terms.append(Modifier("dexterity", -dodging))
    if one.hands.offhand:
        terms += shields.protection(rules, one, missile, formation, against)
        if not missile:
            terms += stances.parrying(rules, one) + styles.parrying(rules, one)
    for condition, _ in one.conditions:
        worst = condition.missile_ac_at_worst if missile else condition.ac_at_worst
        if worst is not None and total_of(tuple(terms)) > worst:
            terms.append(Modifier("protection", worst - total_of(tuple(terms))))
    for condition, _ in one.conditions:
        if condition.ac_mod:
            terms.append(Modifier("condition", -condition.ac_mod))
    return tuple(terms)
