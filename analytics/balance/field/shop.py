"""Chooses the weapons that are tried, and finds those that play alike and so need solving only once."""

from msgspec.structs import replace

from ledger.core.games import ruleset_of
from ledger.model.combatant import Combatant
from ledger.model.rulebook import Rulebook, Weapon

_IDLE_TRAITS = ("silver", "slender", "paired")
"""Nobody in the field needs silver, parries with a hat or has two weapons in hand."""


def on_sale(rules: Rulebook) -> dict[str, Weapon]:
    """Return the melee weapons that have a price, and those made for a manoeuvre, which are tried even without one."""
    return {
        name: weapon
        for name, weapon in ruleset_of(rules).melee_weapons().items()
        if weapon.cost_gp or weapon.breaker or weapon.disarm_bonus
    }


def as_it_plays(rules: Rulebook, weapon: Weapon, foe: Combatant) -> Weapon:
    """Blank every figure that cannot bear on a duel of the field, so that weapons which play alike are equal."""
    traits = tuple(each for each in weapon.traits if each not in _IDLE_TRAITS)
    return ruleset_of(rules).weapon_in_melee(replace(weapon, traits=traits), foe)
