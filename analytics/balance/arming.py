"""Finds what a fighter could strike with, in a duel or a simulated fight: routines, and weapons to take up."""

from analytics.balance import abilities
from ledger.core.blow import is_weapon, takes_a_weapon
from ledger.game.attack.attack import Attack
from ledger.game.hands import fetching
from ledger.model.combatant import Combatant, Item
from ledger.model.state import State

ANY_ATTACK = Attack((), ())


def routines(one: Combatant) -> list[Attack]:
    """Return an attack for each routine that they have, the usual one first."""
    others = {strike.routine or strike.name: strike for strike in one.sheet.strikes if strike.alternative}
    return [ANY_ATTACK, *(Attack((), (), using=Item(strike.name)) for strike in others.values())]


def open_routines(one: Combatant) -> list[Attack]:
    """Return the routines that they may choose among, which is only the usual one if their rules do the choosing."""
    return [ANY_ATTACK] if abilities.choose_the_routine(one.sheet.abilities) else routines(one)


def has_no_attack(one: Combatant) -> bool:
    """Return True if they have no natural attack and no weapon, not even one that they have lost."""
    return not (one.sheet.strikes or one.hands.main or one.hands.carried or one.dropped or one.broken)


def lacks_a_weapon(one: Combatant) -> bool:
    """Return True if their main hand is empty, and they have lost a weapon or usually fight with one."""
    return not one.hands.main and bool(one.dropped or one.broken or takes_a_weapon(one, ANY_ATTACK))


def spares(state: State, one: Combatant) -> list[Item]:
    """Return the weapons that they carry, each once."""
    return [item for item in dict.fromkeys(one.hands.carried) if is_weapon(state, item)]


def lying(state: State, one: Combatant) -> list[Item]:
    """Return the weapons that they have dropped and can still fetch, the last dropped first."""
    return [item for item in reversed(fetching.in_play(state, one)) if is_weapon(state, item)]
