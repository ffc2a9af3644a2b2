"""The weapons that are tried, and which of them need not be solved twice."""

from msgspec.structs import replace

from ledger.model.combatant import Combatant
from ledger.model.rulebook import Rulebook, Weapon
from ledger.rules.games import ruleset_of

_IDLE_TRAITS = ("silver", "slender", "paired")
"""Nobody in the field needs silver, parries with a hat or has two weapons in hand."""


def on_sale(rules: Rulebook) -> dict[str, Weapon]:
    """Melee weapons with a price. One that is made for a manoeuvre is tried without one, but is never a buy."""
    return {
        name: weapon
        for name, weapon in ruleset_of(rules).melee_weapons().items()
        if weapon.cost_gp or weapon.breaker or weapon.disarm_bonus
    }


def as_it_plays(rules: Rulebook, weapon: Weapon, foe: Combatant) -> Weapon:
    """With all that cannot bear on a duel of the field made blank, so that weapons which play alike are equal."""
    traits = tuple(each for each in weapon.traits if each not in _IDLE_TRAITS)
    return ruleset_of(rules).weapon_in_melee(replace(weapon, traits=traits), foe)
