"""Creatures that only silver or magic can hurt."""

from ledger.model.combatant import Combatant
from ledger.rules.d20.swing import Swing

_MIGHTY_HD = 5


def proof(swing: Swing) -> str | None:
    """The trait that turns this blow aside, if any."""
    ward = _ward(swing.target)
    if ward is None:
        return None
    item, weapon = swing.arm.item, swing.weapon
    if swing.arm.strike:
        through = swing.attacker.rank >= _MIGHTY_HD or _ward(swing.attacker) is not None
    elif item:
        silver = item.silver or (weapon is not None and "silver" in weapon.traits)
        through = item.plus > 0 or (ward == "silver" and silver)
    else:
        through = False
    return None if through else ward


def _ward(one: Combatant) -> str | None:
    traits = one.sheet.traits
    return "silver" if "silver" in traits else "magic-only" if "magic-only" in traits else None
