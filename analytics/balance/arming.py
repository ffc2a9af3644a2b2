"""Finds the weapons that a fighter with empty hands could take up, in a duel or a simulated fight."""

from ledger.core.blow import is_weapon, takes_a_weapon
from ledger.game.attack.attack import Attack
from ledger.game.hands import fetching
from ledger.model.combatant import Combatant, Item
from ledger.model.state import State

ANY_ATTACK = Attack((), ())


def lacks_a_weapon(one: Combatant) -> bool:
    """Return True if their main hand is empty, and they have lost a weapon or usually fight with one."""
    return not one.hands.main and bool(one.dropped or one.broken or takes_a_weapon(one, ANY_ATTACK))


def spares(state: State, one: Combatant) -> list[Item]:
    """Return the weapons that they carry, each once."""
    return [item for item in dict.fromkeys(one.hands.carried) if is_weapon(state, item)]


def lying(state: State, one: Combatant) -> list[Item]:
    """Return the weapons that they have dropped and can still fetch, the last dropped first."""
    return [item for item in reversed(fetching.in_play(state, one)) if is_weapon(state, item)]
