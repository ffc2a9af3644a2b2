"""Works out what shields, large shields and bucklers do for armour class."""

from ledger.model.combatant import Combatant
from ledger.model.rulebook import SHIELDS, D20Rules, Weapon
from ledger.model.rulings import Modifier, modifiers

_STRONG_ENOUGH = 13


def protection(
    rules: D20Rules, one: Combatant, missile: bool, formation: bool, against: Weapon | None
) -> tuple[Modifier, ...]:
    """Return the terms that a shield adds to AC. They are negative, since a lower AC is better."""
    held, settings = one.hands.offhand, rules.settings
    row = rules.offhand.get(held.name) if held else None
    if not held or not row or row.kind not in SHIELDS:
        return ()
    rule, better = "shield", 1
    if row.kind == "large shield" and settings.large_shields:
        rule = "large_shields"
        if missile:
            better = 3 if formation else 2
        elif one.sheet.strength < _STRONG_ENOUGH:
            better = 0
    elif row.kind == "buckler" and settings.two_weapons == "styles":
        rule, armor = "buckler", one.sheet.armor
        better = 0 if armor and rules.armor[armor.name].rigid else 1
    if not better:
        return ()
    shield = Modifier(rule, -better - held.plus)
    if settings.flails_ignore_shields and against and "flail" in against.traits:
        return (shield, *modifiers(flails_ignore_shields=-shield.amount))
    return (shield,)
