"""Works out descending armour class from the sheet and the hands. It is never stored."""

from ledger.core.changes import changes_to, last_set
from ledger.model.combatant import Combatant, Sheet
from ledger.model.rulebook import UNARMORED, D20Rules, Weapon
from ledger.model.rulings import Modifier, total_of
from ledger.model.standing import Change
from ledger.model.tables import by_score
from ledger.rulesets.d20 import shields, stances, styles


def of_armor_alone(rules: D20Rules, sheet: Sheet) -> int:
    """Return the AC without magic, shield or DEX. A stated AC is taken to be all armour or hide."""
    return (rules.armor[sheet.armor.name].ac if sheet.armor else UNARMORED) + sheet.ac_adjustment


def armor_class(
    rules: D20Rules,
    one: Combatant,
    missile: bool = False,
    formation: bool = False,
    against: Weapon | None = None,
    changes: tuple[Change, ...] = (),
) -> tuple[Modifier, ...]:
    """Return the terms that add up to a combatant's AC. `against` is the attacker's weapon, if any."""
    sheet = one.sheet
    worn = rules.armor[sheet.armor.name].ac - sheet.armor.plus if sheet.armor else UNARMORED
    terms = [Modifier("stated_ac" if sheet.ac_adjustment else "armor", worn + sheet.ac_adjustment)]
    if dodging := by_score(rules.base.dexterity_ac, sheet.dexterity):
        terms.append(Modifier("dexterity", -dodging))
    shield = shields.protection(rules, one, missile, formation, against) if one.hands.offhand else ()
    terms += shield
    if one.hands.offhand and not missile:
        terms += stances.parrying(rules, one) + styles.parrying(rules, one)
    if not changes:
        return tuple(terms)
    for figure, worth in (("armour", of_armor_alone(rules, sheet) - UNARMORED), ("shield", total_of(shield))):
        if worth and (ignored := last_set(figure, changes)):
            terms.append(Modifier(ignored.rule, -worth))
    for change in changes_to("ac", changes):
        if difference := _moved_by(change, total_of(tuple(terms))):
            terms.append(Modifier(change.rule, difference))
    return tuple(terms)


def _moved_by(change: Change, ac: int) -> int:
    """Return what a rule's change adds to a descending AC. To a rule, more is better."""
    if change.how == "set" or (change.how == "at worst" and ac > change.amount):
        return change.amount - ac
    return {"add": -change.amount, "subtract": change.amount}.get(change.how, 0)
