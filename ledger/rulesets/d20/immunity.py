"""Finds the blows that cannot harm their target."""

from ledger.core import wards
from ledger.core.changes import last_set
from ledger.rulesets.d20.swing import Swing


def proof(swing: Swing) -> str | None:
    """Return the reason why the target is unharmed by this blow, or None if it can be harmed."""
    item, weapon, sheet = swing.arm.item, swing.weapon, swing.target.sheet
    enchanted = item is not None and (item.plus > 0 or last_set("magic", swing.changes) is not None)
    element = swing.blow.element
    if wards.is_immune(sheet, element, enchanted):
        return "immune"
    means = {element}
    if enchanted or (swing.arm.strike and wards.is_mighty(swing.attacker)):
        means.add(wards.MAGIC)
    if (item and item.silver) or (weapon and "silver" in weapon.traits):
        means.add(wards.SILVER)
    return wards.against_harm(sheet, means)
